// The scheduler on its own: real inputs and jobs, made-up cells, and a worker that the test answers.

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Scheduler } from "../../site_template/scripts/python/scheduler.js";
import { Inputs } from "../../site_template/scripts/state/inputs.js";
import { Jobs } from "../../site_template/scripts/state/jobs.js";
import { FakeCells, FakeFiles, FakeWorker, NO_RUNS, promisesSettled } from "./fakes.js";

let now;

beforeEach(() => {
  now = 0;
  mock.timers.enable({ apis: ["setTimeout"] });
  mock.method(performance, "now", () => now);
});
afterEach(() => mock.reset());

async function wait(milliseconds) {
  now += milliseconds;
  mock.timers.tick(milliseconds);
  await promisesSettled();
}

/** A page that is ready. `sources` are each cell's, and only the first cell is on screen. */
async function openPage(sources, jobWiring = {}, caughtUp = Promise.resolve()) {
  const inputs = new Inputs({
    size: { default: 1 },
    other: { default: 1 },
    scrolled: { default: 1, driven: true },
  });
  const [cells, files, worker] = [new FakeCells(sources), new FakeFiles(), new FakeWorker()];
  worker.caughtUp = caughtUp;
  const jobs = new Jobs(jobWiring);
  const frames = [];
  const screen = {
    dim() {},
    steadily: (change) => change(),
    showBusy: (busy) => Object.assign(screen, { busy }),
    showReady: mock.fn(),
    afterPaint: (then) => frames.push(then),
  };
  const scheduler = new Scheduler({ inputs, cells, jobs, runs: NO_RUNS, files, screen });
  const running = scheduler.run(worker).catch((error) => error);
  scheduler.look(null, 0);
  await promisesSettled();
  assert.equal(screen.showReady.mock.callCount(), 0);
  await worker.answer();
  assert.equal(screen.showReady.mock.callCount(), 1);
  const paint = () => {
    for (const then of frames.splice(0)) then();
    return promisesSettled();
  };
  const set = (name, value) => {
    inputs.set(name, value);
    return promisesSettled();
  };
  return { inputs, cells, jobs, files, worker, screen, scheduler, running, paint, set };
}

test("what is on screen is asked for at once, and the rest after a pause", async () => {
  const { worker, set } = await openPage([["size"], ["size"], ["other"]]);
  await set("size", 2);
  assert.deepEqual([worker.request.set, worker.request.cells], [{ size: 2 }, [0]]);
  await worker.answer();
  await wait(100);
  assert.equal(worker.request, null);
  await wait(100);
  assert.deepEqual(worker.request.cells, [1]);
  await worker.answer();
  assert.equal(worker.request, null);
});

test("changes that arrive while Python works merge into one request", async () => {
  const { worker, set, cells, screen } = await openPage([["size"]]);
  for (const size of [2, 3, 4]) await set("size", size);
  await worker.answer({ cells: { 0: "two" } });
  assert.deepEqual([cells.all[0].shown, cells.all[0].state, screen.busy], ["two", "stale", true]);
  assert.deepEqual(worker.request.set, { size: 4 });
  await worker.answer({ cells: { 0: "four" } });
  assert.deepEqual([cells.all[0].shown, cells.all[0].state, screen.busy], ["four", "fresh", false]);
});

test("nothing off screen is asked for while the pen is down", async () => {
  const { worker, set, inputs } = await openPage([["other"], ["size"]]);
  inputs.held = true;
  await set("size", 2);
  await worker.answer();
  await wait(1000);
  assert.equal(worker.request, null);
  inputs.held = false;
  await wait(200);
  assert.deepEqual(worker.request.cells, [1]);
});

test("a refused value is put back, and its promise is rejected", async () => {
  const { worker, scheduler, inputs } = await openPage([["size"]]);
  const refusal = assert.rejects(scheduler.set("size", 99), /too large/);
  await promisesSettled();
  await worker.answer({ refused: { size: { cause: "too large", kept: 1 } } });
  await refusal;
  assert.equal(inputs.get("size"), 1);
});

test("a cell waits for its file, and fails if that never comes", async () => {
  const { worker, set, files, cells } = await openPage([["size", "table"]]);
  files.state = "coming";
  await set("size", 2);
  assert.deepEqual(worker.request.cells, []);
  await worker.answer();
  files.state = "failed";
  files.onArrival();
  await promisesSettled();
  assert.deepEqual([cells.all[0].hasFailed, worker.request], [true, null]);
});

test("a job on screen takes one step to a frame, and pauses when it leaves", async () => {
  const wiring = { walk: { manual: true, restartedBy: [], live: [], files: [] } };
  const { worker, jobs, cells, scheduler, paint } = await openPage([["walk"]], wiring);
  jobs.named("walk").run();
  await promisesSettled();
  for (const taken of [1, 2]) {
    assert.deepEqual(worker.request.advance, ["walk"]);
    await worker.answer({ jobs: { walk: { taken, done: false } } });
    assert.equal(worker.request, null);
    await paint();
  }
  cells.visible = 0;
  scheduler.look(null, 0);
  assert.equal(jobs.named("walk").running, false);
});

test("a value that rests on a job is asked for only when the job has ended", async () => {
  const wiring = { sum: { manual: false, restartedBy: [], live: [], files: [] } };
  const { worker, scheduler } = await openPage([["size"]], wiring);
  const total = scheduler.get("total", ["sum"]);
  await promisesSettled();
  for (const done of [false, true]) {
    assert.deepEqual([worker.request.advance, worker.request.get], [["sum"], []]);
    await worker.answer({ jobs: { sum: { taken: 1, done } } });
  }
  await worker.answer({ values: { total: 55 } });
  assert.equal(await total, 55);
});

test("when the worker dies all who wait are told, and a new one gets every input", async () => {
  const { worker, scheduler, running, set, screen } = await openPage([["size"]]);
  await set("other", 5);
  await worker.answer();
  const waiting = assert.rejects(scheduler.set("size", 2), /died/);
  await promisesSettled();
  worker.die(new Error("died"));
  await waiting;
  assert.deepEqual([(await running).message, screen.busy], ["died", false]);

  const second = new FakeWorker();
  scheduler.run(second);
  await promisesSettled();
  assert.deepEqual(second.request.set, { size: 2, other: 5, step: null });
});

test("until the rest of the code has arrived, only the screen is kept up to date", async () => {
  let arrive;
  const caughtUp = new Promise((resolve) => {
    arrive = resolve;
  });
  const { worker, set } = await openPage([["size"], ["size", "scrolled"]], {}, caughtUp);
  await set("scrolled", 0);
  await set("size", 2);
  assert.deepEqual([worker.request.set, worker.request.cells], [{ size: 2 }, [0]]);
  await worker.answer();
  await wait(1000);
  assert.equal(worker.request, null);

  arrive();
  await promisesSettled();
  assert.deepEqual(worker.request.set, { scrolled: 0 });
  await worker.answer();
  assert.deepEqual(worker.request.cells, [1]);
});

test("a beat that is out of view waits for the pen to lift, and stays stale until then", async () => {
  const { worker, set, cells, inputs, scheduler, screen } = await openPage([["size"], ["size"]]);
  cells.onScreen = () => cells.all;
  cells.all[1].isAside = true;
  scheduler.look(null, 0);
  await promisesSettled();
  await worker.answer();
  inputs.held = true;
  await set("size", 2);
  assert.deepEqual(worker.request.cells, [0]);
  await worker.answer();
  assert.deepEqual([screen.busy, worker.request, cells.all[1].state], [false, null, "stale"]);
  inputs.held = false;
  scheduler.settled();
  await promisesSettled();
  assert.deepEqual([screen.busy, worker.request.cells], [true, [1]]);
});

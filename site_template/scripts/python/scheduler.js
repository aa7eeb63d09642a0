// Decides what to ask Python next: what is on screen first, and the rest when the reader pauses.

import { Waiters } from "./waiters.js";

const QUIET_MS = 150;
const IDLE_SLICE_SECONDS = 0.008;
const WORKING = "the working"; // No value can have this name.

const isStale = (cell) => cell.state === "stale";

export class Scheduler {
  #inputs;
  #cells;
  #jobs;
  #runs;
  #files;
  #screen;
  #step;
  #onScreen = [];
  #changes = new Map();
  /** Changes to inputs whose file Python cannot import until a package has arrived. */
  #heldBack = new Map();
  /** What running clocks have changed. Nothing waits for these, or is dimmed for them. */
  #ticks = new Map();
  #behind = new Set();
  #lastInput = Number.NEGATIVE_INFINITY;
  #painted = true;
  /** Whether the code for the rest of the page is still on its way. */
  #isCatchingUp = true;
  #waiters = new Waiters();
  #wake = () => {};

  /** All that it does to the page goes through these, so that it can be tested without one. */
  constructor({ inputs, cells, jobs, runs, files, screen }) {
    this.#inputs = inputs;
    this.#cells = cells;
    this.#jobs = jobs;
    this.#runs = runs;
    this.#files = files;
    this.#screen = screen;
    files.onArrival = () => this.#wake();
    inputs.onChange((name, value, how) => {
      if (how === "tick") return this.#tick(name, value);
      this.#ticks.delete(name);
      this.#lastInput = performance.now();
      cells.outdate(name);
      this.#change(name, value);
    });
    for (const job of jobs.all) {
      job.onChange(() => {
        if (job.mustRestart) cells.outdate(job.name);
        this.#reconsider();
      });
    }
  }

  /** Keeps the page up to date for as long as this worker lives. */
  async run(worker) {
    this.#waiters.fault = null;
    worker.onFault = () => this.#wake();
    this.#changes = new Map(
      Object.entries({ ...this.#inputs.changed(), step: this.#step ?? null }),
    );
    this.#heldBack.clear();
    this.#isCatchingUp = true;
    this.retryFiles();
    this.#files.forgetAll();
    const begun = this.#runs.written();
    for (const job of this.#jobs.all) if (job.taken !== null) job.reset(!job.manual);
    this.#runs.restore(begun);
    try {
      await worker.started;
      while (!this.#isReady()) await this.#work(worker);
      this.#settle();
      this.#screen.showReady();
      worker.storeAndPrefetch().then(() => {
        this.#isCatchingUp = false;
        this.#wake();
      });
      for (;;) {
        await this.#work(worker);
        this.#settle();
      }
    } catch (error) {
      this.#waiters.fail(error);
      this.#reconsider();
      throw error;
    }
  }

  /** The page has scrolled or changed shape. */
  look(step, position) {
    // What the build worked out for each step, or from data that it kept back, needs no Python.
    this.#onScreen = this.#cells.onScreen().filter((cell) => !cell.byStep && !cell.keptBack);
    this.#screen.dim(this.#onScreen);
    if (step !== this.#step) {
      this.#step = step;
      this.#cells.goTo(position);
      this.#change("step", step);
    }
    for (const job of this.#jobs.all) {
      if (job.manual && job.running && !this.#isWatched(job)) job.pause();
    }
    this.#reconsider();
  }

  set(name, value) {
    this.#inputs.set(name, value);
    return this.settled(name);
  }

  /** Sets all the inputs, and rejects if Python refuses any. */
  restore(values) {
    this.#inputs.restore(values);
    return Promise.all(Object.keys(values).map((name) => this.settled(name)));
  }

  /** Resolves when all that is on screen is up to date, or rejects if `input` is refused. */
  settled(input) {
    this.#reconsider();
    return this.#waiters.forScreen(input);
  }

  /** Resolves when the whole page is up to date, which it never is while a run goes on. */
  finishPage() {
    for (const job of this.#jobs.all) if (job.manual && job.running) job.pause();
    this.#reconsider();
    return this.#waiters.forPage();
  }

  /** `sources` are the files and jobs that the value rests on. */
  get(name, sources) {
    this.#reconsider();
    return this.#waiters.forValue(name, sources);
  }

  /** Resolves to what `live/working.py` says to this question. Ask one at a time. */
  open(question, files) {
    this.#reconsider();
    return this.#waiters.forValue(WORKING, files, { ...question, name: WORKING });
  }

  retryFiles() {
    for (const cell of this.#cells.all) if (cell.hasFailed) cell.mark("stale");
    this.#files.forgetFailures();
    this.#reconsider();
  }

  /** Only what is on screen keeps up. The rest is outdated once, when the clock stops. */
  #tick(name, value) {
    if (!this.#files.canSet(name)) return;
    this.#ticks.set(name, value);
    for (const cell of this.#cells.dependingOn(name)) this.#behind.add(cell);
    this.#wake();
  }

  #change(name, value) {
    this.#changes.set(name, value);
    this.#jobs.restartFor(name);
    this.#reconsider();
  }

  /** Something has changed, so what to ask next may have too. */
  #reconsider() {
    this.#screen.showBusy(!this.#waiters.fault && this.#awaited());
    this.#wake();
  }

  #awaited() {
    const finishing = (job) => this.#isFinishing(job) && this.#isWatched(job);
    return this.#wanted().some((cell) => cell.state !== "fresh") || this.#jobs.all.some(finishing);
  }

  /** While a pen is down, the step's other beats wait. */
  #wanted() {
    return this.#inputs.held ? this.#onScreen.filter((cell) => !cell.isAside) : this.#onScreen;
  }

  #settle() {
    const awaited = this.#awaited();
    this.#screen.showBusy(awaited);
    if (awaited || this.#changes.size) return false;
    this.#waiters.screenIsCurrent();
    return true;
  }

  /** It waits neither for a reader's run to be repeated nor for a package. Both can take long. */
  #isReady() {
    const isLate = (sources) => this.#files.hasPackages(sources);
    const isFinishing = (job) =>
      !job.manual && !isLate(job.files) && this.#isFinishing(job) && this.#isWatched(job);
    const isFresh = (cell) => cell.state === "fresh" || isLate(cell.sources);
    return (
      !this.#changes.size && this.#onScreen.every(isFresh) && !this.#jobs.all.some(isFinishing)
    );
  }

  #isPageCurrent() {
    const isUnderWay = (job) => job.taken !== null && this.#isFinishing(job);
    return !this.#cells.all.some(isStale) && !this.#jobs.all.some(isUnderWay);
  }

  #isWatched(job) {
    return this.#onScreen.some((cell) => cell.sources.includes(job.name));
  }

  #canStep(job) {
    return job.wantsStep && !this.#files.failed(job.files);
  }

  /** Whether its value is only on the way to the one that was asked for. */
  #isFinishing(job) {
    return this.#canStep(job) && (!job.manual || job.stepsOwed > 0);
  }

  /** Ask for the most urgent thing, or sleep until there may be one. */
  async #work(worker) {
    worker.check();
    this.#holdBack();
    const woken = new Promise((resolve) => {
      this.#wake = resolve;
    });
    const quietIn = QUIET_MS - (this.#inputs.held ? 0 : performance.now() - this.#lastInput);
    const { wantPage } = this.#waiters;
    if (wantPage && this.#isPageCurrent()) this.#waiters.pageIsCurrent();
    const task =
      this.#urgentTask() ??
      ((quietIn <= 0 && !this.#isCatchingUp) || wantPage ? this.#idleTask() : null);
    const repeated = task?.advance.find((job) => this.#runs.pastInputs(job));
    if (repeated) return this.#repeatStep(worker, repeated);
    if (task) return this.#ask(worker, task);
    if (quietIn > 0) setTimeout(this.#wake, quietIn);
    await woken;
  }

  #holdBack() {
    const all = new Map([...this.#heldBack, ...this.#changes]);
    [this.#changes, this.#heldBack] = [new Map(), new Map()];
    for (const [name, value] of all) {
      const isDue = this.#files.canSet(name) && !this.#canWait(name);
      (isDue ? this.#changes : this.#heldBack).set(name, value);
    }
  }

  /** An input that follows the scrolling of a distant step would have Python import its chapter. */
  #canWait(name) {
    const { getters, wantPage } = this.#waiters;
    if (!this.#isCatchingUp || getters.length || wantPage) return false;
    const isSeen = this.#onScreen.some((cell) => cell.sources.includes(name));
    return this.#inputs.settings[name]?.driven && !isSeen;
  }

  #urgentTask() {
    const holdsUp = (job, getter) => getter.sources.includes(job.name) && this.#isFinishing(job);
    const isAskedFor = (job) => this.#waiters.getters.some((getter) => holdsUp(job, getter));
    // A job on screen takes one step to a frame, so that each is seen.
    const advance = this.#stepping(
      (job) => isAskedFor(job) || (this.#painted && this.#isWatched(job)),
    );
    const moves = (cell) => advance.some((job) => cell.sources.includes(job.name));
    const isDue = (cell) => cell.state !== "fresh" || moves(cell) || this.#behind.has(cell);
    const due = this.#wanted().filter(isDue);
    const cells = this.#computable(due);
    const getters = this.#waiters.getters
      .filter(({ sources }) => this.#files.need(sources) || this.#files.failed(sources))
      .filter((getter) => !this.#jobs.all.some((job) => holdsUp(job, getter)));
    const work = cells.length + advance.length + getters.length + this.#changes.size;
    return work ? { cells, advance, getters } : null;
  }

  #idleTask() {
    const isOwed = (job) => job.taken !== null || this.#cells.dependingOn(job.name).some(isStale);
    const advance = this.#stepping(
      (job) => this.#isFinishing(job) && !this.#isWatched(job) && isOwed(job),
    );
    const cells = advance.length ? [] : this.#computable(this.#cells.all.filter(isStale));
    if (!cells.length && !advance.length) return null;
    return { cells, advance, getters: [], seconds: IDLE_SLICE_SECONDS };
  }

  #stepping(chosen) {
    const ready = (job) => this.#canStep(job) && chosen(job) && this.#files.need(job.files);
    // Past inputs wait their turn, so that the present ones are still answered.
    const mustWait = (job) => this.#changes.size > 0 && this.#runs.pastInputs(job);
    return this.#jobs.all.filter((job) => ready(job) && !mustWait(job));
  }

  #computable(cells) {
    for (const cell of cells.filter((cell) => this.#files.failed(cell.sources))) {
      cell.fail("A data file did not arrive");
      cell.mark("fresh");
      this.#behind.delete(cell);
      this.#reconsider();
    }
    return cells.filter((cell) => this.#files.need(cell.sources));
  }

  /** A step with the live inputs as they once were, which nothing else may see. */
  async #repeatStep(worker, job) {
    const past = this.#runs.pastInputs(job);
    this.#changes = new Map(Object.entries(past));
    for (const name of Object.keys(past)) this.#ticks.delete(name);
    const asked = this.#ask(worker, { cells: [], advance: [job], getters: [] });
    for (const name of Object.keys(past)) this.#changes.set(name, this.#inputs.get(name));
    if (Object.keys((await asked).refused).length) this.#runs.abandon(job);
  }

  async #ask(worker, { cells, advance, getters, seconds = null }) {
    for (const job of advance) this.#runs.note(job);
    // A run's start may read live inputs too, and only those of its first step are noted.
    const isStarting = (job) => job.manual && !job.taken && advance.includes(job);
    const restart = this.#jobs.all.filter((job) => job.mustRestart || isStarting(job));
    for (const job of restart) job.mustRestart = false;
    const request = {
      set: Object.fromEntries([...this.#changes, ...this.#ticks]),
      restart: restart.map((job) => job.name),
      advance: advance.map((job) => job.name),
      cells: cells.map((cell) => cell.index),
      get: getters.filter((getter) => !getter.question).map((getter) => getter.name),
      open: getters.find((getter) => getter.question)?.question,
      seconds,
    };
    this.#changes.clear();
    this.#ticks.clear();
    for (const cell of cells) if (this.#behind.delete(cell)) cell.glides = false;
    const versions = cells.map((cell) => cell.version);
    const reply = await worker.ask(request, this.#files.deliver());
    const current = cells.filter((cell, at) => cell.version === versions[at]);
    for (const trace of Object.values(reply.errors)) console.error(trace);
    for (const job of advance) this.#advanced(job, reply.jobs[job.name]);
    this.#screen.steadily(() => {
      for (const cell of cells) this.#fill(cell, reply, current.includes(cell));
    });
    for (const getter of getters) this.#waiters.answer(getter, reply);
    for (const [name, refusal] of Object.entries(reply.refused)) this.#refuse(name, refusal);
    return reply;
  }

  #advanced(job, progress = { taken: job.taken ?? 0, done: true }) {
    for (const cell of this.#cells.dependingOn(job.name)) cell.mark("stale");
    job.record(progress);
    this.#jobs.restartFor(job.name);
    this.#painted = false;
    this.#screen.afterPaint(() => {
      this.#painted = true;
      this.#wake();
    });
  }

  /** An answer that is no longer current is still newer than what it replaces, but stays pending. */
  #fill(cell, reply, isCurrent) {
    if (cell.index in reply.cells) cell.show(reply.cells[cell.index]);
    else if (cell.index in reply.errors) cell.fail(reply.errors[cell.index]);
    else return;
    if (isCurrent) cell.mark("fresh");
  }

  #refuse(name, { cause, kept }) {
    if (this.#changes.has(name)) return; // A newer value is already on its way.
    this.#inputs.set(name, kept);
    this.#waiters.refuse(name, cause);
  }
}

// Data flows one way: the reader's input, the worker, then the text and figures of the page.

import "./polyfills.js";
import { connectCharts } from "./charts/index.js";
import { isEmbed } from "./embed/arrival.js";
import { connectEmbed, trustOpening } from "./embed/index.js";
import { showReady } from "./notices/status.js";
import { Supervisor } from "./own/supervisor.js";
import { connectArrows } from "./place/arrows.js";
import { connectFocus } from "./place/focus.js";
import { connectNavigation } from "./place/navigation.js";
import { connectScrollers } from "./place/scrollers.js";
import { followSteps, look, onLook } from "./place/steps.js";
import { startEngine } from "./python/engine.js";
import { Prerendered } from "./python/prerendered.js";
import { followRedeployment } from "./python/redeployment.js";
import { connectListings } from "./sharing/listings.js";
import { connectPrinting } from "./sharing/printing.js";
import { Visit } from "./sharing/saved_visit.js";
import { connectCopying, connectFollowing } from "./sharing/sharing.js";
import { withTables } from "./state/by_step.js";
import { Cells } from "./state/cells.js";
import { Inputs } from "./state/inputs.js";
import { Jobs } from "./state/jobs.js";
import { Runs } from "./state/runs.js";
import { connectTheme } from "./theme.js";
import { connectWidgets } from "./widgets/index.js";
import { wiring } from "./wiring.js";
import { connectWorking } from "./working/openers.js";

const inputs = new Inputs(wiring.inputs);
const cells = new Cells(withTables(wiring));
const jobs = new Jobs(wiring.jobs, () => scheduler.retryFiles());
const runs = new Runs(inputs, jobs);
const own = new Supervisor(inputs, cells, jobs);
const visit = new Visit(inputs, runs);
const runtime = window[Symbol.for("unroll.runtime")];
// The bundler sets HAS_PYTHON, and leaves out what that kind of page has no use for.
const scheduler = globalThis.HAS_PYTHON
  ? startEngine(runtime, { inputs, cells, jobs, runs, own })
  : new Prerendered(cells, inputs);

const isSeen = (name) => cells.dependingOn(name).some((cell) => cell.isOnScreen);
const get = (name) => scheduler.get(name, wiring.values[name]);
connectWidgets({ inputs, jobs, own, get, isSeen, settled: () => scheduler.settled() });
connectCharts();
connectScrollers();
if (isEmbed) connectEmbed();
else {
  connectNavigation();
  connectArrows();
  connectFocus();
  connectListings();
  connectTheme();
}
connectPrinting(scheduler);
if (globalThis.HAS_PYTHON && wiring.working) connectWorking(runtime, { inputs, jobs, scheduler });
onLook(({ name, position }) => scheduler.look(name, position));
own.arrive();
if (!isEmbed) visit.keep();
followSteps();
if (isEmbed) trustOpening(cells);
else {
  connectCopying(inputs, wiring.url);
  connectFollowing(inputs, scheduler, visit);
}

// A script may have just scrolled, and the browser reports that only in the next frame. So both of
// these first find out what is on screen.
window.unroll = {
  async set(name, value) {
    if (!inputs.has(name)) throw new Error(`There is no input named '${name}'`);
    look();
    await scheduler.set(name, JSON.parse(JSON.stringify(value) ?? "null"));
  },
  async get(name) {
    if (runtime.manifest && !Object.hasOwn(wiring.values, name)) {
      throw new Error(`There is no value named '${name}'`);
    }
    look();
    return get(name);
  },
};
if (!runtime.manifest) showReady();

// Last, since the inputs that it brings back must outlast any other restoring.
followRedeployment(inputs);

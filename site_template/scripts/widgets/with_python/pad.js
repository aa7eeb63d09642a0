// The drawing pad. It inks at once, without waiting for Python.

import { drive } from "../../motion/pace.js";
import { onActions } from "../actions.js";
import { announceLive } from "../announcing.js";

const MOST_POINTS = 200_000; // As in Pad.accept.
const SPACING = 0.006; // Closer points add nothing but length to a shared link.
const MOST_UNDOS = 100;
const MOST_INKED = 4000; // Painting more points than this would stall the page, and show no more.
const sketches = new Map();

const isStroke = (stroke) => Array.isArray(stroke) && stroke.every(Array.isArray);
const isDrawing = (strokes) => Array.isArray(strokes) && strokes.every(isStroke);

/** What all the pads of one input share: the undo history, and whether the ink is a sample. */
class Sketch {
  #history = [];
  #samples = new Set();
  #own = false;

  constructor(name, inputs) {
    this.name = name;
    this.inputs = inputs;
    this.addSample(JSON.stringify(this.strokes));
    inputs.watch(name, () => {
      if (!this.#own) this.#history = [];
    });
  }

  get strokes() {
    const strokes = this.inputs.get(this.name);
    // A link can hold anything, and Python may not be there to refuse it.
    return Array.isArray(strokes) && strokes.every(Array.isArray) ? strokes : [];
  }

  /** Whether a new stroke would join this ink. A reader who draws on a sample means to replace it. */
  get keepsInk() {
    return this.strokes.length > 0 && !this.#samples.has(JSON.stringify(this.strokes));
  }

  begin(stroke) {
    this.replace([...(this.keepsInk ? this.strokes : []), stroke]);
  }

  /** Known by its points, so that it is still a sample after a reload or in a shared link. */
  addSample(json) {
    this.#samples.add(JSON.stringify(JSON.parse(json)));
  }

  /** New ink resets other inputs, so undoing it must bring those back too. */
  replace(strokes) {
    const { inputs, name } = this;
    const followers = inputs.followers(name).map((other) => [other, inputs.get(other)]);
    this.#history = [...this.#history.slice(-MOST_UNDOS), { strokes: this.strokes, followers }];
    this.update(strokes);
  }

  undo() {
    const { strokes = this.strokes.slice(0, -1), followers = [] } = this.#history.pop() ?? {};
    this.update(strokes);
    for (const [other, value] of followers) this.inputs.set(other, value);
  }

  update(strokes) {
    this.#own = true;
    this.inputs.set(this.name, strokes);
    this.#own = false;
  }
}

const outlines = new WeakMap();

/** A stroke only grows, so its path commands are added to and never written again. */
function outline(stroke) {
  let { commands, count } = outlines.get(stroke) ?? { commands: "", count: 0 };
  for (; count < stroke.length; count += 1) {
    const point = `${Math.round(stroke[count][0] * 1000)} ${Math.round(stroke[count][1] * 1000)}`;
    commands += count ? `L${point}` : `M${point}h0`;
  }
  outlines.set(stroke, { commands, count });
  return commands;
}

const pointsIn = (strokes) => strokes.reduce((sum, stroke) => sum + stroke.length, 0);

function thinned(strokes) {
  const stride = Math.ceil(pointsIn(strokes) / MOST_INKED);
  if (stride <= 1) return strokes;
  return strokes.map((stroke) =>
    stroke.filter((_, at) => at % stride === 0 || at === stroke.length - 1),
  );
}

const pads = (name) => document.querySelectorAll(`[data-widget="pad"][data-name="${name}"]`);

/** Says how to start afresh, whenever more strokes would land on top of these. */
const showHint = (element, sketch) => element.toggleAttribute("data-keeps-ink", sketch.keepsInk);

export default function pad(element, name, { inputs, settled }) {
  if (!sketches.has(name)) sketches.set(name, new Sketch(name, inputs));
  const sketch = sketches.get(name);
  const surface = element.querySelector(".pad-surface");
  let pen = null;

  async function sayResult() {
    await settled().catch(() => {});
    if (!pen) announceLive(element.querySelector(".announcement"));
  }

  function lift() {
    pen = null;
    inputs.held = false;
    for (const other of pads(name)) showHint(other, sketch);
  }

  function pointOf(event) {
    const { left, top, width, height } = pen.frame;
    const shares = [(event.clientX - left) / width, (event.clientY - top) / height];
    return shares.map((share) => Math.round(Math.min(Math.max(share, 0), 1) * 1000) / 1000);
  }

  surface.addEventListener("pointerdown", (event) => {
    if (pen || event.button !== 0) return;
    event.preventDefault();
    surface.setPointerCapture(event.pointerId);
    pen = { id: event.pointerId, frame: surface.getBoundingClientRect() };
    pen.stroke = [pointOf(event)];
    inputs.held = true;
    drive(() => sketch.begin(pen.stroke));
    pen.room = MOST_POINTS - pointsIn(sketch.strokes);
  });
  surface.addEventListener("pointermove", (event) => {
    if (event.pointerId !== pen?.id) return;
    const before = pen.stroke.length;
    const between = event.getCoalescedEvents?.() ?? [];
    for (const point of (between.length ? between : [event]).map(pointOf)) {
      const [x, y] = pen.stroke.at(-1);
      const moved = Math.hypot(point[0] - x, point[1] - y) >= SPACING;
      if (moved && pen.stroke.length < pen.room) pen.stroke.push(point);
    }
    if (pen.stroke.length > before) sketch.update([...sketch.strokes]);
  });
  for (const end of ["pointerup", "pointercancel", "lostpointercapture"]) {
    surface.addEventListener(end, (event) => {
      if (event.pointerId !== pen?.id) return;
      lift();
      sayResult();
    });
  }

  onActions(element, { undo: () => sketch.undo(), clear: () => sketch.replace([]) });
  for (const sample of element.querySelectorAll("[data-sample]")) {
    sketch.addSample(sample.dataset.sample);
    sample.addEventListener("click", () => sketch.replace(JSON.parse(sample.dataset.sample)));
  }
  for (const button of element.querySelectorAll("button")) {
    button.addEventListener("click", sayResult);
  }
  inputs.watch(name, (strokes) => {
    if (pen && !sketch.strokes.includes(pen.stroke)) lift(); // Undone or cleared in mid-stroke.
    // `unroll.set` can pass anything. Python refuses it, and the drawing is then put back.
    if (!isDrawing(strokes)) return;
    // While a pen is down the hint stays as it was, so that it does not flicker between strokes.
    if (!inputs.held) showHint(element, sketch);
    surface.querySelector("path").setAttribute("d", thinned(strokes).map(outline).join(""));
  });
}

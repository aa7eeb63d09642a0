// The values that a result rests on, a row to each, from the nearest back to the reader's input.

import { say } from "../wiring.js";
import { codeOf } from "./code.js";
import { inFull, line, picture } from "./contents.js";
import { make, prefersStillness, reveal } from "./elements.js";
import { Threads } from "./threads.js";

const TAGS = {
  input: say("your input"),
  step: say("place in the story"),
  file: say("data file"),
  baked: say("worked out in the build"),
  job: say("long calculation"),
  timing: say("timed on this device"),
};

export class Train {
  /** By address, what shows a summary. The result's own is under the empty address. */
  #watchers = new Map();
  #summaries = new Map();
  #rows = new Map();
  #root;
  #onWanted;

  /** `head` shows the result. `onWanted` hears when there is more to ask Python. */
  constructor(root, head, entries, onWanted) {
    this.entries = entries;
    this.#root = root;
    this.#onWanted = onWanted;
    this.addresses = inOrder(root, entries);
    const isYours = this.#restingOnInputs();
    for (const address of this.addresses) this.#rows.set(address, this.#row(address));
    const first = make("div", { class: "working-result" }, head, codeOf(root, this));
    const list = this.addresses.length > 0 && make("ol", {}, ...this.#rows.values());
    this.element = make("div", { class: "working-train" }, first, list);

    // An expression that is only a name says nothing, so that value's code shows at once.
    const [nearest] = this.addresses;
    if (nearest && first.querySelector("pre")?.textContent.trim() === entries[nearest].name) {
      this.#rows.get(nearest).firstElementChild.open = true;
    }

    const stops = [["", first], ...this.#rows].map(([address, row], index) => {
      const entry = entries[address] ?? root;
      row.toggleAttribute("data-yours", isYours(entry));
      row.style.setProperty("--order", Math.min(index, 12));
      return { address, row, needs: entry.needs ?? [] };
    });
    this.threads = new Threads(this.element, stops);
  }

  /** For `live/working.py`. */
  get question() {
    const readers = [this.#root, ...this.addresses.map((address) => this.entries[address])];
    const read = (address) => [...new Set(readers.flatMap(({ reads }) => reads?.[address] ?? []))];
    return {
      values: Object.fromEntries(this.addresses.map((at) => [this.entries[at].name, read(at)])),
      constants: [...this.#watchers.keys()].filter((at) => this.entries[at]?.kind === "constant"),
    };
  }

  get files() {
    const all = this.addresses.map((address) => this.entries[address]);
    return all.filter(({ kind }) => kind === "file" || kind === "baked").map(({ name }) => name);
  }

  show(answers) {
    for (const [address, watchers] of this.#watchers) {
      const summary = answers[this.#rows.has(address) ? this.entries[address].name : address];
      const before = this.#summaries.get(address);
      if (!summary || JSON.stringify(summary) === JSON.stringify(before)) continue;
      this.#summaries.set(address, summary);
      for (const watcher of watchers) watcher(summary);
      if (before) tick(this.#rows.get(address));
    }
  }

  showNothing() {
    for (const watcher of [...this.#watchers.values()].flat()) watcher({});
  }

  watch(address, watcher) {
    this.#watchers.set(address, [...(this.#watchers.get(address) ?? []), watcher]);
    if (this.#summaries.has(address)) watcher(this.#summaries.get(address));
    else this.#onWanted();
  }

  goTo(address) {
    const details = this.#rows.get(address).firstElementChild;
    details.open = true;
    details.firstElementChild.focus({ preventScroll: true });
    reveal(details);
  }

  #row(address) {
    const entry = this.entries[address];
    const tag = TAGS[entry.kind] && make("small", {}, TAGS[entry.kind]);
    const name = make("span", { class: "working-name" }, make("code", {}, entry.name), " ", tag);
    const summary = make("summary", { "data-stop": "" }, name, line({ text: "…" }), picture({}));
    const contents = make("div", { class: "working-contents" });
    this.watch(address, (found) => {
      summary.replaceChildren(name, line(found), picture(found));
      contents.replaceChildren(...inFull(found));
    });
    const names = (entry.needs ?? []).map((need) => this.entries[need].name).join(", ");
    const needs = names && make("p", { class: "unseen" }, say("It rests on {names}", { names }));
    const details = make("details", {}, summary, needs, contents, codeOf(entry, this));
    summary.onclick = () => details.open || requestAnimationFrame(() => reveal(details));
    return make("li", { "data-kind": entry.kind, "data-name": entry.name }, details);
  }

  #restingOnInputs() {
    const found = new Set();
    const isYours = ({ kind, needs = [] }) => kind === "input" || needs.some((at) => found.has(at));
    for (const address of [...this.addresses].reverse()) {
      if (isYours(this.entries[address])) found.add(address);
    }
    return isYours;
  }
}

/** Each comes after all that rest on it, and the inputs come last. */
function inOrder(root, entries) {
  const deepestFirst = new Set();
  const heights = new Map();
  const height = (address) => {
    if (!heights.has(address)) {
      heights.set(address, 1 + Math.max(0, ...(entries[address].needs ?? []).map(height)));
    }
    return heights.get(address);
  };
  function visit({ needs = [] }) {
    for (const address of [...needs].reverse().sort((a, b) => height(b) - height(a))) {
      if (deepestFirst.has(address)) continue;
      visit(entries[address]);
      deepestFirst.add(address);
    }
  }
  visit(root);
  const isInput = (address) => entries[address].kind === "input";
  return [...deepestFirst].reverse().sort((a, b) => isInput(a) - isInput(b));
}

/** Draws the eye to a value that has just changed. */
function tick(row) {
  if (!row || prefersStillness()) return;
  const lit = { backgroundColor: "var(--live)", offset: 0 };
  row.querySelector("summary").animate([lit], { duration: 700, easing: "ease-out" });
}

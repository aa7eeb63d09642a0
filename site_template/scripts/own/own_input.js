// One input that is the reader's own, code or a file: what became of it, and what the tab keeps.

import { recall, store } from "../sharing/storage.js";
import { say } from "../wiring.js";
import { bytesOf, hold, packed, release, unpacked } from "./documents.js";
import { worded } from "./messages.js";

// The tab's storage holds about five million characters, and the other inputs need some.
const MOST_KEPT = 4_000_000;

class OwnInput {
  /** Why Python does not use the input's value, as `live/own/base.py` puts it. */
  fault = null;
  printed = "";
  /** The name of the reader's file that Python does use, which may be an earlier one. */
  using = null;
  /** Whether Python has been at work on it for long enough to offer a way out. */
  isSlow = false;
  /** Whether anything that depends on it has been worked out since it last changed. */
  isTried = true;
  /** Ends the worker. */
  stop = () => {};
  #listeners = [];

  constructor(name, inputs) {
    Object.assign(this, { name, inputs, default: inputs.settings[name].default });
    inputs.watch(name, (value) => {
      this.changed(value);
      this.update({ isTried: false });
    });
  }

  get value() {
    return this.inputs.get(this.name);
  }

  onChange(listener) {
    this.#listeners.push(listener);
    listener();
  }

  update(changes) {
    Object.assign(this, changes);
    for (const listener of this.#listeners) listener();
  }

  /** What Python says of the input's present value. */
  hear(news) {
    const isNews = ([key, value]) => JSON.stringify(value) !== JSON.stringify(this[key]);
    if (Object.entries(news).some(isNews)) this.update(news);
  }

  /** A page that finds this mark knows that its last visit ended in the middle of the work. */
  markRunning(isRunning) {
    if (isRunning !== this.isRunning) store(`running ${this.name}`, isRunning);
    this.isRunning = isRunning;
  }

  arrive(isReturn) {
    const kept = isReturn && recall(`own ${this.name}`);
    if (kept) this.bringBack(kept, recall(`running ${this.name}`));
    this.markRunning(false);
    this.keep();
  }
}

export class OwnCode extends OwnInput {
  /** What the editor shows, which may be ahead of the input's value. */
  draft = this.default;
  /** The reader's texts that a reset or a sample has replaced. */
  aside = [];
  /** Why the draft is not being run. */
  halted = "";
  /** The last text before this one that worked. */
  #good = this.default;
  #previous = this.default;
  #isHalting = false;
  /** What is wrong with the input's present value, once Python has said. */
  #mistake = "";

  get isInUse() {
    return this.value !== this.default;
  }

  write(draft) {
    this.update({ draft });
    this.keep();
  }

  run() {
    this.update({ halted: "" });
    // The same text may have failed for a passing reason, and only a change is sent.
    const isRetry = this.fault && this.draft === this.value && this.isInUse;
    if (isRetry) this.inputs.set(this.name, this.default);
    this.inputs.set(this.name, this.draft);
    this.keep();
  }

  changed(value) {
    if (this.isTried && !this.fault) this.#good = this.#previous;
    this.#previous = value;
    this.#mistake = "";
    if (this.#isHalting) return;
    this.halted = "";
    this.write(String(value));
  }

  /** The text stays in the editor, and the page goes back to the last that worked. */
  halt(cause) {
    const good = this.#good === this.value ? this.default : this.#good;
    this.#isHalting = true;
    this.inputs.set(this.name, good);
    this.#isHalting = false;
    this.#good = good;
    this.update({ halted: cause, fault: null, printed: "" });
    this.keep();
  }

  hear(news) {
    super.hear(news);
    const [before, mistake] = [this.#mistake, news.fault ? worded(news.fault) : ""];
    this.#mistake = mistake;
    if (mistake !== before) this.keep();
  }

  /** A text with a mistake comes back halted, since a new Python has none to fall back on. */
  keep() {
    const [draft, good] = [this.draft, this.#good].map((it) => (it === this.default ? null : it));
    const halted = this.halted || (this.draft === this.value ? this.#mistake : "");
    store(`own ${this.name}`, { draft, good, aside: this.aside, halted });
  }

  bringBack({ draft, good, aside, halted }, wasRunning) {
    this.update({ draft: draft ?? this.default, aside });
    // If it was halted already, then what had not finished was the one before.
    this.#good = (halted && wasRunning ? null : good) ?? this.default;
    if (draft === null || !(halted || wasRunning)) this.run();
    else this.halt(halted || say("Your code had not finished, so it was not run again."));
  }
}

export class OwnFile extends OwnInput {
  /** A file that Python never got, or no longer has, as its `name` and the `cause`. */
  refusal = null;
  /** False once the file is known not to fit in the tab's storage. */
  isKept = true;
  #ids = [];
  /** The last file that worked. A reload brings it back in place of one that does not. */
  #good = null;

  get isInUse() {
    return Boolean(this.value?.name) && !this.value.sample;
  }

  async choose(file, mostBytes, limit) {
    this.chosen = file;
    const refuse = (cause) => this.update({ refusal: { name: file.name, cause } });
    if (file.size > mostBytes) {
      return refuse(say("It is larger than {limit}.", { limit }));
    }
    // A folder gets this far too.
    const buffer = await file.arrayBuffer().catch(() => null);
    if (this.chosen !== file) return;
    if (!buffer) return refuse(say("It could not be opened."));
    this.inputs.set(this.name, { name: file.name, id: hold(new Uint8Array(buffer)) });
  }

  remove() {
    this.chosen = null;
    this.inputs.set(this.name, this.default);
    this.update({ refusal: null });
  }

  changed(value) {
    // The one before stays at hand, since undoing the reset of a run brings it back.
    const latest = [...new Set([value?.id, ...this.#ids])].slice(0, 2);
    if (!this.isInUse) this.#good = null;
    const ids = this.isInUse ? [...latest, this.#good?.id] : [];
    for (const id of this.#ids) if (!ids.includes(id)) release(id);
    this.#ids = ids;
    Object.assign(this, { refusal: null, fault: null, isKept: true });
    this.keep();
  }

  halt(cause) {
    const { name } = this.value;
    this.remove();
    this.update({ refusal: { name, cause } });
  }

  hear(news) {
    super.hear(news);
    if (this.isInUse && this.isTried && !this.fault) this.#good = this.value;
    this.keep();
  }

  async keep() {
    const [value, key] = [(this.fault && this.#good) || this.value, `own ${this.name}`];
    if (value === this.stored) return;
    this.stored = value;
    store(key, this.isInUse ? { value: { name: value.name } } : null);
    if (!this.isInUse) return;
    const bytes = await bytesOf(value.id);
    const kept = { value, text: bytes && (await packed(bytes)) };
    if (value !== this.stored) return;
    if (JSON.stringify(kept).length <= MOST_KEPT && store(key, kept)) return;
    store(key, { value: { name: value.name } });
    this.update({ isKept: false });
  }

  bringBack({ value, text }, wasRunning) {
    if (wasRunning || Object.keys(value).length === 1) {
      const cause = say("It is no longer at hand. Choose it again.");
      return this.update({ refusal: { name: value.name, cause } });
    }
    if (text) hold(unpacked(text), value.id);
    this.stored = value;
    this.inputs.set(this.name, value);
  }
}

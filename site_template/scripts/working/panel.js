// The panel that shows the working. It is not modal, so the reader can change an input and watch.

import { inOneLine } from "../notices/one_line.js";
import { isTyping } from "../typing.js";
import { readNumber } from "../widgets/fields/numerals.js";
import { numerals, say, wiring } from "../wiring.js";
import { line } from "./contents.js";
import { isShown, make } from "./elements.js";
import { Train } from "./train.js";

const PAUSE_MS = 100;
const PASSAGE = "[data-step], article > .flow, footer, .ledger";
const TITLE = "unroll.working";

export class Panel {
  #working;
  #scheduler;
  #body = make("div", { class: "working-body" });
  #status = make("p", { class: "working-status", role: "status" });
  #count = make("span", { class: "working-count" });
  #turns = make(
    "div",
    { class: "working-turns" },
    button("previous", say("Previous number"), () => this.#turn(-1)),
    this.#count,
    button("next", say("Next number"), () => this.#turn(1)),
  );
  #element;
  #opener;
  /** The number, or the figure's drawing. */
  #subject;
  #train;
  #mirror;
  #isAsking = false;
  #isStale = false;

  constructor(working, { inputs, jobs, scheduler, onLook }) {
    this.#working = working;
    this.#scheduler = scheduler;
    const title = make("h2", { id: TITLE, class: "kicker" }, say("The working"));
    const aside = button("aside", say("Move to the other side"), () => {
      const { dataset } = this.#element;
      dataset.side = dataset.side === "left" ? "right" : "left";
    });
    const close = button("close", say("Close"), () => this.#close());
    this.#element = make(
      "div",
      { class: "working", role: "dialog", "aria-labelledby": TITLE, tabindex: -1, hidden: "" },
      make("div", { class: "working-bar" }, title, this.#turns, aside, close),
      this.#status,
      this.#body,
    );
    // Before the site's own styles, so that those can change it.
    document.head.prepend(make("style", {}, working.styles));
    document.body.append(this.#element);
    this.#element.addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("keydown", (event) => this.#onEscape(event), true);

    const follow = (source) => this.#restsOn(source) && this.#refresh();
    inputs.onChange(follow);
    for (const job of jobs.all) job.onChange(() => follow(job.name));
    let stop;
    onLook(({ name }) => {
      if (name !== stop) follow("step");
      stop = name;
    });
    const engine = new MutationObserver(() => this.#refresh());
    engine.observe(document.documentElement, { attributeFilter: ["data-engine"] });
  }

  toggle(opener) {
    const subject = opener.matches("[data-cell]")
      ? opener
      : opener.closest("figure").querySelector(".drawn");
    // From the keyboard, the opener leads back into a panel that Tab has left.
    if (subject === this.#subject && !opener.matches(":focus-visible")) return this.#close();
    this.#opener = opener;
    const { left, right } = subject.getBoundingClientRect();
    if (this.#element.hidden || overlaps(this.#element, left, right)) {
      this.#element.dataset.side = left + right > innerWidth * 1.1 ? "left" : "right";
    }
    this.#element.hidden = false;
    if (subject !== this.#subject) this.#show(subject);
    this.#element.focus({ preventScroll: true });
  }

  #show(subject) {
    this.#letGo();
    this.#subject = subject;
    subject.toggleAttribute("data-opened", true);
    const root = this.#working.cells[subject.dataset.cell];
    const result = make("h3", { "data-stop": "", "data-kind": root.kind }, root.name);
    const note = make("span");
    if (root.kind === "number") {
      const copy = () => result.replaceChildren(inOneLine(subject) || "–");
      this.#mirror = new MutationObserver(copy);
      this.#mirror.observe(subject, { childList: true });
      copy();
    }
    const head = make("div", { class: "working-head" }, result, note);
    const train = new Train(root, head, this.#working.entries, () => this.#refresh());
    train.watch("", ({ text, ...rest }) => {
      const isNews = rest.raised || (text && !areOneNumber(text, inOneLine(subject)));
      const shown = rest.raised ? { text, ...rest } : { text, kind: say("before rounding") };
      note.replaceChildren(isNews ? line(shown) : "");
    });
    this.#train = train;
    this.#body.replaceChildren(train.element);
    this.#body.scrollTop = 0;
    const numbers = this.#neighbours();
    this.#turns.hidden = numbers.length < 2;
    this.#count.textContent = `${numbers.indexOf(subject) + 1} / ${numbers.length}`;
    this.#refresh();
  }

  #neighbours() {
    if (!this.#subject.matches("[data-value]")) return [];
    const numbers = this.#subject.closest(PASSAGE)?.querySelectorAll("[data-value]") ?? [];
    const canBeRead = (number) => !number.closest(".unseen") && isShown(number);
    return [...numbers].filter((number) => number === this.#subject || canBeRead(number));
  }

  #turn(direction) {
    const numbers = this.#neighbours();
    this.#show(numbers.at((numbers.indexOf(this.#subject) + direction) % numbers.length));
  }

  #letGo() {
    this.#subject?.removeAttribute("data-opened");
    this.#mirror?.disconnect();
    this.#train?.threads.stop();
    this.#subject = this.#train = undefined;
  }

  #close() {
    const hadFocus = this.#element.contains(document.activeElement);
    this.#letGo();
    this.#element.hidden = true;
    this.#body.replaceChildren();
    if (hadFocus || document.activeElement === document.body) this.#returnFocus();
  }

  #returnFocus() {
    this.#opener.focus({ preventScroll: true });
  }

  #onEscape(event) {
    if (event.key !== "Escape" || !this.#subject || event.defaultPrevented) return;
    if (isTyping(event)) return;
    if ([...document.querySelectorAll("[popover]")].some(isShown)) return;
    event.preventDefault();
    this.#close();
  }

  /** The page's own keys would move the reader's place. Tab leaves by the way that it came in. */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.startsWith("Arrow")) event.stopPropagation();
    if (event.key !== "Tab" && event.code !== "Tab") return this.#scrollFor(event);
    event.stopPropagation();
    const stops = [...this.#element.querySelectorAll("button, summary")].filter(isShown);
    const edges = event.shiftKey ? [this.#element, stops[0]] : [stops.at(-1)];
    if (!edges.includes(event.target)) return;
    event.preventDefault();
    this.#returnFocus();
    if (document.activeElement !== this.#opener) this.#close();
  }

  /** A browser would scroll the page, if the focus is in the bar or the panel is at its end. */
  #scrollFor(event) {
    const [page, all] = [this.#body.clientHeight * 0.85, this.#body.scrollHeight];
    const space = event.target.matches("button, summary") ? undefined : page;
    const keys = { ArrowDown: 48, ArrowUp: -48, PageDown: page, PageUp: -page, " ": space };
    const distance = { ...keys, End: all, Home: -all }[event.key];
    if (!distance) return;
    event.preventDefault();
    this.#body.scrollBy(0, distance);
  }

  #restsOn(source) {
    if (!this.#train) return false;
    if (source === "step") return wiring.cells[this.#subject.dataset.cell].sources.includes(source);
    return Object.hasOwn(this.#train.question.values, source);
  }

  /** One question at a time, with a pause after each, so that the page's own figures come first. */
  async #refresh() {
    this.#isStale = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    await null; // A train that is being made asks for each of its rows.
    while (this.#isStale && this.#train) {
      this.#isStale = false;
      await this.#ask(this.#train, Number(this.#subject.dataset.cell));
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    this.#isAsking = false;
  }

  async #ask(train, cell) {
    if (wiring.cells[cell].keptBack) {
      this.#status.textContent = say("The build worked this out. Its data is not published.");
      return train.showNothing();
    }
    const isLoading = document.documentElement.dataset.engine === "loading";
    if (isLoading)
      this.#status.textContent = say("The contents will follow once Python has loaded.");
    try {
      train.show(await this.#scheduler.open({ cell, ...train.question }, train.files));
      this.#status.textContent = "";
    } catch {
      this.#status.textContent = say("Python could not give the present contents.");
    }
  }
}

function button(kind, label, onclick) {
  const attributes = { type: "button", class: `working-${kind}`, "aria-label": label };
  return Object.assign(make("button", attributes), { onclick });
}

function overlaps(element, left, right) {
  const box = element.getBoundingClientRect();
  return left < box.right && right > box.left;
}

/** As 24 and 24.0 are. */
function areOneNumber(...written) {
  const [first, second] = written.map((text) => readNumber(text, numerals)?.value ?? text);
  return first === second;
}

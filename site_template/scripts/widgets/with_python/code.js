// A native text area, over a copy of its text that has the line numbers and the colours.

import { helpEditing } from "../../own/editing.js";
import { tell, worded } from "../../own/messages.js";
import { say } from "../../wiring.js";
import { onActions } from "../actions.js";

const PAUSE_MS = 700;
const TOKENS =
  /(#.*|"[^"]*"|'[^']*'|\b(?:def|return|if|elif|else|for|while|in|and|or|not|import|from|as|lambda)\b)/;

export default function code(element, name, page) {
  const own = page.own.named(name);
  const find = (selector) => element.querySelector(selector);
  const [area, copy, message] = ["textarea", ".editor-lines", ".own-message"].map(find);
  const samples = [...element.querySelectorAll("[data-sample]")];
  const isOffered = (text) =>
    text === own.default || samples.some((s) => s.dataset.sample === text);
  let timer;

  function run() {
    clearTimeout(timer);
    if (own.isSlow) own.stop();
    // After the worker's end has been dealt with, which sets the input too.
    timer = setTimeout(() => own.run(), 0);
  }

  function replace(text) {
    if (!isOffered(own.draft) && own.draft.trim()) own.aside.push(own.draft);
    own.write(text);
    run();
  }

  function undo() {
    const text = own.aside.pop();
    if (!isOffered(own.draft) && own.draft.trim()) own.aside.unshift(own.draft);
    own.write(text);
    area.focus({ preventScroll: true });
    run();
  }

  function stop() {
    clearTimeout(timer);
    own.stop();
  }

  helpEditing(area);
  area.addEventListener("input", () => {
    own.write(area.value);
    clearTimeout(timer);
    timer = setTimeout(run, PAUSE_MS);
  });
  area.addEventListener("keydown", (event) => {
    // The page would take these for its own.
    if (event.key.startsWith("Arrow")) event.stopPropagation();
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    run();
  });
  onActions(element, {
    run: () => (own.isSlow ? stop() : run()),
    reset: () => replace(own.default),
    undo,
  });
  for (const sample of samples)
    sample.addEventListener("click", () => replace(sample.dataset.sample));

  own.onChange(() => {
    const { draft, halted, isSlow } = own;
    const fault = halted || isSlow ? null : own.fault;
    // Once the text has moved on, the fault's line may have too.
    const line = draft === own.value ? fault?.line : null;
    if (area.value !== draft) area.value = draft;
    copy.replaceChildren(...draft.split("\n").map((text, at) => lineOf(text, at + 1 === line)));
    area.setAttribute("aria-invalid", Boolean(fault));
    element.toggleAttribute("data-fault", Boolean(fault || halted) && !isSlow);
    find('[data-action="run"]').textContent = isSlow ? say("Stop") : say("Run");
    find('[data-action="run"]').classList.toggle("primary", isSlow);
    find('[data-action="undo"]').hidden = !own.aside.length;
    for (const each of samples) each.setAttribute("aria-pressed", each.dataset.sample === draft);
    find("samp").textContent = own.printed;

    const cause = isSlow ? say("Your code is still running.") : halted || (fault && worded(fault));
    const after = cause && !isSlow ? say("The figures use the last code that worked.") : "";
    tell(message, cause || "", after);
  });
}

function lineOf(text, isFaulty) {
  const line = document.createElement("span");
  line.toggleAttribute("data-faulty", isFaulty);
  for (const [at, part] of text.split(TOKENS).entries()) {
    const tag = part.startsWith("#") ? "i" : /^\w/.test(part) ? "b" : "u";
    line.append(at % 2 ? Object.assign(document.createElement(tag), { textContent: part }) : part);
  }
  return line;
}

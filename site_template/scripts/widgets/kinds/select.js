// A combobox. Typing only searches: the input changes when an option is chosen.

import { announce } from "../../notices/status.js";
import { say } from "../../wiring.js";
import { Field } from "../fields/field.js";
import { Listbox } from "../fields/listbox.js";
import { folded, search } from "../fields/search.js";

const PAGE = 10;

export default function select(element, name, { inputs }) {
  const field = new Field(element);
  const { input } = field;
  const list = new Listbox(input, (option) => {
    choose(option);
    // A phone's keyboard would hide the result.
    if (matchMedia("(pointer: coarse)").matches) input.blur();
  });
  const chosen = () => optionsOf(inputs.settings[name]).find((o) => o.value === inputs.get(name));
  const isCleared = () => inputs.settings[name].default === null && !input.value.trim();
  /** Whether the reader has typed, or moved in the list, since it opened. */
  let hasLooked = false;

  function rest() {
    list.close();
    hasLooked = false;
    field.write(chosen()?.label ?? "");
  }

  /** The next letter typed then starts a new search. */
  function choose(option) {
    inputs.set(name, option?.value ?? null);
    rest();
    if (document.activeElement === input) input.select();
  }

  function browse() {
    const [options, now] = [optionsOf(inputs.settings[name]), chosen()];
    list.open(options, options.indexOf(now), now);
    input.select();
  }

  function move(by) {
    if (!list.isOpen) return browse();
    hasLooked = true;
    list.move(by);
  }

  function accept() {
    if (list.active || isCleared()) choose(list.active);
  }

  input.addEventListener("click", () => list.isOpen || browse());
  input.addEventListener("input", () => {
    const found = search(optionsOf(inputs.settings[name]), input.value);
    hasLooked = true;
    list.open(found, input.value.trim() ? 0 : -1, chosen());
    const count = found.length;
    announce(count ? say("Matches: {count}", { count }) : say("No matches"));
  });
  input.addEventListener("blur", () => {
    // A name that was typed in full is meant, even with no Enter.
    const isWhole = list.active && folded(list.active.label) === folded(input.value);
    if (list.isOpen && (isWhole || (isCleared() && !list.active))) accept();
    rest();
  });
  field.onKeys({
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    PageDown: () => list.isOpen && move(PAGE),
    PageUp: () => list.isOpen && move(-PAGE),
    Enter: () => (list.isOpen ? accept() : browse()),
    Escape: () => list.isOpen && choose(chosen()),
    Tab() {
      if (hasLooked) accept();
      return false;
    },
  });
  inputs.watch(name, rest);
}

/** Made when first needed, and shared by all of an input's widgets. */
function optionsOf(settings) {
  settings.listed ??= settings.options.map((each) => {
    const [value, label] = Array.isArray(each) ? each : [each, each];
    return { value, label };
  });
  return settings.listed;
}

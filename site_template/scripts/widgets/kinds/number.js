// A number to type. The page follows each keystroke that leaves a usable number, and the rest is
// put right, with a word of explanation, when the reader has finished.

import { clamp } from "../../motion/geometry/numbers.js";
import { numerals, say } from "../../wiring.js";
import { Field } from "../fields/field.js";
import { readNumber, writeNumber, writePlainly } from "../fields/numerals.js";

export default function number(element, name, { inputs }) {
  const { low, high, step, whole, limited } = inputs.settings[name];
  const field = new Field(element);
  const { input } = field;
  const unit = element.querySelector(".unit")?.textContent ?? "";
  const written = (value) => writeNumber(Number(value), numerals);
  const read = () => readNumber(input.value, numerals, unit);
  const usable = (value) => clamp(whole ? Math.round(value) : value, low, high) + 0;
  const limits = (after = "") => [
    say("Lowest: {number}", { number: written(low) + after }),
    say("Highest: {number}", { number: written(high) + after }),
  ];
  /** What it was before the reader began to type. */
  let settled = inputs.get(name);
  let isTyping = false;

  function show(value) {
    settled = value;
    field.write(written(value));
  }

  function settle(value) {
    inputs.set(name, value);
    show(value);
  }

  function remark({ value, doubtful }) {
    if (value < low || value > high) return limits(unit)[Number(value > high)];
    if (usable(value) !== value) return say("Whole numbers only");
    // With no separator, or with four decimals, it can be read only one way.
    const plain = writePlainly(value.toFixed(Math.abs(value) < 1000 ? 4 : 0), numerals);
    return doubtful ? say("Read as {number}", { number: plain }) : "";
  }

  function finish() {
    if (input.value === written(settled)) return settle(settled);
    const typed = read();
    field.tell(typed ? remark(typed) : say("Type a number"));
    settle(typed ? usable(typed.value) : settled);
  }

  function nudge(steps) {
    const from = read()?.value ?? settled;
    field.tell("");
    settle(usable(Number((from + steps * step).toPrecision(15))));
  }

  input.addEventListener("input", () => {
    const typed = read();
    if (!typed) return;
    const value = usable(typed.value);
    // "19" may be on its way to "1987", but more digits cannot mend what is too large.
    const isBeyond = (typed.value > high && high >= 0) || (typed.value < low && low <= 0);
    if (isBeyond) field.tell(remark(typed));
    if (!isBeyond && value !== typed.value) return;
    isTyping = true;
    inputs.set(name, value);
    isTyping = false;
  });
  input.addEventListener("blur", finish);
  field.onKeys({
    Enter: finish,
    Escape: () => input.value !== written(settled) && settle(settled),
    ArrowUp: () => nudge(1),
    ArrowDown: () => nudge(-1),
  });

  input.setAttribute(
    "aria-description",
    limits()
      .filter((_, end) => limited[end])
      .join(". "),
  );
  const sizes = [settled, ...[low, high].filter((_, end) => limited[end])];
  element.style.setProperty("--letters", Math.max(...sizes.map((each) => written(each).length)));
  show(settled);
  inputs.watch(name, (value) => isTyping || show(value));
}

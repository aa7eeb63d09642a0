// A line of text. The page follows it as it is typed, even while an input method is composing, since
// a phone's keyboard composes every word.

import { say } from "../../wiring.js";
import { Field } from "../fields/field.js";

const COUNTED_FROM = 0.8;

export default function text(element, name, { inputs }) {
  const field = new Field(element);
  const { input } = field;
  const limit = say("Most characters: {count}", { count: input.maxLength });
  input.setAttribute("aria-description", limit);

  /** An input method may run past the limit until it has finished. */
  function typed() {
    const line = input.value.normalize().replace(/[\p{Cc}]/gu, " ");
    return line.slice(0, input.maxLength).replace(/\p{Cs}/gu, "");
  }

  let isTyping = false;
  input.addEventListener("input", () => {
    isTyping = true;
    inputs.set(name, typed());
    isTyping = false;
    const { value, maxLength } = input;
    if (value.length >= maxLength) field.tell(limit);
    else if (value.length > maxLength * COUNTED_FROM) {
      field.tell(`${value.length}/${maxLength}`, { aloud: false });
    }
  });
  input.addEventListener("blur", () => field.tell(""));
  inputs.watch(name, (value) => isTyping || field.write(String(value)));
}

// A native range input.

import { Handle } from "../handle.js";

export default function slider(element, name, { inputs }) {
  const handle = new Handle(element.querySelector("input"));
  handle.range.addEventListener("input", () => inputs.set(name, handle.value));
  handle.describe(inputs.get(name));
  inputs.watch(name, (value) => {
    handle.value = value;
  });
  return handle;
}

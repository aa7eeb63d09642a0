// A native file input, in a box that also takes a dropped file.

import { tell, worded } from "../../own/messages.js";
import { say } from "../../wiring.js";
import { onActions } from "../actions.js";

const hasFiles = (event) => event.dataTransfer.types.includes("Files");

export default function upload(element, name, page) {
  const own = page.own.named(name);
  const find = (selector) => element.querySelector(selector);
  const [picker, shown, message] = ["input", ".upload-name", ".own-message"].map(find);
  const { mostBytes, limit } = element.dataset;
  const atFirst = shown.textContent;

  function take([file, another]) {
    if (another) own.update({ refusal: { cause: say("Drop one file at a time.") } });
    else if (file) own.choose(file, Number(mostBytes), limit);
  }

  picker.addEventListener("change", () => {
    take(picker.files);
    picker.value = ""; // The same file, once mended, can then be chosen again.
  });
  // A file that misses the box would otherwise open in place of the page, and enter its history.
  for (const type of ["dragover", "drop"]) {
    addEventListener(type, (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      const isOver = element.contains(event.target);
      element.toggleAttribute("data-over", isOver && type === "dragover");
      if (isOver && type === "drop") take(event.dataTransfer.files);
    });
  }
  element.addEventListener("dragleave", () => element.removeAttribute("data-over"));
  onActions(element, {
    remove() {
      if (own.isSlow) own.stop();
      else own.remove();
      picker.focus({ preventScroll: true });
    },
  });

  own.onChange(() => {
    const { isInUse, fault, value } = own;
    const refusal = own.refusal ?? (isInUse && fault && { ...value, cause: worded(fault) });
    shown.textContent = isInUse ? value.name : atFirst;
    element.toggleAttribute("data-loaded", isInUse);
    element.toggleAttribute("data-fault", Boolean(refusal));
    picker.setAttribute("aria-invalid", Boolean(refusal));
    find('[data-action="remove"]').hidden = !isInUse;

    const unused = say("The page is not using {name}.", { name: refusal?.name });
    const note = own.isKept ? "" : say("This file cannot be kept through a reload.");
    // Otherwise the box says what the page is showing.
    const using = isInUse && fault && (own.using ?? own.default?.name);
    const instead = using && using !== refusal.name ? say("Showing {name}.", { name: using }) : "";
    tell(message, refusal?.name ? unused : "", refusal ? refusal.cause : note, instead);
  });
}

// Asks Python for a file, and hands it to the browser to save.

import { fromBase64 } from "../../own/documents.js";
import { say } from "../../wiring.js";

const SAVED_WITHIN_MS = 60_000;

export default function download(element, name, { get }) {
  const [button, message] = element.children;
  button.addEventListener("click", async () => {
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    message.textContent = "";
    try {
      const file = await get(name);
      // With any other type, some browsers add to the name or show the file instead.
      const blob = new Blob([fromBase64(file.base64)], { type: "application/octet-stream" });
      const href = URL.createObjectURL(blob);
      Object.assign(document.createElement("a"), { href, download: file.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), SAVED_WITHIN_MS);
    } catch {
      message.textContent = say("The file could not be made from these inputs.");
    }
    button.removeAttribute("aria-busy");
  });
}

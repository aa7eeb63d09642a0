// In a reference chapter, each block of code has a button that copies it.

import { notify } from "../notices/status.js";
import { say } from "../wiring.js";
import { copyText } from "./clipboard.js";

export function connectListings() {
  for (const code of document.querySelectorAll(".reference .flow pre:not(.staged > *) > code")) {
    const button = Object.assign(document.createElement("button"), { className: "copy-code" });
    button.setAttribute("aria-label", say("Copy the code"));
    button.title = say("Copy the code");
    button.addEventListener("click", async () => {
      if (await copyText(Promise.resolve(code.textContent))) notify(say("Code copied."));
      else getSelection().selectAllChildren(code);
    });
    code.after(button);
  }
}

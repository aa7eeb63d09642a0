// Judges a choice against the right options. Those are a cell that the build has filled already, so
// a verdict does not wait for Python.

import { say } from "../../wiring.js";
import { announceLive } from "../announcing.js";

export default function predict(element, name, { inputs }) {
  const choice = element.querySelector(":scope > .choice");
  const options = [...choice.querySelectorAll("button")];
  const response = element.querySelector(":scope > .outcome > .response");
  const verdict = response.querySelector(":scope > .verdict");
  const answer = element.querySelector(":scope > .right-options");
  let isUnannounced = false;

  /** None, while the answer is not known for the present inputs. */
  function rightOptions() {
    if (!answer || answer.matches("[data-pending], [data-failed]")) return [];
    return (answer.textContent.match(/\d+/g) ?? []).map((position) => options[position]);
  }

  function judge() {
    const chosen = options.find((option) => JSON.parse(option.value) === inputs.get(name));
    const right = chosen ? rightOptions() : [];
    const isRight = right.includes(chosen);
    element.toggleAttribute("data-answered", Boolean(chosen));
    for (const option of options) {
      mark(option, right.includes(option), option === chosen && right.length > 0 && !isRight);
    }
    if (verdict) {
      const words = isRight ? say("Right.") : say("Not quite.");
      verdict.textContent = right.length ? words : "";
      verdict.toggleAttribute("data-right", isRight);
    }
    if (isUnannounced && !answer?.matches("[data-pending]")) {
      isUnannounced = Boolean(chosen) && !announceLive(response);
    }
  }

  inputs.watch(name, judge);
  // A choice that a link or a reload brings back is not announced.
  choice.addEventListener("click", ({ target }) => {
    isUnannounced ||= options.includes(target);
    judge();
  });
  const changes = new MutationObserver(judge);
  changes.observe(element, { subtree: true, attributeFilter: ["data-pending", "data-failed"] });
  if (answer) changes.observe(answer, { childList: true });
}

function mark(option, isRight, isWrong) {
  option.toggleAttribute("data-right", isRight);
  option.toggleAttribute("data-wrong", isWrong);
  const name = option.textContent;
  if (isRight) option.setAttribute("aria-label", say("{name}: right answer", { name }));
  else option.removeAttribute("aria-label");
}

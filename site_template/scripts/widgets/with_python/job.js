import { say } from "../../wiring.js";
import { onActions } from "../actions.js";

export default function job(element, name, { jobs }) {
  const work = jobs.named(name);
  const run = element.querySelector('[data-action="run"]');
  const step = element.querySelector('[data-action="step"]');
  const progress = element.querySelector("progress");
  const start = run.textContent;
  const isGoing = () => (work.running || work.isRepeating) && !work.stalled;

  onActions(element, {
    run: () => (isGoing() ? work.pause() : work.run()),
    step: () => work.step(),
    reset: () => work.reset(),
  });
  work.onChange(({ taken, done }) => {
    const label = isGoing() ? say("Pause") : done ? say("Again") : taken ? say("Resume") : start;
    if (run.textContent !== label) run.textContent = label;
    step.disabled = done;
    progress.value = taken ?? 0;
  });
}

// Copying a link to the reader's inputs and place, and following one.

import { offer } from "../notices/offer.js";
import { dismiss, notify } from "../notices/status.js";
import { writeBookmark } from "../place/bookmark.js";
import { dropFragment, goToBookmark } from "../place/history.js";
import { closeContents } from "../place/navigation.js";
import { activeStep, currentPlace, goTo, goToPlace, steps } from "../place/steps.js";
import { lossOfRun } from "../state/runs.js";
import { say } from "../wiring.js";
import { copyText, showToCopy } from "./clipboard.js";
import { findLink, LONGEST_LINK, ontoGrid, readLink, writeLink } from "./link.js";

const COMFORTABLE_LENGTH = 1800;
/** Its name, if it is a page of a course. */
const thisPage = document.querySelector(".this-page")?.dataset.name;

export function connectCopying(inputs, publishedAt) {
  const isDrawing = (name) => inputs.settings[name].drawn;
  // The address of a file on the reader's own device is nobody else's business.
  const page = /^https?:/.test(location.href) ? location.href.split(/[?#]/)[0] : publishedAt;

  async function makeLink(where) {
    const write = () => writeLink({ ...where, page: thisPage, inputs: inputs.chosen() }, isDrawing);
    let fragment = await write();
    if (fragment.length > COMFORTABLE_LENGTH) {
      // Rounded for the sender too, so that both see the same numbers.
      const values = inputs.chosen();
      for (const name of Object.keys(values).filter(isDrawing))
        values[name] = ontoGrid(values[name]);
      inputs.restore(values);
      fragment = await write();
    }
    if (fragment.length > LONGEST_LINK) throw new RangeError("Too long for a link");
    return page + fragment;
  }

  async function copy() {
    const place = currentPlace();
    const link = makeLink({ step: activeStep()?.id ?? null, place: writeBookmark(place) });
    const copying = copyText(link);
    closeContents(); // On a phone it would cover the notice.
    try {
      const message = copied(page, place?.passage.closest("[data-step]"));
      if (await copying) notify([message, ...leftOut(inputs)].join(" "));
      else showToCopy(await link, leftOut(inputs));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      notify(say("This drawing is too long to fit in a link."));
    }
  }

  for (const button of document.querySelectorAll("[data-share]")) {
    button.addEventListener("click", copy);
  }
}

function leftOut(inputs) {
  const kinds = Object.keys(inputs.changed()).map((name) => inputs.settings[name].own);
  return [
    kinds.includes("file") && say("Your file is not in the link, which opens without it."),
    kinds.includes("code") && say("Your code is not in the link, which opens with the original."),
  ].filter(Boolean);
}

function copied(hasAddress, isAtStep) {
  if (hasAddress && isAtStep) return say("Link copied. It opens this step, with your inputs.");
  if (hasAddress) return say("Link copied. It opens this place, with your inputs.");
  return isAtStep
    ? say("Copied. Paste it after the address of this file to open this step, with your inputs.")
    : say("Copied. Paste it into this page to open this place, with your inputs.");
}

export function connectFollowing(inputs, scheduler, visit) {
  /** `before` is what the tab held, which a bad link must leave it with. */
  async function follow(fragment, before) {
    let arrived = inputs.chosen();
    try {
      const link = await readLink(fragment);
      if (thisPage && link.page && link.page !== thisPage) return turnTo(link.page, fragment);
      // Nobody can be sent code to run, or a file.
      const maySet = (name) => inputs.has(name) && !inputs.settings[name].own;
      if (!Object.keys(link.inputs).every(maySet)) throw new Error("Bad input");
      dismiss(); // It may be about an earlier link.
      const accepted = scheduler.restore(link.inputs);
      arrived = inputs.chosen();
      if (!goToBookmark(link.place)) goToStep(link.step);
      await accepted;
      if (isReplaced(before.inputs, arrived)) {
        const undo = () => visit.restore(before);
        offer(say("That link has replaced your own inputs."), { [say("Undo")]: undo });
      }
    } catch (error) {
      // Only the worker's faults have a kind. The link may be sound, and a retry will read it.
      if (error.kind) return;
      // Python may have taken a while to refuse it, and the reader may have drawn meanwhile.
      const isOwn = ([name, value]) => value !== arrived[name];
      const since = Object.fromEntries(Object.entries(inputs.chosen()).filter(isOwn));
      const keptRuns = visit.restore({ ...before, inputs: { ...before.inputs, ...since } });
      const message =
        currentPlace() || Object.keys(inputs.chosen()).length
          ? say("That link is damaged or incomplete, so you keep your place and your inputs.")
          : say("That link is damaged or incomplete, so this is the page as it starts.");
      notify(keptRuns ? message : `${message} ${lossOfRun()}`);
    }
  }

  function followAddress(before) {
    const fragment = findLink(location.hash);
    if (!fragment) return;
    // From here on, a reload keeps what the reader has, rather than going back to the link.
    dropFragment();
    follow(fragment, before);
  }

  const field = document.querySelector("[data-paste]");

  function followPasted(text) {
    if (field) field.value = "";
    closeContents();
    follow(findLink(text) ?? "", visit.snapshot());
  }

  field?.addEventListener("change", () => field.value.trim() && followPasted(field.value));
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    const isForText = event.target !== field && event.target.closest?.("input, textarea");
    if (isForText || !findLink(text)) return;
    event.preventDefault();
    followPasted(text);
  });
  addEventListener("hashchange", () => followAddress(visit.snapshot()));
  followAddress({ ...visit.earlier, bookmark: visit.earlier.bookmark ?? writeBookmark(null) });
}

/** Another page may have inputs of the same names, which mean something else. */
function turnTo(name, fragment) {
  const link = [...document.querySelectorAll(".pages a")].find((a) => a.dataset.page === name);
  if (!link) throw new Error("No such page");
  location.assign(link.href + fragment);
}

const isReplaced = (own, linked) =>
  Object.keys(own).some((name) => JSON.stringify(own[name]) !== JSON.stringify(linked[name]));

/** For a link that has no place, or whose place is gone. It has no step if made before the first. */
function goToStep(name) {
  const step = steps.find(({ id }) => id === name);
  if (step) goTo(step);
  else if (name === null) goToPlace(null);
}

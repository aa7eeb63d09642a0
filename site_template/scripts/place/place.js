// The reader's place, in terms that hold on any screen. It is null at the top of the page, or else:
//   passage  a heading, paragraph, figure, step, deep dive or the like;
//   through  a point in that passage, from 0 at its top to 1 at its foot;
//   level    where that point is on screen, from 0 as high as can be seen to 1 about halfway down.

import { ceilingOf, eyeLineOf, readingLine, scrollies, topOf } from "./reading_line.js";

const PASSAGES = `.chapter-label, .flow > *, summary, .sources > li,
  [data-step], [data-step] > div, [data-step] > div > :not(.permalink, [data-still])`;

/** The cover, the chapters and the footer, each with its passages in reading order. */
export const parts = [...document.querySelectorAll("main > *, body > footer")].map((element) => ({
  element,
  passages: [...element.querySelectorAll(PASSAGES)],
}));

export const startOf = (passage) => ({ passage, through: 0, level: 0 });

export const isShown = (element) =>
  !element.closest("details:not([open]) > div") && element.getClientRects().length > 0;

export function findPlace() {
  if (scrollY <= 0) return null;
  const line = lineInUse();
  const part = parts.findLast(({ element, passages }) => passages[0] && topOf(element) <= line);
  const passed = part ? passagesAbove(line, part.passages) : [];
  const beat = beatOnTheLine(passed, line);
  const beginning = beat ? null : beginningInView(passed);
  const passage =
    beat ??
    beginning ??
    passed.findLast((each) => each.getBoundingClientRect().bottom > line) ??
    passed.at(-1) ??
    part?.passages.find(isShown);
  if (!passage) return null;
  const { top, height } = passage.getBoundingClientRect();
  const through = beginning || !height ? 0 : Math.min(Math.max((line - top) / height, 0), 1);
  return { passage, through, level: levelOf(passage, top + through * height) };
}

/** Earlier steps are left out, since this runs in every frame of a scroll. */
function passagesAbove(line, passages) {
  const step = passages.findLast((each) => each.dataset.step && topOf(each) <= line);
  const passed = [];
  const isPastFirst = step && step !== passages.find((each) => each.dataset.step);
  for (const passage of passages.slice(isPastFirst ? passages.indexOf(step) : 0)) {
    if (!isShown(passage)) continue;
    if (topOf(passage) > line) break;
    passed.push(passage);
  }
  return passed;
}

/** On a phone, a stage pushes the reader's eye down the screen. */
function lineInUse() {
  const [high, low] = [eyeLineOf(null), readingLine()];
  if (high === low) return low;
  const boxes = scrollies.map((scrolly) => scrolly.getBoundingClientRect());
  return boxes.some(({ top, bottom }) => top < low && bottom > high) ? low : high;
}

/** It lasts to the end of its step, and any other passage would lead back to a different beat. */
function beatOnTheLine(passed, line) {
  const beat = passed.findLast((passage) => passage.dataset.beat);
  return beat?.closest("[data-step]").getBoundingClientRect().bottom > line ? beat : null;
}

/** A reader who can see a chapter, a step or a deep dive begin should see that on any screen. */
function beginningInView(passed) {
  const step = passed.findLast((passage) => passage.matches("[data-step]"));
  const beginnings = [
    passed.find((passage) => passage.matches("article > .flow > :is(h1, h2)")),
    step,
    step?.firstElementChild,
    ...passed.filter((passage) => passage.matches("summary")).reverse(),
  ];
  return beginnings.find((passage) => passage && topOf(passage) > ceilingOf(passage) - 1);
}

export function levelOf(passage, y) {
  const ceiling = ceilingOf(passage);
  return (y - ceiling) / (eyeLineOf(passage) - ceiling);
}

/** How far down this screen a place belongs. */
export function heightOf({ passage, level }) {
  const ceiling = ceilingOf(passage);
  return ceiling + level * (eyeLineOf(passage) - ceiling);
}

export function openDivesAround(element) {
  for (let at = element.parentElement; at; at = at.parentElement) {
    if (at.matches("details") && !at.firstElementChild.contains(element)) at.open = true;
  }
}

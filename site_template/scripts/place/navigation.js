// The contents and the progress bar.

import { isShown } from "./place.js";
import { ceilingOf, readingLine, topOf } from "./reading_line.js";
import { activeStep, onLook } from "./steps.js";

const contents = document.querySelector(".contents");
const chapters = [...document.querySelectorAll("main > article")];
const segments = document.querySelectorAll(".progress > i");
const links = [...document.querySelectorAll(':is(.contents, .outline) a[href^="#"]')];
const listed = new Set(links.map((link) => link.getAttribute("href")));
const headings = [...document.querySelectorAll("main :is(h2, h3)[id]")].filter((heading) =>
  listed.has(`#${heading.id}`),
);
let current;

export function connectNavigation() {
  // A course with no front page of its own has just its contents there.
  if (chapters.length) onLook(showProgress);
  const page = document.querySelector(".outline .this-page");
  const outline = page?.offsetParent;
  if (outline) outline.scrollTop = page.offsetTop + page.offsetHeight + 80 - outline.clientHeight;
  contents.addEventListener("click", (event) => event.target.closest("a") && closeContents());
  contents.addEventListener("toggle", () => {
    const here = [...contents.querySelectorAll("[aria-current]")].at(-1);
    if (here) contents.scrollTop = here.offsetTop - contents.clientHeight / 2;
  });
}

export function closeContents() {
  if (contents && isShown(contents)) contents.hidePopover();
}

function showProgress() {
  const line = readingLine();
  const boxes = chapters.map((chapter) => chapter.getBoundingClientRect());
  for (const [index, { top, height }] of boxes.entries()) {
    const read = Math.min(Math.max((line - top) / height, 0), 1);
    segments[index].style.cssText =
      `--share:${Math.round(height)};--read:${(read * 100).toFixed(1)}%`;
  }
  const chapter = chapters.findLast((_, index) => boxes[index].top <= line) ?? chapters[0];
  // A heading counts from near the top, where a link to it lands, since a section may be short.
  const high = ceilingOf(null) + (line - ceilingOf(null)) / 4;
  const heading = headings.findLast((each) => chapter.contains(each) && topOf(each) <= high);
  const step = activeStep();
  const isAtStep = step && chapter.contains(step) && listed.has(`#${step.id}`);
  const place = isAtStep ? step : (heading ?? chapter);
  if (place === current) return;
  current = place;
  for (const link of links) {
    if (link.getAttribute("href") === `#${place.id}`) link.setAttribute("aria-current", "location");
    else if (link.getAttribute("aria-current") === "location") link.removeAttribute("aria-current");
  }
}

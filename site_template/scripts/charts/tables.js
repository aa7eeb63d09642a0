// A chart's numbers as a table that only a screen reader finds. It stands beside the drawing, out
// of a morph's way, and is made only when the figure has come to rest.

import { writeCount } from "../widgets/fields/numerals.js";
import { numerals, say } from "../wiring.js";
import { make } from "./make.js";
import { cellsOf, seriesFor } from "./series.js";

const REST_MS = 400;
const START_APART_MS = 30;
const MOST_ROWS = 1000;
const TOLD = ".m-data:not([data-quiet])";

/** By figure: its timer, and the element that holds its tables with the text that they are of. */
const timers = new Map();
const made = new Map();

/** A figure that changes far from the reader waits until they come near. */
const approach = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) tabulate(target);
  },
  { rootMargin: "100%" },
);

export function connectTables() {
  const figures = [...document.querySelectorAll("figure")].filter((f) => f.querySelector(TOLD));
  for (const [index, figure] of figures.entries()) {
    // A still is not displayed while there is a stage.
    const begin = () => (figure.offsetParent ? tabulate(figure) : approach.observe(figure));
    timers.set(figure, setTimeout(begin, START_APART_MS * index));
  }
  addEventListener("redrawn", ({ target }) => {
    const figure = target.closest("figure");
    if (!made.has(figure) && !target.querySelector(TOLD)) return;
    if (made.has(figure) && made.get(figure).text !== textOf(figure)) clear(figure);
    approach.unobserve(figure);
    clearTimeout(timers.get(figure));
    awaitRest(figure);
  });
}

/** A long table takes several frames to lay out, so it waits for a glide or a flight to end. */
function awaitRest(figure) {
  const isMoving = () => figure.querySelector(".drawn").getAnimations().length > 0;
  const next = () => (isMoving() ? awaitRest(figure) : approach.observe(figure));
  timers.set(figure, setTimeout(next, REST_MS));
}

const toldIn = (figure) =>
  [...figure.querySelectorAll(TOLD)].filter((each) => !each.closest("[data-is-leaving]"));

const textOf = (figure) =>
  toldIn(figure)
    .map((each) => each.dataset.of + each.textContent)
    .join();

function clear(figure) {
  made.get(figure)?.holder.remove();
  made.delete(figure);
}

function tabulate(figure) {
  approach.unobserve(figure);
  const text = textOf(figure);
  if (made.get(figure)?.text === text) return; // Its reader keeps their place in it.
  clear(figure);
  const holder = make("div", { className: "unseen chart-numbers" });
  holder.append(...groupsOf(toldIn(figure).map(seriesFor)).map(tableOf));
  figure.querySelector(".board").after(holder);
  made.set(figure, { holder, text });
}

/** The series of a chart share a table if they have the same headings. */
function groupsOf(all) {
  const groups = [];
  for (const series of all) {
    const fits = ([first]) => first.chart === series.chart && first.lines[0] === series.lines[0];
    const group = groups.find(fits);
    if (group) group.push(series);
    else groups.push([series]);
  }
  return groups;
}

function tableOf(group) {
  const lines = group.flatMap((series) => series.lines.slice(1));
  const sizeOf = (series) => Number(series.element.dataset.of ?? series.lines.length - 1);
  const total = group.reduce((sum, series) => sum + sizeOf(series), 0);
  const rows = evenSample(lines).map((line) => cellsOf(line));
  const headings = headingsOf(group[0].lines[0]);
  const from = rows.some(([name]) => name) ? 0 : 1;

  const table = make("table");
  const counts = [rows.length, total].map((count) => writeCount(count, numerals)).join(" / ");
  table.createCaption().textContent =
    rows.length < total
      ? `${say("A sample of the chart's numbers")} (${counts})`
      : say("The chart's numbers");
  const heads = headings
    .slice(from)
    .map((textContent) => make("th", { textContent, scope: "col" }));
  table
    .createTHead()
    .insertRow()
    .append(...heads);
  const body = table.createTBody();
  for (const row of rows) {
    const cells = row.slice(from).map((textContent, column) => {
      const isHead = column === 0 && textContent && row.length - from > 1;
      return isHead ? make("th", { textContent, scope: "row" }) : make("td", { textContent });
    });
    body.appendChild(make("tr")).append(...cells);
  }
  return table;
}

function headingsOf(line) {
  const given = cellsOf(line);
  const fallbacks = [say("Name"), ...(given.length > 2 ? ["x", "y"] : [])];
  return given.map((heading, column) => heading || fallbacks[column] || say("Value"));
}

function evenSample(lines) {
  if (lines.length <= MOST_ROWS) return lines;
  const stride = (lines.length - 1) / (MOST_ROWS - 1);
  return Array.from({ length: MOST_ROWS }, (_, index) => lines[Math.round(index * stride)]);
}

// Moves through the data of the chart that has the focus, and picks among them.

import { isEmbed } from "../embed/arrival.js";
import { announce } from "../notices/status.js";
import { say } from "../wiring.js";
import { hold, isUncovered, release } from "./following.js";
import { nearest, towards } from "./nearest.js";
import { chartsIn, middleOf, rememberChart, rememberDatum, seriesIn } from "./series.js";

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const isChart = (element) => element.matches?.(".m-hits, [data-is-chart]");

/** `pick` takes the name of an input and an index, as a click would. */
export function connectKeyboard(inputs, pick) {
  /** These find the chart that has the focus, and the datum that the keys are at. */
  let findChart = null;
  let findDatum = null;

  function goTo(datum) {
    // From an embed, it would scroll the page around it too.
    if (!isEmbed && !isUncovered(datum)) datum.series.chart.scrollIntoView({ block: "nearest" });
    findDatum = rememberDatum(datum);
    hold(datum);
    announce(spoken(datum));
  }

  function press(event) {
    const all = isChart(event.target) ? seriesIn(event.target) : [];
    if (!all.length || event.altKey || event.ctrlKey || event.metaKey) return;
    const from = findDatum?.() ?? firstDatum(all, inputs);
    const { input, picks } = from.series;
    if (input && ["Enter", " "].includes(event.key)) {
      pick(input, picks[from.index]);
      goTo(from);
    } else {
      const to = moved(all, from, event.key);
      if (!to) return;
      if (to.series.isQuiet) inputs.set(to.series.input, to.series.picks[to.index]);
      goTo(to);
    }
    event.preventDefault();
    event.stopPropagation(); // The page has its own use for the arrows.
  }

  addEventListener("keydown", press, { capture: true });
  addEventListener("pointerdown", () => {
    findDatum = null;
  });

  addEventListener("focusin", ({ target }) => {
    if (findChart?.() === target) return; // It is back from a redraw.
    if (findDatum) release();
    findChart = isChart(target) ? rememberChart(target) : null;
    findDatum = null;
    if (!target.matches(":focus-visible")) return;
    if (target.matches("[data-tip]")) {
      const [series] = seriesIn(target.parentElement);
      if (series?.rows.includes(target)) goTo({ series, index: series.rows.indexOf(target) });
    } else if (findChart && seriesIn(target).length) goTo(firstDatum(seriesIn(target), inputs));
  });

  addEventListener("focusout", ({ target }) => {
    if (!isChart(target) && !target.matches?.("[data-tip]")) return;
    // A redraw that takes the focus away has given it back by then.
    queueMicrotask(() => {
      if (document.activeElement === (findChart?.() ?? target)) return;
      if (document.activeElement.matches("[data-tip]")) return;
      if (findDatum) release();
      findChart = findDatum = null;
    });
  });

  addEventListener("redrawn", ({ target }) => {
    makeReachable(target);
    const chart = findChart?.();
    if (chart && target.contains(chart)) chart.focus({ preventScroll: true });
  });
  makeReachable(document);
}

/** A morph takes these attributes away again. Rows that can be picked are stops already. */
function makeReachable(root) {
  for (const chart of chartsIn(root)) {
    if (chart.querySelector(":scope > [data-tip][tabindex]")) continue;
    if (!chart.matches(".m-hits")) {
      chart.tabIndex = 0;
      chart.setAttribute("role", "group");
      chart.setAttribute("data-is-chart", "");
    }
    if (!chart.hasAttribute("aria-label")) {
      chart.setAttribute("aria-label", say("Chart. The arrow keys move through its data."));
    }
  }
}

/** What is picked or, failing that, the start of the first series. Bare targets come first. */
function firstDatum(all, inputs) {
  const ranked = [...all].sort((a, b) => Boolean(b.isQuiet) - Boolean(a.isQuiet));
  for (const series of ranked.filter(({ input }) => input)) {
    const picked = inputs.get(series.input) ?? Number(series.element.dataset.picked);
    if (series.picks.includes(picked)) return { series, index: series.picks.indexOf(picked) };
  }
  return { series: ranked[0], index: inOrder(ranked[0])[0] };
}

/** Points go from left to right, and boxes as they were given. */
function inOrder({ count, sides, hasBoxes }) {
  const indices = Array.from({ length: count }, (_, index) => index);
  return hasBoxes ? indices : indices.sort((a, b) => sides[2 * a] - sides[2 * b]);
}

/** Where a key leads, which at an end is nowhere new. Null for a key that means nothing here. */
function moved(all, from, key) {
  const { series } = from;
  const arrow = ARROWS[key];
  if (key === "Home" || key === "End") {
    return { series, index: inOrder(series).at(key === "Home" ? 0 : -1) };
  }
  if (!arrow) return null;
  const [right, down] = arrow;
  if (series.isQuiet) {
    const targets = all.filter(({ isQuiet }) => isQuiet);
    const told = all.find(({ isQuiet }) => !isQuiet);
    return towards(targets, from, arrow) ?? (down && told ? across(from, told) : from);
  }
  if (right) {
    const order = inOrder(series);
    return { series, index: order[order.indexOf(from.index) + right] ?? from.index };
  }
  if (all.length === 1) return towards(all, from, arrow) ?? from;
  return across(from, all.at((all.indexOf(series) + down) % all.length));
}

/** The datum of another series that goes with this one. */
function across({ series, index }, other) {
  const arePaired = series.hasBoxes && other.hasBoxes && series.count === other.count;
  if (arePaired) return { series: other, index };
  return nearest([other], middleOf(series.boxOf(index)), Number.POSITIVE_INFINITY);
}

function spoken({ series, index }) {
  const { name, fields } = series.wordsOf(index);
  const numbers = fields.map((field) => field.join(" ").trim());
  const printed = [...(series.rows?.[index].children ?? [])].map((part) => part.textContent);
  const words = [name, ...numbers, ...printed].filter(Boolean);
  return words.join(", ") || `${index + 1} / ${series.count}`;
}

// Picking and dragging inside figures. Figures are redrawn, so the document does the listening.

import { ARROWS, connectKeyboard } from "../charts/keyboard.js";
import { nearest } from "../charts/nearest.js";
import { pickAt } from "../charts/pointing.js";
import { chartAt, rememberChart, seriesIn } from "../charts/series.js";
import { clamp } from "../motion/geometry/numbers.js";

export function connectPicking(inputs) {
  let gesture = null;

  /** Picking the same thing again takes the pick back, where the input can be empty. */
  function pick(name, index) {
    const takenBack = inputs.settings[name].optional && inputs.get(name) === index;
    inputs.set(name, takenBack ? null : index);
    inputs.resetFollowers(name); // Even if the pick is unchanged, it is a fresh start from there.
  }

  function drag(name, from, by) {
    const { limit } = inputs.settings[name];
    const to = from.map((start, axis) => clamp(Math.round(start + by[axis]), -limit, limit) || 0);
    if (String(to) !== String(inputs.get(name))) inputs.set(name, to);
  }

  connectKeyboard(inputs, pick);

  addEventListener("click", (event) => {
    const element = event.target.closest("[data-pick]");
    const grid = gridOf(event.target) ?? dataUnder(event);
    if (element) pick(element.dataset.input, Number(element.dataset.pick));
    else if (grid && !grid.drags && !gesture?.moved) pick(grid.name, grid.cellAt(event));
  });

  addEventListener("pointerdown", (event) => {
    const grid = event.button === 0 && (gridOf(event.target) ?? dataUnder(event));
    gesture = grid ? { grid, start: event, from: inputs.get(grid.name), moved: false } : null;
  });

  addEventListener("pointermove", (event) => {
    if (!gesture || !event.buttons || event.pointerId !== gesture.start.pointerId) return;
    const { grid, start, from } = gesture;
    if (grid.drags) return drag(grid.name, from, grid.cellsBetween(start, event));
    // On a coarse grid, a finger that goes up or down is starting a scroll.
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    const upright = Math.abs(down) > Math.abs(across);
    const scrolling = event.pointerType === "touch" && upright && !grid.isFine;
    gesture.moved ||= Math.hypot(across, down) > 5 && !scrolling;
    if (gesture.moved) inputs.set(grid.name, grid.cellAt(event));
  });

  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return; // Such as the browser's "back".
    const grid = gridOf(event.target);
    const arrow = ARROWS[event.key];
    if (event.target.matches("[data-pick]") && ["Enter", " "].includes(event.key)) {
      event.target.click();
    } else if (grid?.drags && arrow) {
      drag(grid.name, inputs.get(grid.name), arrow);
    } else if (grid && arrow) {
      inputs.set(grid.name, grid.neighbour(inputs.get(grid.name) ?? grid.picked, arrow));
    } else return;
    event.preventDefault();
  });
}

/** A chart's data can be picked as a grid's cells can. A drag keeps to the input where it began. */
function dataUnder(event) {
  const chart = chartAt(event.target);
  const first = pickAt(chart, event);
  if (!first) return null;
  const [name, findChart] = [first.series.input, rememberChart(chart)];
  function cellAt(point) {
    const now = findChart();
    const own = now ? seriesIn(now).filter(({ input }) => input === name) : [];
    const { series, index } = nearest(own, point, Number.POSITIVE_INFINITY) ?? first;
    return series.picks[index];
  }
  return { name, cellAt, isFine: first.series.element.hasAttribute("data-fine") };
}

function gridOf(target) {
  const element = target.closest("[data-cells]");
  if (!element) return null;
  const [columns, rows, count] = element.dataset.cells.split(" ").map(Number);
  const { left, top, width, height } = element.getBoundingClientRect();
  const cellsBetween = (from, to) => [
    ((to.clientX - from.clientX) / width) * columns,
    ((to.clientY - from.clientY) / height) * rows,
  ];
  const index = (column, row) =>
    Math.min(clamp(row, 0, rows - 1) * columns + clamp(column, 0, columns - 1), count - 1);
  return {
    name: element.dataset.input,
    drags: element.hasAttribute("data-drag"),
    isFine: element.hasAttribute("data-fine"),
    picked: Number(element.dataset.picked ?? 0),
    cellsBetween,
    cellAt: (event) =>
      index(...cellsBetween({ clientX: left, clientY: top }, event).map(Math.floor)),
    neighbour: (from, [right, down]) =>
      index((from % columns) + right, Math.floor(from / columns) + down),
  };
}

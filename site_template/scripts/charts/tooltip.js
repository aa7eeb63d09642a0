// The page's one tooltip, and the ring or frame that marks its datum.

import { make } from "./make.js";
import { middleOf } from "./series.js";

const MARGIN = 8;
const GAP = 12;
const FINGER = 36;

const tooltip = make("div", { className: "tooltip", hidden: true });
const marker = make("div", { className: "tooltip-marker", hidden: true });
tooltip.setAttribute("role", "tooltip");

let written = null;

export const isTooltipShown = () => !tooltip.hidden;

export function hideTooltip() {
  if (!marker.hidden) tooltip.hidden = marker.hidden = true;
}

/** A datum with nothing to say is only marked. `finger` is a place on screen to keep clear of. */
export function showTooltip({ series, index }, finger) {
  const box = series.boxOf(index);
  // Nothing outside an open sheet can be drawn over it.
  const home = series.chart.closest("[popover]") ?? document.body;
  if (tooltip.parentElement !== home) home.append(marker, tooltip);
  marker.hidden = false;
  marker.dataset.around = series.rows ? "row" : series.hasBoxes ? "box" : "point";
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  marker.style.cssText = `translate:${box.left}px ${box.top}px;width:${width}px;height:${height}px`;

  const words = series.wordsOf(index);
  tooltip.hidden = series.isQuiet || !(words.name || words.fields.length);
  if (tooltip.hidden) return;
  write(words);
  place(box, finger);
}

function write(words) {
  if (written === JSON.stringify(words)) return;
  written = JSON.stringify(words);
  const { name, fields } = words;
  const rows = fields.map(([heading, number]) => {
    const row = make("div");
    if (heading) row.append(make("span", { textContent: heading }), " ");
    row.append(make("bdi", { textContent: number }));
    return row;
  });
  tooltip.replaceChildren(...(name ? [make("b", { textContent: name })] : []), ...rows);
}

/** Above the datum if there is room, or else beside it, or below. */
function place(datum, finger) {
  const { offsetLeft, offsetTop, width: wide, height: tall } = visualViewport;
  tooltip.style.maxWidth = `min(20rem, ${wide - 2 * MARGIN}px)`;
  const { width, height } = tooltip.getBoundingClientRect();
  const avoided = [grown(datum, GAP)];
  if (finger) {
    const { clientX: x, clientY: y } = finger;
    avoided.push(grown({ left: x, right: x, top: y, bottom: y }, FINGER));
  }
  const { clientX, clientY } = middleOf(datum);
  const [centred, level] = [clientX - width / 2, clientY - height / 2];
  const spots = [
    ...avoided.map(({ top }) => [centred, top - height]),
    ...avoided.flatMap(({ left, right }) => [
      [right, level],
      [left - width, level],
    ]),
    ...avoided.map(({ bottom }) => [centred, bottom]),
  ].map(([x, y]) => [
    Math.max(Math.min(x, offsetLeft + wide - MARGIN - width), offsetLeft + MARGIN),
    Math.max(Math.min(y, offsetTop + tall - MARGIN - height), offsetTop + MARGIN),
  ]);
  const clears = ([x, y], { left, top, right, bottom }) =>
    Math.max(x - right, left - x - width, y - bottom, top - y - height) > -1;
  const [x, y] =
    spots.find((spot) => avoided.every((box) => clears(spot, box))) ??
    spots.find((spot) => clears(spot, avoided.at(-1))) ??
    spots[0];
  tooltip.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
}

const grown = ({ left, top, right, bottom }, by) => ({
  left: left - by,
  top: top - by,
  right: right + by,
  bottom: bottom + by,
});

// Moves each Point by its handle. Figures are redrawn, so the document does the listening.

import { release } from "../../charts/following.js";
import { ARROWS } from "../../charts/keyboard.js";
import { announce } from "../../notices/status.js";
import { say } from "../../wiring.js";
import { takeHold } from "../holding.js";
import { Coordinate } from "./coordinate.js";

const HANDLE = "[data-handle]:not([data-is-leaving], [data-is-leaving] *)";
const SLOP_PIXELS = 2; // A click or a tap moves nothing.
const WITH_SHIFT = 5;

export function connectPoints({ inputs, settled }) {
  const points = Object.entries(inputs.settings).filter(([, input]) => input.coordinates);
  if (!points.length) return;
  for (const [name, { label }] of points) {
    const textContent = say("{name}. Drag it, or use the arrow keys", { name: label });
    const words = { id: `point.${name}`, hidden: true, textContent };
    document.body.append(Object.assign(document.createElement("span"), words));
  }

  function coordinatesOf({ dataset }) {
    const [across, down, ...edges] = dataset.handle.split(" ");
    const [left, right, top, bottom] = edges.map(Number);
    const [x, y] = inputs.settings[dataset.input].coordinates;
    return [new Coordinate(x, across, left, right), new Coordinate(y, down, top, bottom)];
  }

  function move(name, to) {
    if (String(to) !== String(inputs.get(name))) inputs.set(name, to);
    else inputs.resetFollowers(name);
  }

  /** By pointer, so that two fingers can move two points. */
  const drags = new Map();

  function grab(event) {
    if (event.button !== 0 || !event.target.matches?.(HANDLE)) return;
    const handle = nearestTo(event);
    const drawn = handle.closest(".drawn");
    const [x, y] = middleOf(handle);
    const grip = [event.clientX - x, event.clientY - y];
    drags.set(event.pointerId, { find: remember(handle), drawn, grip, start: event });
    // The handle may be replaced under the pointer, and the figure's own element never is.
    drawn.setPointerCapture(event.pointerId);
    drawn.setAttribute("data-is-dragged", "");
    takeHold(event, handle.dataset.input);
    release();
    event.stopPropagation();
  }

  function follow(event) {
    const drag = drags.get(event.pointerId);
    if (!drag) return;
    drag.hasMoved ||= distance([drag.start.clientX, drag.start.clientY], event) > SLOP_PIXELS;
    // Looked up at each move, since the picture may have a new size or new axes by now.
    const handle = drag.hasMoved && drag.find();
    if (!handle) return;
    const { left, top, width, height } = handle.closest(".m-picture").getBoundingClientRect();
    if (!width || !height) return;
    const [x, y] = coordinatesOf(handle);
    move(handle.dataset.input, [
      x.at((event.clientX - drag.grip[0] - left) / width),
      y.at((event.clientY - drag.grip[1] - top) / height),
    ]);
  }

  function drop({ pointerId, pointerType }) {
    const drag = drags.get(pointerId);
    if (!drags.delete(pointerId)) return;
    drag.drawn.removeAttribute("data-is-dragged");
    // The press may have landed on a neighbour's target, and the keys should carry on with this one.
    if (pointerType === "mouse") drag.find()?.focus({ preventScroll: true });
  }

  let latestPress;

  async function press(event) {
    const [handle, arrow] = [event.target, ARROWS[event.key]];
    if (!handle.matches?.(HANDLE) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!arrow && event.key !== "Home") return;
    event.preventDefault();
    event.stopPropagation();
    const [name, find] = [handle.dataset.input, remember(handle)];
    const stepped = (coordinate, axis) =>
      coordinate.after(inputs.get(name)[axis], arrow[axis] * (event.shiftKey ? WITH_SHIFT : 1));
    move(name, arrow ? coordinatesOf(handle).map(stepped) : inputs.settings[name].default);
    latestPress = event;
    await settled().catch(() => {});
    if (latestPress === event && find()) announce(find().dataset.says);
  }

  addEventListener("pointerdown", grab, true);
  addEventListener("pointermove", follow);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, drop, true);
  addEventListener("keydown", press, true);
}

/** Targets are larger than they look, so those of near neighbours overlap. */
function nearestTo(event) {
  const under = document.elementsFromPoint(event.clientX, event.clientY);
  const handles = [event.target, ...under.filter((each) => each.matches(HANDLE))];
  return handles.sort((a, b) => distance(middleOf(a), event) - distance(middleOf(b), event))[0];
}

/** Finds the handle again after a redraw. A figure may have several for one point. */
function remember(handle) {
  const [drawn, name] = [handle.closest(".drawn"), handle.dataset.input];
  const all = () => [...drawn.querySelectorAll(HANDLE)].filter((it) => it.dataset.input === name);
  const index = all().indexOf(handle);
  return () => all()[index] ?? all()[0];
}

function middleOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

const distance = ([x, y], { clientX, clientY }) => Math.hypot(clientX - x, clientY - y);

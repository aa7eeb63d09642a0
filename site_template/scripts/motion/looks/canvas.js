// A canvas costs by its area, so it covers only what is drawn on it.

import { clamp } from "../geometry/numbers.js";

const STEP = 64; // It grows and shrinks by this many pixels, and so seldom has to.

/** Gives a cleared context that covers these boxes, and counts in the screen's own pixels. */
export function contextAround(canvas, boxes) {
  const [left, top] = [0, 1].map((axis) => {
    const least = boxes.reduce((best, box) => Math.min(best, box[axis]), Infinity);
    return Math.max(STEP * Math.floor(least / STEP - 0.25), 0);
  });
  const [width, height] = [innerWidth, innerHeight].map((screen, axis) => {
    const most = boxes.reduce((best, box) => Math.max(best, box[axis] + box[axis + 2]), 0);
    return Math.max(clamp(STEP * Math.ceil(most / STEP + 0.25), 0, screen) - [left, top][axis], 1);
  });
  const pixels = (length) => Math.round(length * devicePixelRatio);
  if (canvas.width !== pixels(width)) canvas.width = pixels(width);
  if (canvas.height !== pixels(height)) canvas.height = pixels(height);
  for (const [name, length] of Object.entries({ left, top, width, height })) {
    canvas.style[name] = `${pixels(length) / devicePixelRatio}px`;
  }
  const context = canvas.getContext("2d");
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.translate(-pixels(left), -pixels(top));
  return context;
}

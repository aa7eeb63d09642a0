// A browser takes several frames to paint thousands of dots. So while a large cloud of them keeps
// changing, a canvas stands in for it.

import { stampDots } from "./geometry/stamps.js";

const LEAST_CHARACTERS = 25_000; // Of path data, which is some 2,000 dots.
const REST_MS = 400;
const MARGIN_PIXELS = 24; // A dot on the edge is whole.
/** A canvas would not follow a beat or a phrase that dims or lights a part of the cloud. */
const SINGLED_OUT = `[data-is-cued]:not([data-is-cued=""]), [data-is-lit]:not([data-is-lit=""])`;

/** For each figure, the `canvases` by their clouds, and the `timer` that takes them away. */
const standIns = new WeakMap();

export function standInForClouds(drawn) {
  const clouds = [...drawn.querySelectorAll(".m-cloud:not([data-is-leaving])")].filter(isLarge);
  const canvases = new Map(standIns.get(drawn)?.canvases);
  restoreClouds(drawn, clouds);
  if (!clouds.length) return;
  const shown = new Map(clouds.map((cloud) => [cloud, canvases.get(cloud) ?? newCanvas()]));
  for (const [cloud, canvas] of shown) {
    cloud.setAttribute("data-is-stamped", "");
    if (cloud.nextSibling !== canvas) cloud.after(canvas);
    paint(canvas, cloud);
  }
  standIns.set(drawn, { canvases: shown, timer: setTimeout(restoreClouds, REST_MS, drawn) });
}

export function restoreClouds(drawn, except = []) {
  const { canvases = [], timer } = standIns.get(drawn) ?? {};
  clearTimeout(timer);
  standIns.delete(drawn);
  for (const [cloud, canvas] of canvases) {
    if (except.includes(cloud)) continue;
    cloud.removeAttribute("data-is-stamped");
    canvas.remove();
  }
}

const pathsIn = (cloud) => [...cloud.querySelectorAll("path")];

function isLarge(cloud) {
  const size = pathsIn(cloud).reduce((sum, path) => sum + path.getAttribute("d").length, 0);
  return (
    size > LEAST_CHARACTERS && !cloud.closest(SINGLED_OUT) && !cloud.querySelector(SINGLED_OUT)
  );
}

function newCanvas() {
  const canvas = document.createElement("canvas");
  canvas.setAttribute("data-is-stand-in", "");
  canvas.style.top = canvas.style.left = `${-MARGIN_PIXELS}px`;
  return canvas;
}

function paint(canvas, cloud) {
  const { width, height } = cloud.parentElement.getBoundingClientRect();
  const view = cloud.viewBox.baseVal;
  const scales = [width / view.width, height / view.height];
  const size = [width, height].map((side) =>
    Math.ceil((side + 2 * MARGIN_PIXELS) * devicePixelRatio),
  );
  const image = new ImageData(...size);
  for (const path of pathsIn(cloud)) {
    const { stroke, strokeWidth, strokeOpacity } = getComputedStyle(path);
    const numbers = JSON.parse(`[${path.getAttribute("d").slice(1, -2).replace(/h0M| /g, ",")}]`);
    const points = numbers.map(
      (value, at) => (value * scales[at % 2] + MARGIN_PIXELS) * devicePixelRatio,
    );
    const [red, green, blue, alpha] = channelsOf(stroke);
    const opacity = (strokeOpacity * alpha) / 255;
    const radius = (Number.parseFloat(strokeWidth) * devicePixelRatio) / 2;
    if (opacity) stampDots(image, points, radius, [red, green, blue, opacity]);
  }
  canvas.style.opacity = getComputedStyle(cloud).opacity;
  for (const [at, side] of ["width", "height"].entries()) {
    if (canvas[side] !== size[at]) canvas[side] = size[at];
    canvas.style[side] = `${size[at] / devicePixelRatio}px`;
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

let swatch;

/** Of any CSS colour. */
function channelsOf(colour) {
  swatch ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  swatch.clearRect(0, 0, 1, 1);
  swatch.fillStyle = colour;
  swatch.fillRect(0, 0, 1, 1);
  return swatch.getImageData(0, 0, 1, 1).data;
}

// Draws round dots straight into pixels, which is many times quicker than filling their outlines.

import { clamp } from "./numbers.js";

const PHASES = 4; // A dot is placed to within this fraction of a pixel.

/** `points` are x y x y …, in pixels. The colour is red, green and blue to 255, and an opacity to 1. */
export function stampDots({ data, width, height }, points, radius, [red, green, blue, opacity]) {
  const reach = Math.ceil(radius + 0.5);
  const stamps = [];
  for (let at = 0; at < points.length; at += 2) {
    const [fineX, fineY] = [Math.round(points[at] * PHASES), Math.round(points[at + 1] * PHASES)];
    const [x, y] = [Math.floor(fineX / PHASES), Math.floor(fineY / PHASES)];
    if (x < reach || y < reach || x >= width - reach || y >= height - reach) continue;
    const [across, down] = [fineX - x * PHASES, fineY - y * PHASES];
    const phase = down * PHASES + across;
    stamps[phase] ??= stampOf(across / PHASES, down / PHASES, radius, reach, width);
    const { offsets, covers } = stamps[phase];
    for (let each = 0; each < offsets.length; each += 1) {
      const pixel = 4 * (y * width + x + offsets[each]);
      const over = covers[each] * opacity;
      const total = over + (data[pixel + 3] / 255) * (1 - over);
      data[pixel] += ((red - data[pixel]) * over) / total;
      data[pixel + 1] += ((green - data[pixel + 1]) * over) / total;
      data[pixel + 2] += ((blue - data[pixel + 2]) * over) / total;
      data[pixel + 3] = 255 * total;
    }
  }
}

/** Which pixels round its own a dot touches, and how much of each it covers. */
function stampOf(centreX, centreY, radius, reach, width) {
  const [offsets, covers] = [[], []];
  for (let y = -reach; y <= reach; y += 1) {
    for (let x = -reach; x <= reach; x += 1) {
      const cover = clamp(radius + 0.5 - Math.hypot(x + 0.5 - centreX, y + 0.5 - centreY));
      if (!cover) continue;
      offsets.push(y * width + x);
      covers.push(cover);
    }
  }
  return { offsets, covers };
}

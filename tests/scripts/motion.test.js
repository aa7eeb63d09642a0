// The geometry of motion, with no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  arrangement,
  runStarts,
} from "../../site_template/scripts/motion/geometry/arrangements.js";
import {
  blendAttribute,
  canBlendPaths,
} from "../../site_template/scripts/motion/geometry/attributes.js";
import { axesOf, blendAxes, projection } from "../../site_template/scripts/motion/geometry/axes.js";
import {
  blendOutlines,
  outlineOf,
  pathOf,
} from "../../site_template/scripts/motion/geometry/outlines.js";

const axes = (scales, edges) => axesOf({ dataset: { scales, axes: edges } });
const near = (found, wanted) => assert.ok(Math.abs(found - wanted) < 1e-6, `${found} ${wanted}`);
const reshape = (from, to, progress, options) =>
  pathOf(blendOutlines(outlineOf(from), outlineOf(to), options)(progress));

test("only the measures in a style are blended", () => {
  const from = "left:10%;--columns:2;--length:0%;color:#102030;top:calc(5% + 1em)";
  const to = "left:30%;--columns:4;--length:50%;color:#302010;top:20%";
  const top = "calc(calc(5% + 1em)*0.5 + 20%*0.5)";
  const halfway = `left:20%;--columns:4;--length:25%;color:#302010;top:${top}`;
  assert.equal(blendAttribute("style", from, to)(0.5), halfway);
  assert.equal(blendAttribute("data-pick", "1", "3"), null);
});

test("numbers that only a sign parted stay apart", () => {
  assert.equal(blendAttribute("points", "10-4", "20-2")(0.5), "15 -3");
});

test("paths that cannot be blended are known", () => {
  assert.ok(canBlendPaths("M0 0L1 1", "M0 0L1 1L2 0"));
  assert.ok(canBlendPaths("M0 0a1 1 0 0 1 2 0", "M5 5a2 2 0 0 1 4 0"));
  assert.ok(!canBlendPaths("M0 0a1 1 0 0 1 2 0", "M0 0a1 1 0 1 1 2 0"));
  assert.ok(!canBlendPaths("M0 0L1 1M3 3L4 4", "M0 0L4 4"), "a gap must not be bridged");
  assert.ok(!canBlendPaths("M0 0L1 1L2 0", "M0 0L1 1L2 0Z"));
});

test("a value keeps its meaning from a linear axis to a log one", () => {
  const { x, y } = projection(axes("linear date", "0 1000 9 0"), axes("log linear", "0 3 1 0"));
  near(x(0.1), 2 / 3);
  near(y(0.3), 0.3);
  assert.ok(Number.isFinite(x(0)) && Number.isFinite(x(-1)));
});

test("axes in mid-glide agree with marks that move straight", () => {
  const blend = blendAxes(
    axes("linear linear", "0 10 1 0"),
    axes("linear linear", "5 45 1 0"),
    (progress) => progress,
  );
  const [left, right] = blend(0.3).split(" ").map(Number);
  for (const value of [0, 7, 40]) {
    near((value - left) / (right - left), (0.7 * value) / 10 + (0.3 * (value - 5)) / 40);
  }
});

test("a growing line follows its own course, unless something sits on its end", () => {
  const [short, long, same] = ["M0 0L10 0", "M0 0L10 0L20 40L50 10", (point) => point];
  assert.equal(reshape(short, long, 0.5, { forward: same, back: same }), "M0 0L10 0L20 40L30 30");
  assert.equal(reshape(short, long, 0.5), "M0 0L10 0L15 20L30 5");
});

test("an area keeps its top and its base apart", () => {
  const halfway = reshape("M0 2L10 2L10 9L0 9Z", "M0 4L5 0L10 4L10 9L5 9L0 9Z", 0.5);
  assert.equal(halfway, "M0 3L5 1L10 3L10 9L5 9L0 9Z");
});

test("a trail that doubles back grows at its end", () => {
  assert.equal(reshape("M5 0L9 5L2 8", "M5 0L9 5L2 8L0 2", 0.5), "M5 0L9 5L2 8L1 5");
});

test("any two lines begin as one and end as the other", () => {
  let seed = 1;
  const random = () => {
    seed = (seed * 16807) % 2147483647;
    return seed / 2147483647;
  };
  const line = (start) =>
    Array.from({ length: 2 + Math.floor(random() * 20) }, (_, at) => [
      start + 10 * at + Math.round(9 * random()),
      Math.round(100 * random()),
    ]);
  const heightAt = (points, x) => {
    const next = Math.max(
      points.findIndex((point) => point[0] >= x),
      1,
    );
    const [[x0, y0], [x1, y1]] = points.slice(next - 1);
    return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
  };
  for (let round = 0; round < 300; round += 1) {
    const lines = [line(Math.round(random() * 100)), line(Math.round(random() * 100))];
    const same = round % 2 ? (point) => point : undefined;
    const [from, to] = lines.map((points) => [{ points, close: "" }]);
    for (const [progress, wanted] of lines.entries()) {
      const [{ points }] = blendOutlines(from, to, { forward: same, back: same })(progress);
      for (const at of [0, -1]) near(points.at(at)[0], wanted.at(at)[0]);
      for (const [x, y] of points) near(y, heightAt(wanted, Math.min(x, wanted.at(-1)[0])));
    }
  }
});

test("cells are found in grids, shuffles and galleries", () => {
  assert.deepEqual(runStarts(arrangement({ grid: "3 2" })), [0, 3]);
  const shuffled = arrangement({ grid: "2 2", order: "3 0 1 2" });
  assert.deepEqual([0, 1, 2, 3].map(shuffled.pixelOf).join(" "), "1,0 0,1 1,1 0,0");
  const gallery = arrangement({ grid: "2 3", tiles: "2 3 1" });
  assert.deepEqual([gallery.count, gallery.width, gallery.height], [18, 8, 10]);
  assert.deepEqual([0, 7, 17].map(gallery.pixelOf).join(" "), "1,1 6,1 2,8");
});

test("a run starts wherever a cell is not to the right of the one before", () => {
  for (const grid of ["1 1", "1 4", "3 1", "4 3"]) {
    for (const tiles of [undefined, "2 3 0", "2 3 1", "1 2 0"]) {
      const cells = arrangement({ grid, tiles });
      const places = Array.from({ length: cells.count }, (_, cell) => cells.pixelOf(cell));
      const follows = ([x, y], at) => String(places[at - 1]) === String([x - 1, y]);
      const starts = places.flatMap((place, at) => (follows(place, at) ? [] : at));
      assert.deepEqual(runStarts(cells), starts, `${grid} in ${tiles}`);
    }
  }
});

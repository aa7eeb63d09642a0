// Lines, areas and clouds of dots, as points. An outline is a list of strokes, and each stroke has
// its `points` and the path commands that `close` it.

import { clamp, mix, numbersIn, rounded } from "./numbers.js";

const STRAIGHT = /^(?:[LM]-?[\d.]+[ ,]-?[\d.]+|h0(?![\d.])|Z)+$/;
const NEAR = 0.06; // Points are written to a tenth of a unit.
const FEW_POINTS = 8; // So few are corners, and not samples of a curve.

/** Null for a path with curves or relative moves. */
export function outlineOf(path) {
  const strokes = path.split(/(?=M)/);
  if (!strokes.every((stroke) => STRAIGHT.test(stroke))) return null;
  return strokes.map((stroke) => {
    const close = /(h0|Z)?$/.exec(stroke.slice(-2))[0];
    const numbers = numbersIn(stroke);
    const points = [];
    for (let at = 1; at < numbers.length; at += 2) points.push([numbers[at - 1], numbers[at]]);
    return { points, close };
  });
}

export function pathOf(outline) {
  let path = "";
  for (const { points, close } of outline) {
    let command = "M";
    for (const [x, y] of points) {
      path += `${command}${rounded(x)} ${rounded(y)}`;
      command = "L";
    }
    path += close;
  }
  return path;
}

export const mapOutline = (outline, move) =>
  outline.map(({ points, close }) => ({ points: points.map(move), close }));

export const canReshape = (from, to) =>
  from.length === to.length && from.every(({ close }, at) => close === to[at].close);

/** `across` is given if the x axis changes, and takes an x of `from` to the same value in `to`.
 *  Given `forward` and `back`, which do so for points, a line grows and shrinks along its true
 *  course. Without them its ends move straight, and so stay under whatever sits on them. */
export function blendOutlines(from, to, axes = {}) {
  const blends = to.map(({ points, close }, at) =>
    blendStroke(from[at].points, points, close, axes),
  );
  return (progress) =>
    blends.map((blend, at) => ({ points: blend(progress), close: to[at].close }));
}

function blendStroke(from, to, close, axes) {
  const isAsLong = from.length === to.length;
  if (!isAsLong || (axes.across && to.length > FEW_POINTS)) {
    const [starts, ends] = [from, to].map(close === "Z" ? sidesOf : (points) => [points]);
    const sides = ends.map((end, at) => blendByX(starts[at], end, axes));
    if (sides.every(Boolean)) {
      const [out, home] = sides;
      return (progress) => (home ? [...out(progress), ...home(progress).reverse()] : out(progress));
    }
  }
  if (isAsLong) return moving(to.map((end, at) => [from[at], end]));
  // A trail grows at its end. Anything else is stretched evenly.
  const { across = (x) => x } = axes;
  const isTrail = from.every(([x], at) => at >= to.length || Math.abs(across(x) - to[at][0]) < 1);
  const steps = ({ length }) =>
    Array.from({ length }, (_, at) => (isTrail ? at : (1000 * at) / (length - 1 || 1)));
  return moving(completed(merged(from, steps(from), to, steps(to))));
}

const between = (from, to, share) => [mix(from[0], to[0], share), mix(from[1], to[1], share)];
const moving = (pairs) => (progress) => pairs.map(([start, end]) => between(start, end, progress));
const isWhole = ([start, end]) => start && end;
const isFunction = (points) =>
  points.length > 0 && points.every(([x], at) => !at || x >= points[at - 1][0]);

/** The edge of an area that runs to the right, and the one that comes back, turned round. */
function sidesOf(points) {
  const ring = points[1]?.[0] === points[0][0] ? [...points.slice(1), points[0]] : points;
  const turn = ring.reduce((best, [x], at) => (x > ring[best][0] ? at : best), 0);
  return [ring.slice(0, turn + 1), ring.slice(turn + 1).reverse()];
}

/** Null unless both are functions of x, over ranges that meet. */
function blendByX(from, to, { across = (x) => x, forward, back }) {
  if (!isFunction(from) || !isFunction(to)) return null;
  const [before, after] = [from.map(([x]) => across(x)), to.map(([x]) => x)];
  const pairs = before[0] <= before.at(-1) ? merged(from, before, to, after) : [];
  if (!pairs.some(isWhole)) return null;
  const blend = moving(completed(pairs, forward, back));
  if (!forward) return blend;
  const edge = (at, progress) => mix(from.at(at)[0], to.at(at)[0], progress);
  return (progress) => trimmed(blend(progress), edge(0, progress), edge(-1, progress));
}

/** Gives each point its partner at the same rising measure on the other line, or null beyond its ends. */
function merged(from, fromMeasures, to, toMeasures) {
  const partner = (points, measures, next, measure) => {
    if (next === 0 || next === points.length) return null;
    const share = (measure - measures[next - 1]) / (measures[next] - measures[next - 1]);
    return between(points[next - 1], points[next], clamp(share || 0));
  };
  const pairs = [];
  for (let [one, other] = [0, 0]; one < from.length || other < to.length; ) {
    const [here, there] = [fromMeasures[one] ?? Infinity, toMeasures[other] ?? Infinity];
    if (Math.abs(here - there) <= NEAR) pairs.push([from[one++], to[other++]]);
    else if (here < there) pairs.push([from[one++], partner(to, toMeasures, other, here)]);
    else pairs.push([partner(from, fromMeasures, one, there), to[other++]]);
  }
  return pairs;
}

/** What is beyond the other line's end is gathered at that end, or else carries on from it. */
function completed(pairs, forward, back) {
  const [first, last] = [pairs.findIndex(isWhole), pairs.findLast(isWhole)];
  const onward = (end, move, joint, point) =>
    move ? end.map((value, axis) => value + move(point)[axis] - move(joint)[axis]) : end;
  return pairs.map(([start, end], at) => {
    const [from, to] = at < first ? pairs[first] : last;
    return [start ?? onward(from, back, to, end), end ?? onward(to, forward, from, start)];
  });
}

function trimmed(points, left, right) {
  const first = points.findIndex(([x]) => x >= left - NEAR);
  const last = points.findLastIndex(([x]) => x <= right + NEAR);
  const cut = (x, one, other) =>
    one && other ? [between(one, other, clamp((x - one[0]) / (other[0] - one[0])))] : [];
  return [
    ...cut(left, points[first - 1], points[first]),
    ...points.slice(first, last + 1),
    ...cut(right, points[last], points[last + 1]),
  ];
}

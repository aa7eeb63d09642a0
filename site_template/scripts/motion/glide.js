// Redraws a figure, at once or by gliding. A glide starts from whatever the page holds, even half-way
// through another, and ends on exactly what Python sent.

import { Clock, timingAt } from "./clock.js";
import { restoreClouds, standInForClouds } from "./clouds.js";
import { watchColours } from "./colours.js";
import { canFade, fadeIn, Ghost } from "./fades.js";
import { keepUp, takeOff } from "./flight.js";
import { canBlendPaths } from "./geometry/attributes.js";
import { axesOf, projection, UNMOVED } from "./geometry/axes.js";
import { CROWD } from "./layer.js";
import { arrangementOf } from "./looks/cells.js";
import { isLeaving, Morph } from "./morph.js";
import { watchLayout } from "./shifts.js";
import { slidingTracks, tracksBetween } from "./tracks.js";

/** For each figure in motion: its `clock`, and its animations, which are `shifts` or `fades`. */
const glides = new WeakMap();

/** `pace` is "glide", "follow" or, off screen, null. `commit` is given the change itself to make,
 *  after which the figure is for a moment as it will end. */
export function redraw(drawn, html, pace, commit) {
  const timing = pace === "glide" && timingAt(drawn);
  if (pace !== "follow") restoreClouds(drawn);
  if (timing) return glide(drawn, new Morph(drawn, html, canBecome), timing, commit);
  finishGlide(drawn);
  const morph = new Morph(drawn, html);
  commit(() => morph.apply());
  if (morph.isEmpty) return;
  if (pace === "follow") standInForClouds(drawn);
  keepUp(drawn);
}

export const isGliding = (drawn) => glides.has(drawn);

export const finishGlide = (drawn) => glides.get(drawn)?.clock.finish();

/** What cannot be blended is replaced, and so cross-fades, or flies if it has a key. */
function canBecome(element, model) {
  const [from, to] = [element, model].map((each) => each.getAttribute("d"));
  if (from !== to) return from !== null && to !== null && canBlendPaths(from, to);
  if (element.localName === "img") return element.getAttribute("src") === model.getAttribute("src");
  return !element.hasAttribute("data-key") || arrangementOf(element) === arrangementOf(model);
}

function glide(drawn, morph, timing, commit) {
  const earlier = glides.get(drawn);
  if (morph.isEmpty && !earlier) return;

  // All that is read from the old figure.
  const crowd = crowdIn(morph.pairs);
  const pairs = morph.pairs.filter(([node]) => node.nodeType === 1 && !crowd.has(node));
  const tracks = tracksBetween(pairs);
  const plots = plotsThatRescale(pairs);
  const blendColours = watchColours(pairs);
  const shiftLayout = watchLayout(drawn);
  const fly = takeOff(drawn, morph, [...crowd]);
  const ghosts = new Map(morph.leaving.filter(Ghost.canBe).map((node) => [node, new Ghost(node)]));

  // All that is read from the new one, as it will end.
  earlier?.clock.stop();
  for (const shift of earlier?.shifts ?? []) shift.cancel();
  commit(() =>
    morph.apply((node) => (ghosts.has(node) ? ghosts.get(node).leave() : node.remove())),
  );
  drawn.dispatchEvent(new Event("glide", { bubbles: true }));
  const entering = morph.entering.filter(canFade);
  fly(timing);
  const fades = [
    ...(earlier?.fades.filter(({ playState }) => playState !== "finished") ?? []),
    ...blendColours(timing),
    ...entering.map((element) => fadeIn(element, timing)),
    ...[...ghosts.values()].map((ghost) => ghost.fadeOut(timing)),
  ];

  // Back to the start.
  for (const picture of plots.keys()) picture.parentElement.setAttribute("data-is-sliding", "");
  const all = [...tracks, ...slides(plots, entering)];
  const movesCloud = all.some(({ element }) => element.closest(".m-cloud"));
  const draw = (progress) => {
    for (const { element, name, blend } of all) element.setAttribute(name, blend(progress));
    if (movesCloud) standInForClouds(drawn);
  };
  const clock = new Clock(drawn, timing, draw, () => {
    for (const { element, name, end } of all) element.setAttribute(name, end);
    for (const animation of [...fades, ...shifts]) animation.cancel();
    for (const ghost of drawn.querySelectorAll("[data-is-leaving]")) ghost.remove();
    for (const plot of drawn.querySelectorAll("[data-is-sliding]"))
      plot.removeAttribute("data-is-sliding");
    restoreClouds(drawn);
    glides.delete(drawn);
  });
  const shifts = shiftLayout(timing, ghosts);
  Ghost.pin([...ghosts.values()]);
  glides.set(drawn, { clock, shifts, fades });
}

/** The dots that change, if there are so many that they had better fly. */
function crowdIn(pairs) {
  const dots = pairs.map(([node]) => node).filter((node) => node.matches?.(".m-points circle"));
  return new Set(dots.length > CROWD ? dots : []);
}

/** Each picture whose axes change, with the projections `forward` and `back`. */
function plotsThatRescale(pairs) {
  const plots = new Map();
  for (const [picture, model] of pairs.filter(([element]) => element.hasAttribute("data-axes"))) {
    const [from, to] = [axesOf(picture), axesOf(model)];
    const forward = projection(from, to);
    if (forward !== UNMOVED) plots.set(picture, { forward, back: projection(to, from) });
  }
  return plots;
}

/** What is still fading from an earlier glide goes with the axes too. */
function slides(plots, entering) {
  const isOn = (picture) => (element) => element.parentElement.closest(".m-picture") === picture;
  const isOutermost = (ghost) => !isLeaving(ghost.parentElement);
  return [...plots].flatMap(([picture, { forward, back }]) => {
    const leaving = [...picture.querySelectorAll("[data-is-leaving]")].filter(isOutermost);
    return [
      ...entering.filter(isOn(picture)).flatMap((each) => slidingTracks(each, back, true)),
      ...leaving.filter(isOn(picture)).flatMap((each) => slidingTracks(each, forward, false)),
    ];
  });
}

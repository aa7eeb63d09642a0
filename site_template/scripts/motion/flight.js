// Flies keyed marks to their places in a figure, on a layer above the page. The marks themselves
// are out of sight until the flight lands. A new flight takes over whatever is in the air.

import { Clock, timingAt } from "./clock.js";
import { isVisible, keyedIn, only } from "./keys.js";
import { arrangementOf, countOfCells } from "./looks/cells.js";
import { bodyOf, lookOf } from "./looks/looks.js";
import { svgElement } from "./looks/paint.js";
import { clamp } from "./numbers.js";
import { originOf } from "./shifts.js";
import { Traveller } from "./traveller.js";

const LAST_CALL = 0.3; // Until this far on, a key that a redraw brings may still join a flight.

/** By the figure that each is bound for. */
const flights = new Map();

class Flight {
  travellers = [];
  /** Marks elsewhere that may yet fly. */
  sources = new Map();
  /** Marks that are out of sight while it lasts. */
  away = new Set();
  #layer = null;
  /** The progress at which the travellers set off. */
  #since = 0;

  constructor(drawn) {
    this.drawn = drawn;
  }

  /** Sends to their keys in the figure, as it stands, both what is in the air and these `boarding`. */
  aim(boarding) {
    const targets = keyedIn([this.drawn]);
    const journeys = [...this.travellers, ...boarding].map(({ key, looks }) => {
      const target = targets.get(key);
      if (!target || !isVisible(target)) return { key, looks };
      const asCells = looks.some(({ count }) => count === countOfCells(target));
      return { key, looks, asCells, body: bodyOf(target, asCells) };
    });
    // All are hidden before any is copied, so that a copy lacks the marks in it that fly by themselves.
    for (const { body } of journeys) if (body) this.hide(body);
    this.travellers = journeys.map(
      ({ key, looks, body, asCells }) => new Traveller(key, looks, body && lookOf(body, asCells)),
    );
    this.origin = originOf(this.drawn);
    this.#since = this.clock?.progress ?? 0;
    this.#layer?.element.remove();
    this.#layer = this.travellers.length ? layerOver(this.drawn) : null;
  }

  /** Takes the looks of those `sources` that have a place to go among `targets`. */
  board(sources, targets) {
    const inAir = new Set(this.travellers.map(({ key }) => key));
    const going = [...sources]
      .filter(([key, { element }]) => targets.has(key) && !inAir.has(key) && element.isConnected)
      .map(([key, { element, stays }]) => {
        const target = targets.get(key);
        const isRearranged = arrangementOf(element) !== arrangementOf(target);
        const asCells = isRearranged && countOfCells(element) === countOfCells(target);
        return { key, stays, asCells, body: bodyOf(element, asCells) };
      });
    for (const { body, stays } of going) if (!stays) this.hide(body);
    return going.map(({ key, body, asCells }) => ({ key, looks: [lookOf(body, asCells)] }));
  }

  /** Those that it is not too late for, in a figure that has just been shown or redrawn. */
  latecomers() {
    if (this.clock?.progress > LAST_CALL) this.sources.clear();
    const isAwaited = (element, key) => this.sources.has(key) && isVisible(element);
    return this.board(this.sources, only(keyedIn([this.drawn]), isAwaited));
  }

  hide(body) {
    body.setAttribute("data-is-away", "");
    this.away.add(body);
  }

  /** Gives its clock up, so that it can be aimed anew from the start. */
  halt() {
    this.clock?.stop();
    this.clock = null;
    flights.delete(this.drawn);
  }

  start(timing) {
    flights.set(this.drawn, this);
    this.clock = new Clock(
      this.drawn,
      timing,
      (progress) => this.draw(progress),
      () => this.#land(),
    );
  }

  draw(progress) {
    if (!this.#layer) return;
    const gone = clamp((progress - this.#since) / (1 - this.#since || 1));
    // The reader may be scrolling.
    const drift = originOf(this.drawn).map((now, at) => (now - this.origin[at]) * gone);
    for (const traveller of this.travellers) traveller.draw(this.#layer, gone, drift);
  }

  #land() {
    flights.delete(this.drawn);
    this.#layer?.element.remove();
    for (const body of this.away) body.removeAttribute("data-is-away");
  }
}

/** Marks by key, which may fly. Either each `stays` in sight as well, or none does. */
export const asSources = (keyed, stays) =>
  new Map([...keyed].map(([key, element]) => [key, { element, stays }]));

function layerOver(drawn) {
  const element = Object.assign(document.createElement("div"), {
    className: "flight",
    inert: true,
  });
  element.setAttribute("aria-hidden", "true");
  const shapes = element.appendChild(svgElement("svg"));
  (drawn.closest("[popover]") ?? document.body).append(element);
  return { element, shapes };
}

/** Flies `sources` to a figure that has just been shown, with all that was bound for the one that `left`. */
export function flyTo(drawn, sources, left) {
  const timing = timingAt(drawn);
  if (!timing) return;
  flights.get(drawn)?.clock.finish();
  const flight = flights.get(left) ?? new Flight(drawn);
  flight.halt();
  Object.assign(flight, { drawn, sources });
  flight.aim(flight.latecomers());
  if (flight.travellers.length || sources.size) flight.start(timing);
}

/** For a glide, whose keys may be `leaving` one place in the figure and `entering` another. Call what
 *  it returns when the figure is as it will end. */
export function takeOff(drawn, leaving, entering) {
  const flight = flights.get(drawn) ?? new Flight(drawn);
  const targets = keyedIn(entering);
  const moving = only(keyedIn(leaving), (element, key) => targets.has(key) && isVisible(element));
  const boarding = flight.board(asSources(moving, false), targets);
  for (const key of moving.keys()) flight.sources.delete(key);
  return (timing) => {
    if (!boarding.length && !flights.has(drawn)) return;
    const all = [...boarding, ...flight.latecomers()];
    flight.halt();
    flight.aim(all);
    flight.start(timing);
  };
}

/** The figure has changed at once, under what is flying to it. */
export function reaim(drawn) {
  const flight = flights.get(drawn);
  if (!flight) return;
  flight.aim(flight.latecomers());
  flight.draw(flight.clock.progress);
}

export const land = (drawn) => flights.get(drawn)?.clock.finish();

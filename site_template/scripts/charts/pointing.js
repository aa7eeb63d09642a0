// Tooltips for a mouse, which hovers, and for a finger, which taps or slides sideways.

import { follow, hold, release } from "./following.js";
import { nearest } from "./nearest.js";
import { chartAt, rememberChart, seriesIn } from "./series.js";
import { hideTooltip, showTooltip } from "./tooltip.js";

const SLIDE_PIXELS = 5;

function tipAt(chart, point) {
  const told = chart ? seriesIn(chart).filter((series) => !series.isQuiet) : [];
  return nearest(told, point);
}

/** The datum that a click here would pick, if any. */
export function pickAt(chart, point) {
  const pickable = chart ? seriesIn(chart).filter((series) => series.input) : [];
  return nearest(pickable, point);
}

export function connectPointing() {
  let hovered = null;
  let isHovering = false;
  let touch = null;

  function hover(chart, point) {
    const [tip, picks] = [tipAt(chart, point), Boolean(pickAt(chart, point))];
    if (tip) showTooltip(tip);
    else hideTooltip();
    if (hovered !== chart) hovered?.removeAttribute("data-is-picking");
    hovered = chart;
    chart?.toggleAttribute("data-is-picking", picks);
  }

  function feel(event) {
    const tip = tipAt(touch.findChart(), event);
    if (tip) hold(tip, event);
    else release();
  }

  addEventListener("pointerdown", (event) => {
    const chart = chartAt(event.target);
    const isTouch = event.pointerType !== "mouse";
    touch = chart && isTouch ? { findChart: rememberChart(chart), start: event } : null;
    if (!chart) release();
  });

  addEventListener("pointermove", (event) => {
    if (touch?.start.pointerId === event.pointerId) {
      const across = Math.abs(event.clientX - touch.start.clientX);
      const down = Math.abs(event.clientY - touch.start.clientY);
      touch.slides ||= across > Math.max(down, SLIDE_PIXELS);
      if (touch.slides) feel(event);
    } else if (event.pointerType !== "touch") {
      const chart = chartAt(event.target);
      if (!chart) return leave();
      isHovering = true;
      hover(chart, event);
      follow(() => hover(chartAt(document.elementFromPoint(event.clientX, event.clientY)), event));
    }
  });

  /** A mouse that is elsewhere leaves the keyboard's tooltip alone. */
  function leave() {
    if (!isHovering) return;
    isHovering = false;
    hover(null);
    release();
  }

  addEventListener("pointerout", ({ pointerType, relatedTarget }) => {
    if (pointerType === "mouse" && !relatedTarget) leave();
  });

  addEventListener("pointerup", (event) => {
    if (touch?.start.pointerId === event.pointerId) feel(event);
    touch = null;
  });

  // The browser has taken the finger for a scroll.
  addEventListener("pointercancel", () => {
    touch = null;
    release();
  });
}

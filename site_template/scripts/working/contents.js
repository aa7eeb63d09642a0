// Shows what `live/summaries.py` says of a value.

import { writeCount } from "../widgets/fields/numerals.js";
import { numerals, say } from "../wiring.js";
import { holding, make } from "./elements.js";

export function picture(summary) {
  const box = make("span", { class: "working-picture", "aria-hidden": "true" });
  if (!summary.picture) return box;
  const { html, aspect } = summary.picture;
  box.append(holding(html, make("span", { style: `--aspect:${aspect}` })));
  return box;
}

export function line({ text, kind, progress, raised }) {
  if (raised) {
    const error = text ? `${kind}: ${text}` : kind;
    return make(
      "span",
      { class: "working-line", "data-raised": "" },
      say("raised {error}", { error }),
    );
  }
  const notes = [kind, progress].filter(Boolean).join(" · ");
  return make(
    "span",
    { class: "working-line" },
    text && make("b", {}, text),
    " ",
    notes && make("small", {}, notes),
  );
}

/** What does not fit on the line. */
export function inFull(summary) {
  const { parts, more, detail } = summary;
  if (!parts) {
    const details = detail && make("span", { class: "working-detail" }, detail);
    return summary.picture || details ? [figure(summary, details)] : [];
  }
  const rows = parts.map(([name, part]) =>
    make(
      "div",
      {},
      make("dt", {}, name),
      make("dd", {}, line(part), part.picture && picture(part)),
    ),
  );
  const count = more && writeCount(more, numerals);
  const rest = more ? [make("p", { class: "working-note" }, `+ ${count}`)] : [];
  return [make("dl", {}, ...rows), ...rest];
}

const figure = (summary, details) =>
  make("div", { class: "working-large" }, summary.picture && picture(summary), details);

// Shows mistakes over the page: one that stopped the build, or else those that Python has met in
// this tab, at the current inputs.

const MOST_SHOWN = 5;
const STYLE = `position: fixed; inset: auto 1rem 1rem; z-index: 99; max-height: 70vh;
  margin: 0; padding: 1.2rem; overflow: auto; border-left: 6px solid #ff9347; border-radius: 8px;
  background: #201c17; color: #fff; font: 15px/1.5 ui-monospace, monospace; white-space: pre-wrap`;

let places;

const all = (selector) => [...document.querySelectorAll(selector)];
const firstFew = (lines) => [...new Set(lines)].slice(0, MOST_SHOWN).join("\n");
const placesOf = (cell) => places.cells?.[cell.dataset.cell] ?? [];

/** Gives a function that hears the build's mistake, or "". `address` gives each cell's lines. */
export function followMistakes(address) {
  const overlay = Object.assign(document.createElement("pre"), { dir: "ltr" });
  overlay.setAttribute("role", "alert");
  overlay.style.cssText = STYLE;
  let buildMistake = "";

  const update = async () => {
    const hasStopped = document.documentElement.dataset.engine === "failed";
    if (!places && (hasStopped || document.querySelector("[data-failed]"))) {
      places = await (await fetch(address)).json();
      return update();
    }
    const failed = all("[data-cell][data-failed]").map(describe);
    const unanswered = hasStopped && places.cells ? all("[data-cell][data-pending]") : [];
    const text = buildMistake || firstFew([...failed, ...unanswered.map(describeUnanswered)]);
    if (overlay.textContent !== text) overlay.textContent = text;
    if (!text) overlay.remove();
    else if (!overlay.isConnected) document.body.append(overlay);
  };

  new MutationObserver(update).observe(document.documentElement, {
    subtree: true,
    attributeFilter: ["data-failed", "data-engine"],
  });
  return (mistake) => {
    buildMistake = mistake;
    places = undefined; // A save may have moved the lines.
    update();
  };
}

/** At the innermost line of the author's Python or, failing that, of their Markdown. */
function describe(cell) {
  const trace = cell.dataset.failed;
  const frame = [...trace.matchAll(/File "(?:\/site\/)?content\/([^"]+)", line (\d+)/g)].at(-1);
  // Frames are indented, and the exception that follows them is not.
  const start = frame?.index ?? Math.max(trace.lastIndexOf('File "'), 0);
  const cause = trace.slice(start).match(/\n(\S.*)/)?.[1] ?? trace;
  if (frame) return `${places.folder ?? ""}${frame[1]}:${frame[2]}: in the browser, ${cause}`;
  const [first, ...later] = placesOf(cell);
  const conditions = later.length ? ` (here, or in the condition at ${later.join(" or ")})` : "";
  return `${first ? `${first}: ` : ""}in the browser, ${cause}${conditions}`;
}

/** A worker that has hung or died leaves no trace, only the cells that it never answered. */
const describeUnanswered = (cell) =>
  `${placesOf(cell)[0]}: Python in the browser stopped before it had worked this out`;

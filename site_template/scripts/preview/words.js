// Most saves change only words, which none of the page's scripts has taken hold of. Those can be
// changed where they stand. The page as it was sent is kept, to tell them from the scripts' doing.

const PASSAGES = ":is(p, li, h1, h2, h3, h4, h5, h6, th, td, summary, .caption)";
const PROSE = `:is(main, body > footer, .ledger) ${PASSAGES}`;
const NOT_PROSE = ".drawn, .widget, [data-widget], [data-cell]:not(.branch), figcaption, math, pre";
const PLAIN = "em, strong, b, i, s, code, kbd, sub, sup, br, a:not(nav a)";
const PLAIN_ATTRIBUTES = ["href", "title", "rel"];
/** Those that follow from words, or from a line's number, and the elements that may change each. */
const WORDED = { id: "h1, h2, h3, h4, h5, h6, details", "aria-label": ".permalink" };

/** Gives a function that takes a new edition's HTML, and says whether it could reword the page. */
export function followWords(script) {
  const sent = document.documentElement.cloneNode(true);
  const live = new Map();
  pair(sent, document.documentElement, live);

  return (html) => {
    const { documentElement: fresh, body } = new DOMParser().parseFromString(html, "text/html");
    // What follows this script had not been read when the copy was made. `runtime` covers it.
    const own = body.querySelector(`script[src="${script.getAttribute("src")}"]`);
    while (own.nextSibling) own.nextSibling.remove();
    const edits = [];
    const isSame = ["lang", "dir"].every((name) => sent[name] === fresh[name]);
    if (!(isSame && compareInside(sent, fresh, live, edits))) return false;
    for (const edit of edits) edit();
    return true;
  };
}

function pair(sent, shown, live) {
  live.set(sent, shown);
  if (sent.matches(".drawn")) return;
  for (const [at, child] of [...sent.children].entries()) pair(child, shown.children[at], live);
}

/** Says whether `edits` can turn the one into the other. */
function compare(sent, fresh, live, edits) {
  if (sent.isEqualNode(fresh)) return true;
  if (sent.nodeName !== fresh.nodeName || !live.has(sent)) return false;
  if (sent.matches("noscript, script[data-version]")) return true;
  for (const name of new Set([...sent.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === sent.getAttribute(name)) continue;
    if (value === null || !(WORDED[name] && sent.matches(WORDED[name]))) return false;
    for (const each of [sent, live.get(sent)]) edits.push(() => each.setAttribute(name, value));
  }
  return compareInside(sent, fresh, live, edits);
}

function compareInside(sent, fresh, live, edits) {
  const [before, after] = [divide(sent), divide(fresh)];
  if (before.held.length !== after.held.length) return false;
  for (const [at, run] of before.runs.entries()) {
    if (areEqual(run, after.runs[at])) continue;
    if (!sent.closest(PROSE) || sent.closest(NOT_PROSE)) return false;
    const shown = divide(live.get(sent));
    const isUntouched =
      shown.held.length === before.held.length &&
      shown.held.every((each, at) => each === live.get(before.held[at])) &&
      areEqual(run, shown.runs[at]);
    if (!isUntouched) return false;
    edits.push(() => replace(sent, before, at, after.runs[at]));
    edits.push(() => replace(live.get(sent), shown, at, after.runs[at]));
  }
  return before.held.every((each, at) => compare(each, after.held[at], live, edits));
}

/** The children that a script may hold, and the runs of words before, between and after them. */
function divide(element) {
  const [held, runs] = [[], [[]]];
  for (const child of element.childNodes) {
    if (isPlain(child)) runs.at(-1).push(child);
    else {
      held.push(child);
      runs.push([]);
    }
  }
  return { held, runs };
}

const isPlain = (node) =>
  node.nodeType !== Node.ELEMENT_NODE ||
  (node.matches(PLAIN) &&
    node.getAttributeNames().every((name) => PLAIN_ATTRIBUTES.includes(name)) &&
    [...node.childNodes].every(isPlain));

const areEqual = (nodes, others) =>
  nodes.length === others.length && nodes.every((node, at) => node.isEqualNode(others[at]));

function replace(parent, { held, runs }, at, nodes) {
  for (const node of runs[at]) node.remove();
  for (const node of nodes) parent.insertBefore(node.cloneNode(true), held[at] ?? null);
}

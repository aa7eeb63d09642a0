// The data behind a chart. A chart is a picture's `.m-hits`, or whatever holds `[data-tip]` rows.
// A datum is a `series` and an `index` in it.

const LEAVING = "[data-is-leaving], [data-leaving]";
const parsed = new WeakMap();

const numbersIn = (text) => (text ? text.split(" ").map(Number) : []);

/** A `.m-data`. Each part is parsed when it is first needed, which for most is never. */
class Series {
  #sides;
  #lines;
  #picks;

  constructor(element) {
    this.element = element;
    this.chart = element.closest(".m-hits");
    this.input = element.dataset.input;
    this.isQuiet = element.hasAttribute("data-quiet");
    this.isAlongX = element.dataset.along === "x";
    this.hasBoxes = element.hasAttribute("data-boxes");
  }

  /** In percent of the picture: two numbers for each point, or four for each box. */
  get sides() {
    this.#sides ??= numbersIn(this.element.dataset[this.hasBoxes ? "boxes" : "points"]);
    return this.#sides;
  }

  get count() {
    return this.sides.length / (this.hasBoxes ? 4 : 2);
  }

  get picks() {
    this.#picks ??= numbersIn(this.element.dataset.picks);
    return this.#picks;
  }

  /** The headings, and then a line for each datum. */
  get lines() {
    this.#lines ??= this.element.textContent.split("\n");
    return this.#lines;
  }

  /** The datum's name, and a [heading, number] for each that it has. */
  wordsOf(index) {
    const [[, ...headings], [name, ...numbers]] = [0, index + 1].map((at) =>
      cellsOf(this.lines[at]),
    );
    // Two bare numbers could be taken for one another, as a date or a category could not.
    const { scales } = this.chart.parentElement.dataset;
    const areAlike = !this.hasBoxes && /^((linear|log) ?){2}$/.test(scales);
    if (areAlike && !headings[0] && !headings[1]) headings.splice(0, 2, "x", "y");
    const fields = numbers.map((number, column) => [headings[column], number]);
    return { name, fields: fields.filter(([, number]) => number) };
  }

  /** On the screen. A point has no width or height. */
  boxOf(index, { x, y, width, height } = this.chart.getBoundingClientRect()) {
    const size = this.hasBoxes ? 4 : 2;
    const [left, top, right = left, bottom = top] = this.sides
      .slice(size * index, size * (index + 1))
      .map((percent, side) => (side % 2 ? y : x) + ((side % 2 ? height : width) * percent) / 100);
    return { left, top, right, bottom };
  }
}

/** Elements that each carry their own tip, as the rows of `bars` do. */
class Rows {
  hasBoxes = true;

  constructor(chart) {
    this.element = this.chart = chart;
    this.rows = [...chart.querySelectorAll(":scope > [data-tip]")].filter(isSeen);
    this.count = this.rows.length;
  }

  wordsOf(index) {
    return { name: this.rows[index].dataset.tip, fields: [] };
  }

  boxOf(index) {
    return this.rows[index].getBoundingClientRect();
  }
}

export const cellsOf = (line = "") => line.replaceAll("\u2028", "\n").split("\t");

/** Whether or not it can be seen just now. */
export function seriesFor(element) {
  if (!parsed.has(element)) parsed.set(element, new Series(element));
  return parsed.get(element);
}

export function forget(drawn) {
  for (const element of drawn.querySelectorAll(".m-data")) parsed.delete(element);
}

/** A beat may not have revealed it yet. */
const isSeen = (element) =>
  getComputedStyle(element).visibility === "visible" && !element.closest(LEAVING);

/** Those that the reader can see. */
export function seriesIn(chart) {
  const all = chart.matches(".m-hits")
    ? [...chart.querySelectorAll(".m-data")].filter(isSeen).map(seriesFor)
    : [new Rows(chart)];
  return all.filter((series) => series.count);
}

export function chartsIn(root) {
  const found = [...root.querySelectorAll(".m-hits, [data-tip]")];
  const staying = found.filter((each) => !each.closest("[data-is-leaving]"));
  return [...new Set(staying.map((each) => (each.matches(".m-hits") ? each : each.parentElement)))];
}

/** The innermost that an element is in or, as a label may be, lies over. */
export function chartAt(element) {
  for (let at = element; at?.closest?.(".drawn"); at = at.parentElement) {
    if (at.hasAttribute("data-tip")) return at.parentElement;
    const hits = at.matches(".m-picture") && at.querySelector(":scope > .m-hits");
    if (hits) return hits;
  }
  return null;
}

export const middleOf = ({ left, top, right, bottom }) => ({
  clientX: (left + right) / 2,
  clientY: (top + bottom) / 2,
});

/** Gives a function that finds a chart again, though a redraw may have made it anew. */
export function rememberChart(chart) {
  const drawn = chart.closest(".drawn");
  const place = chartsIn(drawn).indexOf(chart);
  return () => {
    const charts = chartsIn(drawn);
    return charts.includes(chart) ? chart : charts[place];
  };
}

/** The same for a datum, which is null if it has gone. */
export function rememberDatum({ series, index }) {
  const findChart = rememberChart(series.chart);
  const alike = (chart, part) =>
    seriesIn(chart).filter(({ element }) => element.dataset.part === part);
  const { part } = series.element.dataset;
  const place = alike(series.chart, part).findIndex(({ element }) => element === series.element);
  return () => {
    const chart = findChart();
    const found = chart && alike(chart, part)[place];
    return found && index < found.count ? { series: found, index } : null;
  };
}

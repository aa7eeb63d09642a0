// Numbers as people type them, and as a field writes them back. `numerals` is what the build says
// of the page's language, as in `live/language/`: the browser's own data might not agree with it.

const DIGIT = /\p{Nd}/u;
const GROUPED = /^[1-9]\d{0,2}(,\d{2,3})*,\d{3}$/;

/** With only its decimal mark changed. */
export const writePlainly = (value, { decimal = "." }) => String(value).replace(".", decimal);

export function writeCount(count, { group = ",", grouping: [last, others, least] = [3, 3, 4] }) {
  const digits = String(count);
  const gaps = new RegExp(`\\B(?=(\\d{${others}})*\\d{${last}}$)`, "g");
  return digits.length < least ? digits : digits.replace(gaps, group);
}

export function writeNumber(value, numerals) {
  const size = Math.abs(value);
  if (size >= 1e16 || (size && size < 1e-6)) {
    return writePlainly(value.toExponential().replace("e+", "e"), numerals);
  }
  // A year has no separator.
  const grouped = (whole) => (size < 10_000 ? whole : writeCount(whole, numerals));
  return (value < 0 ? "−" : "") + writePlainly(size, numerals).replace(/\d+/, grouped);
}

/**
 * Null if it is no number, or not yet one. "1,234" and "1.234" could each be either of two, so they
 * are read as the language would, and are `doubtful`.
 */
export function readNumber(typed, numerals, unit = "") {
  const parts = /^([-+]?)([\d.,]*\d[\d.,]*)(e[-+]?\d+)?$/.exec(tidied(typed, unit));
  if (!parts) return null;
  const [, sign, digits, exponent = ""] = parts;
  const marks = digits.match(/[.,]/g) ?? [];
  const last = marks.at(-1);
  const couldGroup = !exponent && GROUPED.test(digits.replaceAll(".", ","));
  const doubtful = marks.length === 1 && couldGroup;
  const isOnlyGrouped = doubtful
    ? !writeNumber(0.5, numerals).includes(last)
    : couldGroup && marks.every((mark) => mark === last);
  const point = last && !isOnlyGrouped ? digits.lastIndexOf(last) : digits.length;
  const whole = digits.slice(0, point);
  const isMuddled = !isOnlyGrouped && whole.includes(last);
  if (/[.,]/.test(whole) && (isMuddled || !GROUPED.test(whole.replaceAll(".", ",")))) return null;
  const value = Number(`${sign}${whole.replace(/\D/g, "")}.${digits.slice(point + 1)}${exponent}`);
  return { value: value + 0, doubtful };
}

function tidied(typed, unit) {
  const bare = (text) =>
    text
      .replace(/[⁰¹²³⁴-⁹]/g, "^$&") // Or 10² would become 102.
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s'’٬\p{Cf}\p{Sc}]/gu, "");
  const [text, suffix] = [bare(typed), bare(unit)];
  return (suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text)
    .replace(/[−\p{Pd}]/gu, "-")
    .replace(/[٫。]/g, ".")
    .replace(/\p{Nd}/gu, latinDigit);
}

/** Unicode keeps each script's digits together, from zero up. */
function latinDigit(digit) {
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before += 1;
  return before % 10;
}

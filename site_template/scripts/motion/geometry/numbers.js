// A blend is a function of progress, which gives one thing at 0 and another at 1.

const NUMBER = /-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi;

export const mix = (from, to, progress) => from + (to - from) * progress;
export const mixEach = (from, to, progress) => to.map((end, at) => mix(from[at], end, progress));
export const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);
export const numbersIn = (text) => (text.match(NUMBER) ?? []).map(Number);
const wordsIn = (text) => text.split(NUMBER);

/** Short numbers are quicker to write and to parse. */
export const rounded = (value) => Math.round(value * 1000) / 1000;

/** The blend of two texts that differ only in their numbers, or else null. */
export function blendNumbers(from, to) {
  const words = wordsIn(to);
  if (String(wordsIn(from)) !== String(words)) return null;
  const [starts, ends] = [numbersIn(from), numbersIn(to)];
  // In "10-5" only the sign parts the numbers, and it may go.
  const after = ends.map((_, at) => words[at + 1] || (at < ends.length - 1 ? " " : ""));
  return (progress) => {
    let text = words[0];
    for (let at = 0; at < ends.length; at += 1) {
      text += rounded(mix(starts[at], ends[at], progress)) + after[at];
    }
    return text;
  };
}

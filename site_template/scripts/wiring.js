// What the build tells the page.

export const wiring = JSON.parse(document.getElementById("unroll.wiring").textContent);

/** How the page's language writes numbers, where that is not as English does. */
export const numerals = wiring.numerals;

/** The page's own words, by their English, with each `{blank}` filled. */
export const say = (words, blanks = {}) =>
  (wiring.words[words] ?? words).replace(/\{(\w+)\}/g, (blank, name) => blanks[name] ?? blank);

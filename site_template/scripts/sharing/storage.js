// What this tab keeps for this page. Storage and the history may be denied, and storage full.

// The pages in a course's offline file differ only in their query.
const query = document.documentElement.hasAttribute("data-offline") ? location.search : "";
const keyOf = (name) => `unroll.${name} ${location.pathname}${query}`;

/** "navigate", "reload" or "back_forward". A page that `unroll serve` writes anew is reloaded. */
export const arrival = () =>
  window[Symbol.for("unroll.handover")]
    ? "reload"
    : performance.getEntriesByType("navigation")[0]?.type;

/** Whether the page was reloaded or come back to, and so takes up what the tab has kept. */
export const isReturn = () => ["reload", "back_forward"].includes(arrival());

export const recall = (name) => unlessDenied(() => JSON.parse(sessionStorage.getItem(keyOf(name))));

/** Says whether it could. */
export const store = (name, value) =>
  unlessDenied(() => {
    // If the new value does not fit, the old one must not be taken for it.
    sessionStorage.removeItem(keyOf(name));
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
    return true;
  });

export function unlessDenied(use) {
  try {
    return use();
  } catch {
    return undefined; // The story works without it.
  }
}

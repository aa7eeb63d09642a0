// Which keyed marks can fly.

const KEYED = "[data-key]";

/** By key, those in or under these nodes. A key that is repeated names no one thing. */
export function keyedIn(nodes) {
  const found = new Map();
  const repeated = [];
  for (const root of nodes.filter((node) => node.nodeType === 1)) {
    for (const element of [
      ...(root.matches(KEYED) ? [root] : []),
      ...root.querySelectorAll(KEYED),
    ]) {
      const key = element.getAttribute("data-key");
      if (found.has(key)) repeated.push(key);
      found.set(key, element);
    }
  }
  for (const key of repeated) found.delete(key);
  return found;
}

export const only = (keyed, test) =>
  new Map([...keyed].filter(([key, element]) => test(element, key)));

// Where bytes come from. The hosted site fetches them, and the offline file carries them.

/** Resolves to `{ folder, page }`, where the assets and this page are, or `{ packed }`, the assets. */
export async function findSource() {
  if (!document.documentElement.hasAttribute("data-offline")) {
    // On a slow line, the story and its pad come first. On a fast one they are here already.
    while (isStillArriving()) await new Promise((resolve) => setTimeout(resolve, 10));
    const { root = "" } = document.documentElement.dataset;
    const page = location.pathname.replace(/index\.html$/, "");
    return { folder: new URL(`${root}assets/`, location.href).href, page };
  }
  // The assets come last in the file, so that the story shows before they are read.
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const packed = {};
  for (const element of document.querySelectorAll("[data-asset]")) {
    const { asset, bytes } = element.dataset;
    packed[asset] = { text: element.textContent, length: Number(bytes) };
  }
  return { packed };
}

function isStillArriving() {
  const [page] = performance.getEntriesByType("navigation");
  return document.readyState === "loading" && !page?.responseEnd;
}

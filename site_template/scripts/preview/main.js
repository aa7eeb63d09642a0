// Added by `unroll serve` alone, just before the page's own script. It brings each new edition into
// the tab in the least disturbing way that is sure to be right: it changes the words where they
// stand, or writes the page anew around its running Python, or else reloads.

import { followMistakes } from "./mistakes.js";
import { followLife, rewrite } from "./rewriting.js";
import { followWords } from "./words.js";

const script = document.currentScript;
const query = `?at=${encodeURIComponent(location.pathname)}`;
const reword = followWords(script);
const endLife = followLife();
const showMistake = followMistakes(`/.unroll/places${query}`);
let wanted;
let isUpdating = false;

// Frames would use up the browser's connections. The page around them reloads for them.
const source = frameElement ? null : new EventSource(`/.unroll/news${query}`);
source?.addEventListener("message", async ({ data }) => {
  const news = JSON.parse(data);
  showMistake(news.mistake);
  wanted = news.version;
  if (isUpdating) return;
  isUpdating = true;
  if (await catchUp().catch(() => false)) isUpdating = false;
  else location.reload(); // The page keeps its inputs, its runs and its place.
});

async function catchUp() {
  while (wanted && wanted !== script.dataset.version) {
    if (!script.dataset.runtime) return false;
    const asked = wanted;
    const html = await (await fetch(location.href)).text();
    const [, version, runtime] = html.match(
      /preview\.js" data-version="(\w+)" data-runtime="(\w*)/,
    );
    if (runtime !== script.dataset.runtime) return false;
    if (document.readyState === "loading") {
      await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    }
    if (!reword(html)) {
      source.close();
      return rewrite(html, endLife);
    }
    script.dataset.version = version;
    if (wanted === asked) break; // What came may be newer than the news.
  }
  return true;
}

// The page's side of response.py. The browser reports when it first shows a text, so a small one is
// added with the ink, and another with the last of the answer.

const bench = { longest: 0 };
window.bench = bench;
const spent = [];

new PerformanceObserver((list) => {
  for (const { duration } of list.getEntries()) bench.longest = Math.max(bench.longest, duration);
}).observe({ type: "longtask" });

const witnesses = new Map();
new PerformanceObserver((list) => {
  for (const { element, renderTime } of list.getEntries()) witnesses.get(element)?.(renderTime);
}).observe({ type: "element" });

/** When the frame that holds the page as it is now was put on the screen. */
async function shown() {
  const witness = Object.assign(document.createElement("p"), { textContent: "." });
  // With `contain: strict`, Chromium would count the whole page's list items again.
  witness.style = "position:absolute;top:0;margin:0;contain:size layout;width:2em;height:2em";
  witness.setAttribute("elementtiming", "");
  document.querySelector(".drawer .pad-surface").append(witness);
  const time = await new Promise((done) => witnesses.set(witness, done));
  witnesses.delete(witness);
  spent.push(witness);
  return time;
}

const root = document.documentElement;
const isBusy = () => root.hasAttribute("data-busy");

/** Resolves when nothing on the screen is out of date. */
const answered = () =>
  new Promise((done) => {
    if (!isBusy()) return done();
    const watcher = new MutationObserver(() => isBusy() || done(watcher.disconnect()));
    watcher.observe(root, { attributeFilter: ["data-busy"] });
  });

// After the pad's own listener. The event's time is from before it was sent to the page.
addEventListener("pointermove", ({ timeStamp, buttons }) => {
  if (!buttons) return;
  for (const witness of spent.splice(0)) witness.remove();
  const patched = answered().then(() => performance.now());
  const frame = patched.then(() => new Promise(requestAnimationFrame));
  const times = Promise.all([shown(), patched, frame, patched.then(shown)]);
  bench.lags = times.then((all) => all.map((time) => time - timeStamp));
});

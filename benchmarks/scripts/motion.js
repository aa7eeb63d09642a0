// The page's side of motion.py. Observable Plot's scatter stands to the left of the site's own.

window.bench = {
  addPlot() {
    const { width, height } = document.querySelector("[data-shown] .drawn").getBoundingClientRect();
    const holder = document.body.appendChild(document.createElement("div"));
    holder.style =
      "position:fixed;top:20vh;left:0;z-index:9;will-change:transform;background:var(--paper)";
    holder.innerHTML = '<div></div><input type="range" max="360" id="plot">';
    const [chart, slider] = holder.children;
    const seeds = Array.from({ length: 10_000 }, (_, seed) => seed);
    slider.addEventListener("input", () => {
      const turn = (slider.valueAsNumber * Math.PI) / 180;
      const along = (wave) =>
        seeds.map((seed) => Math.sqrt(seed / seeds.length) * wave(seed * 2.399963 + turn));
      const dots = { x: along(Math.cos), y: along(Math.sin), r: 2, fill: "currentColor" };
      const marks = [window.Plot.dot(seeds, dots)];
      chart.replaceChildren(window.Plot.plot({ width, height, y: { grid: true }, marks }));
      chart.dispatchEvent(new Event("redrawn", { bubbles: true }));
    });
  },

  /** Milliseconds from a slider's event until the frame with the new chart is on the screen. */
  async slide(selector, value) {
    // The browser reports when it first shows a text, so one is added with the chart.
    const witness = Object.assign(document.createElement("p"), { textContent: "Drawn" });
    witness.style = "position:fixed;bottom:0;z-index:9";
    witness.setAttribute("elementtiming", "");
    addEventListener("redrawn", () => document.body.append(witness), { once: true });
    const shown = new Promise((done) => {
      new PerformanceObserver((list, observer) => {
        observer.disconnect();
        done(list.getEntries()[0].renderTime);
      }).observe({ type: "element" });
    });
    const slider = Object.assign(document.querySelector(selector), { value });
    const began = performance.now();
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    const taken = (await shown) - began;
    witness.remove();
    return taken;
  },

  /** Waits for the work that a drag puts off, and empties Plot's chart, which slows every frame. */
  async rest() {
    document.querySelector("#plot").previousSibling.replaceChildren();
    await new Promise((done) => setTimeout(done, 700));
  },

  /** How long the next motion takes to begin, and the times of its frames. */
  async frames() {
    const [asked, next] = [performance.now(), () => new Promise(requestAnimationFrame)];
    const isClock = (each) => each.effect.target.matches(".drawn") && each.currentTime > 0;
    let clock;
    while (!clock) clock = await next().then(() => document.getAnimations().find(isClock));
    const [wait, times] = [clock.startTime - asked, []];
    for (; clock.playState === "running"; await next()) times.push(clock.currentTime);
    return [wait, times];
  },
};

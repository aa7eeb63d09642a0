// The page's side of scrolling.py. Scrolls to a step or a beat, and waits until all is still.

async ([stop, pixelsASecond]) => {
  const element = document.querySelector(`[data-step="${stop}"], [data-beat="${stop}"]`);
  const margin = Number.parseFloat(getComputedStyle(element).scrollMarginTop);
  const [from, distance] = [scrollY, element.getBoundingClientRect().top - margin];
  const tasks = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });

  const times = [await new Promise(requestAnimationFrame)];
  const next = async () => times.push(await new Promise(requestAnimationFrame));
  for (let gone = 0; gone < distance; await next()) {
    gone = Math.min(((times.at(-1) - times[0]) / 1000) * pixelsASecond, distance);
    scrollTo({ top: from + gone, behavior: "instant" });
  }
  const isMoving = () =>
    document.documentElement.hasAttribute("data-busy") || document.getAnimations().length;
  // Asking for the animations takes time too, so it is not done in every frame.
  do for (let frame = 0; frame < 6; frame += 1) await next();
  while (isMoving());

  tasks.push(...observer.takeRecords());
  observer.disconnect();
  return [times.slice(1).map((time, at) => time - times[at]), tasks.map((task) => task.duration)];
};

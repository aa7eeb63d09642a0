// Scrolls to a step, a beat or a run of prose, waits for Python, and reads every cell that belongs to it.
async (stop) => {
  const page = document.documentElement;
  const frame = () => new Promise(requestAnimationFrame);
  const seen = new Map();

  function read(cell) {
    if (cell.matches(".branch")) return [...cell.children].findIndex((arm) => !arm.hidden);
    return cell.matches(".drawn") ? cell.innerHTML.replace(/base64,[^"]*/g, "") : cell.textContent;
  }

  // A figure in running prose is computed when it is on screen itself.
  const figures = stop.querySelectorAll("figure:not([data-still])");
  for (const place of [stop, ...figures]) {
    place.scrollIntoView();
    await frame();
    do await frame();
    while (page.hasAttribute("data-busy"));
    if (page.dataset.engine === "failed") throw new Error("Python stopped answering");
  }
  const step = document.querySelector("[data-active]");
  const figure = step?.contains(stop) && step.parentElement.querySelector(":scope > [data-shown]");
  for (const region of [stop, figure, document.querySelector(".ledger")].filter(Boolean)) {
    for (const cell of region.querySelectorAll("[data-cell]:not([data-pending])")) {
      if (cell.closest(".branch > [hidden]")) continue;
      seen.set(cell, [Number(cell.dataset.cell), read(cell), cell.dataset.failed ?? null]);
    }
  }
  const beat = step?.querySelector("[aria-current=step]")?.dataset.beat;
  return {
    step: beat ?? step?.id ?? null,
    name: stop.dataset.step ?? null,
    cells: [...seen.values()],
  };
};

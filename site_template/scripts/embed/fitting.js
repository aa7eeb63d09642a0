// Fits a figure to an embed's frame. As on a stage, it narrows first, and its text keeps its size.
// A frame may be too small even for that, and then all of it is scaled down.

const NARROWEST_PIXELS = 280;
const SMALLEST_SCALE = 0.5;
const STRIDE = 1.04;
const LEANING_PIXELS = 12; // A label may lean this far out, into the margin.

/** Says how well it went: more for a larger figure, and much less for smaller text. */
export function fitToFrame(figure) {
  const [board, drawn] = [figure.firstElementChild, figure.querySelector(".drawn")];
  for (const element of [board, drawn]) element.removeAttribute("style");
  figure.removeAttribute("data-overfull");
  const wide = board.offsetWidth;
  if (!wide) return 0; // The page around it has hidden the frame.
  let tall = figure.clientHeight - 2 * Number.parseFloat(getComputedStyle(figure).paddingTop);
  const rest = board.offsetHeight - drawn.offsetHeight;

  // A caption shrinks with its picture. Controls keep their size, for fingers.
  const isStaged = drawn.matches(".staged");
  const target = isStaged ? board : drawn;
  if (!isStaged) tall -= rest;
  else if (drawn.matches(".staged-picture, .scrolly *")) {
    drawn.style.setProperty("--room", `${Math.max(tall - rest, tall / 2) - 1}px`);
  }

  const tryAt = (width) => {
    target.style.cssText = `flex:none;width:${width}px`;
    const { offsetHeight: height, scrollWidth } = target;
    const isInside = scrollWidth <= width + LEANING_PIXELS;
    // What sticks out does so on one side, and the figure is centred.
    const across = wide / (isInside ? width : 2 * scrollWidth - width);
    return { width, height, scale: Math.min(1, across, tall / (height || 1)) };
  };
  let best = tryAt(wide);
  for (let width = wide / STRIDE; best.scale < 1 && width >= NARROWEST_PIXELS; width /= STRIDE) {
    const tried = tryAt(width);
    if (tried.scale > Math.min(best.scale * 1.01, 0.999)) best = tried;
  }
  const mayBeBetter = (width) => wide / width >= Math.max(best.scale, SMALLEST_SCALE);
  for (let width = wide * STRIDE; mayBeBetter(width); width *= STRIDE) {
    const tried = tryAt(width);
    if (tried.scale >= best.scale) best = tried;
  }

  const { width, height, scale } = best;
  if (scale < 1) figure.dataset.scale = Math.max(scale, 0).toFixed(2);
  else delete figure.dataset.scale;
  if (scale < SMALLEST_SCALE) {
    // Its words could not be read, so it keeps its size and scrolls.
    target.removeAttribute("style");
    figure.setAttribute("data-overfull", "");
    return 0;
  }
  const margin = `${(height * (scale - 1)) / 2}px ${(wide - width) / 2}px`;
  const scaled = scale < 1 ? `scale:${scale};margin:${margin}` : "";
  target.style.cssText = `flex:none;width:${width}px;${scaled}`;
  return width * height * scale ** 6;
}

// Which of some parts a pointer means. Shapes take no pointer events, and a thin line or a small
// dot needs a wider reach than its ink, so this goes by geometry.

const MOUSE_REACHES = [0, 4, 8, 14];
const FINGER_REACHES = [...MOUSE_REACHES, 24];
const SHAPES = "path, line, polyline, polygon, circle, ellipse, rect, text, image, use";

let pen;

export function partAt(parts, { clientX: x, clientY: y, pointerType }) {
  const reaches = pointerType === "touch" ? FINGER_REACHES : MOUSE_REACHES;
  const isNear = (piece) => distanceToBox(piece, x, y) <= reaches.at(-1);
  const isVisible = (piece) => getComputedStyle(piece).visibility === "visible";
  const candidates = parts.flatMap((part) =>
    piecesOf(part)
      .filter((piece) => isNear(piece) && isVisible(piece))
      .map((piece) => ({ part, isWithin: reachOf(piece, x, y) })),
  );
  for (const reach of reaches) {
    // What is drawn last lies on top.
    const found = candidates.findLast(({ isWithin }) => isWithin(reach));
    if (found) return found.part;
  }
  return null;
}

/** A group's box may be mostly empty, so its shapes count instead. */
function piecesOf(part) {
  if (part.matches(".m-data")) return [];
  if (part.matches(".m-layer")) return [...part.children].flatMap(piecesOf);
  return part.matches("svg, g") ? [...part.querySelectorAll(SHAPES)] : [part];
}

function reachOf(piece, x, y) {
  const outline = outlineOf(piece);
  if (!outline) return (reach) => distanceToBox(piece, x, y) <= reach;
  const { fill, strokeWidth } = getComputedStyle(piece);
  const path = new Path2D();
  // A canvas drops a stroke of no length, which is how a cloud draws its dots.
  const { a, b, c, d, e, f } = piece.getScreenCTM();
  path.addPath(new Path2D(outline.replace(/h0(?![.\d])/g, "h.01")), { a, b, c, d, e, f });
  pen ??= document.createElement("canvas").getContext("2d");
  return (reach) => {
    const lineWidth = Number.parseFloat(strokeWidth) + 2 * reach;
    Object.assign(pen, { lineWidth, lineCap: "round", lineJoin: "round" });
    return pen.isPointInStroke(path, x, y) || (fill !== "none" && pen.isPointInPath(path, x, y));
  };
}

function outlineOf(piece) {
  if (piece.matches("polyline, polygon")) {
    return `M${piece.getAttribute("points")}${piece.matches("polygon") ? "Z" : ""}`;
  }
  if (piece.matches("line")) {
    return `M${["x1", "y1", "x2", "y2"].map((end) => piece[end].baseVal.value).join(" ")}`;
  }
  return piece.matches("path") ? piece.getAttribute("d") : null;
}

/** A phrase that wraps has a box on each of its lines. */
function distanceToBox(piece, x, y) {
  const distances = [...piece.getClientRects()].map(({ left, top, right, bottom }) =>
    Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom)),
  );
  return Math.min(...distances);
}

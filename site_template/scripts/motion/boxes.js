// A box is a rectangle on the screen: [left, top, width, height].

export function boxOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left, top, width, height];
}

export const centreOf = ([left, top, width, height]) => [left + width / 2, top + height / 2];

export const isOnScreen = ([left, top, width, height]) =>
  width + height > 0 &&
  top < innerHeight &&
  top + height > 0 &&
  left < innerWidth &&
  left + width > 0;

/** How much wider and taller `to` is. A level line has no height to stretch. */
export const stretchOf = (from, to) =>
  [2, 3].map((at) => (from[at] > 0.01 ? to[at] / from[at] : 1));

/** Moves a point, or a box, as `from` must move to become `to`. */
export function carrier(from, to) {
  const [[wider, taller], [fromX, fromY], [toX, toY]] = [
    stretchOf(from, to),
    centreOf(from),
    centreOf(to),
  ];
  return ([x, y, width = 0, height = 0]) => [
    toX + (x - fromX) * wider,
    toY + (y - fromY) * taller,
    width * wider,
    height * taller,
  ];
}

/** A box of the shape of `shape`, as large as fits in the middle of `room`. Words must not be squashed. */
export function fitted(shape, room) {
  const [scale, [x, y]] = [Math.min(...stretchOf(shape, room)), centreOf(room)];
  const [width, height] = [shape[2] * scale, shape[3] * scale];
  return [x - width / 2, y - height / 2, width, height];
}

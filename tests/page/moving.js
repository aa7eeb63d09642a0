// Lets a test stop all motion, set it to any moment, and see where things are drawn.

window.film = {
  frames: async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  },

  async seek(share) {
    for (const animation of document.getAnimations()) {
      animation.pause();
      animation.currentTime = share * animation.effect.getComputedTiming().endTime;
    }
    await window.film.frames();
  },

  async finish() {
    for (const animation of document.getAnimations()) animation.finish();
  },

  /** Not counting the stage's own fades, or those of controls. */
  count: () => document.getAnimations().filter((each) => !(each instanceof CSSTransition)).length,

  /** Its centre, then its width and height. */
  box(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2, width, height];
  },

  /** A path's corners, on the screen. */
  points(path) {
    const corners = path.getAttribute("d").match(/[-\d.]+ [-\d.]+/g);
    return corners.map((corner) => {
      const { x, y } = new DOMPoint(...corner.split(" ")).matrixTransform(path.getScreenCTM());
      return [x, y];
    });
  },

  /** How opaque the canvas in use is at a point of the screen. */
  inkAt([x, y]) {
    const canvas = document.querySelector(".flight canvas, [data-is-stand-in]");
    const { left, top } = canvas.getBoundingClientRect();
    return canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data[3];
  },
};

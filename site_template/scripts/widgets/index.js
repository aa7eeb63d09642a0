// Connects every widget on the page to its input. `data-widget` names its script in kinds/.

import { connectPicking } from "./picking.js";
import { connectPoints } from "./points/dragging.js";

const withPython = globalThis.HAS_PYTHON ? require("./with_python/index.js") : {};

/** `page` has the `inputs`, the `jobs`, `settled`, which waits for the screen, and `isSeen`, which
 *  says whether anything on it rests on an input. It also has the reader's `own` code and files, and
 *  `get`, which asks for a value. */
export function connectWidgets(page) {
  for (const element of document.querySelectorAll("[data-widget]")) {
    const { widget, name } = element.dataset;
    // The bundler takes in every file that this pattern could name.
    (withPython[widget] ?? require(`./kinds/${widget}.js`)).default(element, name, page);
  }
  connectPicking(page.inputs);
  connectPoints(page);
}

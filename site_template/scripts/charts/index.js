// Tooltips and tables, from the numbers that a chart carries. None of it waits for Python.

import { connectFollowing } from "./following.js";
import { connectPointing } from "./pointing.js";
import { forget } from "./series.js";
import { connectTables } from "./tables.js";

export function connectCharts() {
  addEventListener("redrawn", ({ target }) => forget(target), { capture: true });
  connectFollowing();
  connectPointing();
  connectTables();
}

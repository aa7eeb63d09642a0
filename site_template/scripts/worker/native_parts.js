// Python starts with the native functions that usual sites call. The others are in parts, and a call
// of one waits here while its part is linked. `patches/parts/splitting.py` makes both sides.
import { expanded } from "../assets/xz.js";

const OURS = "unroll:";
const PAUSES_MS = [500, 1500, 3000];
const FETCH_AGAIN_MS = 5000;

export class NativeParts {
  #arrived = new Map();

  /** `parts` has each one's `asset`, and the built-in `modules` that alone lead to it, if any. */
  constructor(parts, lateAssets) {
    this.parts = parts;
    this.assets = lateAssets;
    for (const { asset } of Object.values(parts)) lateAssets.expect(asset);
  }

  /** For `new WebAssembly.Instance`. What it gives has only the module's original exports. */
  instantiate(module, imports) {
    const linkerOf = (name) => () => this.#link(name, imports, exports);
    const { exports } = new WebAssembly.Instance(module, { ...imports, [OURS]: byName(linkerOf) });
    const original = Object.entries(exports).filter(([name]) => !name.startsWith(OURS));
    return { exports: Object.fromEntries(original) };
  }

  /** Before Python imports a built-in module. That is the last moment at which failing is harmless. */
  prepareFor(module) {
    for (const [name, { asset, modules }] of Object.entries(this.parts)) {
      if (modules.includes(module) && this.assets.isWaiting(asset)) this.#take(name);
    }
  }

  /** Fetches the parts that any call may need, and keeps trying until they are here. */
  async fetchAhead() {
    const needed = Object.values(this.parts).filter(({ modules }) => !modules.length);
    try {
      await Promise.all(needed.map(({ asset }) => this.assets.fetch(asset)));
    } catch {
      setTimeout(() => this.fetchAhead(), FETCH_AGAIN_MS);
    }
  }

  #take(name) {
    this.#arrived.set(name, this.assets.take(this.parts[name].asset));
  }

  #link(name, imports, exports) {
    try {
      if (!this.#arrived.has(name)) this.#arrived.set(name, this.#insistOn(name));
      const module = new WebAssembly.Module(expanded(this.#arrived.get(name)));
      this.#arrived.delete(name);
      const fromCore = (wanted) => exports[wanted] ?? exports[`${OURS}links`].get(Number(wanted));
      new WebAssembly.Instance(module, { ...imports, [OURS]: byName(fromCore) });
    } catch (error) {
      // C cannot be told that a call failed, so this Python is lost. The page can start another.
      this.assets.onState({ state: "lost", cause: error.message });
      throw error;
    }
  }

  #insistOn(name) {
    for (const pause of PAUSES_MS) {
      try {
        return this.assets.take(this.parts[name].asset, { willRetry: true });
      } catch {
        // Without shared memory, which static hosts do not allow, a worker has no way to sleep.
        for (const until = performance.now() + pause; performance.now() < until; );
      }
    }
    return this.assets.take(this.parts[name].asset, { willRetry: true });
  }
}

const byName = (find) => new Proxy({}, { get: (_, name) => find(name) });

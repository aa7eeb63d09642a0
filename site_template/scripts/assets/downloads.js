// Checks that each asset arrives whole, and names the one that does not.

import { HostedAssets } from "./hosted.js";
import { PackedAssets } from "./packed.js";
import { lengthOf } from "./streams.js";

export class Downloads {
  /**
   * `source` is what `findSource` gives. `sizes` has the length of each asset, by name. Copies for
   * the next visit are stored once `mayStore` has resolved.
   */
  constructor({ folder, page, packed }, sizes, mayStore = Promise.resolve()) {
    this.assets = packed ? new PackedAssets(packed) : new HostedAssets(folder, page);
    this.sizes = sizes;
    this.mayStore = mayStore;
  }

  /** Resolves to what `consume` makes of the file's stream. `onBytes` hears of each chunk. */
  async read(name, consume, onBytes = () => {}) {
    const chunks = [];
    const counter = new TransformStream({
      transform(chunk, output) {
        chunks.push(chunk);
        onBytes(chunk.length);
        output.enqueue(chunk);
      },
      flush: () => {
        this.#checkSize(name, lengthOf(chunks));
        this.mayStore.then(() => this.assets.keep(name, chunks));
      },
    });
    try {
      return await consume((await this.assets.stream(name)).pipeThrough(counter));
    } catch (error) {
      fail(name, error);
    }
  }

  readNow(name) {
    try {
      const bytes = this.assets.readNow(name);
      this.#checkSize(name, bytes.length);
      return bytes;
    } catch (error) {
      fail(name, error);
    }
  }

  /** Drops the browser's copies of assets that earlier versions of the site had. */
  forgetOthers() {
    this.assets.forgetAllBut(Object.keys(this.sizes));
  }

  #checkSize(name, size) {
    if (size !== this.sizes[name]) throw new Error(`got ${size} of ${this.sizes[name]} bytes`);
  }
}

function fail(name, cause) {
  const error = new Error(`Could not load ${name}: ${cause.message}`, { cause });
  if (cause.name === "LeftOut") error.name = cause.name;
  throw error;
}

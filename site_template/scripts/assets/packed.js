// Assets that the page carries as text. `offline.py` writes them, and says why this way.

import { streamOf } from "./streams.js";

const BASE = 117;
const DIGITS = new Uint8Array(128);
const UNUSED = [0, 8, 9, 10, 11, 12, 13, 26, 27, 60, 127];
for (let code = 0, digit = 0; code < 128; code += 1) {
  if (!UNUSED.includes(code)) DIGITS[code] = digit++;
}

/** What starts Python comes last in the file, so after that only a rare part can be missing. */
class LeftOut extends Error {
  name = "LeftOut";
}

export class PackedAssets {
  constructor(packed) {
    this.packed = packed;
  }

  async stream(name) {
    return streamOf(this.readNow(name));
  }

  readNow(name) {
    if (!this.packed[name]) throw new LeftOut("this copy of the page is incomplete");
    const { text, length } = this.packed[name];
    const bytes = new Uint8Array(length);
    const digit = (at) => DIGITS[text.charCodeAt(at)];
    for (let from = 0, to = 0; to < length; from += 7, to += 6) {
      let number = 0;
      for (let place = 0; place < 7; place += 1) number = number * BASE + digit(from + place);
      const high = Math.floor(number / 2 ** 24);
      const low = number - high * 2 ** 24;
      for (let place = 0; place < 3; place += 1) {
        bytes[to + place] = low >> (8 * place);
        bytes[to + place + 3] = high >> (8 * place);
      }
    }
    return bytes;
  }

  keep() {}

  forgetAllBut() {}
}

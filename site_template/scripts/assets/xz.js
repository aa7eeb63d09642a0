// Browsers have only deflate built in, which would make the runtime a third larger.
// A function of C cannot wait for a stream, so this drives the package's WebAssembly itself.

import { XzReadableStream } from "xz-decompress";
import { joined } from "./streams.js";

const [OK, ENDED] = [0, 1];
// The fields of the decoder's context.
const [CAPACITY, INPUT, INPUT_READ, INPUT_LENGTH, OUTPUT, OUTPUT_LENGTH] = [0, 1, 2, 3, 4, 5];

/** Resolves once `expanded` can be called. */
export const decoderReady = XzReadableStream._getModuleInstance();

export function expanded(bytes) {
  const decoder = XzReadableStream._moduleInstance.exports;
  const context = decoder.create_context();
  const fields = () => new Uint32Array(decoder.memory.buffer, context); // The memory may grow.
  const chunks = [];
  try {
    for (let given = 0, status = OK; status !== ENDED; ) {
      if (fields()[INPUT_READ] === fields()[INPUT_LENGTH]) {
        const input = bytes.subarray(given, given + fields()[CAPACITY]);
        new Uint8Array(decoder.memory.buffer).set(input, fields()[INPUT]);
        decoder.supply_input(context, input.length);
        given += input.length;
      }
      status = decoder.get_next_output(context);
      if (status !== OK && status !== ENDED) throw new Error(`damaged data (xz error ${status})`);
      const now = fields();
      chunks.push(new Uint8Array(decoder.memory.buffer, now[OUTPUT], now[OUTPUT_LENGTH]).slice());
      now[OUTPUT_LENGTH] = 0;
    }
  } finally {
    decoder.destroy_context(context);
  }
  return joined(chunks);
}

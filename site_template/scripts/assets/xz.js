// Browsers have only deflate built in, which would make the runtime a third larger.

import { XzReadableStream } from "xz-decompress";

export { XzReadableStream };

/** The decoder takes one stream at a time, so one that waits for the network holds up the rest. */
export const expanded = (stream) => new XzReadableStream(stream);

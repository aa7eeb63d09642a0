// The format of a shared link: `#link1.` and then base64url of zlib of JSON. See docs/page.md.
// zlib's checksum is what catches a link that was cut off or altered.

import { readAll, streamOf } from "../assets/streams.js";

const PREFIX = "#link1.";
const MOST_BYTES = 1_000_000;
const GRID = 1000;

export const LONGEST_LINK = 16_000;

/** The last link in some text, which may follow an anchor, and be followed by a full stop. */
export function findLink(text) {
  const found = [...text.matchAll(/(?:^\s*|#|%23)(link\d+\.[\w-]*)/g)].at(-1);
  return found && `#${found[1]}`;
}

export async function writeLink({ page, step, place, inputs }, isDrawing) {
  const state = { page, step, place, inputs: {}, drawings: {} };
  for (const [name, value] of Object.entries(inputs)) {
    if (isDrawing(name) && isOnGrid(value)) state.drawings[name] = value.map(toMoves);
    else state.inputs[name] = value;
  }
  const bytes = await through(new CompressionStream("deflate"), JSON.stringify(state));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws if the link is not whole. What it returns is plain data, which Python checks. */
export async function readLink(fragment) {
  if (!fragment.startsWith(PREFIX) || fragment.length > LONGEST_LINK) throw new Error("Bad link");
  const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  const packed = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const bytes = await through(new DecompressionStream("deflate"), packed);
  if (bytes.length > MOST_BYTES) throw new Error("Oversized link");
  const { page, step, place, inputs, drawings } = JSON.parse(new TextDecoder().decode(bytes));
  const drawn = Object.entries(drawings).map(([name, strokes]) => [name, strokes.map(fromMoves)]);
  return { page, step, place, inputs: { ...inputs, ...Object.fromEntries(drawn) } };
}

/** The pad draws on this grid. A drawing set by a script may need moving onto it. */
export const ontoGrid = (strokes) => strokes.map((stroke) => fromMoves(toMoves(stroke)));

const isOnGrid = (strokes) => strokes.flat(2).every((at) => Math.round(at * GRID) / GRID === at);

/** Each coordinate as a whole step from the point before: small numbers, which pack well. */
function toMoves(stroke) {
  const places = stroke.flat().map((at) => Math.round(at * GRID));
  return places.map((place, index) => place - (places[index - 2] ?? 0));
}

function fromMoves(moves) {
  const stroke = [];
  for (let index = 0, x = 0, y = 0; index < moves.length; index += 2) {
    x += Number(moves[index]);
    y += Number(moves[index + 1]);
    if (!Number.isFinite(x + y)) throw new Error("Bad drawing");
    stroke.push([x / GRID, y / GRID]);
  }
  return stroke;
}

const through = (stream, data) => readAll(streamOf(data).pipeThrough(stream));

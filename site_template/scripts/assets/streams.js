export const lengthOf = (chunks) => chunks.reduce((length, chunk) => length + chunk.length, 0);

export async function readAll(stream) {
  // Not Response.arrayBuffer(), which hides the reason when the stream fails.
  const chunks = [];
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
  }
  return joined(chunks);
}

export function joined(chunks) {
  const bytes = new Uint8Array(lengthOf(chunks));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

export const streamOf = (bytes) => new Response(bytes).body;

export const inflated = (stream) => stream.pipeThrough(new DecompressionStream("deflate"));

// Assets beside the page. They are named by content, so a copy kept in the browser is always good.
// The HTTP cache is not enough: GitHub Pages gives every file a new ETag at each deployment.

const shrug = () => undefined; // Storage may be denied or full, and the network then serves.

export class HostedAssets {
  #fetched = new Set();
  #tried = new Set();

  constructor(folder, page) {
    this.page = page;
    this.folder = folder;
    this.cache = (async () => caches.open(`unroll ${folder}`))().catch(shrug);
  }

  async stream(name) {
    const cache = await this.cache;
    const kept = await cache?.match(this.folder + name).catch(shrug);
    if (kept) return kept.body;
    // Asks the server, so that a retry is not answered with the same damaged copy.
    const response = await fetch(this.folder + name, { cache: "no-cache" });
    if (!response.ok) throw new Error(`HTTP status ${response.status}`);
    this.#fetched.add(name);
    return response.body;
  }

  /** For an asset that arrived whole. */
  keep(name, chunks) {
    if (!this.#fetched.delete(name)) return;
    const copy = new Response(new Blob(chunks));
    this.cache.then((cache) => cache?.put(this.folder + name, copy)).catch(shrug);
  }

  /** Blocks until it has the bytes, which a worker may do and an `import` statement needs. */
  readNow(name) {
    const request = new XMLHttpRequest();
    // A retry must not get the same damaged copy. From a sandboxed frame, a header that said so
    // would need a CORS preflight, which static hosts seldom answer.
    const query = this.#tried.has(name) ? `?retry=${Date.now()}` : "";
    request.open("GET", this.folder + name + query, false);
    request.responseType = "arraybuffer";
    this.#tried.add(name);
    request.send();
    if (request.status !== 200) throw new Error(`HTTP status ${request.status}`);
    return new Uint8Array(request.response);
  }

  /** The pages of a course share the folder, so each leaves a list of what it wants kept. */
  forgetAllBut(names) {
    const lists = `${this.folder}?page=`;
    const forget = async (cache) => {
      await cache.put(lists + encodeURIComponent(this.page), new Response(JSON.stringify(names)));
      const addresses = (await cache.keys()).map(({ url }) => url);
      const wanted = new Set();
      for (const list of addresses.filter((address) => address.startsWith(lists))) {
        wanted.add(list);
        for (const name of await (await cache.match(list)).json()) wanted.add(this.folder + name);
      }
      for (const address of addresses) if (!wanted.has(address)) await cache.delete(address);
    };
    this.cache.then(forget).catch(shrug);
  }
}

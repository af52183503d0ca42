// Getting the runtime's files, and noticing one that is missing, cut short or replaced.

/** @typedef {import("../worker/messages.js").Download} Download */
/**
 * What the build says about the runtime, in the page's #boot element.
 * @typedef {Record<"worker" | "wasm" | "index" | "stdlib", Download> & {packs: Download[],
 *   release: string, lock: import("pyodide").Lockfile, env: Record<string, string>}} Boot
 */

/** @returns {Boot} */
export function describeRuntime() {
  return JSON.parse(document.getElementById("boot")?.textContent ?? "");
}

/**
 * Where the single file holds this file, gzipped, as a `data:` address.
 * @param {Download} file
 */
export function embedded({ url }) {
  return document.getElementById(url)?.textContent;
}

/** The files of one start, with one measure of progress. */
export class Downloads {
  #total = 0;
  #received = 0;
  #aborter = new AbortController();
  #cache;
  #onProgress;

  /**
   * @param {RequestCache} cache
   * @param {(fraction: number) => void} onProgress
   */
  constructor(cache, onProgress) {
    this.#cache = cache;
    this.#onProgress = onProgress;
  }

  abort() {
    this.#aborter.abort();
  }

  /** @param {Download} file Compiled as it arrives, whatever type the server gave it. */
  async module(file) {
    const headers = { "Content-Type": "application/wasm" };
    return WebAssembly.compileStreaming(new Response(await this.#stream(file, 0.37), { headers }));
  }

  /** @param {Download} file */
  async bytes(file) {
    return new Response(await this.#stream(file, file.url.endsWith(".js") ? 0.2 : 1)).arrayBuffer();
  }

  /** @param {Download} file Its gzip checksum is verified on the way. */
  async unpacked(file) {
    const content = await new Response(gunzip(await this.#stream(file, 1))).arrayBuffer();
    return { url: file.url, content };
  }

  /**
   * The file as a stream, which fails unless it has the right size.
   * @param {Download} file
   * @param {number} weight The share of its size that crosses the network.
   */
  async #stream(file, weight) {
    this.#total += file.size * weight;
    const inside = embedded(file);
    const response = await fetch(inside ?? file.url, {
      cache: this.#cache,
      signal: this.#aborter.signal,
    });
    if (!response.ok || !response.body) throw new Error(`${file.url}: status ${response.status}`);
    let received = 0;
    const counter = new TransformStream({
      transform: (chunk, stream) => {
        received += chunk.byteLength;
        this.#received += chunk.byteLength * weight;
        this.#onProgress(this.#received / this.#total);
        stream.enqueue(chunk);
      },
      flush() {
        if (received !== file.size)
          throw new Error(`${file.url}: ${received} of ${file.size} bytes`);
      },
    });
    const isSqueezed = inside && !file.url.endsWith(".pack");
    return (isSqueezed ? gunzip(response.body) : response.body).pipeThrough(counter);
  }
}

/** @param {ReadableStream} stream */
function gunzip(stream) {
  return stream.pipeThrough(new DecompressionStream("gzip"));
}

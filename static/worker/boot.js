// Starting Pyodide while its files download, all at once.

import { Disk } from "./disk.js";
import { Downloader } from "./download.js";

/** @typedef {import("./download.js").Download} Download */
/** @typedef {import("pyodide").PyodideAPI} Pyodide */
/**
 * What the build says about the runtime, in the page's #boot element.
 * @typedef {Record<"loader" | "glue" | "wasm" | "index" | "stdlib", Download>
 *   & {packs: Download[], lock: import("pyodide").Lockfile, env: Record<string, string>}} Boot
 */
/**
 * @typedef {object} Observer
 * @property {(fraction: number) => void} onDownload Reaches 1 when every file is here and sound.
 * @property {(cause: unknown) => void} onBadDownload
 * @property {(isFetching: boolean) => void} onFetching
 * @property {(cause: unknown) => void} onBadPack
 */

/**
 * Pyodide, with every start pack in place. After `onBadDownload` this may never settle.
 * @param {{boot: Boot, base: string, cache: RequestCache}} start
 * @param {Observer} observer
 * @returns {Promise<Pyodide>}
 */
export async function bootPyodide({ boot, base, cache }, observer) {
  const downloader = new Downloader(base, cache);
  const files = download(boot, downloader, observer);
  const [{ loadPyodide }, glue] = await Promise.all([files.loader, files.glue]);

  /** @type {Disk | undefined} */
  let disk;
  // Left alone, Pyodide would now fetch its WebAssembly and standard library, late and unchecked,
  // and wait for ever if they were bad. It gets ours instead, until it has started.
  const [realFetch, realInstantiate] = [self.fetch, WebAssembly.instantiateStreaming];
  self.fetch = async () => new Response();
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await files.wasm;
    const instance = WebAssembly.instantiate(module, imports);
    instance.catch(reportError);
    return { module, instance: await instance };
  };
  const pyodide = await loadPyodide({
    indexURL: base,
    createPyodideModule: glue.default,
    lockFileContents: boot.lock,
    env: boot.env,
    /** @param {import("./disk.js").FileSystem} fs */
    async fsInit(fs) {
      disk = new Disk(fs, JSON.parse(new TextDecoder().decode(await files.index)));
      disk.fill(boot.stdlib.url, await files.stdlib);
    },
  }).finally(() => {
    self.fetch = realFetch;
    WebAssembly.instantiateStreaming = realInstantiate;
  });
  for (const [i, content] of (await Promise.all(files.packs)).entries()) {
    disk?.fill(boot.packs[i].url, content);
  }
  disk?.fillOnDemand(pyodide, (pack, gunzip) => {
    observer.onFetching(true);
    try {
      return downloader.now(pack, gunzip);
    } catch (error) {
      observer.onBadPack(`${pack.url}: ${error}`);
      return undefined;
    } finally {
      observer.onFetching(false);
    }
  });
  return pyodide;
}

/**
 * Requests every file that the start needs, in the order of need.
 * @param {Boot} boot
 * @param {Downloader} downloader
 * @param {Observer} observer
 */
function download(boot, downloader, observer) {
  let total = 0;
  let received = 0;
  /** @type {Promise<unknown>[]} */
  const all = [];

  /**
   * @template T
   * @param {Download} file
   * @param {(stream: ReadableStream<Uint8Array<ArrayBuffer>>) => Promise<T>} use
   * @param {number} [weight] The share of its size that crosses the network.
   */
  function get(file, use, weight = 1) {
    total += file.size * weight;
    const count = (/** @type {number} */ bytes) => {
      const percent = () => Math.min(Math.floor((100 * received) / total), 99);
      const before = percent();
      received += bytes * weight;
      if (percent() > before) observer.onDownload(percent() / 100);
    };
    const result = downloader.stream(file, count).then(use);
    result.catch((error) => observer.onBadDownload(`${file.url}: ${error}`));
    all.push(result);
    return result;
  }

  /** @param {Download} file The download checks it; the import finds it in the browser's cache. */
  const module = (file) =>
    get(file, (stream) => bytesOf(stream).then(() => import(downloader.address(file))), 0.25);
  /** @param {Download} file Its gzip checksum is verified on the way. */
  const pack = (file) =>
    get(file, (stream) => bytesOf(stream.pipeThrough(new DecompressionStream("gzip"))));

  const files = {
    loader: module(boot.loader),
    glue: module(boot.glue),
    wasm: get(boot.wasm, compile, 0.37),
    index: pack(boot.index),
    stdlib: pack(boot.stdlib),
    packs: boot.packs.map(pack),
  };
  Promise.all(all).then(
    () => observer.onDownload(1),
    () => {},
  );
  return files;
}

/** @param {ReadableStream} stream Compiled as it arrives, whatever type the server gave it. */
function compile(stream) {
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(stream, { headers }));
}

/** @param {ReadableStream} stream */
async function bytesOf(stream) {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

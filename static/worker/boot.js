// Starting Pyodide from bytes that the page supplies: the one way, for the lab and the sandbox.

import { loadPyodide } from "pyodide";
// @ts-expect-error It has no types.
import createModule from "pyodide/pyodide.asm.mjs";
import { Disk } from "./disk.js";
import { snapshotOptions } from "./snapshot.js";

/** @typedef {import("./messages.js").Pieces} Pieces */
/** @typedef {<Name extends keyof Pieces>(name: Name) => Promise<Pieces[Name]>} Awaited */

/**
 * Pyodide and its disk, with every start pack in place.
 * @param {import("./messages.js").Start} start
 * @param {Awaited} piece
 */
export async function bootPyodide({ lock, env, confined }, piece) {
  /** @type {Disk} */
  let disk;
  /** @type {Promise<void> | undefined} */
  let filled;
  const fillStartPacks = () => {
    filled ??= piece("packs").then((packs) => {
      for (const { url, content } of packs) disk.fill(url, new Uint8Array(content));
    });
    return filled;
  };

  // Left alone, Pyodide would fetch its WebAssembly and standard library, late and unchecked,
  // and wait for ever if they were bad. It gets ours instead, until it has started.
  const [realFetch, realInstantiate] = [self.fetch, WebAssembly.instantiateStreaming];
  self.fetch = async () => new Response();
  WebAssembly.instantiateStreaming = (_, imports) => {
    const instantiated = piece("wasm").then(async (wasm) => {
      const module = wasm instanceof ArrayBuffer ? await WebAssembly.compile(wasm) : wasm;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    });
    instantiated.catch(reportError);
    return instantiated;
  };
  const pyodide = await loadPyodide({
    ...snapshotOptions(createModule, await piece("snapshot"), fillStartPacks),
    ...(confined && { stdout() {}, stderr() {} }),
    indexURL: "data:,/",
    jsglobals: {},
    lockFileContents: lock,
    env,
    /** @param {import("./disk.js").FileSystem} fs */
    async fsInit(fs) {
      disk = new Disk(fs, await piece("index"));
      const { url, content } = await piece("stdlib");
      disk.fill(url, new Uint8Array(content));
    },
  }).finally(() => {
    self.fetch = realFetch;
    WebAssembly.instantiateStreaming = realInstantiate;
  });
  await fillStartPacks();
  // @ts-expect-error `fsInit` has made the disk.
  return { pyodide, disk };
}

// What the page and a worker tell each other.

/** @typedef {{url: string, size: number}} Download A file whose size the build knows. */
/** @typedef {Download & {files: Record<string, number>}} Pack Python's files, end to end. */

/**
 * The page's first message. The start's pieces follow in any order, each as it arrives.
 * @typedef {object} Start
 * @property {"start"} type
 * @property {string} entry The Python module whose `handle` answers calls.
 * @property {boolean} confined It will run a user's code.
 * @property {import("pyodide").Lockfile} lock
 * @property {Record<string, string>} env
 * @property {number} touchPoints
 */
/**
 * @typedef {object} Pieces
 * @property {WebAssembly.Module | ArrayBuffer} wasm
 * @property {import("./snapshot.js").Snapshot | undefined} snapshot
 * @property {Pack[]} index Every pack that this Python may use.
 * @property {Unpacked} stdlib
 * @property {Unpacked[]} packs The other packs of the start.
 * @property {Record<string, string | ArrayBuffer>} later Each remaining pack's address, or bytes.
 */
/** @typedef {{url: string, content: ArrayBuffer}} Unpacked */
/** @typedef {{request: string, payload?: ArrayBuffer, used: ArrayBuffer[]}} Call */

/**
 * What a worker tells the page.
 * @typedef {{type: "booted"}
 *   | {type: "snapshot", snapshot: import("./snapshot.js").Snapshot}
 *   | {type: "fetching", isFetching: boolean}
 *   | {type: "answer", reply: string, buffers: ArrayBuffer[]}
 *   | {type: "refused", reason: "action" | "pack", detail: string}
 *   | {type: "failed", kind: "download" | "crashed", detail: string}} Message
 */

export {};

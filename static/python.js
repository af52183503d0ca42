// Starting a Python in a worker: the lab's, or a sandbox for a user's code.

import { Connection } from "./python/connection.js";
import { Downloads, describeRuntime, embedded } from "./python/downloads.js";
import { MESSAGES, PythonError } from "./python/errors.js";
import { keepSnapshot, recallSnapshot } from "./python/snapshots.js";
import { isolatedWorker, siteWorker } from "./python/workers.js";

export { PythonError };

/** @typedef {{reply: string, buffers: ArrayBuffer[]}} Answer */
/**
 * @typedef {object} Python
 * @property {(request: string, payload?: ArrayBuffer) => Promise<Answer>} call Runs `handle`.
 * @property {(buffers: ArrayBuffer[]) => void} recycle Gives up an answer's buffers for reuse.
 * @property {() => void} stop
 */
/**
 * @typedef {object} Listeners
 * @property {(fraction: number) => void} [onProgress] How much of the start has been done.
 * @property {(isFetching: boolean) => void} [onFetching] A call is waiting for a download.
 */
/**
 * @typedef {object} Role
 * @property {string} entry The module whose `handle` answers calls.
 * @property {RegExp} [confinedTo] For a sandbox: the packs that it may use, all given beforehand.
 */

// The download's share of the progress bar. Starting Python and importing the app are the rest.
const DOWNLOAD_SHARE = 0.85;
const BOOTED = 0.92;

/** After a bad download, the browser's cache may hold the bad copy. */
let distrustCache = false;
/** @type {import("./worker/snapshot.js").Snapshot | undefined} Taken, and not yet kept. */
let newSnapshot;

/**
 * Starts a new Python, from a snapshot if this device has a good one. Rejects with a PythonError.
 * @param {Listeners} [listeners]
 * @param {Role} [role]
 * @param {AbortSignal} [signal] Stops it, even while it is starting.
 * @returns {Promise<Python>}
 */
export async function startPython(listeners = {}, role = { entry: "app" }, signal) {
  if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
    throw new PythonError("unsupported", MESSAGES.unsupported);
  }
  const snapshot = recallSnapshot();
  const hadSnapshot = snapshot.then(Boolean);
  try {
    const python = await connect(listeners, role, snapshot, signal).catch(async (error) => {
      if (error.kind !== "crashed" || !(await hadSnapshot) || signal?.aborted) throw error;
      return connect(listeners, role, Promise.resolve(undefined), signal);
    });
    distrustCache = false;
    return python;
  } catch (error) {
    distrustCache ||= !signal?.aborted;
    throw error;
  }
}

/** Saves the snapshot that the last ordinary start took. Call once the figure is on show. */
export function saveSnapshot() {
  if (newSnapshot) keepSnapshot(newSnapshot);
  newSnapshot = undefined;
}

/**
 * @param {Listeners} listeners
 * @param {Role} role
 * @param {ReturnType<typeof recallSnapshot>} snapshot
 * @param {AbortSignal} [signal]
 */
async function connect({ onProgress, onFetching }, { entry, confinedTo }, snapshot, signal) {
  let percent = 0;
  /** @param {number} fraction */
  function advance(fraction) {
    connection.notStalled();
    if (Math.floor(100 * fraction) <= percent) return;
    percent = Math.floor(100 * fraction);
    onProgress?.(fraction);
  }
  const connection = new Connection({
    onFetching,
    onBooted: () => advance(BOOTED),
    onSnapshot(taken) {
      if (!confinedTo) newSnapshot = taken;
    },
  });
  signal?.addEventListener("abort", () => connection.stop());

  const boot = describeRuntime();
  const get = new Downloads(distrustCache ? "reload" : "default", (fraction) =>
    advance(fraction * DOWNLOAD_SHARE),
  );
  // The single file has no site to fetch from, so its own Python is handed everything too.
  const isolated = Boolean(confinedTo ?? embedded(boot.worker));
  const worker = get.bytes(boot.worker).then(isolated ? isolatedWorker : siteWorker);
  // Compiled code can't be sent to another origin.
  const wasm = isolated ? get.bytes(boot.wasm) : get.module(boot.wasm);
  const index = get.unpacked(boot.index).then(async ({ content }) => {
    /** @type {import("./worker/messages.js").Pack[]} */
    const all = await new Response(content).json();
    return all.filter(({ url }) => isStart(url) || (confinedTo?.test(url) ?? true));
  });
  const stdlib = get.unpacked(boot.stdlib);
  const packs = Promise.all(boot.packs.map((pack) => get.unpacked(pack)));

  /** @param {string} url */
  const isStart = (url) => [boot.stdlib, ...boot.packs].some((pack) => pack.url === url);
  const later = index.then(async (all) => {
    const sources = all
      .filter(({ url }) => !isStart(url))
      .map(async (pack) => [
        pack.url,
        isolated ? await get.bytes(pack) : new URL(pack.url, document.baseURI).href,
      ]);
    return Object.fromEntries(await Promise.all(sources));
  });

  const { lock, env } = boot;
  const touchPoints = navigator.maxTouchPoints;
  await connection
    .start(
      worker,
      { type: "start", entry, confined: !!confinedTo, lock, env, touchPoints },
      { wasm, snapshot, index, stdlib, packs, later },
    )
    .finally(() => get.abort());
  advance(1);
  return connection;
}

// The worker that a Python lives in: the lab's, or the sandbox's. The build bundles it with Pyodide.

import { doorTo, importApp } from "./worker/app.js";
import { bootPyodide } from "./worker/boot.js";
import { confine } from "./worker/confine.js";
import { packNow } from "./worker/packs.js";
import { takeSnapshot } from "./worker/snapshot.js";

/**
 * @param {import("./worker/messages.js").Message} message
 * @param {ArrayBuffer[]} [transfer]
 */
const tell = (message, transfer = []) => postMessage(message, transfer);

/** @type {unknown} Why a pack could not be fetched during the current message, if one couldn't. */
let packFailure;

/** @type {Map<string, {arrived: Promise<any>, deliver: (value: unknown) => void}>} */
const pieces = new Map();

/** @param {string} name */
function slot(name) {
  /** @type {(value: unknown) => void} */
  let deliver = () => {};
  const arrived = new Promise((resolve) => {
    deliver = resolve;
  });
  const found = pieces.get(name) ?? { arrived, deliver };
  pieces.set(name, found);
  return found;
}

self.onmessage = ({ data }) => {
  if (data.type === "piece") return slot(data.name).deliver(data.value);
  start(data, (name) => slot(name).arrived).catch((error) => {
    tell({ type: "failed", kind: packFailure ? "download" : "crashed", detail: `${error}` });
  });
};

/**
 * @param {import("./worker/messages.js").Start} options
 * @param {import("./worker/boot.js").Awaited} piece
 */
async function start(options, piece) {
  // Pyodide avoids a crash on iPads by this property, which workers lack.
  Object.defineProperty(navigator, "maxTouchPoints", { value: options.touchPoints });
  const { pyodide, disk } = await bootPyodide(options, piece);
  tell({ type: "booted" });
  if (!(await piece("snapshot"))) {
    importApp(pyodide);
    if (!options.confined) {
      // No request has come yet, so it holds nothing of the user's.
      const snapshot = takeSnapshot(pyodide);
      tell({ type: "snapshot", snapshot }, [snapshot.memory]);
    }
  }
  const later = await piece("later");
  disk.fillOnDemand(pyodide, ({ url, size }, gunzip) => obtain(url, later[url], size, gunzip));
  const handle = doorTo(pyodide, options.entry);
  if (options.confined) confine(pyodide);
  pieces.clear();
  self.onmessage = ({ data }) => answer(() => handle(data));
  tell({ type: "answer", reply: "", buffers: [] });
}

/**
 * @param {string} url
 * @param {Parameters<typeof packNow>} request
 */
function obtain(url, ...request) {
  const isRemote = typeof request[0] === "string";
  if (isRemote) tell({ type: "fetching", isFetching: true });
  try {
    return packNow(...request);
  } catch (error) {
    packFailure = `${url}: ${error}`;
    return undefined;
  } finally {
    if (isRemote) tell({ type: "fetching", isFetching: false });
  }
}

/** @param {() => {reply: string, buffers: ArrayBuffer[]}} call */
function answer(call) {
  packFailure = undefined;
  try {
    const { reply, buffers } = call();
    tell({ type: "answer", reply, buffers }, buffers);
  } catch (error) {
    const detail = `${packFailure ?? error}`;
    // Anything but a Python exception has left the interpreter in an unknown state.
    if (error instanceof Error && error.name === "PythonError") {
      tell({ type: "refused", reason: packFailure ? "pack" : "action", detail });
    } else {
      tell({ type: "failed", kind: "crashed", detail });
    }
  }
}

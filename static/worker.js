// The worker that Python lives in. Its first message starts Python; the rest are calls.

import { importApp } from "./worker/app.js";
import { bootPyodide } from "./worker/boot.js";

// The download's share of the progress bar. Starting Python and importing the app are the rest.
const DOWNLOAD_SHARE = 0.85;
const BOOTED = 0.92;

/**
 * @param {import("./worker/messages.js").Message} message
 * @param {ArrayBuffer[]} [transfer]
 */
const tell = (message, transfer = []) => postMessage(message, transfer);

/** @type {unknown} Why a pack could not be fetched during the current message, if one couldn't. */
let packFailure;

self.onmessage = async ({ data }) => {
  // Pyodide avoids a crash on iPads by this property, which workers lack.
  Object.defineProperty(navigator, "maxTouchPoints", { value: data.touchPoints });
  let badDownload = false;
  try {
    const pyodide = await bootPyodide(data, {
      onDownload(fraction) {
        tell({ type: "progress", fraction: fraction * DOWNLOAD_SHARE, downloaded: fraction === 1 });
      },
      onBadDownload(cause) {
        badDownload = true;
        tell({ type: "failed", kind: "download", detail: `${cause}` });
      },
      onFetching: (isFetching) => tell({ type: "fetching", isFetching }),
      onBadPack(cause) {
        packFailure = cause;
      },
    });
    tell({ type: "progress", fraction: BOOTED, downloaded: true });
    const handle = importApp(pyodide);
    self.onmessage = ({ data }) => answer(() => handle(data));
    tell({ type: "progress", fraction: 1, downloaded: true });
    tell({ type: "answer", reply: "", buffers: [] });
  } catch (error) {
    const kind = badDownload || packFailure ? "download" : "crashed";
    tell({ type: "failed", kind, detail: `${error}` });
  }
};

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

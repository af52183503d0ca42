// The conversation with Python: one request in flight, and actions waiting their turn.

import { PythonError, startPython } from "./python.js";

/** @typedef {{type: string} & Record<string, unknown>} Action */
/** @typedef {{action: Action, merge?: string, payload?: ArrayBuffer}} Waiting */
/**
 * @typedef {object} Page
 * @property {() => Promise<Waiting[]>} opening What a new Python needs to be told first.
 * @property {(reply: any, buffers: ArrayBuffer[]) => void} onReply
 * @property {(error: PythonError, fatal: boolean) => void} onError
 * @property {import("./python.js").Listeners} listeners
 */

/** @type {Waiting[]} */
const queue = [];
/** @type {Waiting[]} What has been sent since the link was last written, to redo after a crash. */
let journal = [];
/** @type {import("./python.js").Python | undefined} */
let python;
/** @type {Page} */
let page;
let inFlight = false;
let answered = false;
let gesture = 0;

/** What follows is a new step to undo. All of one drag, or one spell of typing, is one. */
export function newGesture() {
  gesture += 1;
}

/**
 * @param {Action} action
 * @param {object} [options]
 * @param {string} [options.merge] Replaces the last waiting action, if that has the same name.
 *   An action with no name is never dropped.
 * @param {ArrayBuffer} [options.payload]
 */
export function send(action, { merge, payload } = {}) {
  const waiting = { action: { ...action, gesture, payload: !!payload }, merge, payload };
  // A waiting tick gives way, so that Pause needn't wait for one more slice.
  if (queue.at(-1)?.merge === "tick") queue.pop();
  const last = queue.findLastIndex((other) => other.merge === merge || other.merge !== "rest");
  if (merge && queue[last]?.merge === merge) queue[last] = waiting;
  else queue.push(waiting);
  flush();
}

/**
 * Starts Python, or starts it again. Actions sent in the meantime are kept.
 * @param {Page} host
 */
export async function start(host) {
  page = host;
  python = undefined;
  answered = false;
  try {
    const started = await startPython(page.listeners);
    queue.unshift(...(await page.opening()));
    python = started;
    flush();
  } catch (error) {
    if (!(error instanceof PythonError)) throw error;
    page.onError(error, true);
  }
}

async function flush() {
  if (!python || inFlight || queue.length === 0) return;
  // A request carries one payload, and its reply one parcel.
  const alone = queue.findIndex((w) => w.payload || w.merge === "rest" || isExport(w.action));
  const batch = queue.splice(0, alone < 0 ? queue.length : alone + 1);
  const request = JSON.stringify(batch.map(({ action }) => action));
  journal.push(...batch.filter(({ merge, action }) => merge !== "hover" && !isExport(action)));
  inFlight = true;
  try {
    const { reply, buffers } = await python.call(request, batch.at(-1)?.payload);
    answered = true;
    if (batch.at(-1)?.merge === "rest") journal = [];
    // Python draws the next frame while this one is painted.
    inFlight = false;
    flush();
    page.onReply(JSON.parse(reply), buffers);
    python.recycle(buffers);
  } catch (error) {
    if (!(error instanceof PythonError)) throw error;
    inFlight = false;
    // A Python that never got as far as a frame would only fail again.
    page.onError(error, !answered);
    if (!answered) {
      python?.stop();
      python = undefined;
      journal = [];
    } else if (error.kind === "action") {
      journal = journal.filter((waiting) => !batch.includes(waiting));
      flush();
    } else {
      queue.unshift(...journal.splice(0).filter(({ merge }) => merge !== "display"));
      start(page);
    }
  }
}

/** @param {Action} action */
function isExport({ type }) {
  return type.startsWith("files.") && type !== "files.load";
}

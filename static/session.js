// The conversation with Python: one request in flight, and actions waiting their turn.

import { noteFrame } from "./pace.js";
import { PythonError, startPython } from "./python.js";

/** @typedef {{type: string} & Record<string, unknown>} Action */
/**
 * @typedef {object} Options
 * @property {string} [merge] Replaces the last waiting action, if that has the same name.
 *   An action with no name is never dropped.
 * @property {Promise<ArrayBuffer | undefined>} [payload] Later actions wait for it, in order.
 * @property {boolean} [once] It is not done again after a reload.
 */
/** @typedef {{action: Action} & Options} Waiting */
/**
 * @typedef {object} Page
 * @property {() => Promise<Waiting[]>} opening What a new Python needs to be told first.
 * @property {(reply: import("./reply.js").Reply, buffers: ArrayBuffer[]) => void} onReply
 * @property {(error: PythonError, fatal: boolean) => void} onError
 * @property {import("./python.js").Listeners} listeners
 */

const CHANGES = /^(builder|edit|homework|keys|lessons|picker|play|pointer)\./;

/** @type {Waiting[]} */
const queue = [];
/** @type {Waiting[]} What has been sent since Python last said that all was saved, to redo after a crash. */
let journal = [];
/** @type {import("./python.js").Python | undefined} */
let python;
/** @type {Page} */
let page;
let inFlight = false;
let answered = false;
let gesture = 0;
/** @type {(() => void)[]} */
const whenIdle = [];

/** What follows is a new step to undo. All of one drag, or one spell of typing, is one. */
export function newGesture() {
  gesture += 1;
}

/**
 * @param {Action} action
 * @param {Options} [options]
 */
export function send(action, { merge, payload, once } = {}) {
  const waiting = { action: { gesture, ...action }, merge, payload, once };
  // A waiting tick gives way, so that Pause needn't wait for one more slice.
  if (queue.at(-1)?.merge === "tick") queue.pop();
  const last = queue.findLastIndex((other) => other.merge === merge || other.merge !== "rest");
  if (merge && queue[last]?.merge === merge) queue[last] = waiting;
  else queue.push(waiting);
  flush();
}

/** Resolves once Python has answered everything sent so far. */
export function idle() {
  return new Promise((done) => {
    if (inFlight || queue.length) whenIdle.push(() => done(undefined));
    else done(undefined);
  });
}

/** The changes to the present scene that no link holds yet, as far as they can be done again. */
export function unsavedActions() {
  const all = [...journal, ...queue];
  const since = all.slice(all.findLastIndex(({ action }) => action.type === "opening.address") + 1);
  const file = since.findIndex(({ payload }) => payload);
  const changes = (file < 0 ? since : since.slice(0, file)).filter(
    ({ action, merge, once }) => !once && merge !== "hover" && CHANGES.test(action.type),
  );
  return changes.length ? changes.map(({ action }) => action) : null;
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
  const alone = queue.findIndex((w) => w.payload || w.merge === "rest" || isOneOff(w.action));
  const batch = queue.splice(0, alone < 0 ? queue.length : alone + 1);
  journal.push(...batch.filter(({ merge, action }) => merge !== "hover" && !isOneOff(action)));
  const [sent, last] = [new Set(journal), batch.at(-1)];
  inFlight = true;
  try {
    const payload = last?.payload && (await last.payload);
    const actions = batch.map((w) => ({ ...w.action, payload: w === last && !!payload }));
    const asked = performance.now();
    const { reply: text, buffers } = await python.call(JSON.stringify(actions), payload);
    const waited = performance.now() - asked;
    answered = true;
    // Python draws the next frame while this one is painted.
    inFlight = false;
    flush();
    /** @type {import("./reply.js").Reply} */
    const reply = JSON.parse(text);
    if (reply.saved) journal = journal.filter((waiting) => !sent.has(waiting));
    page.onReply(reply, buffers);
    if (reply.frames.length) noteFrame(reply.working ? 0 : waited, idle);
    if (!inFlight) for (const done of whenIdle.splice(0)) done();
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

/**
 * An export, or the running of the user's code. It may have a parcel, and a crash never repeats it.
 * @param {Action} action
 */
function isOneOff({ type }) {
  return /^(files\.|code\.(run|check|heard)$|(handing_in|marking)\.save$)/.test(type);
}

// One worker, which answers its messages in order, and a watchdog for when it doesn't.

import { MESSAGES, PythonError } from "./errors.js";

/** @typedef {import("../python.js").Python} Python */
/** @typedef {import("../python.js").Answer} Answer */
/**
 * @typedef {object} Listeners
 * @property {() => void} [onBooted]
 * @property {(snapshot: import("../worker/snapshot.js").Snapshot) => void} [onSnapshot]
 * @property {(isFetching: boolean) => void} [onFetching] A call is waiting for a download.
 */

const STALLED_SECONDS = 30;
const HUNG_SECONDS = 60;

export class Connection {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{resolve: (answer: Answer) => void, reject: (error: PythonError) => void}[]} */
  #waiting = [];
  /** @type {ArrayBuffer[]} */
  #used = [];
  /** @type {PythonError | undefined} */
  #failure;
  /** @type {"downloading" | "running" | "fetching"} */
  #phase = "downloading";
  // Counted in ticks, not read from the clock, so that a laptop's sleep is not taken for a hang.
  #silentSeconds = 0;
  #watchdog = setInterval(() => this.#tick(), 1000);
  #listeners;

  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  /**
   * Resolves once Python can take calls.
   * @param {Promise<Worker>} making
   * @param {import("../worker/messages.js").Start} start
   * @param {{[Name in keyof Pieces]: Promise<Pieces[Name]>}} pieces
   * @typedef {import("../worker/messages.js").Pieces} Pieces
   */
  start(making, start, pieces) {
    const attached = making.then((worker) => this.#attach(worker, start));
    const sent = Object.entries(pieces).map(async ([name, coming]) => {
      const [worker, value] = await Promise.all([attached, coming]);
      worker.postMessage({ type: "piece", name, value }, buffersIn(value));
    });
    Promise.all(sent).then(
      () => {
        if (this.#phase === "downloading") this.#phase = "running";
      },
      (cause) => this.#end(new PythonError("download", MESSAGES.download, `${cause}`)),
    );
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Some of the download has arrived. */
  notStalled() {
    this.#silentSeconds = 0;
  }

  /** @type {Python["call"]} */
  call(request, payload) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      const used = this.#used.splice(0);
      this.#worker?.postMessage({ type: "call", request, payload, used }, used);
      this.#waiting.push({ resolve, reject });
    });
  }

  /** @type {Python["recycle"]} */
  recycle(buffers) {
    // They travel with the next call, which saves a message a frame.
    this.#used = [...new Set([...this.#used, ...buffers])].filter((b) => b.byteLength > 0);
  }

  stop() {
    this.#end(new PythonError("crashed", MESSAGES.crashed, "stopped by the page"));
  }

  /**
   * @param {Worker} worker
   * @param {import("../worker/messages.js").Start} start
   */
  #attach(worker, start) {
    this.#worker = worker;
    if (this.#failure) worker.terminate();
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      const kind = this.#phase === "downloading" ? "download" : "crashed";
      this.#end(new PythonError(kind, MESSAGES[kind], event.message));
    };
    worker.postMessage(start);
    return worker;
  }

  /** @param {import("../worker/messages.js").Message} message */
  #receive(message) {
    this.#silentSeconds = 0;
    // A worker speaks only when spoken to.
    if (this.#waiting.length === 0) return this.stop();
    switch (message?.type) {
      case "booted":
        return this.#listeners.onBooted?.();
      case "snapshot":
        return this.#listeners.onSnapshot?.(message.snapshot);
      case "fetching":
        this.#phase = message.isFetching ? "fetching" : "running";
        return this.#listeners.onFetching?.(message.isFetching);
      case "answer":
        return this.#waiting.shift()?.resolve({ reply: message.reply, buffers: message.buffers });
      case "refused": {
        const error = new PythonError("action", MESSAGES[message.reason], message.detail);
        return this.#waiting.shift()?.reject(error);
      }
      case "failed":
        return this.#end(new PythonError(message.kind, MESSAGES[message.kind], message.detail));
      default:
        return this.stop();
    }
  }

  #tick() {
    // A pack's download has a time limit of its own.
    if (this.#waiting.length === 0 || this.#phase === "fetching") return;
    this.#silentSeconds += 1;
    if (this.#phase === "downloading" && this.#silentSeconds >= STALLED_SECONDS) {
      this.#end(new PythonError("download", MESSAGES.stalled));
    } else if (this.#silentSeconds >= HUNG_SECONDS) {
      this.#end(new PythonError("crashed", MESSAGES.hung));
    }
  }

  /** @param {PythonError} failure */
  #end(failure) {
    this.#failure ??= failure;
    this.#worker?.terminate();
    clearInterval(this.#watchdog);
    if (this.#phase === "fetching") this.#listeners.onFetching?.(false);
    for (const { reject } of this.#waiting.splice(0)) reject(failure);
  }
}

/**
 * The buffers in a piece, which move to the worker without being copied.
 * @param {unknown} value
 * @returns {ArrayBuffer[]}
 */
function buffersIn(value) {
  if (value instanceof ArrayBuffer) return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(buffersIn) : [];
}

// The page's handle on Python, which runs in a worker.

/** @typedef {"unsupported" | "download" | "crashed" | "action"} FailureKind */
/** @typedef {{reply: string, buffers: ArrayBuffer[]}} Answer */
/**
 * @typedef {object} Python
 * @property {(request: string, payload?: ArrayBuffer) => Promise<Answer>} call Runs `app.handle`.
 * @property {(buffers: ArrayBuffer[]) => void} recycle Gives up an answer's buffers for reuse.
 * @property {() => void} stop
 */
/**
 * @typedef {object} Listeners
 * @property {(fraction: number) => void} [onProgress] How much of the start has been done.
 * @property {(isFetching: boolean) => void} [onFetching] A call is waiting for a download.
 */

const STALLED_SECONDS = 30;
const HUNG_SECONDS = 60;

const MESSAGES = {
  unsupported:
    "This browser can't run the lab, which needs WebAssembly. Use a current Chrome, Edge, " +
    "Firefox or Safari; on an Apple device, turn off Lockdown Mode for this site.",
  download:
    "Part of the lab didn't download. Check your connection and try again. " +
    "If this keeps happening, a network filter may be blocking it.",
  stalled: "The download has stalled. Check your connection and try again.",
  crashed: "Python stopped unexpectedly.",
  hung: "Python stopped responding.",
  pack: "That needs a part of the lab that didn't download. Check your connection and try again.",
  action: "Something went wrong with that action.",
};

/** A failure with a message fit to show. After any kind but "action", that Python is gone. */
export class PythonError extends Error {
  /**
   * @param {FailureKind} kind
   * @param {string} message
   * @param {string} [cause] Detail for developers, such as a traceback.
   */
  constructor(kind, message, cause) {
    super(message, { cause });
    this.name = "PythonError";
    this.kind = kind;
  }
}

/** After a bad download, the browser's cache may hold the bad copy. */
let distrustCache = false;

/**
 * Starts a new Python with `app` imported. Rejects with a PythonError.
 * @param {Listeners} [listeners]
 * @returns {Promise<Python>}
 */
export async function startPython(listeners = {}) {
  if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
    throw new PythonError("unsupported", MESSAGES.unsupported);
  }
  const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "");
  if (distrustCache) await refresh(boot.scripts);
  const connection = new Connection(listeners);
  try {
    await connection.ask({
      type: "start",
      boot,
      base: document.baseURI,
      cache: distrustCache ? "reload" : "default",
      touchPoints: navigator.maxTouchPoints,
    });
    distrustCache = false;
    return connection;
  } catch (error) {
    distrustCache = true;
    throw error;
  }
}

/**
 * Replaces the browser's cached copies. A failure shows when the worker starts.
 * @param {string[]} urls
 */
function refresh(urls) {
  const signal = AbortSignal.timeout(STALLED_SECONDS * 1000);
  return Promise.allSettled(
    urls.map(async (url) => (await fetch(url, { cache: "reload", signal })).blob()),
  );
}

/** One worker, which answers its messages in order. */
class Connection {
  #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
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
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      const kind = this.#phase === "downloading" ? "download" : "crashed";
      this.#end(new PythonError(kind, MESSAGES[kind], event.message));
    };
  }

  /** @type {Python["call"]} */
  call(request, payload) {
    const used = this.#used.splice(0);
    return this.ask({ type: "call", request, payload, used }, used);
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
   * @param {object} message
   * @param {ArrayBuffer[]} [transfer]
   * @returns {Promise<Answer>}
   */
  ask(message, transfer = []) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#worker.postMessage(message, transfer);
      this.#waiting.push({ resolve, reject });
    });
  }

  /** @param {import("./worker/messages.js").Message} message */
  #receive(message) {
    this.#silentSeconds = 0;
    switch (message.type) {
      case "progress":
        if (message.downloaded) this.#phase = "running";
        return this.#listeners.onProgress?.(message.fraction);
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
    this.#worker.terminate();
    clearInterval(this.#watchdog);
    if (this.#phase === "fetching") this.#listeners.onFetching?.(false);
    for (const { reject } of this.#waiting.splice(0)) reject(failure);
  }
}

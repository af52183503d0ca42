// The Python that runs a user's code. It can reach nothing, and nothing that it says is trusted.

import { MESSAGES } from "./python/errors.js";
import { PythonError, startPython } from "./python.js";

const ROLE = {
  entry: "perceptron.lab.own_rule.recorder",
  confinedTo: /-(python|numpy|lab)-\w+\.pack$/,
};
const MOST_REPLY_BYTES = 2 ** 28;

/** @type {{started: Promise<import("./python.js").Python>, ending: AbortController} | undefined} */
let sandbox;

/** Starts a sandbox, if there is none. A failure shows at the next call, which tries again. */
export function warm() {
  if (sandbox) return sandbox;
  const fresh = { started: startPython({}, ROLE), ending: new AbortController() };
  sandbox = fresh;
  fresh.started.catch(() => discard(fresh));
  return fresh;
}

/** @type {import("./python.js").Python["call"]} */
export async function call(request, payload) {
  const used = warm();
  const { signal } = used.ending;
  /** @type {() => void} */
  let onStop = () => {};
  /** @type {Promise<never>} */
  const stopped = new Promise((_, reject) => {
    onStop = () => reject(new PythonError("crashed", MESSAGES.crashed, "stopped by the page"));
  });
  signal.addEventListener("abort", onStop);
  try {
    const asked = used.started.then((python) => python.call(request, payload));
    return checked(await Promise.race([asked, stopped]));
  } catch (error) {
    // Whatever went wrong, the user's code may have left that Python in any state.
    discard(used);
    throw error;
  } finally {
    signal.removeEventListener("abort", onStop);
  }
}

/** Ends the sandbox at once, whatever it is doing, and starts the next. */
export function stop() {
  sandbox?.ending.abort();
  if (sandbox) discard(sandbox);
  warm();
}

/** @param {NonNullable<typeof sandbox>} old */
function discard(old) {
  if (sandbox === old) sandbox = undefined;
  old.started.then(
    (python) => python.stop(),
    () => {},
  );
}

/** @param {import("./python.js").Answer} answer */
function checked({ reply, buffers }) {
  const isSound =
    typeof reply === "string" &&
    Array.isArray(buffers) &&
    buffers.every((buffer) => Object.prototype.toString.call(buffer) === "[object ArrayBuffer]") &&
    buffers.reduce((sum, buffer) => sum + buffer.byteLength, reply.length) <= MOST_REPLY_BYTES;
  if (!isSound) throw new PythonError("crashed", MESSAGES.crashed, "an answer of the wrong form");
  return { reply, buffers };
}

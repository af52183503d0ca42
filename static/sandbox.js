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
  const ending = new AbortController();
  const fresh = { started: startPython({}, ROLE, ending.signal), ending };
  sandbox = fresh;
  fresh.started.catch(() => discard(fresh));
  return fresh;
}

/** @type {import("./python.js").Python["call"]} */
export async function call(request, payload) {
  const used = warm();
  try {
    const python = await used.started;
    return checked(await python.call(request, payload));
  } catch (error) {
    // Whatever went wrong, the user's code may have left that Python in any state.
    discard(used);
    throw error;
  }
}

/** Ends the sandbox at once, whatever it is doing, and starts the next. */
export function stop() {
  if (sandbox) discard(sandbox);
  warm();
}

/** @param {NonNullable<typeof sandbox>} old */
function discard(old) {
  if (sandbox === old) sandbox = undefined;
  old.ending.abort();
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

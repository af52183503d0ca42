// The user's own rule: the editor and its buttons, and the ferry between the lab and the sandbox.

import { byId } from "./dom.js";
import { makeEditor } from "./editor.js";
import { holds, readout } from "./readouts.js";
import { call, stop, warm } from "./sandbox.js";
import { idle, newGesture, send } from "./session.js";

/**
 * @typedef {object} Question As perceptron/lab/actions/code.py asks it.
 * @property {number} ticket
 * @property {string} request
 * @property {boolean} first Whether it begins a Run or a Check, and so needs an unused sandbox.
 * @property {number} seconds The longest that the sandbox may be silent.
 * @property {number} characters The most that its replies may come to.
 * @property {number} bytes
 */

const BATCH_MS = 60;
const START_MS = 120_000;

const editor = makeEditor(byId("editor"), {
  most: readout("most-source"),
  onEdit: (value) => send({ type: "edit.source", value }, { merge: "source" }),
  onTooLong() {
    const most = readout("most-source").toLocaleString("en");
    send({ type: "page.warn", message: `That would take the code past ${most} characters.` });
  },
  onRun: () => press("code.run"),
});

/** @type {((lost: string) => void) | undefined} Ends the errand that is under way. */
let finish;
/** Whether any code has run in the present sandbox. */
let isUsed = false;
let isOpen = false;
let isWaiting = false;
/** @type {unknown} */
let fault;

for (const type of ["focusin", "focusout"]) {
  byId("editor").addEventListener(type, () => {
    document.documentElement.classList.toggle("coding", type === "focusin");
  });
}
for (const id of ["run", "check"]) {
  byId(id).addEventListener("click", () => press(`code.${id}`));
}
byId("stop").addEventListener("click", () => {
  finish?.("stopped");
  send({ type: "code.stop" });
});
byId("code-tools").addEventListener("click", ({ target }) => {
  if (target !== byId("compare-weights")) return;
  newGesture();
  const { value } = /** @type {HTMLTextAreaElement} */ (byId("pasted-weights"));
  send({ type: "code.paste", text: value });
});

/** @param {string} type */
function press(type) {
  finish?.("stopped");
  newGesture();
  send({ type, shown: editor.text() });
}

/** After each of the lab's replies. */
export function follow() {
  if (!holds("running")) {
    finish?.("stopped");
    if (isUsed) renew(); // The next sandbox starts while the user reads and types.
  }
  if (holds("editor") && !isOpen) {
    warm();
    if (document.activeElement?.id === "rule") byId("own-rule").scrollIntoView({ block: "start" });
  }
  isOpen = holds("editor");
  if (!isOpen || isWaiting) return;
  isWaiting = true;
  idle().then(catchUp); // Until then, the editor may hold typing that Python has yet to hear of.
}

function catchUp() {
  isWaiting = false;
  editor.show(readout("value:source"));
  for (const id of ["run", "check"]) byId(id).removeAttribute("disabled");
  byId("code-results").classList.toggle("stale", !!readout("stale"));
  if (fault !== readout("fault")) {
    fault = readout("fault");
    const [line, words] = readout("fault");
    editor.blame(line ?? 0, words);
  }
}

function renew() {
  isUsed = false;
  stop();
}

/**
 * Puts a question to the sandbox, goes on asking for a moment, and takes all its replies back.
 * @param {Question} question
 * @param {ArrayBuffer | undefined} parcel
 */
export async function ask(question, parcel) {
  finish?.("stopped");
  if (question.first && isUsed) renew();
  let { request, characters, bytes } = question;
  let payload = request ? parcel?.slice(0) : undefined;
  /** @type {string[]} */
  const replies = [];
  /** @type {ArrayBuffer[]} */
  const numbers = [];
  let timer = 0;

  /** @param {string} lost Why the sandbox is to be ended, if it is. */
  const end = (lost) => {
    if (finish !== end) return;
    finish = undefined;
    clearTimeout(timer);
    if (lost) renew();
    const action = { type: "code.heard", ticket: question.ticket, replies, lost };
    send(action, { payload: new Blob(numbers).arrayBuffer() });
  };
  finish = end;

  let isStarting = !isUsed;
  try {
    if (isStarting) {
      timer = window.setTimeout(end, START_MS, "absent");
      await call("{}");
      isStarting = false;
    }
    const deadline = performance.now() + BATCH_MS;
    while (finish === end) {
      isUsed = true;
      clearTimeout(timer);
      timer = window.setTimeout(end, 1000 * question.seconds, "silent");
      const { reply, buffers } = await call(request, payload);
      [request, payload] = ["", undefined];
      characters -= reply.length;
      for (const buffer of buffers) bytes -= buffer.byteLength;
      if (characters < 0 || bytes < 0 || buffers.length > 1) return end("nonsense");
      if (reply) replies.push(reply);
      numbers.push(...buffers);
      if (!reply || performance.now() > deadline) return end("");
    }
  } catch {
    end(isStarting ? "absent" : "died");
  }
}

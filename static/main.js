// The page: wires the controls to Python, and does what each of its replies says.

import { askForLink, keepTable, showLink, visit, watchAddress } from "./address.js";
import { paint } from "./canvas.js";
import { keepTicking } from "./clock.js";
import { watchControls } from "./controls.js";
import { closeDialog, dialogAction, watchDialogs } from "./dialogs.js";
import { displayAction, watchDisplay } from "./display.js";
import { byId } from "./dom.js";
import { save, watchFiles } from "./files.js";
import { watchGrid } from "./grid.js";
import { keepOffline } from "./offline.js";
import { setGrabbed, watchFigures } from "./pointer.js";
import { show } from "./readouts.js";
import { send, start } from "./session.js";
import { announce, say } from "./speech.js";

const loading = /** @type {HTMLProgressElement} */ (byId("loading"));
let everReady = false;

/** @type {import("./session.js").Page} */
const page = {
  opening: async () => [{ action: displayAction() }, { action: dialogAction() }, await visit(true)],
  onReply,
  onError(error, fatal) {
    keepTicking(false);
    if (fatal) {
      setState("error", error.message);
      byId("retry").hidden = error.kind === "unsupported";
    } else if (error.kind === "action") {
      console.warn(error.cause);
      // Even a warning might fail; it is shown once, not in a loop.
      if (byId("message-text").textContent !== error.message) warn(error.message);
    } else {
      setState("loading", `${error.message} Starting it again, with your work as it was.`);
    }
  },
  listeners: {
    onProgress: (fraction) => loading.setAttribute("value", String(fraction)),
    onFetching: (isFetching) => byId("fetching").toggleAttribute("hidden", !isFetching),
  },
};

/**
 * @param {"loading" | "ready" | "error"} state
 * @param {string} message
 */
function setState(state, message) {
  document.body.dataset.state = state;
  byId("status-message").textContent = message;
  byId("retry").hidden = true;
}

/** @param {string} message */
function warn(message) {
  show({ "content:message-text": [message] });
  send({ type: "page.warn", message });
}

/**
 * @param {any} reply As perceptron/lab/exchange.py writes it.
 * @param {ArrayBuffer[]} buffers
 */
function onReply(reply, buffers) {
  /** @type {HTMLCanvasElement[]} */
  const painted = reply.frames.map((/** @type {any} */ frame, /** @type {number} */ index) => {
    const canvas = /** @type {HTMLCanvasElement} */ (byId(frame.canvas));
    paint(canvas, frame, buffers[index]);
    return canvas;
  });
  show(reply.readouts);
  if (everReady) announce(Object.keys(reply.readouts));
  if (reply.link) showLink(reply.link, reply.chapter);
  for (const [news, act] of Object.entries(NEWS)) {
    if (news in reply) act(reply[news], buffers[painted.length]);
  }
  if (document.body.dataset.state !== "ready") becomeReady();
  else if (reply.changed) askForLink();
  keepTicking(reply.busy);
  for (const canvas of painted) canvas.dispatchEvent(new Event("frame", { bubbles: true }));
}

/** @type {Record<string, (news: any, parcel: ArrayBuffer) => void>} */
const NEWS = {
  save,
  close: closeDialog,
  grabbed: setGrabbed,
  focus(id) {
    byId(id).focus({ preventScroll: true });
    if (id !== "figure") byId(id).scrollIntoView({ block: "start" });
  },
  turned() {
    byId("lesson-hint").removeAttribute("open");
    byId("lesson").scrollIntoView({ block: "start" });
  },
  cursor: ([canvas, cursor]) => byId(canvas).style.setProperty("cursor", cursor),
  async keep(key, table) {
    if (await keepTable(key, new Blob([table]))) return;
    warn("This browser won't store your table, so a reload would lose it. Share has a scene file.");
  },
  say,
};

function becomeReady() {
  setState("ready", "");
  askForLink();
  if (everReady) return;
  everReady = true;
  byId("poster").remove();
  keepOffline({
    onSaved: () => byId("offline").removeAttribute("hidden"),
    onUpdate(apply) {
      byId("update").hidden = false;
      byId("update").onclick = apply;
    },
  });
}

start(page);
watchControls();
show(JSON.parse(byId("opening").textContent ?? ""));
watchDisplay();
watchFigures();
watchDialogs();
watchFiles();
watchGrid();
watchAddress();
byId("retry").addEventListener("click", () => {
  setState("loading", "Trying again.");
  start(page);
});

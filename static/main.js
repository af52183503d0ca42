// The page: wires the controls to Python, and does what each of its replies says.

import { showLinks, visit, watchAddress } from "./address.js";
import { fontsLoaded, paint } from "./canvas.js";
import { keepTicking, restSoon } from "./clock.js";
import { watchControls } from "./controls.js";
import { closeDialog, dialogAction, openDialog, watchDialogs } from "./dialogs.js";
import { displayAction, watchDisplay } from "./display.js";
import { byId } from "./dom.js";
import { watchFiles } from "./files.js";
import { watchGrid } from "./grid.js";
import { watchIntro } from "./intro.js";
import { keepOffline } from "./offline.js";
import { setGrabbed, watchFigures } from "./pointer.js";
import { describeRuntime, embedded } from "./python/downloads.js";
import { saveSnapshot } from "./python.js";
import { holds, show } from "./readouts.js";
import { send, start } from "./session.js";
import { announce, say } from "./speech.js";
import { recall, remember } from "./storage.js";
import { forgetTable, keepTable, listAction, watchStoredTables } from "./stored_tables.js";

const loading = /** @type {HTMLProgressElement} */ (byId("loading"));
let everReady = false;
/** @type {typeof import("./own_rule.js") | undefined} */
let ownRule;

/** @type {import("./session.js").Page} */
const page = {
  async opening() {
    const author = !!recall("localStorage", "author");
    const [draft, left, building, desk] = ["draft", "left", "building", "desk"].map((key) =>
      recall("sessionStorage", key),
    );
    const [progress, homework] = ["progress", "homework"].map((key) => recall("localStorage", key));
    const device = { type: "page.device", author, draft, left, progress, homework, building, desk };
    const [stored] = await Promise.all([listAction(), fontsLoaded]);
    const first = [displayAction(), dialogAction(), device, stored].map((action) => ({ action }));
    const wasMarking = recall("sessionStorage", "marking");
    return [...first, visit(true), ...(wasMarking ? [{ action: { type: "marking.resume" } }] : [])];
  },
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

addEventListener("storage", ({ key }) => {
  if (!key?.endsWith(":homework")) return;
  send({ type: "page.kept", homework: recall("localStorage", "homework") }, { merge: "kept" });
});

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
 * @param {import("./reply.js").Reply} reply
 * @param {ArrayBuffer[]} buffers
 */
function onReply(reply, buffers) {
  const painted = reply.frames.map((frame, index) => {
    const canvas = /** @type {HTMLCanvasElement} */ (byId(frame.canvas));
    paint(canvas, frame, buffers[index]);
    return canvas;
  });
  show(reply.readouts);
  if (everReady) announce(Object.keys(reply.readouts));
  showLinks(reply.links);
  followOwnRule();
  const progress = parent !== window && reply.readouts["for-host"];
  if (progress) import("./host.js").then(({ tellHost }) => tellHost(progress), notLoaded);
  if (reply.changed) byId("paper").replaceChildren();
  for (const name of /** @type {(keyof News)[]} */ (Object.keys(NEWS))) {
    heed(name, reply.news[name], buffers[painted.length]);
  }
  if (document.body.dataset.state !== "ready") becomeReady();
  else if (reply.changed || !reply.saved) restSoon();
  keepTicking(reply.busy);
  for (const canvas of painted) canvas.dispatchEvent(new Event("frame", { bubbles: true }));
}

/** @typedef {import("./reply.js").News} News */

/**
 * @template {keyof News} Name
 * @param {Name} name
 * @param {News[Name] | undefined} news
 * @param {ArrayBuffer} parcel
 */
function heed(name, news, parcel) {
  if (news !== undefined) NEWS[name](news, parcel);
}

/** @type {{[Name in keyof News]: (news: News[Name], parcel: ArrayBuffer) => void}} */
const NEWS = {
  save: (file, parcel) => saving(parcel, ({ save }, bytes) => save(file, bytes)),
  letter: (request, parcel) => saving(parcel, ({ letter }, bytes) => letter(request, bytes)),
  print: (pages) => import("./print.js").then(({ printPages }) => printPages(pages), notLoaded),
  ask: (question, parcel) => ownRule?.ask(question, parcel),
  keep: keepTable,
  forget: forgetTable,
  author: (author) => remember("localStorage", "author", author),
  draft: (cells) => remember("sessionStorage", "draft", cells),
  left: (links) => remember("sessionStorage", "left", links),
  progress(marks) {
    // Another tab may have made marks of its own.
    remember(
      "localStorage",
      "progress",
      marks && { ...recall("localStorage", "progress"), ...marks },
    );
  },
  homework(entries) {
    const kept = Object.entries({ ...recall("localStorage", "homework"), ...entries });
    const given = Object.fromEntries(kept.filter(([, text]) => text));
    if (!remember("localStorage", "homework", given))
      send({ type: "page.unkept" }, { merge: "unkept" });
  },
  building: (part) => remember("sessionStorage", "building", part),
  marking: (isOpen) => remember("sessionStorage", "marking", isOpen),
  desk(kept) {
    if (remember("sessionStorage", "desk", kept)) return;
    remember("sessionStorage", "desk", null); // An earlier pile must not pass for this one.
    warn("This browser won’t keep these hand-ins. Save the marks as CSV before you reload.");
  },
  close: closeDialog,
  open: openDialog,
  grabbed: setGrabbed,
  click: (id) => byId(id).click(),
  focus(id) {
    byId(id).focus({ preventScroll: true });
    if (id !== "figure")
      byId(id).scrollIntoView({ block: id.startsWith("cell") ? "center" : "start" });
  },
  keyboard(id) {
    // To the first control there, unless that would raise a phone's keyboard over the figure.
    const fields = matchMedia("(pointer: fine)").matches ? "input, " : "";
    const control = byId(id).querySelector(`${fields}button`) ?? byId(id).closest("section");
    /** @type {HTMLElement} */ (control).focus({ preventScroll: true });
  },
  reveal(id) {
    // On a phone the panel lies below the fold. Elsewhere the controls above should stay put.
    const stacked = matchMedia("(width < 44rem)").matches;
    const block = stacked && id === "tabs" ? "start" : "nearest";
    document.getElementById(id)?.scrollIntoView({ block });
  },
  turned() {
    byId("lesson-hint").removeAttribute("open");
    byId("lesson").scrollIntoView({ block: "start" });
  },
  cursor: ([canvas, cursor]) => byId(canvas).style.setProperty("cursor", cursor),
  say,
};

/**
 * @param {ArrayBuffer} parcel
 * @param {(module: typeof import("./save.js"), bytes: ArrayBuffer) => void} use
 */
function saving(parcel, use) {
  const bytes = parcel.slice(0); // The parcel itself is about to go back to the worker.
  import("./save.js").then((module) => use(module, bytes), notLoaded);
}

let isOwnRuleAsked = false;

/** The editor and the sandbox are loaded when a scene first has a use for them. */
function followOwnRule() {
  ownRule?.follow();
  if (isOwnRuleAsked || !holds("editor")) return;
  isOwnRuleAsked = true;
  import("./own_rule.js").then((module) => {
    ownRule = module;
    module.follow();
  }, notLoaded);
}

function notLoaded() {
  send({ type: "page.stop" });
  warn("That part of the lab could not be loaded. Check the connection, and reload.");
}

function becomeReady() {
  setState("ready", "");
  restSoon();
  saveSnapshot();
  if (everReady) return;
  everReady = true;
  byId("poster").remove();
  import("./print.js").catch(() => {});
  if (embedded(describeRuntime().worker)) return; // The single file is all here already.
  keepOffline({
    onSaved: () => byId("offline").removeAttribute("hidden"),
    onUpdate(apply) {
      byId("update").hidden = false;
      byId("update").onclick = apply;
    },
  });
}

start(page);
watchIntro();
watchAddress();
watchControls();
show(JSON.parse(byId("opening").textContent ?? ""));
watchDisplay();
watchFigures();
watchDialogs();
watchFiles();
watchGrid();
watchStoredTables();
const saveLab = /** @type {HTMLButtonElement} */ (byId("save-single-file"));
saveLab.addEventListener("click", () => {
  import("./single_file.js")
    .then(({ saveSingleFile }) => saveSingleFile(saveLab))
    .catch(() =>
      warn("The file didn't download. It needs a connection: check yours, and try again."),
    );
});
byId("retry").addEventListener("click", () => {
  setState("loading", "Trying again.");
  start(page);
});

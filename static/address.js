// The address bar holds the scene. Each entry of the browser's history has a name of its own.
//
// Browsers limit how often the address may change, so it can lag behind the scene. An entry's
// newest link is noted for the tab meanwhile, where Back, Forward and a reload all find it.

import { send, unsavedActions } from "./session.js";
import { recall, remember } from "./storage.js";
import { storedTable } from "./stored_tables.js";

const EVERY_MS = 350; // Safari refuses more than 100 changes of address in 30 seconds.
const LEAVING_MS = 5000;

/** @type {(string | null)[]} For each visit, the entry that Python's links now belong to. */
const entries = [];
/** The present entry's newest link. */
let link = "";
let written = Number.NEGATIVE_INFINITY;
let timer = 0;

export function watchAddress() {
  arrive();
  addEventListener("popstate", () => {
    arrive();
    const { action, payload } = visit(false);
    send(action, { payload, merge: "visit" });
  });

  // What Python had yet to answer when the page was last left is done now, but only this once.
  for (const action of recall("sessionStorage", `actions ${here()}`) ?? []) {
    send(action, { once: true });
  }
  addEventListener("pageshow", () => remember("sessionStorage", `actions ${here()}`, null));
  addEventListener("beforeunload", () => {
    // If the address changes while a reload is on its way, Chrome forgets the entry's name.
    written = performance.now() + LEAVING_MS;
    clearTimeout(timer);
    timer = window.setTimeout(write, LEAVING_MS);
  });
  addEventListener("pagehide", () => {
    remember("sessionStorage", `actions ${here()}`, unsavedActions());
  });
}

/**
 * The action that opens the present entry's link.
 * @param {boolean} first
 */
export function visit(first) {
  const key = new URLSearchParams(link).get("stored");
  const action = { type: "opening.address", link, visit: entries.length - 1, first };
  return { action, payload: key ? storedTable(key) : undefined };
}

/** @param {import("./reply.js").LinkReport[]} reports */
export function showLinks(reports) {
  for (const [number, fresh, turned] of reports) {
    const isPresent = number === entries.length - 1;
    if (turned && isPresent) write();
    if (turned) entries[number] = isPresent ? turn(fresh) : null;
    if (entries[number] === null) continue;
    remember("sessionStorage", `link ${entries[number]}`, fresh);
    if (!isPresent) continue;
    link = fresh;
    const wait = written + EVERY_MS - performance.now();
    if (wait <= 0 || turned) write();
    else timer ||= window.setTimeout(write, wait);
  }
}

function here() {
  return entries.at(-1) ?? "";
}

/** The user has come to an entry, or made one by entering an address. */
function arrive() {
  if (!history.state?.entry) change("replaceState", newName(), location.hash.slice(1));
  entries.push(history.state?.entry ?? newName());
  link = recall("sessionStorage", `link ${here()}`) ?? location.hash.slice(1);
}

/**
 * Begins a new entry, and returns its name.
 * @param {string} fresh
 */
function turn(fresh) {
  const entry = newName();
  return change("pushState", entry, fresh) ? entry : here();
}

function write() {
  clearTimeout(timer);
  timer = 0;
  if (link !== location.hash.slice(1)) {
    written = performance.now();
    if (!change("replaceState", here(), link)) return;
  }
  remember("sessionStorage", `link ${here()}`, null);
}

/**
 * @param {"pushState" | "replaceState"} how
 * @param {string} entry
 * @param {string} fragment
 */
function change(how, entry, fragment) {
  try {
    history[how]({ entry }, "", fragment ? `#${fragment}` : undefined);
    return true;
  } catch {
    return false; // A sandboxed frame may refuse. The share dialog still gives the link.
  }
}

function newName() {
  return Math.random().toString(36).slice(2);
}

// The address bar holds the scene. A table too large for it is kept on this device.

import { send } from "./session.js";

const EVERY_MS = 350; // Safari refuses more than 100 changes of address in 30 seconds.
const SHELF = "perceptron-lab-tables";
const MOST_TABLES = 20;

/** The newest link, which stands even where the browser won't let the address change. */
let link = location.hash.slice(1);
/** @type {Map<string, Blob>} The table in use, for a restart where storage is refused. */
const inMemory = new Map();
let asked = Number.NEGATIVE_INFINITY;
let timer = 0;

/** The scene has changed: have Python write the link, at once or after a short wait. */
export function askForLink() {
  if (timer) return;
  timer = window.setTimeout(
    () => {
      timer = 0;
      asked = performance.now();
      send({ type: "page.rest" }, { merge: "rest" });
    },
    Math.max(0, asked + EVERY_MS - performance.now()),
  );
}

/**
 * @param {string} fresh
 * @param {boolean} isNewChapter Other data or another lesson, from which Back should return.
 */
export function showLink(fresh, isNewChapter) {
  // An address that the user has just entered is about to be opened.
  if (entering) return;
  link = fresh;
  try {
    history[isNewChapter ? "pushState" : "replaceState"](null, "", `#${link}`);
  } catch {
    // A sandboxed frame may refuse. The share dialog still gives the link.
  }
}

let entering = 0;

export function watchAddress() {
  addEventListener("hashchange", async ({ newURL }) => {
    link = new URL(newURL).hash.slice(1);
    entering += 1;
    const { action, payload } = await visit(false);
    send(action, { payload });
    entering -= 1;
  });
}

/**
 * The action that opens the current link.
 * @param {boolean} first
 */
export async function visit(first) {
  const opening = link;
  const key = new URLSearchParams(opening).get("stored");
  const table = key ? (inMemory.get(key) ?? (await fromShelf(key))) : undefined;
  const payload = await table?.arrayBuffer();
  return { action: { type: "page.visit", link: opening, first, payload: !!payload }, payload };
}

/**
 * @param {string} key
 * @param {Blob} table
 * @returns {Promise<boolean>} Whether it will survive a reload.
 */
export async function keepTable(key, table) {
  inMemory.clear();
  inMemory.set(key, table);
  try {
    const shelf = await caches.open(SHELF);
    await shelf.put(`tables/${key}`, new Response(table));
    for (const old of (await shelf.keys()).slice(0, -MOST_TABLES)) await shelf.delete(old);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
async function fromShelf(key) {
  try {
    const shelf = await caches.open(SHELF);
    return await (await shelf.match(`tables/${encodeURIComponent(key)}`))?.blob();
  } catch {
    return undefined;
  }
}

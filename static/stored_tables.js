// Tables too large for a link, kept on this device. Only Python's word deletes one.

import { holds } from "./readouts.js";
import { send } from "./session.js";

const CACHE = "perceptron-lab-tables";
const FOLDER = new URL("tables/", document.baseURI).href;

/** @type {Map<string, Response>} Those that the browser wouldn't take. */
const inMemory = new Map();
/** @type {Promise<unknown>} */
let lastTask = Promise.resolve();

export function watchStoredTables() {
  // Another tab may have stored or deleted some.
  addEventListener("focus", () => report());
  addEventListener("beforeunload", (event) => holds("unstored") && event.preventDefault());
}

/**
 * @param {import("./reply.js").News["keep"]} table
 * @param {ArrayBuffer} contents
 */
export function keepTable({ key, about, replaces }, contents) {
  const headers = { "X-About": encodeURIComponent(about.replace(/\p{Surrogate}/gu, "")) };
  const table = new Response(new Blob([contents]), { headers });
  inTurn(async () => {
    if (replaces) await remove(replaces);
    try {
      await (await caches.open(CACHE)).put(FOLDER + key, table.clone());
      navigator.storage?.persist?.().then(() => report(), console.warn);
      report();
    } catch (error) {
      inMemory.set(key, table);
      report(error instanceof Error && error.name === "QuotaExceededError" ? "full" : "refused");
    }
  });
}

/** @param {string} key */
export function forgetTable(key) {
  inTurn(async () => {
    await remove(key);
    // There may be room now for those that didn't fit.
    for (const [other, table] of inMemory) {
      await withCache((cache) =>
        cache.put(FOLDER + other, table.clone()).then(() => inMemory.delete(other)),
      );
    }
  });
  report();
}

/** @param {string} key */
export function storedTable(key) {
  return inTurn(async () => {
    const table = inMemory.get(key)?.clone();
    return (
      table ?? (await withCache((c) => c.match(FOLDER + encodeURIComponent(key))))
    )?.arrayBuffer();
  }).catch(() => undefined);
}

/** The action that tells Python what is stored. */
export function listAction(refusal = "") {
  return inTurn(async () => {
    /** @type {Record<string, [about: string, safe: boolean]>} */
    const tables = {};
    /** @param {Response | undefined} table */
    const about = (table) => decodeURIComponent(table?.headers.get("X-About") ?? "");
    await withCache(async (cache) => {
      for (const { url } of await cache.keys()) {
        if (url.startsWith(FOLDER))
          tables[url.slice(FOLDER.length)] = [about(await cache.match(url)), true];
      }
    });
    for (const [key, table] of inMemory) tables[key] = [about(table), false];
    const persistent = (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
    return { type: "stored.listed", tables, persistent, refusal };
  });
}

/** @param {string} [refusal] */
async function report(refusal) {
  send(await listAction(refusal));
}

/** @param {string} key */
async function remove(key) {
  inMemory.delete(key);
  await withCache((cache) => cache.delete(FOLDER + key));
}

/**
 * Nothing, where storage is refused.
 * @template T
 * @param {(cache: Cache) => Promise<T>} use
 */
async function withCache(use) {
  try {
    return await use(await caches.open(CACHE));
  } catch {
    return undefined;
  }
}

/**
 * Tasks run one after another, so that a table is never looked for while it is being stored.
 * @template T
 * @param {() => Promise<T>} task
 */
function inTurn(task) {
  const result = lastTask.then(task);
  lastTask = result.catch(() => {});
  return result;
}

// The one snapshot of a started Python that this device keeps, for one release and one browser.

import { describeRuntime } from "./downloads.js";

/** @typedef {import("../worker/snapshot.js").Snapshot} Snapshot */
/** @typedef {{owner: string, notes: Snapshot["notes"], checksums: string[]}} Label */

const PIECE_BYTES = 2 ** 21; // Small enough to copy between two frames.
const ADDRESS = new URL("snapshot", document.baseURI).href;
const CACHE = `perceptron-lab-snapshot ${ADDRESS}`;

/**
 * This visit's, until it is stored. A sandbox waits for it, which is quicker than an ordinary start.
 * @type {Promise<{label: Label, blob: Blob}> | undefined}
 */
let held;

/** Pyodide sets itself up by what the browser can do, and by whether it is an iPad. */
function owner() {
  return [describeRuntime().release, navigator.userAgent, navigator.maxTouchPoints > 1].join();
}

/** @returns {Promise<Snapshot | undefined>} Nothing, if it is missing, stale or damaged. */
export async function recallSnapshot() {
  try {
    const fresh = await held;
    if (fresh) return { memory: await fresh.blob.arrayBuffer(), notes: fresh.label.notes };
    const found = await stored();
    if (found?.label.owner !== owner()) return undefined;
    const memory = await found.blob.arrayBuffer();
    const checksums = await Promise.all(piecesOf(memory).map(checksum));
    if (checksums.join() !== found.label.checksums.join()) return undefined;
    return { memory, notes: found.label.notes };
  } catch {
    return undefined;
  }
}

/** @param {Snapshot} snapshot */
export async function keepSnapshot(snapshot) {
  try {
    held = copyOf(snapshot);
    const { label, blob } = await held;
    const headers = { "X-Label": JSON.stringify(label) };
    await (await caches.open(CACHE)).put(ADDRESS, new Response(blob, { headers }));
    held = undefined;
  } catch {
    // The next visit starts in the ordinary way.
  }
}

/** @param {Snapshot} snapshot */
async function copyOf({ memory, notes }) {
  const [blobs, checksums] = [/** @type {Blob[]} */ ([]), /** @type {string[]} */ ([])];
  for (const piece of piecesOf(memory)) {
    await new Promise((done) => setTimeout(done, 16));
    blobs.push(new Blob([piece]));
    // A site on plain HTTP has neither checksums nor storage.
    if (isSecureContext) checksums.push(await checksum(piece));
  }
  return { label: { owner: owner(), notes, checksums }, blob: new Blob(blobs) };
}

async function stored() {
  const response = await caches.match(ADDRESS, { cacheName: CACHE });
  if (!response) return undefined;
  /** @type {Label} */
  const label = JSON.parse(response.headers.get("X-Label") ?? "");
  return { label, blob: await response.blob() };
}

/** @param {ArrayBuffer} memory */
function piecesOf(memory) {
  const bytes = new Uint8Array(memory);
  const length = Math.ceil(bytes.length / PIECE_BYTES);
  return Array.from({ length }, (_, i) => bytes.subarray(i * PIECE_BYTES, (i + 1) * PIECE_BYTES));
}

/** @param {Uint8Array<ArrayBuffer>} piece */
async function checksum(piece) {
  return new BigUint64Array(await crypto.subtle.digest("SHA-256", piece))[0].toString(36);
}

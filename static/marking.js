// Many files at once, for the marking dialog. None of them leaves the browser.

import { readout } from "./readouts.js";
import { send } from "./session.js";

/** @typedef {[name: string, contents: Blob]} Named */

/**
 * @param {string} type The action that takes them.
 * @param {File[]} files
 * @param {(FileSystemEntry | null)[]} entries What was dropped, which may include folders.
 */
export async function sendFiles(type, files, entries = []) {
  const most = readout("most-handed-in") ?? { files: Infinity, bytes: Infinity };
  /** @type {Named[]} */
  const named = [];
  for (const [index, file] of files.entries()) {
    const entry = entries[index];
    if (entry?.isDirectory) await collect(entry, named, most.files);
    else named.push([file.name, file]);
  }
  const [names, blobs] = [named.map(([name]) => name), named.map(([, blob]) => blob)];
  const whole = new Blob(blobs);
  // Python refuses what is past a limit by its count and size, so that is never read.
  const fits = whole.size <= most.bytes && named.length <= most.files;
  const payload = fits ? whole.arrayBuffer().catch(() => undefined) : undefined;
  if (names.length) send({ type, names, sizes: blobs.map(({ size }) => size) }, { payload });
}

/**
 * Adds all the files under an entry, until there is one too many.
 * @param {FileSystemEntry} entry
 * @param {Named[]} named
 * @param {number} most
 */
async function collect(entry, named, most) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    const contents = await new Promise((done) => file.file(done, () => done(new Blob())));
    named.push([entry.fullPath.slice(1), contents]);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done) => reader.readEntries(done, () => done([])));
    if (!batch.length) return;
    for (const inner of batch) {
      if (named.length > most) return;
      await collect(inner, named, most);
    }
  }
}

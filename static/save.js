// Files out, and the labels on pictures that are to be saved. Nothing leaves the browser.

import { paint } from "./canvas.js";
import { send } from "./session.js";

/**
 * @param {import("./reply.js").News["save"]} file
 * @param {ArrayBuffer} contents
 */
export function save({ name, type, frame }, contents) {
  if (frame) {
    const canvas = document.createElement("canvas");
    paint(canvas, frame, contents);
    canvas.toBlob((blob) => blob && download(name, blob), type);
  } else {
    download(name, new Blob([contents], { type }));
  }
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const film = document.createElement("canvas");
// With no alpha channel, a browser may fringe the letters with colour.
const context = /** @type {CanvasRenderingContext2D} */ (
  film.getContext("2d", { alpha: true, willReadFrequently: true })
);

/**
 * Sets the labels of a film's frame, and gives its pixels back to Python.
 * @param {import("./reply.js").News["letter"]} request
 * @param {ArrayBuffer} pixels
 */
export function letter({ ticket, frame }, pixels) {
  paint(film, frame, pixels);
  const { buffer } = context.getImageData(0, 0, film.width, film.height).data;
  send({ type: "files.lettered", ticket }, { payload: Promise.resolve(buffer) });
}

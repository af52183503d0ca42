// Files in (chosen, dropped or pasted) and files out. None of them leaves the browser.

import { paint } from "./canvas.js";
import { byId } from "./dom.js";
import { holds, readout } from "./readouts.js";
import { newGesture, send } from "./session.js";

export function watchFiles() {
  for (const id of ["file", "scene-file"]) {
    const field = /** @type {HTMLInputElement} */ (byId(id));
    const take = () => {
      const file = field.files?.[0];
      field.value = "";
      if (file) open(file, file.name, { isScene: id === "scene-file" });
    };
    field.addEventListener("change", take);
    take();
  }
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file, file.name, { isScene: /\.json$/i.test(file.name) });
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const target = /** @type {HTMLElement} */ (event.target);
    const typing = target.matches?.("textarea, input[type=text]");
    if (typing || holds("hide-setup") || !text.trim().includes("\n")) return;
    event.preventDefault();
    open(new Blob(["\ufeff", text]), "Pasted cells", { pasted: true });
  });
}

/**
 * @param {Blob} file
 * @param {string} name
 */
async function open(file, name, { isScene = false, pasted = false }) {
  // Python refuses a file that is too large, and one byte over the limit is enough to show it.
  const most = readout("most-bytes")[isScene ? "scene" : "table"];
  newGesture();
  try {
    const payload = await file.slice(0, most + 1).arrayBuffer();
    send(isScene ? { type: "files.load" } : { type: "tables.load", name, pasted }, { payload });
  } catch {
    send({ type: "page.warn", message: `${name} could not be read. Is it a folder?` });
  }
}

/**
 * @param {{name: string, type: string, frame?: import("./canvas.js").Frame}} file
 * @param {ArrayBuffer} contents
 */
export function save({ name, type, frame }, contents) {
  /** @param {Blob | null} blob */
  const download = (blob) => {
    if (!blob) return;
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  if (frame) {
    const canvas = document.createElement("canvas");
    paint(canvas, frame, contents);
    canvas.toBlob(download, type);
  } else {
    download(new Blob([contents], { type }));
  }
}

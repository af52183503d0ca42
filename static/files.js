// Files that are chosen, dropped or pasted. None of them leaves the browser.

import { all } from "./dom.js";
import { readout } from "./readouts.js";
import { newGesture, send } from "./session.js";

export function watchFiles() {
  const take = () => {
    for (const field of all("input[type=file]:not([multiple])")) {
      const file = field.files?.[0];
      field.value = "";
      if (file) open(file, file.name, "chosen");
    }
  };
  document.addEventListener("change", take);
  take();
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file, file.name, "dropped");
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const typing = /** @type {HTMLElement} */ (event.target).matches?.(
      "textarea, input[type=text]",
    );
    if (typing || document.querySelector("dialog[open]") || !text.trim().includes("\n")) return;
    event.preventDefault();
    open(new Blob(["\ufeff", text]), "Pasted cells", "pasted");
  });
}

/**
 * @param {Blob} file
 * @param {string} name
 * @param {"chosen" | "dropped" | "pasted"} how
 */
function open(file, name, how) {
  newGesture();
  send({ type: "opening.file", name, how }, { payload: contentsOf(file).catch(() => undefined) });
}

/**
 * Python refuses a file that is too large, and one byte over the limit is enough to show it.
 * @param {Blob} file
 */
async function contentsOf(file) {
  const isJson = /^\s*\{/.test(await file.slice(0, 200).text());
  return file.slice(0, readout("most-bytes")[isJson ? "scene" : "table"] + 1).arrayBuffer();
}

// Files that are chosen, dropped or pasted. None of them leaves the browser.

import { all, byId } from "./dom.js";
import { readout } from "./readouts.js";
import { newGesture, send } from "./session.js";

export function watchFiles() {
  const take = () => {
    for (const field of all("input[type=file]")) {
      const files = [...(field.files ?? [])];
      field.value = "";
      if (field.dataset.takes) sendAll(field.dataset.takes, files);
      else if (files[0]) open(files[0], files[0].name, "chosen");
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
    if (!isMarking()) return open(file, file.name, "dropped");
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    const entries = items.map((item) => item.webkitGetAsEntry());
    sendAll("marking.add", [...event.dataTransfer.files], entries);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const typing = /** @type {HTMLElement} */ (event.target).matches?.(
      "textarea, input[type=text]",
    );
    if (!typing && isMarking()) return sendAll("marking.add", [new File([text], "Pasted")]);
    if (typing || document.querySelector("dialog[open]") || !text.trim().includes("\n")) return;
    event.preventDefault();
    open(new Blob(["\ufeff", text]), "Pasted cells", "pasted");
  });
}

function isMarking() {
  return byId("marking-dialog").hasAttribute("open");
}

/** @type {typeof import("./marking.js").sendFiles} */
async function sendAll(type, files, entries) {
  if (files.length) (await import("./marking.js")).sendFiles(type, files, entries);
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

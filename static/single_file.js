// Saving the whole lab as one file, with a note of this site's address for the links that it shares.

import { download } from "./save.js";

const NAME = "perceptron-lab.html";

/** @param {HTMLButtonElement} button */
export async function saveSingleFile(button) {
  const title = button.textContent;
  Object.assign(button, { disabled: true, textContent: "Downloading…" });
  try {
    const response = await fetch(NAME);
    const file = await response.blob();
    // A network's filter may have sent a page of its own.
    if (!response.ok || file.size < 1e7) throw new Error(`status ${response.status}`);
    const note = document.createElement("meta");
    Object.assign(note, { id: "hosted-at", content: location.href.split(/[?#]/)[0] });
    download(NAME, new Blob([file, note.outerHTML], { type: "text/html" }));
  } finally {
    Object.assign(button, { disabled: false, textContent: title });
  }
}

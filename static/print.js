// Printing. Python writes the pages, which stay in #paper only until they could be out of date.
// Without them, as when the browser's menu asks, print.css tidies the live page instead.

import { act } from "./controls.js";
import { all, byId, patch } from "./dom.js";
import { holds } from "./readouts.js";

const paper = byId("paper");
const styles = /** @type {HTMLLinkElement} */ (byId("print-styles"));
const styled = new Promise((done) => {
  styles.onload = styles.onerror = done;
});
styles.href = styles.dataset.href ?? "";

// Some browsers lay the pages out after `afterprint`, so they are kept until the user is back.
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => paper.replaceChildren(), { capture: true });
}

addEventListener("keydown", (event) => {
  const command = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey;
  const running = document.body.dataset.state === "ready" && holds("!unopened");
  if (command && event.key.toLowerCase() === "p" && running) {
    event.preventDefault();
    if (!event.repeat) act("files.paper", "handout");
  }
});

/** @param {import("./dom.js").Content[]} pages */
export async function printPages(pages) {
  paper.replaceChildren();
  patch(paper, pages);
  for (const holder of all("[data-svg]", paper)) {
    const svg = new DOMParser().parseFromString(holder.dataset.svg ?? "", "image/svg+xml");
    holder.replaceWith(svg.documentElement);
  }
  await styled;
  print();
}

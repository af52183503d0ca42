// The introduction is for someone who has just arrived: not by a link, and not for a second time.

import { byId } from "./dom.js";
import { recall, remember } from "./storage.js";

export function watchIntro() {
  const putAway = () => document.documentElement.classList.add("introduced");
  if (location.hash.length > 1 || recall("localStorage", "visited")) putAway();
  addEventListener("popstate", putAway);
  addEventListener("frame", () => remember("localStorage", "visited", true), { once: true });
  // It speaks of the first example, so it goes when that does.
  for (const id of ["intro", "examples"]) {
    byId(id).addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("button")) putAway();
    });
  }
  addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "file") putAway();
  });
}

// Telling a screen reader what has changed: once things have come to rest, not at every frame.

import { byId } from "./dom.js";

const QUIET_MS = 700;
/** The readouts worth hearing when they change, the most important first. */
const SPOKEN = [
  "lesson-place",
  "lesson-text",
  "lesson-answer",
  "lesson-result",
  "homework-feedback",
  "reading-summary",
  "reading-questions",
  "code-results",
  "code-status",
  "outcome",
  "position",
  "point-numbers",
  "equation-line",
  "mistakes",
];
const unheard = new Set();
let timer = 0;

/** @param {string[]} keys Those of the readouts that have changed. */
export function announce(keys) {
  const news = SPOKEN.filter((id) => keys.includes(`content:${id}`));
  if (news.length === 0) return;
  for (const id of news) unheard.add(id);
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    const shown = SPOKEN.filter((id) => unheard.delete(id)).map(byId);
    // biome-ignore lint/performance/useDomNodeTextContent: paragraphs need their breaks
    say(shown.flatMap((element) => (element.offsetParent && element.innerText) || []).join("\n"));
  }, QUIET_MS);
}

/** @param {string} words They take the place of any changes that were about to be read out. */
export function say(words) {
  clearTimeout(timer);
  byId("announcer").textContent = words;
}

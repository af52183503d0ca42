// While Python has work under way, it is given a slice of time at each refresh of the screen.

import { send } from "./session.js";

const REST_MS = 350;

let rested = Number.NEGATIVE_INFINITY;
let restTimer = 0;
let request = 0;
let last = 0;

/** The scene has changed: give Python a moment for its chores, at once or after a short wait. */
export function restSoon() {
  if (restTimer) return;
  restTimer = window.setTimeout(
    () => {
      restTimer = 0;
      rested = performance.now();
      send({ type: "page.rest" }, { merge: "rest" });
    },
    Math.max(0, rested + REST_MS - performance.now()),
  );
}

/** @param {boolean} busy */
export function keepTicking(busy) {
  if (busy && !request) {
    last = performance.now();
    request = requestAnimationFrame(tick);
  } else if (!busy) {
    cancelAnimationFrame(request);
    request = 0;
  }
}

/** @param {number} now */
function tick(now) {
  send({ type: "page.tick", elapsed: Math.max(now - last, 0) / 1000 }, { merge: "tick" });
  last = now;
  request = requestAnimationFrame(tick);
}

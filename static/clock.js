// While Python has work under way, it is given a slice of time at each refresh of the screen.

import { send } from "./session.js";

let request = 0;
let last = 0;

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

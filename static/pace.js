// Keeping up on a slow device: frames get coarser while they run late, and sharp again at rest.

const LATE_MS = 16;
/** How many more late frames than punctual ones it takes. A few slow ones change nothing. */
const PATIENCE = 5;
const REST_MS = 150;

let current = 1;
let lateness = 0;
let frames = 0;
let timer = 0;
let report = () => {};

/** How many device pixels wide each of Python's pixels should be. */
export function coarseness() {
  return current;
}

/** @param {() => void} listener Called when the coarseness changes. */
export function onCoarseness(listener) {
  report = listener;
}

/**
 * @param {number} waited Milliseconds from asking for the frame to having it.
 * @param {() => Promise<unknown>} idle Resolves when no other frame is on its way.
 */
export function noteFrame(waited, idle) {
  const frame = ++frames;
  lateness = Math.max(0, lateness + (waited > LATE_MS ? 1 : -1));
  // Never coarser than the page's own pixels.
  if (lateness >= PATIENCE) change(Math.max(1, Math.min(current + 1, devicePixelRatio)));
  clearTimeout(timer);
  timer = window.setTimeout(async () => {
    await idle();
    if (frame === frames) change(1);
  }, REST_MS);
}

/** @param {number} wanted */
function change(wanted) {
  lateness = 0;
  if (wanted === current) return;
  current = wanted;
  report();
}

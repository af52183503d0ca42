// Carrying mouse, touch and keys on a figure to Python, which decides what they hit.

import { act } from "./controls.js";
import { all } from "./dom.js";
import { use } from "./readouts.js";
import { newGesture, send } from "./session.js";

const FIGURE_KEYS = /^(Arrow(Left|Right|Up|Down)|Enter|Delete|Backspace|Escape|[mnpxrfe01+=-])$/;
/** @type {Record<string, string>} */
const PLAY_KEYS = { " ": "play.toggle", ".": "play.step", ",": "play.back" };

/** Whether the finger on the figure holds something. Until Python has said, it may. */
let grabbed = true;

/** @param {boolean} holds */
export function setGrabbed(holds) {
  grabbed = holds;
}

export function watchFigures() {
  for (const canvas of all("canvas[tabindex]")) {
    watchPointers(canvas);
    canvas.addEventListener("wheel", (event) => wheel(canvas, event), { passive: false });
    canvas.addEventListener("keydown", (event) => key(canvas, event));
    canvas.addEventListener("blur", () => send({ type: "keys.leave" }));
    // A finger that holds nothing scrolls the page, unless a second one joins it.
    canvas.addEventListener(
      "touchmove",
      (event) =>
        event.cancelable && (grabbed || event.touches.length > 1) && event.preventDefault(),
      { passive: false },
    );
  }
}

/**
 * @param {DOMRect} box The canvas's.
 * @param {{clientX: number, clientY: number}} event
 */
function place({ left, top, width, height }, { clientX, clientY }) {
  return { x: (clientX - left) / width, y: (clientY - top) / height };
}

/** @param {HTMLElement} canvas */
function watchPointers(canvas) {
  /** @type {Map<number, PointerEvent>} */
  const down = new Map();
  // Measuring makes the browser lay out the page, so it is not done during a drag.
  let box = new DOMRect();
  const pinch = () => {
    const [a, b] = down.values();
    const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
    const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    return { ...place(box, middle), spread };
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) down.clear();
    box = canvas.getBoundingClientRect();
    down.set(event.pointerId, event);
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    use(null);
    grabbed = true;
    const touch = event.pointerType === "touch";
    if (down.size === 2)
      send({ type: "pointer.pinch", canvas: canvas.id, ...pinch(), first: true });
    else send({ type: "pointer.press", canvas: canvas.id, ...place(box, event), touch });
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!down.has(event.pointerId)) {
      box = canvas.getBoundingClientRect();
      send({ type: "pointer.hover", canvas: canvas.id, ...place(box, event) }, { merge: "hover" });
      return;
    }
    down.set(event.pointerId, event);
    if (down.size === 1) send({ type: "pointer.move", ...place(box, event) }, { merge: "move" });
    else send({ type: "pointer.pinch", canvas: canvas.id, ...pinch() }, { merge: "pinch" });
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      if (!down.delete(event.pointerId)) return;
      send({ type: "pointer.release", cancelled: type === "pointercancel" });
    });
  }
}

/**
 * Where the wheel has a page to scroll, it zooms only with Ctrl, as a trackpad's pinch does.
 * @param {HTMLElement} canvas
 * @param {WheelEvent} event
 */
function wheel(canvas, event) {
  const scrolls = document.documentElement.scrollHeight > innerHeight + 1 || parent !== window;
  if (scrolls && !event.ctrlKey) return;
  event.preventDefault();
  const box = canvas.getBoundingClientRect();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  send({ type: "pointer.wheel", canvas: canvas.id, ...place(box, event), pixels });
}

/**
 * @param {HTMLElement} canvas
 * @param {KeyboardEvent} event
 */
function key(canvas, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key in PLAY_KEYS) act(PLAY_KEYS[key]);
  else if (!FIGURE_KEYS.test(key)) return;
  else {
    if (!key.startsWith("Arrow")) newGesture();
    const merge = event.repeat ? key : undefined;
    send({ type: "keys.press", canvas: canvas.id, key, shift: event.shiftKey }, { merge });
  }
  event.preventDefault();
}

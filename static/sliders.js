// A finger that lands on a slider may only mean to scroll the page. Browsers move the slider at
// once, so its value is held back until the finger shows which it meant.

import { refill } from "./readouts.js";

const SLOP = 7;

/** @type {{slider: HTMLInputElement, x: number, y: number, scrolling: boolean} | undefined} */
let touch;

/** @param {HTMLInputElement} control */
export function isHeldBack(control) {
  return touch?.slider === control;
}

/** @param {(slider: HTMLInputElement) => void} report */
export function watchSliders(report) {
  /** @param {TouchEvent} event */
  const start = ({ target, touches: [{ clientX, clientY }] }) => {
    const isSlider = target instanceof HTMLInputElement && target.type === "range";
    touch = isSlider ? { slider: target, x: clientX, y: clientY, scrolling: false } : undefined;
  };
  /** @param {TouchEvent} event */
  const move = ({ touches: [{ clientX, clientY }] }) => {
    if (!touch) return;
    const [across, down] = [Math.abs(clientX - touch.x), Math.abs(clientY - touch.y)];
    touch.scrolling ||= down > Math.max(across, SLOP);
    if (touch.scrolling) refill(touch.slider);
    else if (across > SLOP) end();
  };
  const end = () => {
    const { slider, scrolling } = touch ?? {};
    touch = undefined;
    if (slider) (scrolling ? refill : report)(slider);
  };
  const early = { capture: true, passive: true };
  addEventListener("touchstart", start, early);
  addEventListener("touchmove", move, early);
  addEventListener("touchend", end, early);
  addEventListener("touchcancel", end, early);
}

// The device's side of the picture: canvas sizes, pixel density, theme, motion and presenter mode.

import { all, byId } from "./dom.js";
import { coarseness, onCoarseness } from "./pace.js";
import { send } from "./session.js";
import { recall, remember } from "./storage.js";

const PRESENTER_ZOOM = 1.4;
const root = document.documentElement;
const darkDevice = matchMedia("(prefers-color-scheme: dark)");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const theme = /** @type {HTMLSelectElement} */ (byId("theme"));
const presenter = /** @type {HTMLInputElement} */ (byId("presenter"));
/** @type {Map<Element, number[]>} */
const exactSizes = new Map();

/** @returns {import("./session.js").Action} */
export function displayAction() {
  /** @type {Record<string, number[]>} */
  const sizes = {};
  for (const canvas of all("canvas")) {
    const { width, height } = canvas.getBoundingClientRect();
    const size = [width, height].map((side) => Math.round(side * devicePixelRatio));
    // Only the browser knows how it rounds a canvas that lies between device pixels.
    const exact = exactSizes.get(canvas);
    const agrees = exact?.every((side, index) => Math.abs(side - size[index]) <= 1);
    if ((width && height) || canvas.id === "figure") sizes[canvas.id] = (agrees && exact) || size;
  }
  const ratio = devicePixelRatio * (presenter.checked ? PRESENTER_ZOOM : 1);
  const [theme, motion] = [root.dataset.theme, !reducedMotion.matches];
  return { type: "page.display", sizes, ratio, theme, motion, coarseness: coarseness() };
}

export function watchDisplay() {
  const report = () => send(displayAction(), { merge: "display" });
  const observer = new ResizeObserver((entries) => {
    for (const { target, devicePixelContentBoxSize: [box] = [] } of entries) {
      if (box) exactSizes.set(target, [box.inlineSize, box.blockSize]);
    }
    report();
  });
  for (const canvas of all("canvas")) observer.observe(canvas);

  const watchDensity = () => {
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", watchDensity, { once: true });
    report();
  };
  const restyle = () => {
    const automatic = darkDevice.matches ? "dark" : "light";
    root.dataset.theme = theme.value === "auto" ? automatic : theme.value;
    root.classList.toggle("presenter", presenter.checked);
    report();
  };
  const choose = () => {
    restyle();
    remember("localStorage", "display", [theme.value, presenter.checked]);
  };
  [theme.value, presenter.checked] = recall("localStorage", "display") ?? ["auto", false];
  theme.onchange = presenter.onchange = choose;
  darkDevice.onchange = restyle;
  reducedMotion.onchange = report;
  onCoarseness(report);
  restyle();
  watchDensity();
}

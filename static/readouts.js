// Showing Python's readouts. Their keys are described in perceptron/lab/readouts.

import { all, patch } from "./dom.js";

const CONTROLS = "[data-setting], [data-member]";

/** @type {Map<string, any>} */
const known = new Map();
/** @type {Element | null} */
let inUse = null;
/** @type {Map<string, HTMLInputElement[]>} Each setting's controls, until any are made afresh. */
const found = new Map();

/** @param {string} key */
export function readout(key) {
  return known.get(key);
}

/** @param {string} flag */
export function holds(flag) {
  const negated = flag.startsWith("!");
  return negated !== (known.get("flags") ?? []).includes(negated ? flag.slice(1) : flag);
}

/**
 * The control that the user is typing in or sliding is left as they have it, until they move on.
 * @param {Element | null} control
 */
export function use(control) {
  inUse = control;
}

/**
 * A field that has been left, or whose scene has, shows Python's value.
 * @param {unknown} control
 */
export function leave(control) {
  inUse = null;
  if (control instanceof HTMLInputElement && control.type === "text") refill(control);
}

/** @param {Record<string, any>} readouts Those that have changed. */
export function show(readouts) {
  const [stale, names] = [new Set(), new Set()];
  for (const [key, value] of Object.entries(readouts)) {
    known.set(key, value);
    const [kind, name] = key.split(":");
    const element = kind === "content" && document.getElementById(name);
    if (element && patch(element, value)) {
      if (element.querySelector(CONTROLS)) found.clear();
      for (const control of [element, ...all("input, select, output", element)]) stale.add(control);
    } else if (kind === "value" || kind === "limits") {
      names.add(name);
    }
  }
  for (const name of names) for (const control of controlsOf(name)) stale.add(control);
  for (const control of stale) if (control !== inUse) refill(control);
  if ("flags" in readouts) showFlags();
  if ("faulty" in readouts) markFaulty(readouts.faulty);
}

/** @param {string} name */
function controlsOf(name) {
  if (found.size === 0) {
    for (const control of all(CONTROLS)) {
      const its = control.dataset.setting ?? control.dataset.member ?? "";
      found.set(its, [...(found.get(its) ?? []), control]);
    }
  }
  return found.get(name) ?? [];
}

/** @param {HTMLInputElement} control */
export function refill(control) {
  const name = control.dataset.setting ?? control.dataset.member;
  const value = known.get(`value:${name}`);
  const limits = known.get(`limits:${name}`);
  if (value === undefined) return;
  if (control instanceof HTMLProgressElement) control.setAttribute("value", value);
  else if (control.dataset.member) control.checked = value.includes(control.value);
  else if (control.type === "checkbox") control.checked = value;
  else if (control.type === "radio") control.checked = control.value === value;
  else {
    if (control.type === "range" && limits) {
      for (const [index, limit] of ["min", "max", "step"].entries()) {
        const text = String(limits[index]);
        if (control.getAttribute(limit) !== text) control.setAttribute(limit, text);
      }
    }
    if (control.value !== String(value)) control.value = String(value);
  }
}

function showFlags() {
  document.body.dataset.flags = known.get("flags").join(" "); // For the style sheets.
  /** @param {string | undefined} flags */
  const met = (flags) => flags?.split(" ").every(holds) ?? true;
  for (const element of all("[data-if], [data-part]")) {
    element.hidden = !met(element.dataset.if) || holds(`hide-${element.dataset.part}`);
  }
  for (const control of all("[data-needs]")) {
    const disabled = !met(control.dataset.needs);
    // A disabled button would drop the keyboard's place.
    if (control.type === "button") control.setAttribute("aria-disabled", String(disabled));
    else control.disabled = disabled;
  }
  for (const tab of all("[data-expands]")) {
    tab.setAttribute("aria-expanded", String(met(tab.dataset.expands)));
  }
}

/** @param {string[]} names */
function markFaulty(names) {
  for (const field of all(":is(input[type=text], textarea)[data-setting]")) {
    field.setAttribute("aria-invalid", String(names.includes(field.dataset.setting ?? "?")));
  }
}

// Small things that the browser remembers. Some frames refuse; they then last for this visit.

const PREFIX = "perceptron-lab:";

/** @typedef {"localStorage" | "sessionStorage"} Where For this device, or for this tab. */

/** @type {Map<string, unknown>} */
const refused = new Map();

/**
 * @param {Where} where
 * @param {string} name
 * @returns {any}
 */
export function recall(where, name) {
  try {
    return refused.get(name) ?? JSON.parse(window[where].getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Where} where
 * @param {string} name
 * @param {unknown} value Null forgets it.
 * @returns {boolean} Whether the browser took it.
 */
export function remember(where, name, value) {
  refused.delete(name);
  try {
    if (value === null) window[where].removeItem(PREFIX + name);
    else window[where].setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    refused.set(name, value);
  }
  return !refused.has(name);
}

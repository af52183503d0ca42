// What Python answers with, as perceptron/lab/exchange.py writes it.

/**
 * @typedef {object} Reply
 * @property {(import("./canvas.js").Frame & {canvas: string})[]} frames Each has a buffer.
 * @property {Record<string, unknown>} readouts Those that have changed.
 * @property {Partial<News>} news
 * @property {LinkReport[]} links
 * @property {boolean} saved Whether the last link is enough to bring back all the work so far.
 * @property {boolean} busy Whether there is more to do without the user.
 * @property {boolean} working Whether that is long work, whose slices make any device's frames late.
 * @property {boolean} changed Whether the scene has.
 */

/** @typedef {[visit: number, link: string, turned: boolean]} LinkReport */

/**
 * Things to do once. The buffer after the frames' goes with `save`, `letter`, `keep` or `ask`.
 * @typedef {object} News
 * @property {{name: string, type: string, frame?: import("./canvas.js").Frame}} save
 * @property {{ticket: number, frame: import("./canvas.js").Frame}} letter A frame of a GIF.
 * @property {import("./own_rule.js").Question} ask For the sandbox.
 * @property {import("./dom.js").Content[]} print
 * @property {{key: string, about: string, replaces: string}} keep A table to store.
 * @property {string} click The id of a button to press.
 * @property {string} forget The key of a table to delete.
 * @property {boolean} author This device has hidden Share from students.
 * @property {string[][] | null} draft The cells of a half-typed table, to keep for a reload.
 * @property {Record<string, string>} left Links to the work on data that is not on show.
 * @property {Record<string, number> | null} progress New marks in the lessons. Null forgets all.
 * @property {Record<string, string>} homework Answers, or a teacher's draft. An empty one is forgotten.
 * @property {number | null} building The part that this tab's builder is at, if it is open.
 * @property {unknown} desk The exercise and the hand-ins that are being marked, to keep for a reload.
 * @property {boolean} marking Whether their dialog is open.
 * @property {boolean} close The dialog.
 * @property {string} open A dialog's name.
 * @property {boolean} grabbed
 * @property {boolean} turned A lesson's page.
 * @property {string} focus An element's id.
 * @property {string} keyboard The id of an element whose first control takes the keyboard.
 * @property {string} reveal The id of an element that has just appeared.
 * @property {[canvas: string, cursor: string]} cursor
 * @property {string} say
 */

export {};

// The grid that a table is typed in.

import { byId } from "./dom.js";
import { send } from "./session.js";

export function watchGrid() {
  const grid = byId("grid");
  /** @param {Event} event */
  const cellOf = ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    const [row, column] = field.id.split("-").slice(1).map(Number);
    return { field, row, column };
  };
  grid.addEventListener("input", (event) => {
    const { field, row, column } = cellOf(event);
    send({ type: "grid.cell", row, column, value: field.value });
  });
  grid.addEventListener("paste", (event) => {
    const value = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\n,;]|\d\s/.test(value)) return;
    const { field, row, column } = cellOf(event);
    event.preventDefault();
    field.blur(); // A field in use is not written to.
    send({ type: "grid.paste", row, column, value });
  });
  grid.addEventListener("keydown", (event) => {
    const down = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!down) return;
    const { row, column } = cellOf(event);
    document.getElementById(`cell-${row + down}-${event.key === "Enter" ? 0 : column}`)?.focus();
    event.preventDefault();
  });
}

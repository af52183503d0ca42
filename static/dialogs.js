// Opening and closing dialogs. Python is told which is open, and fills it.

import { all, byId } from "./dom.js";
import { holds } from "./readouts.js";
import { idle, send } from "./session.js";
import { say } from "./speech.js";

export function watchDialogs() {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.hasAttribute("data-closes")) closeDialog();
    if (button?.dataset.opens) openDialog(button.dataset.opens);
    if (button?.dataset.copies) copy(button);
  });
  for (const dialog of all("dialog")) {
    dialog.addEventListener("close", () => {
      (document.querySelector("dialog[open]") ?? document.body).append(byId("messages"));
      send(dialogAction());
    });
  }
}

/** @param {string} name */
export function openDialog(name) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(`${name}-dialog`));
  if (!dialog.open) closeDialog();
  dialog.showModal();
  dialog.append(byId("messages")); // Everything outside a modal dialog is out of reach.
  send(dialogAction());
}

export function closeDialog() {
  /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"))?.close();
}

export function dialogAction() {
  const name = document.querySelector("dialog[open]")?.id.replace("-dialog", "") ?? "";
  // The single file may know of a hosted lab, whose links other people can open.
  const hosted = document.getElementById("hosted-at")?.getAttribute("content");
  return { type: "page.dialog", name, address: hosted ?? location.href.split("#")[0] };
}

/** @param {HTMLElement} button */
async function copy(button) {
  const field = /** @type {HTMLInputElement} */ (byId(button.dataset.copies ?? ""));
  button.dataset.title ??= button.textContent ?? "";
  if (!holds("shareable")) return;
  await idle(); // The link takes in the last key that was pressed.
  if (!field.value) return;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected: copy it";
  }
  say(button.textContent);
  setTimeout(() => button.replaceChildren(button.dataset.title ?? ""), 2000);
}

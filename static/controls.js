// Turning the use of buttons, fields and keys into actions.

import { openDialog } from "./dialogs.js";
import { all } from "./dom.js";
import { holds, leave, use } from "./readouts.js";
import { newGesture, send } from "./session.js";
import { isHeldBack, watchSliders } from "./sliders.js";
import { storedTable } from "./stored_tables.js";

export function watchControls() {
  for (const type of ["input", "change"]) {
    document.addEventListener(type, ({ target }) => {
      const control = /** @type {HTMLInputElement} */ (target);
      if (isHeldBack(control)) return;
      // On the way to 1000, a field passes through 1: some act only when typing is done.
      if (type === (control.dataset.on ?? "input")) report(control);
      else if (type === "input") use(control);
      // A slider that has been let go, or a field that has been entered, follows Python again.
      if (type === "change" && (control.type === "range" || control.dataset.on)) use(null);
    });
  }
  watchSliders((slider) => {
    report(slider);
    use(null);
  });
  document.addEventListener("click", click);
  document.addEventListener("copy", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.copied) act(target.dataset.copied);
  });
  document.addEventListener("keydown", shortcut);
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, newGesture, { capture: true });
  }
  document.addEventListener("focusout", ({ target }) => {
    leave(target);
    finishTyping(target);
  });
  document.addEventListener(
    "keydown",
    ({ key, target }) => key === "Enter" && finishTyping(target),
  );
  for (const type of ["popstate", "drop"]) {
    addEventListener(type, () => leave(document.activeElement));
  }
  document.addEventListener("focusin", ({ target }) => {
    // A run would write over what is being typed.
    const typing = target instanceof HTMLInputElement && target.type === "text";
    if (typing && holds("playing")) act("play.toggle");
  });
  // What was typed before this script ran.
  for (const field of all("input[type=text][data-setting]")) if (field.value) report(field);
}

/** @param {HTMLInputElement} control */
function report(control) {
  const { setting, member, sends } = control.dataset;
  const name = setting ?? member;
  const value = setting && control.type === "checkbox" ? String(control.checked) : control.value;
  const continuous = ["text", "range", "textarea"].includes(control.type);
  if (continuous) use(control);
  else newGesture();
  if (sends) {
    send({ type: sends, value, ...(control.name && { name: control.name }) });
  } else if (name?.startsWith("reading-")) {
    send({ type: "tables.choose", name: name.replace("reading-", ""), value, on: control.checked });
  } else if (name?.startsWith("picker-")) {
    send({ type: "picker.show", name: name.replace("picker-", ""), value }, { merge: name });
  } else if (name?.startsWith("export-")) {
    send({ type: "files.choose", name: name.replace("export-", ""), value });
  } else if (name?.startsWith("input-")) {
    send(
      { type: "lessons.feed", index: Number(name.replace("input-", "")), value },
      { merge: name },
    );
  } else if (member === "features") {
    send({ type: "picker.tick", value, on: control.checked });
  } else if (member) {
    send({ type: "edit.member", name, value, on: control.checked });
  } else if (setting) {
    // Each keystroke counts: nonsense must leave the last good value, however fast it came.
    const merge = control.type === "range" ? setting : undefined;
    const typing = control.type === "text" && !control.dataset.on;
    const label = control.labels?.[0]?.firstChild?.textContent?.trim() ?? "";
    send({ type: "edit.control", name, value, typing, label }, { merge });
  }
}

/** @param {EventTarget | null} field */
function finishTyping(field) {
  const isField = field instanceof HTMLInputElement && field.matches("[type=text][data-setting]");
  if (isField) send({ type: "edit.finish_typing" });
}

/** @param {MouseEvent} event */
function click({ target }) {
  const button = target instanceof Element ? target.closest("button") : null;
  if (!button?.dataset.action || button.getAttribute("aria-disabled") === "true") return;
  // Safari leaves the focus in a field, whose text would then come after the button's action.
  const field = document.activeElement;
  if (field instanceof HTMLInputElement && field.dataset.on) field.blur();
  act(button.dataset.action, button.value);
}

/**
 * @param {string} type
 * @param {string} [value]
 */
export function act(type, value) {
  use(null);
  newGesture();
  const payload = value && type === "stored.reopen" ? storedTable(value) : undefined;
  send(value ? { type, value } : { type }, { payload });
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (document.querySelector("dialog[open]")) return;
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.closest("#editor, textarea")) return;
  const key = event.key.toLowerCase();
  const isClick = key === "pagedown" || key === "pageup"; // What a presenter's clicker sends.
  const command = event.ctrlKey || event.metaKey;
  if (command && (key === "z" || key === "y") && !target.matches("input[type=text]")) {
    act(key === "y" || event.shiftKey ? "edit.redo" : "edit.undo");
  } else if (key === "enter" && target.dataset.enter) {
    act(target.dataset.enter);
  } else if (!command && isClick && holds("lesson")) {
    act(key === "pagedown" ? "lessons.proceed" : "lessons.back");
  } else if (!command && isClick && holds("!hide-learn") && !target.closest(".scroller")) {
    act(key === "pagedown" ? "play.step" : "play.back");
  } else if (key === "escape" && !target.matches("canvas") && (holds("bare") || holds("chart"))) {
    act("edit.escape");
  } else if (key === "?" && target.matches("canvas")) {
    openDialog("help");
  } else {
    return;
  }
  event.preventDefault();
}

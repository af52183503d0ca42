// The code editor: CodeMirror, in a shadow root, where its styles need no <style> element.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/**
 * @typedef {object} Owner
 * @property {number} most The limit, in characters.
 * @property {(text: string) => void} onEdit
 * @property {() => void} onTooLong
 * @property {() => void} onRun
 */

const INDENT = "    ";
/** Run and Stop stay in sight, over the foot of long code. */
const BUTTONS_HEIGHT = 56;

const fromOutside = Annotation.define();

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--class5)", fontWeight: "600" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--class1)" },
  { tag: tags.string, color: "var(--class0)" },
  { tag: tags.comment, color: "var(--quiet)" },
]);

const theme = EditorView.theme({
  "&": { border: "1px solid var(--edge)", borderRadius: "var(--round)", overflow: "hidden" },
  "&.cm-focused": { outline: "2px solid var(--ink)" },
  ".cm-scroller": { fontFamily: "ui-monospace, Menlo, Consolas, monospace", lineHeight: "1.4" },
  ".cm-content, .cm-gutter": { minHeight: "7rem" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { border: "0", color: "var(--quiet)", background: "var(--wash)" },
  ".cm-tooltip": { color: "var(--ink)", background: "var(--paper)" },
  ".cm-lintRange-error": {
    background: "color-mix(in srgb, var(--negative) 6%, transparent)",
    textDecoration: "underline wavy var(--negative)",
  },
});

/**
 * Left to type over a selection, Chrome adds a style attribute, which the page's policy refuses.
 * @param {InputEvent} event
 * @param {EditorView} view
 */
function typeOver(event, view) {
  // Only Chrome's shadow roots have a selection of their own.
  const selected = /** @type {Document} */ (view.root).getSelection?.();
  if (event.inputType !== "insertText" || !event.data || selected?.type !== "Range") return false;
  let { from, to } = view.state.selection.main;
  if (from === to) {
    const range = selected.getRangeAt(0);
    from = view.posAtDOM(range.startContainer, range.startOffset);
    to = view.posAtDOM(range.endContainer, range.endOffset);
  }
  const insert = view.state.toText(event.data);
  const selection = { anchor: from + insert.length };
  view.dispatch({ changes: { from, to, insert }, selection, userEvent: "input.type" });
  return true;
}

/**
 * Slides and web pages indent with tabs or no-break spaces, which Python won't mix with the editor's.
 * @param {string} pasted
 */
function withPlainSpaces(pasted) {
  return pasted.replaceAll("\u00a0", " ").replace(/^\t+/gm, (tabs) => INDENT.repeat(tabs.length));
}

/**
 * @param {HTMLElement} host
 * @param {Owner} owner
 */
export function makeEditor(host, { most, onEdit, onTooLong, onRun }) {
  const root = host.attachShadow({ mode: "open" });
  const run = () => {
    onRun();
    return true;
  };
  const extensions = [
    // Long lines wrap, and unseen characters are marked: nothing that will run is out of sight.
    EditorView.lineWrapping,
    highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
    EditorView.clipboardInputFilter.of(withPlainSpaces),
    EditorView.scrollMargins.of(() => ({ bottom: BUTTONS_HEIGHT })),
    lineNumbers(),
    history(),
    pythonLanguage,
    indentUnit.of(INDENT),
    indentOnInput(),
    bracketMatching(),
    syntaxHighlighting(colours),
    theme,
    EditorView.domEventHandlers({ beforeinput: typeOver }),
    keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
    EditorView.contentAttributes.of({
      "aria-label": "Your rule, in Python. To leave, press Escape and then Tab.",
    }),
    EditorState.changeFilter.of((change) => {
      const fits = change.newDoc.length <= most || !!change.annotation(fromOutside);
      if (!fits) onTooLong();
      return fits;
    }),
    EditorView.updateListener.of(({ transactions, state }) => {
      const isEdited = transactions.some((t) => t.docChanged && !t.annotation(fromOutside));
      if (isEdited) onEdit(state.doc.toString());
    }),
  ];
  const view = new EditorView({ parent: root, root, extensions });
  // The page would take these for a setting's change, or for a table.
  for (const type of ["input", "paste", "drop"]) {
    host.addEventListener(type, (event) => event.stopPropagation());
  }

  return {
    text: () => view.state.doc.toString(),

    /** @param {string} text */
    show(text) {
      const { doc } = view.state;
      const insert = view.state.toText(text);
      if (insert.eq(doc)) return;
      const annotations = [fromOutside.of(true), Transaction.addToHistory.of(doc.length > 0)];
      view.dispatch({ changes: { from: 0, to: doc.length, insert }, annotations });
      view.dispatch(setDiagnostics(view.state, []));
    },

    /**
     * @param {number} number The line's, or 0 for none.
     * @param {string} message
     */
    blame(number, message) {
      const { doc } = view.state;
      const faults = (number ? [doc.line(Math.min(number, doc.lines))] : []).map((line) => ({
        from: line.to - line.text.trimStart().length,
        to: line.to,
        severity: /** @type {const} */ ("error"),
        message,
      }));
      view.dispatch(setDiagnostics(view.state, faults));
    },
  };
}

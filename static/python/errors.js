// What can go wrong with a Python, in words fit to show.

/** @typedef {"unsupported" | "download" | "crashed" | "action"} FailureKind */

export const MESSAGES = {
  unsupported:
    "This browser can't run the lab, which needs WebAssembly. Use a current Chrome, Edge, " +
    "Firefox or Safari; on an Apple device, turn off Lockdown Mode for this site.",
  download:
    "Part of the lab didn't download. Check your connection and try again. " +
    "If this keeps happening, a network filter may be blocking it.",
  stalled: "The download has stalled. Check your connection and try again.",
  crashed: "Python stopped unexpectedly.",
  hung: "Python stopped responding.",
  pack: "That needs a part of the lab that didn't download. Check your connection and try again.",
  action: "Something went wrong with that action.",
};

/** A failure with a message fit to show. After any kind but "action", that Python is gone. */
export class PythonError extends Error {
  /**
   * @param {FailureKind} kind
   * @param {string} message
   * @param {string} [cause] Detail for developers, such as a traceback.
   */
  constructor(kind, message, cause) {
    super(message, { cause });
    this.name = "PythonError";
    this.kind = kind;
  }
}

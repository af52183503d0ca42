// Talking to the page that an exercise is embedded in. docs/homework.md describes the messages.

import { send } from "./session.js";

/** The student's answers go only to the origin that asked for them. */
let hostOrigin = "*";

addEventListener("message", ({ source, origin, data }) => {
  if (source !== parent || data?.type !== "perceptron-lab:resume") return;
  if (origin !== "null") hostOrigin = origin;
  const [student, work] = [data.student, data.work].map((text) => String(text ?? ""));
  send({ type: "handing_in.resume", student, work, behind: data.behind === true });
});

/** @param {unknown} progress */
export function tellHost(progress) {
  const message = Object.assign({ type: "perceptron-lab:progress", version: 1 }, progress);
  parent.postMessage(message, hostOrigin);
}

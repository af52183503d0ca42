// Making a worker from its script's bytes, so that a content security policy covers it.

const TYPE = { type: "text/javascript" };
const NOTHING_ELSE = "default-src 'none'; script-src blob: 'wasm-unsafe-eval'; worker-src data:";

const LOADER = `onmessage = ({ data }) =>
  import(URL.createObjectURL(data)).then(() => postMessage(true), () => postMessage(false));`;

/** @type {Promise<typeof globalThis> | undefined} */
let frame;

/**
 * A worker under the page's own policy: it may fetch from this site, and from nowhere else.
 * @param {ArrayBuffer} script
 */
export function siteWorker(script) {
  const address = URL.createObjectURL(new Blob([script], TYPE));
  const worker = new Worker(address, { type: "module" });
  worker.addEventListener("message", () => URL.revokeObjectURL(address), { once: true });
  return worker;
}

/**
 * A worker that can reach nothing. Its `data:` address gives it no origin, and so no storage. It
 * inherits the policy of the empty frame that makes it, which forbids every request.
 * @param {ArrayBuffer} script
 */
export async function isolatedWorker(script) {
  frame ??= emptyFrame();
  const { Worker } = await frame;
  const blob = new Blob([script], TYPE);

  // Firefox takes half a minute to start Python from an address that holds the whole script.
  const worker = new Worker(`data:text/javascript,${LOADER}`, { type: "module" });
  worker.postMessage(blob);
  const hasLoaded = await new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
  });
  if (hasLoaded) return worker;

  // WebKit won't import a blob where there is no origin, but doesn't mind the long address.
  worker.terminate();
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((done) => reader.addEventListener("load", done));
  return new Worker(String(reader.result), { type: "module" });
}

/** @returns {Promise<any>} Its window. */
function emptyFrame() {
  const element = document.createElement("iframe");
  element.hidden = true;
  element.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${NOTHING_ELSE}">`;
  document.body.append(element);
  return new Promise((resolve) => {
    element.onload = () => resolve(element.contentWindow);
  });
}

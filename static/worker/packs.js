// Getting a pack in the middle of a Python import, which can't wait for a promise.

/** @typedef {(bytes: Uint8Array) => Uint8Array} Decode */

const PATIENCE_MS = 20_000;
const SLOWEST_BYTES_PER_MS = 20;

/**
 * Blocks until the pack is here and `decode` has accepted it.
 * @param {string | ArrayBuffer} source Its address, or its bytes.
 * @param {number} size
 * @param {Decode} decode
 */
export function packNow(source, size, decode) {
  if (typeof source !== "string") return decode(new Uint8Array(source));
  try {
    return decode(download(source, size, false));
  } catch (error) {
    if (error instanceof DOMException) throw error; // Nothing arrived, or not in time.
    // Something bad arrived, perhaps only from the browser's cache.
    return decode(download(source, size, true));
  }
}

/**
 * @param {string} address
 * @param {number} size
 * @param {boolean} afresh
 */
function download(address, size, afresh) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.timeout = PATIENCE_MS + size / SLOWEST_BYTES_PER_MS;
  if (afresh) request.setRequestHeader("Cache-Control", "no-cache");
  request.send();
  const bytes = new Uint8Array(request.response);
  if (request.status !== 200 || bytes.length !== size) {
    throw new Error(`status ${request.status}, ${bytes.length} of ${size} bytes`);
  }
  return bytes;
}

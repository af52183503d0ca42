// Calling app.handle, once a frame: one copy out of Python's memory, into a recycled buffer.

const SPARE_BUFFERS = 6;

const IMPORT_APP = `
import gc

# What imports make lives for ever, so the collector need not look at it, now or during a drag.
gc.disable()
import app
gc.freeze()
gc.enable()

def handle(request, payload=None):
    reply, buffers = app.handle(request, None if payload is None else payload.to_bytes())
    return reply, *buffers

handle
`;

/**
 * Imports the app, and returns the function that calls it.
 * @param {import("pyodide").PyodideAPI} pyodide
 */
export function importApp(pyodide) {
  const handle = pyodide.runPython(IMPORT_APP);
  /** @type {ArrayBuffer[]} */
  let spare = [];

  /** @param {import("pyodide/ffi").PyBuffer} memory A Python memoryview, which this releases. */
  function copyOut(memory) {
    let view;
    try {
      view = memory.getBuffer("u8");
      const size = view.nbytes;
      const match = spare.findIndex((buffer) => buffer.byteLength === size);
      const buffer = match < 0 ? new ArrayBuffer(size) : spare.splice(match, 1)[0];
      new Uint8Array(buffer).set(/** @type {Uint8Array} */ (view.data));
      return buffer;
    } finally {
      view?.release();
      memory.destroy();
    }
  }

  /** @param {{request: string, payload?: ArrayBuffer, used: ArrayBuffer[]}} call */
  return ({ request, payload, used }) => {
    spare = [...spare, ...used].slice(-SPARE_BUFFERS);
    const result = handle(request, payload && new Uint8Array(payload));
    try {
      /** @type {ArrayBuffer[]} */
      const buffers = [];
      for (let i = 1, count = result.length; i < count; i++) buffers.push(copyOut(result.get(i)));
      return { reply: /** @type {string} */ (result.get(0)), buffers };
    } finally {
      result.destroy();
    }
  };
}

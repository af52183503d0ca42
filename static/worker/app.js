// Calling app.handle, once a frame: one copy out of Python's memory, into a recycled buffer.

const SPARE_BUFFERS = 6;

const IMPORT_APP = `
import gc, _generated

# What imports make lives for ever, so the collector need not look at it, now or during a drag.
gc.disable()
with _generated.precompiled():
    import app
gc.freeze()
gc.enable()

def door(module):
    def handle(request, payload=None):
        reply, buffers = answer(request, None if payload is None else payload.to_bytes())
        return reply, *buffers

    answer = __import__(module, fromlist=["handle"]).handle
    return handle
`;

/** @param {import("pyodide").PyodideAPI} pyodide */
export function importApp(pyodide) {
  pyodide.runPython(IMPORT_APP);
}

/**
 * The function that calls a module's `handle`, once the app has been imported.
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {string} module
 */
export function doorTo(pyodide, module) {
  const handle = pyodide.globals.get("door")(module);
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

  /** @param {import("./messages.js").Call} call */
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

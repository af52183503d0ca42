// Limits inside the sandbox. What keeps it from the network and the site is in python/workers.js.

const MOST_BYTES = 512 * 2 ** 20;
const PAGE = 65536;

/** @param {import("pyodide").PyodideAPI} pyodide */
export function confine(pyodide) {
  // Python sees the refusal as a MemoryError, long before a phone would close the tab.
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * PAGE > MOST_BYTES) throw new RangeError("Out of memory");
    return grow.call(this, pages);
  };

  // Files are held outside that memory, so it may not make any.
  pyodide.runPython(`
import os, sys

def refuse_writing(event, arguments):
    if event == "os.truncate" or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
        raise PermissionError("Code in the lab can't write files.")

sys.addaudithook(refuse_writing)
sys.modules.pop("pyodide_js", None)
`);
  for (const name of ["js", "pyodide_js"]) pyodide.unregisterJsModule(name);
}

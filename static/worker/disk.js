// Python's file system. Every file is listed from the start; opening one fetches its pack.

/** @typedef {import("./messages.js").Pack} Pack */
/** @typedef {import("pyodide").PyodideAPI["FS"]} FileSystem */

// Python announces each file that it opens, and each extension module that it loads, to its audit
// hooks. It also lends its zlib, because an import can't wait for the browser's.
const WATCH = `
import errno, sys, zlib
from pyodide.ffi import to_js

def watch(provide):
    def gunzip(array):
        return to_js(zlib.decompress(array.to_bytes(), wbits=31))

    def audit(event, arguments):
        if event == "open" or event == "import":
            path = arguments[event == "import"]
            if isinstance(path, str) and not provide(path, gunzip):
                raise OSError(errno.EIO, "The download failed", path)

    sys.addaudithook(audit)

watch
`;

const ORDINARY_FILE = 0o100666;

export class Disk {
  /** @type {Map<string, Pack>} The files that are still empty. */
  #absent = new Map();
  #fs;
  #packs;

  /**
   * @param {FileSystem} fs
   * @param {Pack[]} packs
   */
  constructor(fs, packs) {
    this.#fs = fs;
    this.#packs = packs;
    const folders = new Map();
    for (const pack of packs) {
      for (const path of Object.keys(pack.files)) {
        const end = path.lastIndexOf("/");
        const folder = path.slice(0, end);
        if (!folders.has(folder)) {
          fs.mkdirTree(folder);
          folders.set(folder, fs.lookupPath(folder, {}).node);
        }
        // Straight into its folder: following each of some thousands of paths is slow.
        const node = folders.get(folder);
        node.node_ops.mknod(node, path.slice(end + 1), ORDINARY_FILE, 0);
        this.#absent.set(path, pack);
      }
    }
  }

  /**
   * Gives a pack's files their content, without copying it.
   * @param {string} url
   * @param {Uint8Array} content
   */
  fill(url, content) {
    const files = this.#packs.find((pack) => pack.url === url)?.files ?? {};
    let end = 0;
    for (const [path, size] of Object.entries(files)) {
      this.#absent.delete(path);
      end += size;
      this.#fs.writeFile(path, content.subarray(end - size, end), { canOwn: true });
    }
  }

  /**
   * From now on, fills each remaining pack when Python first opens one of its files.
   * @param {import("pyodide").PyodideAPI} pyodide
   * @param {(pack: Pack, gunzip: Decode) => Uint8Array | undefined} obtain
   * @typedef {import("./packs.js").Decode} Decode
   */
  fillOnDemand(pyodide, obtain) {
    pyodide.runPython(WATCH)((/** @type {string} */ path, /** @type {Decode} */ gunzip) => {
      const pack = this.#absent.get(path);
      if (!pack) return true;
      const content = obtain(pack, gunzip);
      if (content) this.fill(pack.url, content);
      return content !== undefined;
    });
  }
}

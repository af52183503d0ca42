// Runs one of this folder's Python scripts in Pyodide under Node: `node run.mjs JOB`.
// The script's `opened()` returns the files that Python has opened since the previous call.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * @type {{pyodide: string, stdlib: string, env: Record<string, string>,
 *   mounts: Record<string, string>, script: string}}
 */
const job = JSON.parse(process.argv[2]);

/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(join(job.pyodide, "pyodide.mjs")).href);

/** @type {string[]} */
const opened = [];

try {
  const pyodide = await loadPyodide({
    indexURL: job.pyodide, // Left to guess from a stack trace, it trips over parentheses.
    stdLibURL: job.stdlib,
    env: job.env,
    async fsInit(FS) {
      for (const [inside, root] of Object.entries(job.mounts)) {
        FS.mkdirTree(inside);
        FS.mount(FS.filesystems.NODEFS, { root }, inside);
      }
      const open = FS.open;
      FS.open = (/** @type {unknown[]} */ ...request) => {
        const stream = open(...request);
        opened.push(stream.path);
        return stream;
      };
    },
  });
  pyodide.registerJsModule("under_node", { opened: () => opened.splice(0) });
  pyodide.runPython(readFileSync(job.script, "utf8"), { filename: job.script });
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}

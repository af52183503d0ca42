// Bundles a module of the present folder: `node bundle.mjs ENTRY OUT PACKAGES PYODIDE`.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [entry, outfile, packages, pyodide] = process.argv.slice(2);

/** @type {typeof import("esbuild")} */
const { build } = createRequire(join(packages, "package.json"))("esbuild");

/** @type {import("esbuild").Plugin} The pinned Pyodide, as the snapshot needs it. */
const pinnedPyodide = {
  name: "pyodide",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^pyodide\b/ }, ({ path }) => ({
      path: join(pyodide, path.split("/")[1] ?? "pyodide.mjs"),
    }));
    onLoad({ filter: /pyodide\.asm\.mjs$/ }, async ({ path }) => {
      const { adapt } = await import(pathToFileURL("worker/snapshot.js").href);
      return { contents: adapt(readFileSync(path, "utf8")) };
    });
  },
};

await build({
  entryPoints: [`./${entry}`],
  outfile,
  bundle: true,
  format: "esm",
  minify: true,
  target: "es2022",
  nodePaths: [join(packages, "node_modules")],
  external: ["node:*", "ws"],
  plugins: [pinnedPyodide],
  logLevel: "error",
}).catch(() => process.exit(1));

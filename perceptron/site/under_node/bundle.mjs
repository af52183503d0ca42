// Bundles files of the present folder: `node bundle.mjs OUT PACKAGES PYODIDE ENTRY...`.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [outdir, packages, pyodide, ...entries] = process.argv.slice(2);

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
  entryPoints: entries.map((entry) => `./${entry}`),
  outdir,
  bundle: true,
  splitting: entries.length > 1,
  format: "esm",
  minify: true,
  target: "es2022",
  nodePaths: [join(packages, "node_modules")],
  external: ["node:*", "ws", "*.woff2"],
  plugins: [pinnedPyodide],
  logLevel: "error",
}).catch(() => process.exit(1));

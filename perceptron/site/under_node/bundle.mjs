// Bundles a module of the present folder: `node bundle.mjs ENTRY OUT PACKAGES PYODIDE`.

import { createRequire } from "node:module";
import { join } from "node:path";

const [entry, outfile, packages] = process.argv.slice(2);

/** @type {typeof import("esbuild")} */
const { build } = createRequire(join(packages, "package.json"))("esbuild");

await build({
  entryPoints: [`./${entry}`],
  outfile,
  bundle: true,
  format: "esm",
  minify: true,
  target: "es2022",
  nodePaths: [join(packages, "node_modules")],
  logLevel: "error",
}).catch(() => process.exit(1));

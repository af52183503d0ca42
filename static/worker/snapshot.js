// Copying a started Python's memory, and starting another from the copy.
//
// All use of Pyodide's and Emscripten's private interfaces is here. Their own snapshots restore
// memory alone, so this also links the extension modules, such as numpy's, where they were before.

/** @typedef {{name: string, handle: number, memoryBase: number, tableBase: number}} Library */
/** @typedef {{libraries: Library[], tableLength: number}} Notes */
/** @typedef {{memory: ArrayBuffer, notes: Notes}} Snapshot */
/** @typedef {NonNullable<Parameters<typeof import("pyodide").loadPyodide>[0]>} Options */

/** @type {[string | RegExp, string][]} */
const EDITS = [
  // While `relinkAt` is set, a library goes to that address and is not initialised.
  ["var memoryBase=metadata.", "var memoryBase=Module.relinkAt??0;memoryBase||=metadata."],
  ["var applyRelocs=", "if(Module.relinkAt)return moduleExports;var applyRelocs="],
  // The JavaScript objects that Python holds after its start. With no event loop, there are fewer.
  [/API\.public_api,API,\w+,API,\{\}\]/, "API.public_api,{}]"],
];
const RELIED_ON = [
  'Module["LDSO"]=',
  'Module["loadDynamicLibrary"]=',
  'Module["growMemory"]=',
  'Module["wasmTable"]=',
  "HEAPU32[handle+12>>>2>>>0]=memoryBase",
  "HEAPU32[handle+20>>>2>>>0]=tableBase",
  "API.config._makeSnapshot",
  "API.restoreSnapshot=",
];

/**
 * The build passes pyodide.asm.mjs through this, and stops if it throws.
 * @param {string} glue
 */
export function adapt(glue) {
  for (const code of [...EDITS.map(([old]) => old), ...RELIED_ON]) {
    const found = typeof code === "string" ? glue.includes(code) : code.test(glue);
    if (!found) throw new Error(`Pyodide no longer has ${code}: update snapshot.js.`);
  }
  return EDITS.reduce((text, [old, edited]) => text.replace(old, edited), glue);
}

/**
 * The options that let `loadPyodide` start from a snapshot or, with none, take one later.
 * @param {(settings: any) => Promise<any>} createModule
 * @param {Snapshot | undefined} snapshot
 * @param {() => Promise<unknown>} provideLibraries Puts the extension modules on the disk.
 * @returns {Options}
 */
export function snapshotOptions(createModule, snapshot, provideLibraries) {
  if (!snapshot) return { createPyodideModule: createModule, _makeSnapshot: true };
  return {
    _loadSnapshot: snapshot.memory,
    async createPyodideModule(settings) {
      const module = await createModule(settings);
      await provideLibraries();
      relink(module, snapshot);
      return module;
    },
  };
}

/**
 * Call before Python holds any JavaScript object.
 * @param {any} pyodide
 * @returns {Snapshot}
 */
export function takeSnapshot(pyodide) {
  const { LDSO, HEAPU32, wasmTable } = pyodide._module;
  const libraries = Object.entries(LDSO.loadedLibsByHandle)
    .map(([key, { name }]) => {
      const handle = Number(key);
      const [memoryBase, tableBase] = [12, 20].map((field) => HEAPU32[(handle + field) / 4]);
      return { name, handle, memoryBase, tableBase };
    })
    .filter(({ name }) => name.endsWith(".so"))
    .sort((a, b) => a.tableBase - b.tableBase);
  const memory = pyodide.makeMemorySnapshot().buffer;
  return { memory, notes: { libraries, tableLength: wasmTable.length } };
}

/**
 * @param {any} module
 * @param {Snapshot} snapshot
 */
function relink(module, { memory, notes }) {
  const { wasmTable: table, LDSO } = module;
  const PAGE = 65536; // The snapshot's header is less than one.
  module.growMemory(memory.byteLength - (memory.byteLength % PAGE));
  for (const { name, handle, memoryBase, tableBase } of notes.libraries) {
    if (table.length !== tableBase) break;
    module.relinkAt = memoryBase;
    module.loadDynamicLibrary(name, { global: false, nodelete: true }, {});
    LDSO.loadedLibsByHandle[handle] = LDSO.loadedLibsByName[name];
  }
  module.relinkAt = undefined;
  // The memory refers to functions by their places, so any difference would be fatal.
  if (table.length !== notes.tableLength) {
    throw new Error("The snapshot doesn't fit.");
  }
}

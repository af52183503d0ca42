// What the worker tells the page.

/**
 * @typedef {{type: "progress", fraction: number, downloaded: boolean}
 *   | {type: "fetching", isFetching: boolean}
 *   | {type: "answer", reply: string, buffers: ArrayBuffer[]}
 *   | {type: "refused", reason: "action" | "pack", detail: string}
 *   | {type: "failed", kind: "unsupported" | "download" | "crashed", detail: string}} Message
 */

export {};

// The service worker: keeps one whole release, and serves it with or without a network.
// The build puts this classic script at the site's root, with the release filled in.

/** @type {{id: string, files: Record<string, string>}} Each file's address and integrity hash. */
const release = { id: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
// All of an account's GitHub Pages sites share one cache storage.
const PREFIX = `perceptron-lab ${scope} `;
const CACHE = PREFIX + release.id;
const PAGE = "index.html";

worker.addEventListener("install", (event) => event.waitUntil(save()));

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("message", (event) => {
  if (event.data === "switch") event.waitUntil(worker.skipWaiting());
  if (event.data === "save") {
    const announce = () => event.source?.postMessage("saved");
    event.waitUntil(save().then(announce, () => {}));
  }
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  const name = address.slice(scope.length) || PAGE;
  if (request.method === "GET" && address.startsWith(scope) && Object.hasOwn(release.files, name)) {
    event.respondWith(respond(name, request));
  }
});

/**
 * @param {string} name
 * @param {Request} request
 */
async function respond(name, request) {
  const saved = await caches.match(scope + name, { cacheName: CACHE }).catch(() => undefined);
  return saved ?? fetch(request);
}

/** Fills the cache with whatever it lacks. Fails unless the whole release is then there. */
async function save() {
  const cache = await caches.open(CACHE);
  const earlier = await otherReleases();
  await Promise.all(
    Object.keys(release.files).map(async (name) => {
      if (await cache.match(scope + name)) return;
      await cache.put(scope + name, (await inherit(name, earlier)) ?? (await download(name)));
    }),
  );
}

/**
 * A file from an earlier release, if it is unchanged.
 * @param {string} name
 * @param {string[]} cacheNames
 */
async function inherit(name, cacheNames) {
  for (const cacheName of cacheNames) {
    const response = await caches.match(scope + name, { cacheName });
    if (response?.headers.get("X-Integrity") === release.files[name]) return response;
  }
  return undefined;
}

/**
 * A file that matches its hash: from the browser's cache if that copy is good.
 * @param {string} name
 */
async function download(name) {
  const [url, integrity] = [scope + name, release.files[name]];
  const response = await fetch(url, { integrity, cache: "force-cache" }).catch(() =>
    fetch(url, { integrity, cache: "reload" }),
  );
  // A fresh response, because a browser won't show a page that was cached after a redirect.
  const type = response.headers.get("Content-Type") ?? "application/octet-stream";
  return new Response(response.body, {
    headers: { "Content-Type": type, "X-Integrity": integrity },
  });
}

async function takeOver() {
  await Promise.all((await otherReleases()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function otherReleases() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
}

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
const OF_A_RELEASE = /^(packs|static-\w+|pyodide-[\w.]+)\//;

worker.addEventListener("install", (event) => event.waitUntil(save()));

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  if (event.data === "switch") event.waitUntil(worker.skipWaiting());
  if (event.data.save) {
    const announce = () => event.source?.postMessage("saved");
    event.waitUntil(
      save()
        .then(() => tidy(event.data.page))
        .then(announce, () => {}),
    );
  }
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  const name = address.slice(scope.length) || PAGE;
  const isOurs = Object.hasOwn(release.files, name) || OF_A_RELEASE.test(name);
  if (request.method === "GET" && address.startsWith(scope) && isOurs) {
    event.respondWith(respond(name, request));
  }
});

/**
 * @param {string} name
 * @param {Request} request
 */
async function respond(name, request) {
  // A tab that was opened before the switch goes on asking for the files of its own release.
  const where = Object.hasOwn(release.files, name) ? { cacheName: CACHE } : {};
  const saved = await caches.match(scope + name, where).catch(() => undefined);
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

/**
 * Deletes earlier releases, once the only tab that is open is of this one.
 * @param {string} page The description of the runtime in the page that asked.
 */
async function tidy(page) {
  const { installing, waiting } = worker.registration;
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const alone = tabs.filter(({ url }) => url.startsWith(scope)).length === 1;
  /** @type {Record<"worker" | "index", {url: string} | undefined>} */
  const boot = JSON.parse(page);
  const isCurrent = [boot.worker, boot.index].every(
    (f) => f && Object.hasOwn(release.files, f.url),
  );
  if (alone && isCurrent && !installing && !waiting) {
    await Promise.all((await otherReleases()).map((name) => caches.delete(name)));
  }
}

async function otherReleases() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
}

/**
 * The service worker, which lets the page open with no connection. It stores one whole release, or
 * nothing. The service fills in the two values below, so each release has a worker of its own.
 */

const RELEASE = "{release}";
const FILES = "{files}".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGE = worker.registration.scope;
const CACHE = `${PAGE} ${RELEASE}`;

async function storeRelease() {
  const page = await fetch(PAGE, { cache: "no-cache" });
  // During an upgrade, another replica may have answered. The browser tries again at the next visit.
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("The release has changed.");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((name) => `${RELEASE}/${name}`));
  await cache.put(PAGE, page);
  await worker.skipWaiting();
}

/** One earlier release stays, because a tab may be loading it at this moment. */
async function deleteOldReleases() {
  const others = (await caches.keys()).filter((key) => key.startsWith(`${PAGE} `) && key !== CACHE);
  await Promise.all(others.slice(0, -1).map((key) => caches.delete(key)));
}

/** @param {Request} request */
async function storedOrFetched(request) {
  const options = { ignoreSearch: true, ignoreVary: true };
  const stored = await caches.match(request, { ...options, cacheName: CACHE });
  return stored ?? (await caches.match(request, options)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(storeRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOldReleases()));
worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(PAGE)) event.respondWith(storedOrFetched(event.request));
});

// Caches one complete release of the site, and serves the pages from the cache, online or offline. Saved games are in
// IndexedDB, which this worker never touches.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/**
 * `cargo site` fills in a checksum of the release, and one of each file.
 * @type {{ version: string, files: Record<string, string> }}
 */
const RELEASE = { version: '', files: {} };

const { scope } = worker.registration;
/** Distinguishes this site's caches from those of other sites on the same origin. */
const CACHE_PREFIX = `odwar ${scope} `;
const CACHE_NAME = CACHE_PREFIX + RELEASE.version;
/** These describe the transfer, not the decoded body that is cached. All others are kept, for the security policy. */
const TRANSFER_HEADERS = ['Content-Encoding', 'Content-Length', 'Transfer-Encoding', 'Vary'];

/** Fails unless every file is fetched, so a partial upload leaves the previous release in use. */
async function cacheRelease() {
  const cache = await caches.open(CACHE_NAME);
  const cacheFile = async (/** @type {[string, string]} */ [path, checksum]) => {
    // Some hosts inject markup into pages, which would fail the integrity check.
    const integrity = path.endsWith('.html') ? '' : checksum;
    const response = await fetch(scope + path, { cache: 'no-cache', integrity });
    if (!response.ok) throw new Error(`HTTP ${response.status} for ${path}`);
    const headers = new Headers(response.headers);
    for (const name of TRANSFER_HEADERS) headers.delete(name);
    // A redirected response cannot answer a navigation, so a new `Response` is cached.
    await cache.put(scope + path, new Response(await response.blob(), { headers }));
  };
  await Promise.all(Object.entries(RELEASE.files).map(cacheFile));
}

async function deleteOldCaches() {
  const oldNames = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME);
  await Promise.all(oldNames.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function handleRequest(request) {
  const [url] = request.url.split(/[?#]/);
  const cached = await caches.match(url === scope ? `${scope}index.html` : url, { cacheName: CACHE_NAME });
  return cached ?? fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(cacheRelease()));
worker.addEventListener('activate', (event) => event.waitUntil(deleteOldCaches().then(() => worker.clients.claim())));
worker.addEventListener(
  'fetch',
  (event) => event.request.method === 'GET' && event.respondWith(handleRequest(event.request)),
);
// A new release waits until the user accepts it, or has closed every tab.
worker.addEventListener('message', (event) => event.data === 'update' && worker.skipWaiting());

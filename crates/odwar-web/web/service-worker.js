// Removes the static site's service worker from a browser that visited this address while it served the site.
// The browser fetches this file as that worker's update. `cargo site` replaces it with the site's own worker.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

async function uninstall() {
  const cachePrefix = `odwar ${worker.registration.scope} `;
  const cacheNames = (await caches.keys()).filter((name) => name.startsWith(cachePrefix));
  await Promise.all(cacheNames.map((name) => caches.delete(name)));
  // The site's pages reload on `controllerchange`. This worker has no `fetch` listener, so they load from the server.
  await worker.clients.claim();
  await worker.registration.unregister();
}

worker.addEventListener('install', () => worker.skipWaiting());
worker.addEventListener('activate', (event) => event.waitUntil(uninstall()));

// The site's service worker, with a one-page release that needs no WebAssembly.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { startDirectHost } from './support/server.js';
import { browserTest } from './support/suite.js';

const SECURITY_HEADERS = {
  'content-security-policy': "frame-ancestors 'none'",
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};
/** It registers the worker and reloads as `offline.js` does. */
const PAGE = `<!doctype html><title>Site</title><script>
  const { serviceWorker } = navigator;
  let isControlled = serviceWorker.controller !== null;
  serviceWorker.oncontrollerchange = () => (isControlled ? location.reload() : (isControlled = true));
  serviceWorker.register('service-worker.js');
</script>`;
const OPTIONS = { only: 'server', serviceWorkers: 'allow', startCustomServer: startDirectHost };

/** Stops the host, and serves a site with the worker at `workerPath` on its port until the browser has cached it. */
async function installWorker({ page, server: { host, url } }, workerPath) {
  const release = JSON.stringify({ version: 'test', files: { 'index.html': '' } });
  const template = readFileSync(new URL(workerPath, import.meta.url), 'utf8');
  const worker = template.replace("{ version: '', files: {} }", release);
  await host.stop();
  const site = createServer((request, response) => {
    const [type, body] = request.url === '/service-worker.js' ? ['text/javascript', worker] : ['text/html', PAGE];
    response.writeHead(200, { ...SECURITY_HEADERS, 'content-type': type, 'content-encoding': 'gzip', vary: '*' });
    response.end(gzipSync(body));
  });
  await once(site.listen(host.port, '127.0.0.1'), 'listening');
  try {
    await page.goto(url);
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  } finally {
    site.close().closeAllConnections();
  }
}

browserTest(
  'a page from the cache has the security headers that the host sent',
  async (app) => {
    await installWorker(app, '../tools/odwar-site/assets/service-worker.js');
    const headers = (await app.page.reload()).headers();
    assert.equal(await app.page.title(), 'Site');
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) assert.equal(headers[name], value, name);
  },
  OPTIONS,
);

browserTest(
  'a host without --site removes the worker of an earlier release, and only its cache',
  async (app) => {
    const { page, server } = app;
    await installWorker(app, 'samples/service-worker-1.txt');
    await page.evaluate(() => caches.open('another site'));
    await server.host.start();
    // The page comes from the cache, and the browser then checks for an update by itself.
    await page.reload();
    await page.locator('.home').waitFor();
    assert.deepEqual(await page.evaluate(() => caches.keys()), ['another site']);
    assert.equal(await page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length), 0);
  },
  OPTIONS,
);

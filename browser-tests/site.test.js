// Tests of the static site alone. All other tests run against it too.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { PROGRAM, SITE, startDirectHost } from './support/server.js';
import { browserTest } from './support/suite.js';

const siteTest = (name, body, options) =>
  browserTest(name, body, { only: 'site', ownServer: true, serviceWorkers: 'allow', ...options });

const waitForServiceWorker = (app) => app.page.waitForFunction(() => navigator.serviceWorker.controller);

/** Makes the host serve a next release, whose style sheet sets `--release`. */
function publishNextRelease({ rewrites }) {
  const computeChecksum = (text) => createHash('sha256').update(text).digest('base64');
  const style = readFileSync(join(SITE, 'css/base.css'), 'utf8');
  const next = `${style}:root { --release: next; }`;
  rewrites['css/base.css'] = () => next;
  rewrites['service-worker.js'] = (text) =>
    text.replace(computeChecksum(style), computeChecksum(next)).replace('"version":"', '"version":"next');
}

const readRelease = (app) => app.page.evaluate(() => getComputedStyle(document.body).getPropertyValue('--release'));

/** Checks for an update, and returns the new worker's state: `installed` or `redundant`. */
const checkForUpdate = (app) =>
  app.page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    return new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state)));
  });

for (const rules of ['jetan', 'chaturanga']) {
  siteTest(
    `the first game of ${rules} needs at most 1.5 MB, compressed`,
    async (app) => {
      await app.startGame({ rules, mode: 'engine' });
      await app.playMoves('e2e3');
      await app.waitForMoves(2);
      const sizes = [...app.server.requestedPaths].map((path) => gzipSync(readFileSync(join(SITE, path))).length);
      const total = sizes.reduce((sum, size) => sum + size);
      assert.ok(app.server.requestedPaths.has('odwar.wasm') && total <= 1_500_000, `${total} bytes`);
    },
    { serviceWorkers: 'block' },
  );
}

siteTest('after one visit to the first page, everything works without the host', async (app, browser) => {
  await app.visit();
  await waitForServiceWorker(app);
  await app.server.stop();

  const offlineTab = await browser.openTab();
  await offlineTab.startGame({ rules: 'chaturanga', mode: 'engine' });
  await offlineTab.playMoves('e2e3');
  await offlineTab.waitForMoves(2);
  await offlineTab.reload();
  await offlineTab.waitForMoves(2);
  await offlineTab.visit('lab');
  await offlineTab.page.locator('.lab-published .measured').first().waitFor();
  await offlineTab.page.goto(`${app.server.url}lab/report.html`);
  await offlineTab.waitForText('not of human taste');
});

siteTest(
  'the browser finds a manifest with which it can be installed',
  async (app) => {
    await app.visit();
    const devtools = await app.page.context().newCDPSession(app.page);
    const { errors, manifest } = await devtools.send('Page.getAppManifest');
    assert.deepEqual(
      [errors, manifest.startUrl, manifest.scope, manifest.display],
      [[], app.server.url, app.server.url, 'kStandalone'],
    );
    // The test's profile is incognito.
    const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'),
      [],
    );
  },
  { fullBrowser: true },
);

siteTest('a new release is offered, reaches every tab, and keeps the games', async (app, browser) => {
  await app.startGame({ rules: 'jetan' });
  await app.playMoves('e2e3 e9e8');
  await app.waitForMoves(2);
  await waitForServiceWorker(app);
  const other = await browser.openTab();
  await other.visit('library');

  publishNextRelease(app.server);
  assert.equal(await checkForUpdate(app), 'installed');
  await app.waitForText('A new version of Odwar is ready.');
  assert.equal(await readRelease(app), '');
  const reloaded = [app, other].map(({ page }) => page.waitForEvent('load'));
  await app.getButton('Update').click();
  await Promise.all(reloaded);

  assert.deepEqual([await readRelease(app), await readRelease(other)], ['next', 'next']);
  assert.deepEqual(await app.waitForMoves(2), ['e2-e3', 'e9-e8']);
  assert.equal((await app.page.evaluate(() => caches.keys())).length, 1);
});

siteTest('a release that is only half uploaded leaves the earlier one in use', async (app) => {
  await app.visit();
  await waitForServiceWorker(app);
  publishNextRelease(app.server);
  delete app.server.rewrites['css/base.css'];
  assert.equal(await checkForUpdate(app), 'redundant');

  await app.server.stop();
  await app.reload();
  await app.startGame({ rules: 'jetan' });
});

siteTest(
  'cached pages keep the security headers of a host, and the worker is removed when the host drops --site',
  async (app) => {
    const { page, server } = app;
    await app.visit();
    await waitForServiceWorker(app);
    const response = await page.reload();
    assert.ok(response.fromServiceWorker());
    assert.match(response.headers()['content-security-policy'], /frame-ancestors 'none'/);
    await page.locator('.home').waitFor();

    await server.host.stop();
    server.host.extraArguments = [];
    await server.host.start();
    await page.evaluate(() => dispatchEvent(new Event('visibilitychange')));
    await page.locator('html:not(:has(link#engine)) .home').waitFor();
  },
  { startCustomServer: () => startDirectHost(['--site', SITE]) },
);

siteTest(
  'the page reports an engine that fails to load, and resumes when it loads',
  async (app) => {
    await app.page.route('**/odwar.wasm', (route) => route.abort());
    await app.page.goto(app.server.url);
    await app.waitForText('The engine could not be loaded.');
    await app.page.unrouteAll();
    await app.page.locator('.banner .note').waitFor({ state: 'detached' });
    await app.startGame({ rules: 'jetan' });
  },
  { serviceWorkers: 'block' },
);

for (const canPause of [true, false]) {
  siteTest(
    `stopped searches free their workers, in a browser that ${canPause ? 'can' : 'cannot'} pause them`,
    async (app) => {
      if (!canPause) {
        app.server.rewrites['js/core/worker.js'] = (text) =>
          `delete WebAssembly.Suspending; delete WebAssembly.promising; ${text}`;
      }
      await app.visit();
      const outcome = await app.page.evaluate(async () => {
        const { core } = await import('./js/core/index.js');
        const line = { rules: 'jetan', fen: null, moves: [] };
        const errorNames = [];
        core.addEventListener('busy', () => errorNames.push('busy'));
        // More searches than may run concurrently, each of which would take a minute.
        for (let count = 0; count < 6; count++) {
          const stop = new AbortController();
          const options = { signal: stop.signal, onUpdate: () => stop.abort() };
          await core.call('analyse', { line, lines: 1 }, options).catch(({ name }) => errorNames.push(name));
          await new Promise((resolve) => setTimeout(resolve, 50));
        }
        return errorNames;
      });
      assert.deepEqual(outcome, Array(6).fill('AbortError'));
    },
    { serviceWorkers: 'block' },
  );
}

browserTest('the engine searches the same nodes as the native one', async (app) => {
  const depth = 9;
  const native = JSON.parse(execFileSync(PROGRAM, ['bench', '--json', '--depth', String(depth)]));
  await app.visit();
  const rows = await app.page.evaluate(
    async (params) => (await import('./js/core/index.js')).core.call('bench', params),
    { depth },
  );
  const getNodeCounts = (benchRows) => benchRows.map(({ rules, nodes }) => [rules, nodes]);
  assert.deepEqual(getNodeCounts(rows), getNodeCounts(native.rows));
});

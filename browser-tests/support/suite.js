import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { App } from './app.js';
import { DESKTOP, launchBrowser } from './browser.js';
import { SITE, startHost, startServer } from './server.js';

/** A failure timeout, not a speed requirement. */
const TIMEOUT_MS = 30_000;
/** A service worker would fetch the whole site again for each test. */
const PROFILE = { ...DESKTOP, locale: 'en-GB', reducedMotion: 'reduce', serviceWorkers: 'block' };

let sharedBrowser;
let sharedServer;

before(async () => {
  [sharedBrowser, sharedServer] = await Promise.all([launchBrowser(), startServer()]);
});

after(() => Promise.all([sharedBrowser?.close(), sharedServer?.stop()]));

/**
 * A test in its own browser profile. It fails on any uncaught error, content security policy violation, or request to
 * another origin. `body` gets the `App`, and `{ openTab, openProfile }` for further ones. `only` restricts it to
 * `site` or `server`. `hosted` starts an `odwar host` behind a proxy, and `startCustomServer` any other server.
 */
export function browserTest(
  name,
  body,
  { ownServer = false, hosted = false, fullBrowser = false, only, startCustomServer, ...options } = {},
) {
  if (SITE ? only === 'server' || hosted : only === 'site') return;
  test(name, async () => {
    const startOwnServer = startCustomServer ?? (hosted ? startHost : ownServer && startServer);
    const server = startOwnServer ? await startOwnServer() : sharedServer;
    const browser = fullBrowser ? await launchBrowser({ full: true }) : sharedBrowser;
    const errors = [];
    const contexts = [];
    const isSameOrigin = (url) => url.startsWith(server.url) || url.startsWith(`blob:${new URL(server.url).origin}/`);
    const openTabIn = async (context) => {
      const page = await context.newPage();
      page.on('pageerror', (error) => errors.push(error.stack));
      page.on('console', (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
      page.on('request', (request) => isSameOrigin(request.url()) || errors.push(request.url()));
      return new App(page, server);
    };
    const openProfile = async (profile) => {
      const context = await browser.newContext({ ...PROFILE, ...options, ...profile });
      context.setDefaultTimeout(TIMEOUT_MS);
      contexts.push(context);
      return openTabIn(context);
    };
    try {
      await body(await openProfile(), { openProfile, openTab: () => openTabIn(contexts[0]) });
    } finally {
      await Promise.all(contexts.map((context) => context.close()));
      if (fullBrowser) await browser.close();
      if (server !== sharedServer) await server.stop();
      assert.deepEqual(errors, []);
    }
  });
}

// A smoke test in Firefox, over WebDriver BiDi, because Playwright supports only its own Firefox build.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { findProgram } from './support/browser.js';
import { inspectLayout, VIEWPORTS } from './support/layout.js';
import { startServer } from './support/server.js';

const TIMEOUT_MS = 60_000;

test('in Firefox, a game is played, saved, analysed and restored, and the screens fit a phone', async (context) => {
  const server = await startServer();
  context.after(() => server.stop());
  const executablePath = findProgram('FIREFOX', ['firefox-esr', 'firefox']);
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: TIMEOUT_MS });
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(TIMEOUT_MS);
  const errors = [];
  // Firefox reports an `AbortError` even when the page has handled it.
  page.on('pageerror', (error) => /AbortError/.test(error) || errors.push(String(error)));

  const click = async (selector, options) => (await page.waitForSelector(selector)).click(options);
  const waitForCount = (selector, expected) =>
    page.waitForFunction((query, number) => document.querySelectorAll(query).length === number, {}, selector, expected);
  const checkLayout = async (selector) => {
    await page.waitForSelector(selector);
    errors.push(...(await page.evaluate(inspectLayout)).map((error) => `${selector}: ${error}`));
  };
  const visit = async (path, selector) => {
    await page.evaluate((hash) => (location.hash = hash), `#/${path}`);
    await checkLayout(selector);
  };

  await page.setViewport(VIEWPORTS[390]);
  await page.goto(server.url);
  await checkLayout('.family-card');
  await click('.family-card.jetan .primary', { count: 2 });
  await click('.draggable[data-square="e2"]');
  await click('[data-square="e3"]');
  await waitForCount('.moves > .move', 2);
  await page.reload();
  await waitForCount('.moves > .move', 2);
  await checkLayout('.table');

  await click('.masthead nav button');
  await click('#subpages [href="#/editor"]');
  await checkLayout('.editor');
  await click('.editor input.code', { count: 3 });
  await page.keyboard.type('k7/8/1K6/8/8/8/p7/7R w');
  await waitForCount('.editor .piece', 4);
  await click('.editor [data-key="Analyse"]');
  await page.waitForFunction(() => document.querySelector('.engine-lines')?.textContent.includes('h8'));
  await checkLayout('.table');

  await visit('library', '.game-card');
  await waitForCount('.game-card', 1);
  await click('[aria-label="Delete this game"]');
  await waitForCount('.game-card', 0);
  await click('.notice [data-key="Undo"]');
  await waitForCount('.game-card', 1);

  await visit('tour', '.tour');
  for (const square of ['a1', 'b3']) await click(`[data-square="${square}"]`);
  await waitForCount('.disc', 2);
  await visit('rules/pieces?rules=jetan', '.guide');
  await visit('new?rules=jetan', '.new-game');
  await click('.rules-chooser');
  await checkLayout('dialog[open]');
  assert.deepEqual(errors, []);
});

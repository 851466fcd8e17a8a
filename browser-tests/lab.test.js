// Nothing here depends on what the published study found, or on the engine's moves.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expandSection, openPicker, typeRules, waitForRules } from './support/picker.js';
import { fetchPublishedReport, formatPercent } from './support/published.js';
import { PROGRAM } from './support/server.js';
import { browserTest } from './support/suite.js';

const formatMoveCount = (row) => (row.mean_plies / 2).toFixed(0);

const downloadText = async (app, label) => String(await app.downloadFile(label));

browserTest('the picker shows each preset’s metrics, with the study’s size', async (app) => {
  const { page } = app;
  const published = await fetchPublishedReport(app);
  await app.visit('new', { rules: 'jetan-free' });
  await page.locator('.rules-chooser').click();
  await app.waitForText(
    `Measured in at least ${Math.min(...published.readings.map(({ games }) => games))} engine games`,
  );
  assert.equal(await page.locator('.metric-summary').count(), await page.locator('.cards input, .menu-group').count());
  const row = published.readings.find(({ rules }) => rules === 'jetan-modern');
  assert.equal(
    await page.locator('label:has([value=jetan-modern]) .metric-summary').textContent(),
    `${formatPercent(row.draw_rate)} drawn about ${formatMoveCount(row)} moves first mover ${formatPercent(row.first_mover_score)} `,
  );
  assert.equal(await app.getLink('Read the full report').getAttribute('href'), '#/report');

  await app.navigateBy(() => app.getLink('Compare these rules in the Lab').click());
  assert.deepEqual(await page.locator('.lab-choosers code').allTextContents(), ['jetan', 'jetan-free']);
  assert.equal(await page.locator('.lab-published .measured').count(), 17);
});

browserTest('each recommendation has its figures, a game and a rule sheet', async (app) => {
  const { page } = app;
  const published = await fetchPublishedReport(app);
  await app.visit('lab');
  const cards = await page.locator('.lab-recommended li').all();
  assert.equal(cards.length, 4);
  for (const card of cards) {
    const rules = await card.getAttribute('data-rules');
    const row = published.readings.find((ruleset) => ruleset.rules === rules);
    assert.ok((await card.textContent()).includes(`${formatPercent(row.draw_rate)} drawn`), rules);
  }
  await app.navigateBy(() => app.getLink('Rule sheet').first().click());
  await app.waitForText('jetan-helium', '.rule-sheet footer');
  await app.navigateBy(() => page.goBack());
  await app.navigateBy(() => app.getLink('Play these rules').first().click());
  await waitForRules(app, 'jetan-helium');
});

browserTest('the picker works without the study', async (app) => {
  await app.page.route('**/lab/summary.json', (route) => route.abort());
  await app.visit('new', { rules: 'jetan' });
  await openPicker(app);
  await expandSection(app, 'museum');
  assert.equal(await app.page.locator('.metric-summary').count(), 0);
});

browserTest('a comparison’s metrics equal those of its command line', async (app) => {
  const { page } = app;
  await app.visit('lab', { rules: 'jetan,quiet-limit=1', games: 20 });
  await app.getRadio('Quick').check();
  await app.getButton('Add rules').click();
  await openPicker(app, page.locator('.rules-chooser').last());
  await typeRules(app, 'shatranj,quiet-limit=30');
  await app.waitForText('quiet-limit=30', '.lab-choosers');
  await app.reload();

  await app.getButton('Start the comparison').click();
  await app.waitForText('60 of 60 games');
  await app.waitForText(/Compared with the first, it draws .* has longer games/, '.lab-verdict');

  const directory = mkdtempSync(join(tmpdir(), 'odwar-lab-'));
  const runOdwar = (...args) => execFileSync(PROGRAM, args, { cwd: directory, stdio: 'pipe' });
  runOdwar(...(await page.locator('.lab-own input[readonly]').inputValue()).split(' ').slice(1));
  const { readings: rulesets } = JSON.parse(runOdwar('lab', 'report', 'study', '--json'));
  const rows = String(runOdwar('lab', 'export', 'study', '--csv'))
    .split('\n')
    .filter((row) => !row.startsWith('odds'));
  rmSync(directory, { recursive: true });
  const readMetric = (metric) => page.locator(`.lab-own [data-measure=${metric}] strong`).allTextContents();
  assert.deepEqual(await readMetric('mean_plies'), rulesets.map(formatMoveCount));
  assert.deepEqual(
    await readMetric('skill_score'),
    rulesets.map((row) => formatPercent(row.skill_score)),
  );

  const figures = (await downloadText(app, 'Figures (CSV)')).trim().split('\n');
  assert.ok(figures.length === 3 && figures[2].includes(`,${rulesets[1].mean_plies},`), figures[2]);
  assert.deepEqual((await downloadText(app, 'Games (CSV)')).split('\n').sort(), rows.sort());

  await app.getRadio('400').check();
  await app.waitForText('60 of 60 games', '.lab-earlier');
  assert.deepEqual(await readMetric('mean_plies'), []);
  await app.getButton('Start the comparison').click();
  await app.waitForText(/of 1200 games/);
  await app.getButton('Stop').click();
  await app.getButton('Continue the comparison').waitFor();
  assert.equal((await readMetric('mean_plies')).length, 2);
});

browserTest('a comparison from a custom position survives navigation, a language change and reloads', async (app) => {
  const { page } = app;
  const fen = '3k4/pppp4/8/8/8/8/PPPP4/RR1K4 w - - 0 1';
  const countPlayed = () => page.locator('.lab-progress progress').evaluate((bar) => bar.value);
  const waitForPlayed = (count) =>
    page.waitForFunction((minCount) => document.querySelector('.lab-progress progress')?.value >= minCount, count);
  await app.visit('lab', { rules: 'shatranj,quiet-limit=8', games: 400, nodes: 300 });
  await page.getByText('Starts from the usual array').click();
  await page.getByLabel('FEN').fill('k7/8/8/8/8/8/8/K7 w');
  await app.waitForText('In this position the game is already over.');
  await page.getByLabel('FEN').fill(fen);
  await app.getButton('Start the comparison').click();
  await waitForPlayed(3);

  await app.navigateBy(() => page.locator('.lab-own').getByRole('link', { name: 'Play these rules' }).click());
  assert.equal(new URLSearchParams(page.url().split('?')[1]).get('fen'), fen);
  await app.visit('lab');
  const before = await countPlayed();
  assert.ok(before >= 3);
  await waitForPlayed(before + 1);
  await app.getButton('Stop').click();
  await app.waitForText('The verdict so far');
  const [stopped, figures] = [await countPlayed(), await page.locator('.lab-own dd').allTextContents()];
  assert.equal((await downloadText(app, 'Games (PGN)')).split(`[FEN "${fen}"]`).length - 1, stopped);

  // IndexedDB orders this read after the write that records the stop.
  await page.evaluate(async () => (await import('./js/lab/store.js')).listComparisons());
  await page.evaluate(() => localStorage.setItem('odwar.settings', '{"version":1,"language":"ja"}'));
  await app.reload();
  await app.waitForText('ここまでの結論');
  assert.deepEqual(await page.locator('.lab-own dd').allTextContents(), figures);
  await app.getButton('この結果を削除').click();
  await page.getByRole('dialog').getByRole('button', { name: 'この結果を削除' }).click();
  await app.getButton('比較を始める').waitFor();
  await app.reload();
  assert.equal(await countPlayed(), 0);
});

browserTest('a comparison saved in format 1 opens, but another engine version does not continue it', async (app) => {
  const sample = JSON.parse(readFileSync(new URL('samples/lab-comparison-1.json', import.meta.url)));
  await app.visit('lab');
  await app.page.evaluate(async (stores) => {
    const request = indexedDB.open('odwar.lab');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction(Object.keys(stores), 'readwrite');
    for (const [name, entries] of Object.entries(stores)) {
      for (const [key, value] of entries) transaction.objectStore(name).put(value, key);
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, sample);
  await app.visit('lab');
  await app.getButton('Continue the comparison').click();
  await app.waitForText('Another version of the engine began this comparison');
  assert.equal((await downloadText(app, 'Games (PGN)')).match(/\[StudyEngine "0\.0\.0/g).length, sample.games.length);
});

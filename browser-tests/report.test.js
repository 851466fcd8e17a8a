// The app's report, and the page that `odwar lab report --html` writes.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import axe from 'axe-core';
import { PHONE } from './support/browser.js';
import { fetchPublishedReport, formatPercent } from './support/published.js';
import { PROGRAM } from './support/server.js';
import { browserTest } from './support/suite.js';

browserTest('the report ranks by the user’s weights, which survive a reload', async (app) => {
  const { page } = app;
  const published = await fetchPublishedReport(app);
  const defaultOrder = published.rankings[0].order.map(({ rules }) => rules);
  const readOrder = () => page.locator('.report-ranking code').allTextContents();
  await page.goto(`${app.server.url}lab/report.html`);
  await app.waitForText('May be first');
  assert.deepEqual(await readOrder(), defaultOrder);

  for (const slider of await page.getByRole('slider').all()) await slider.fill('0');
  await app.waitForText('Give at least one mark some weight.');
  await page.getByRole('slider', { name: 'Short games' }).fill('2');
  await app.reload();
  const lengths = (await readOrder()).map((rules) => published.readings.find((row) => row.rules === rules).mean_plies);
  assert.equal(lengths.length, defaultOrder.length);
  assert.deepEqual(
    lengths,
    lengths.toSorted((a, b) => a - b),
  );
  await app.getButton('Use our weights').click();
  assert.deepEqual(await readOrder(), defaultOrder);

  await app.visit('report/nothing', { game: 'go', weights: '9x' });
  assert.deepEqual(await readOrder(), defaultOrder);
});

browserTest('the report’s parts show the published figures of either game', async (app) => {
  const { page } = app;
  const published = await fetchPublishedReport(app);
  for (const { game, order } of published.rankings) {
    await app.visit('report/players', { game });
    const cells = published.robustness.cells.filter(({ rules }) => rules.startsWith('jetan') === (game === 'jetan'));
    assert.ok(cells.length > 0);
    assert.deepEqual(
      (await page.locator('[data-measure=draw_rate] strong').allTextContents()).sort(),
      cells.map((cell) => formatPercent(cell.draw_rate)).sort(),
    );

    await app.navigateBy(() => app.getLink('Each option’s effect').click());
    const { effects } = published.sweeps.find((sweep) => sweep.game === game);
    const clear = effects.flatMap((effect) => Object.values(effect).filter((figure) => figure?.clear));
    assert.equal(await page.locator('tbody tr').count(), effects.length);
    assert.equal(await page.locator('td.clear').count(), clear.length);

    for (const part of ['Endings', 'Pieces', 'The course of a game']) {
      await app.navigateBy(() => app.getLink(part).click());
      assert.equal(await page.locator('tbody').first().locator('tr').count(), order.length, part);
    }
  }
});

browserTest(
  'the command’s page ranks by its weights, fits a phone and passes axe',
  async (app) => {
    const { page } = app;
    const directory = mkdtempSync(join(tmpdir(), 'odwar-report-'));
    const runOdwar = (commandLine) =>
      String(execFileSync(PROGRAM, commandLine.split(' '), { cwd: directory, stdio: 'pipe' }));
    const rulesets = 'shatranj,quiet-limit=1 shatranj,quiet-limit=2 chaturanga-biruni,quiet-limit=30';
    runOdwar(`lab run --rules ${rulesets} --games 25 --skill-games 0 --odds-games 0 --nodes 30 --out study`);
    const published = JSON.parse(runOdwar('lab report study --json'));
    const html = runOdwar('lab report study --html -');
    rmSync(directory, { recursive: true });
    await page.goto('about:blank');
    await page.setContent(html);
    const ranking = page.locator('.ranking[data-game=chaturanga]');
    const weights = ranking.getByRole('combobox', { name: 'What matters to you?' });
    await weights.waitFor();
    const readColumn = (selector) => ranking.locator(`tbody ${selector}`).allTextContents();
    const [{ order }] = published.rankings;
    const defaultOrder = order.map(({ rules }) => rules);
    assert.deepEqual(await readColumn('code'), defaultOrder);
    for (const [index, text] of (await readColumn('td:nth-child(3)')).entries()) {
      const { value, low, high } = order[index].merit;
      const shown = text.match(/[\d.]+/g).map(Number);
      assert.ok(
        [value, low, high].every((share, valueIndex) => Math.abs(100 * share - shown[valueIndex]) < 0.06),
        text,
      );
    }

    await weights.selectOption('Only few draws');
    const draws = (await readColumn('code')).map(
      (rules) => published.readings.find((row) => row.rules === rules).draw_rate,
    );
    assert.deepEqual(
      draws,
      draws.toSorted((a, b) => a - b),
    );
    await weights.selectOption('All but few draws');
    assert.notDeepEqual(await readColumn('code'), defaultOrder);
    await weights.selectOption('The usual weights');
    assert.deepEqual(await readColumn('code'), defaultOrder);

    const pairs = page.locator('.pairs[data-game=chaturanga]');
    const indistinguishable = published.readings.flatMap((row) => row.not_told_from);
    assert.equal(await pairs.locator('td.alike').count(), indistinguishable.length);
    await pairs.getByRole('combobox').selectOption('Plies');
    const [higher, lower] = [await pairs.locator('td.higher').count(), await pairs.locator('td.lower').count()];
    assert.ok(higher > 0 && higher === lower);

    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    await page.evaluate(axe.source);
    // Axe is slow, so remove the repeated markup first.
    const { violations } = await page.evaluate(() => {
      for (const part of document.querySelectorAll('svg > *, details > div, tbody tr:nth-child(n+5)')) part.remove();
      return window.axe.run({ resultTypes: ['violations'] });
    });
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  },
  PHONE,
);

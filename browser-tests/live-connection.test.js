// Live games through lost connections: pending moves, clocks, and the records in `localStorage`.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { assertFitsPhone, callHost, playLiveMove, startLiveGame, waitForTitle } from './support/live.js';
import { browserTest } from './support/suite.js';

const LONG_CLOCK = { kind: 'real-time', initialMs: 1_800_000, incrementMs: 0 };

const readSample = (name) => JSON.parse(readFileSync(new URL(`samples/${name}.json`, import.meta.url), 'utf8'));
const getClockTexts = (app) => app.page.locator('.clock').allTextContents();
const listPendingKeys = (app) =>
  app.page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith('odwar.live-move.')));

/** Leaves the app, so that the page cannot send anything when its network returns. */
const unloadPage = (app) => app.page.goto('about:blank');

browserTest(
  'an unacknowledged move is shown as pending, does not stop the clock, and survives a reload',
  async (tara, { openProfile }) => {
    const { server: proxy } = tara;
    const gahan = await openProfile({ userAgent: 'Gahan' });
    const game = await startLiveGame(tara, gahan, { clock: LONG_CLOCK, moves: ['e2e3', 'e7e6', 'd2d3'] });

    // The page has not noticed yet that its connection is dead.
    proxy.stall('Gahan');
    await gahan.playMoves('d7d6');
    await gahan.page.locator('.move-pending [data-side=north] .clock.running').waitFor();
    await gahan.waitForText('The host has not confirmed your move d6 yet.');
    await waitForTitle(gahan, 'Sending your move…');

    proxy.disconnect('Gahan');
    await gahan.waitForText(/If the host is still running, so is your clock, and your time runs out in 2\d minutes\./);
    assert.deepEqual(await getClockTexts(gahan), ['–:––', '–:––']);
    await assertFitsPhone(gahan);
    await unloadPage(gahan);
    proxy.reconnect('Gahan');
    await gahan.visit(`live/${game}`);
    assert.equal((await tara.waitForMoves(4)).at(-1), 'd6');
    await waitForTitle(gahan, 'Your friend’s move');
    assert.deepEqual(await listPendingKeys(gahan), []);

    // The home page delivers a stored move too.
    await playLiveMove(tara, 'c2c3');
    await waitForTitle(gahan, 'Your move');
    proxy.disconnect('Gahan');
    await gahan.playMoves('c7c6');
    await waitForTitle(gahan, 'Sending your move…');
    await unloadPage(gahan);
    proxy.reconnect('Gahan');
    await gahan.visit();
    assert.equal((await tara.waitForMoves(6)).at(-1), 'c6');

    // A stale move is removed from the board, with a notice.
    await gahan.visit(`live/${game}`);
    await playLiveMove(tara, 'b2b3');
    await waitForTitle(gahan, 'Your move');
    proxy.disconnect('Gahan');
    await gahan.playMoves('b7b6');
    await tara.confirmAction('Resign');
    await tara.waitForText('You lost', '.status');
    proxy.reconnect('Gahan');
    await gahan.waitForText('Your move b6 was not played');
    await Promise.all([gahan.waitForMoves(7), gahan.page.locator('[data-square=b7].occupied').waitFor()]);
    assert.deepEqual(await listPendingKeys(gahan), []);
  },
  { hosted: true },
);

browserTest(
  'no clock runs on screen while the host is down',
  async (tara, { openProfile }) => {
    const gahan = await openProfile();
    await startLiveGame(tara, gahan, { clock: LONG_CLOCK, moves: ['e2e3', 'e7e6'] });
    await tara.server.host.stop('SIGKILL');
    await gahan.waitForText('If the host is still running, so are the clocks.');
    assert.deepEqual(await getClockTexts(gahan), ['–:––', '–:––']);
    assert.equal(await gahan.page.locator('.clock.running').count(), 0);
    await tara.server.host.start();
    await gahan.waitForText(/^(30:00|2\d:\d\d)$/, '.player[data-side=south]:has(.clock.running)');
  },
  { hosted: true },
);

browserTest(
  'the samples of stored seats and of a pending move open',
  async (app) => {
    await app.visit('live');
    for (const seat of [readSample('live-seat-1'), readSample('live-seat-2')]) {
      const options = { token: seat.token, rules: 'shatranj', seat: 'south', computers: { north: 1 } };
      const [{ game }] = await callHost(app, ['create', options]);
      const suffix = `${new URL(app.server.url).pathname}${game}`;
      const records = {
        [`odwar.live.${suffix}`]: seat,
        [`odwar.live-move.${suffix}.south`]: readSample('live-move-1'),
      };
      await app.page.evaluate((all) => {
        for (const [key, value] of Object.entries(all)) localStorage.setItem(key, JSON.stringify(value));
      }, records);
      await app.visit(`live/${game}`);
      assert.equal((await app.waitForMoves(2))[0], 'e3');
      await waitForTitle(app, 'Your move');
    }
  },
  { hosted: true },
);

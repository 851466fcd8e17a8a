// The screens around a live game: the form, the list of one's games, and the engine's advice.

import assert from 'node:assert/strict';
import { listOpeningMoves } from './support/games.js';
import {
  assertFitsPhone,
  createInvitation,
  getEnabledButton,
  joinGame,
  openLink,
  playLiveMove,
  startLiveGame,
} from './support/live.js';
import { browserTest } from './support/suite.js';

const NO_ADVICE = 'This position is from one of your live games.';

/** Sends a request to the core, and returns `ok` or the kind of its error. */
function callCore(app, type, params) {
  return app.page.evaluate(
    async (request) => {
      const { core } = await import('./js/core/index.js');
      return core.call(...request).then(
        () => 'ok',
        (error) => error.problem.kind,
      );
    },
    [type, params],
  );
}

browserTest(
  'the list of live games follows moves and offers without a reload',
  async (tara, { openProfile }) => {
    const { server: proxy } = tara;
    const gahan = await openProfile({ userAgent: 'Gahan' });
    const game = await startLiveGame(tara, gahan, { moves: ['e2e3', 'e7e6'] });
    await gahan.visit();
    await gahan.waitForText('White to move', '.live-own');
    await playLiveMove(tara, 'd2d3');
    await tara.waitForMoves(3);
    await getEnabledButton(tara, 'Offer draw').click();
    await getEnabledButton(tara, 'Take back').click();
    for (const text of ['Your move', 'Tara offers a draw.', 'Tara asks to take a move back.'])
      await gahan.waitForText(text, '.live-own');
    await assertFitsPhone(gahan);

    proxy.disconnect('Gahan');
    await gahan.waitForText('this list may be out of date');
    assert.equal(await gahan.page.locator('.live-row').count(), 1);
    proxy.reconnect('Gahan');

    // Only Accept grants the opponent's take-back.
    await gahan.visit(`live/${game}`);
    await gahan.waitForText('Tara asks to take a move back.');
    assert.equal(await getEnabledButton(gahan, 'Take back').count(), 0);

    // The rematch is offered after Gahan has seen the result and left.
    await tara.confirmAction('Resign');
    await gahan.waitForText('You won', '.status');
    await gahan.visit('live');
    assert.equal(await gahan.page.locator('.live-row').count(), 0);
    await tara.getButton('Rematch').click();
    await gahan.waitForText('Tara offers a rematch.', '.live-own');
  },
  { hosted: true },
);

browserTest(
  'only the browser that holds a seat is denied advice, and the computer still plays that position',
  async (tara, { openProfile, openTab }) => {
    const [gahan, bystander, secondTab] = [await openProfile(), await openProfile(), await openTab()];
    await startLiveGame(tara, gahan, { moves: ['e2e3'] });
    const line = { rules: 'shatranj', fen: null, moves: ['e2e3'] };

    await secondTab.startGame({ rules: 'shatranj', mode: 'engine' });
    await secondTab.playMoves('e2e3');
    await secondTab.waitForMoves(2);
    assert.equal(await callCore(secondTab, 'hint', line), 'live.no-advice');
    assert.equal(await callCore(secondTab, 'hint', { ...line, moves: ['d2d3'] }), 'ok');
    await secondTab.visit('analysis', { rules: 'shatranj', moves: 'e2e3' });
    await secondTab.waitForText(NO_ADVICE);
    await secondTab.page.close();
    await bystander.visit('rules');
    assert.equal(await callCore(bystander, 'hint', line), 'ok');

    // From the tenth ply, lines that continue from the live position are rejected too.
    const moves = 'e2e3 e7e6 d2d3 d7d6 c2c3 c7c6 b2b3 b7b6 a2a3 a7a6'.split(' ');
    for (let ply = 1; ply < moves.length; ply++) await playLiveMove(ply % 2 ? gahan : tara, moves[ply]);
    await tara.page.locator('.status.due').waitFor();
    const continuation = { ...line, moves: [...moves, 'h2h3'] };
    assert.equal(await callCore(tara, 'hint', continuation), 'live.no-advice');
    assert.equal(await callCore(tara, 'hint', line), 'ok');

    // The game ends while none of Tara's tabs shows it.
    await tara.visit('rules');
    await gahan.confirmAction('Resign');
    await gahan.waitForText('You lost', '.status');
    assert.equal(await callCore(tara, 'hint', continuation), 'ok');
  },
  { hosted: true },
);

browserTest(
  'setting up another position keeps the entries of the form',
  async (app) => {
    const { page } = app;
    const fen = 'k7/p7/8/8/8/8/P7/K6R w - - 0 1';
    await app.visit('live/new', { rules: 'shatranj', side: 'north', minutes: '3d', public: 1 });
    await page.getByLabel('Your name').fill('Tara & Co?');
    await app.navigateBy(() => app.getButton('Set up another position').click());
    await page.getByLabel('FEN', { exact: true }).fill(fen);
    await page.waitForFunction(() => location.hash.includes('fen=k7'));
    await app.reload();
    await app.navigateBy(() => app.getButton('Play on').click());
    assert.equal(await page.getByLabel('Your name').inputValue(), 'Tara & Co?');
    const entries = Object.fromEntries(new URLSearchParams(page.url().split('?')[1]));
    assert.deepEqual(entries, {
      rules: 'shatranj',
      side: 'north',
      minutes: '3d',
      public: '1',
      name: 'Tara & Co?',
      fen,
    });
    await app.getButton('Get the link').waitFor();
  },
  { hosted: true },
);

browserTest(
  'every two-player game of the catalogue can be played live',
  async (tara, { openProfile }) => {
    const gahan = await openProfile();
    for (const { rules, move } of await listOpeningMoves(tara)) {
      await openLink(gahan, await createInvitation(tara, { rules, side: 'south' }));
      await joinGame(gahan, 'Gahan');
      await playLiveMove(tara, move);
      await gahan.waitForMoves(1);
    }
  },
  { hosted: true },
);

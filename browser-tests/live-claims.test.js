// Live games in which a player does not appear, or leaves.

import assert from 'node:assert/strict';
import { playLiveMove, startLiveGame } from './support/live.js';
import { browserTest } from './support/suite.js';

/** The longest clock for which the host allows a claim after its minimum of 10 s. */
const CLOCK = { kind: 'real-time', initialMs: 50_000, incrementMs: 0 };

browserTest(
  'a player whose opponent has left can claim the win or call it a draw',
  async (tara, { openProfile, openTab }) => {
    const [gahan, secondTab] = [await openProfile(), await openTab()];
    const playUntilOpponentLeaves = async (app) => {
      await startLiveGame(app, gahan, { clock: CLOCK });
      await app.waitForText(/^Unless you move, the game will be aborted in \d+ (seconds|minutes)\.$/);
      await gahan.waitForText(/^Unless Tara moves, the game will be aborted in/);
      await playLiveMove(app, 'e2e3');
      await playLiveMove(gahan, 'e7e6');
      await playLiveMove(app, 'd2d3');
      await gahan.waitForMoves(3);
      assert.equal(await app.getButton('Claim the win').count(), 0);
      await Promise.all([
        app.waitForText(/^Unless Gahan returns, you can end the game in \d+ seconds?\.$/),
        gahan.visit('rules'),
      ]);
    };
    await playUntilOpponentLeaves(tara);
    // The second game is played while the first waits for its claim.
    await Promise.all([tara.getButton('Call it a draw').click(), playUntilOpponentLeaves(secondTab)]);
    await secondTab.getButton('Claim the win').click();
    await secondTab.waitForText('You won', '.status');
    await tara.waitForText('A player has left the game, and the other has called it a draw.');

    await gahan.visit('library');
    await gahan.waitForText('½–½ Draw');
    await gahan.navigateBy(() =>
      gahan.page.locator('.game-card', { hasText: '1–0 You lost' }).locator('a').first().click(),
    );
    await gahan.waitForText('Black has left the game, and White has claimed the win.');
  },
  { hosted: true },
);

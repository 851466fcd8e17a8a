import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatLevel, getNextLevel } from '../crates/odwar-web/web/js/play/levels.js';
import { browserTest } from './support/suite.js';

/** An Orange Panthan on e4 invites the Black Chief within reach of the other. The Dwar on a7 can take a Thoat. */
const STAND_OFF = 't8q/10/10/D3c5/10/10/4p5/10/10/Q3C5 w E - 0 1';
const CHIEF_EXPOSED = '4q5/10/10/10/3c6/10/10/3D6/10/4CQ4 w Ee - 0 1';
const AGAINST_ENGINE = { rules: 'jetan-decisive', mode: 'engine' };

test('the suggested level converges on the player’s strength', () => {
  const cases = [
    [1, 1, [], '2'],
    [1.5, 1, [4], '2'],
    [2, -1, [1], '1½'],
    [1.5, 1, [2], '1¾'],
    [1.75, 1, [2], '2'],
    [1.75, -1, [1, 1.5], '1½'],
    [3.25, -1, [], '3'],
  ];
  for (const [level, result, opposite, expected] of cases)
    assert.equal(formatLevel(getNextLevel(level, result, opposite)), expected);
});

browserTest('a first game is coached, explained, and one tap from Burroughs’ ending', async (app) => {
  await app.visit();
  await app.waitForText('In the novel only the other Chief does');
  await app.navigateBy(() => app.getButton('Play Jetan').click());
  await app.waitForText('Odwar level 1');
  await app.waitForText('Jetan · Decisive');
  await app.waitForText('Capture the enemy Princess or Chief');
  await app.clickSquares('d1');
  await app.waitForText(/Flier \(F\).*Worth about 4 Panthans/);
  await app.getButton('Legend').click();
  await app.waitForText('The Princess’s escape.', 'dialog');
  await app.page.keyboard.press('Escape');
  await app.page.locator('[data-side=south] .escape-badge').click();
  await app.waitForText('=E marks the escape.', 'dialog');
  await app.page.keyboard.press('Escape');

  await app.navigateBy(() => app.getButton('Play Burroughs’ ending').click());
  await app.waitForText('Jetan · Standard');
  await app.playMoves('f1a3');
  await app.waitForText('That spends your Princess’s escape.');
  await app.getButton('Think again').click();
  await app.waitForMoves(0);
  await app.playMoves('f1a3');
  await app.getButton('Play it anyway').click();
  await app.page.locator('.move[title="Q is the Princess. =E marks the escape."]').first().waitFor();

  await app.startGame({ ...AGAINST_ENGINE, fen: STAND_OFF });
  await app.page.getByRole('switch', { name: 'Hanging pieces' }).check();
  await app.waitForText('The Black Dwar on a7 can take the Orange Thoat on a10.');
  assert.deepEqual(await app.getMarkedSquares('hanging'), ['a10']);
  await app.playMoves('e1e4');
  await app.waitForText('That loses at once. The Orange Chief on e7 can take the Black Chief on e4.');
  await app.getButton('Turn the coach off').click();
  await app.playMoves('e1e4');
  await app.waitForText('Orange’s Chief has taken the enemy Chief.');
});

browserTest('a win suggests the next level, a loss a level halfway back, and a draw other rules', async (app) => {
  await app.visit();
  await app.page.evaluate(async () => (await import('./js/progress.js')).recordProgress('opponent', 'jetan/1', 1));
  await app.startGame({ ...AGAINST_ENGINE, fen: CHIEF_EXPOSED });
  await app.waitForText('The Orange Chief is under attack.');
  assert.deepEqual(await app.getMarkedSquares('attacked'), ['d6']);
  await app.getButton('Hint').click();
  await app.waitForText('Hint: Dd3xd6. It wins the game.');
  await app.playMoves('d3d6');
  await app.navigateBy(() => app.getButton('Next: level 2').click());
  await app.waitForText('Odwar level 2');

  await app.startGame(AGAINST_ENGINE);
  await app.confirmAction('Resign');
  await app.navigateBy(() => app.getButton('Play level 1½').click());
  await app.playMoves('e2e3');
  await app.waitForMoves(2);
  await app.reload();
  await app.waitForText('Odwar level 1½');
  assert.match((await app.readShareDialog()).pgn, /\[EngineLevel "1.5"\]/);

  await app.startGame({ rules: 'jetan', mode: 'engine', fen: CHIEF_EXPOSED }, () =>
    app.getButton('A little harder').click(),
  );
  await app.playMoves('d3d6');
  await app.getButton('Capture and draw').click();
  await app.waitForText('can nearly always give up the Chief');
  await app.navigateBy(() => app.getButton('Play with fewer draws').click());
  await app.waitForText('Jetan · Decisive');
  await app.waitForText('Odwar level 1¾');
});

browserTest('“Try again” goes through a game’s mistakes', async (app) => {
  await app.startGame({ rules: 'jetan-decisive', fen: CHIEF_EXPOSED });
  await app.playMoves('d3a3 d6g6');
  await app.confirmAction('Resign');
  await app.navigateBy(() => app.getButton('Try again').click());
  await app.waitForText('You played 1. Dd3-a3. That misses a win in 1 move.');
  await app.playMoves('d3a3');
  await app.waitForText('That is the move you played.');
  await app.playMoves('d3d6');
  await app.page.locator('.exercise[data-feedback=solved]').waitFor();
  await app.page.locator('.exercise-actions .primary').click();
  // Whether Orange's move was a mistake too is the engine's opinion.
  await app.page.getByText(/You put 1 of|2 of 2/).waitFor();
});

browserTest('“Try again” keeps its count across reloads, and a reload does not erase a hint', async (app) => {
  const solveMistake = async () => {
    await app.playMoves('d3d6');
    await app.page.locator('.exercise[data-feedback=solved]').waitFor();
  };
  const skipToSummary = async () => {
    await app.page.getByText(/You put|Find a better move/).waitFor();
    if (await app.getButton('Skip').count()) {
      const url = app.page.url();
      await app.getButton('Skip').click();
      await app.page.waitForURL((next) => next.href !== url);
      await skipToSummary();
    }
  };
  await app.startGame({ rules: 'jetan-decisive', fen: CHIEF_EXPOSED });
  await app.playMoves('d3a3 d6g6');
  await app.confirmAction('Resign');
  await app.navigateBy(() => app.getButton('Try again').click());
  await solveMistake();
  await app.reload();
  await skipToSummary();
  await app.waitForText('You put 1 of');
  await app.reload();
  await app.waitForText('You put 1 of');

  await app.navigateBy(() => app.page.goto(app.page.url().split('?')[0]));
  await app.page.locator('.draggable[data-square=d3]').waitFor();
  await app.getButton('Hint').click();
  await app.waitForText('Move the Dwar on d3.');
  await app.reload();
  await solveMistake();
  await app.reload();
  await skipToSummary();
  await app.waitForText('You put 0 of');
});

browserTest('a Padati that cannot promote is explained', async (app) => {
  await app.startGame({ rules: 'chaturanga', fen: 'k7/p2P4/8/8/8/8/8/4K3 w - - 0 1' });
  await app.playMoves('d7d8');
  await app.waitForText(/This Padati could not promote.*on the Raja’s square/);
});

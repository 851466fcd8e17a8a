import assert from 'node:assert/strict';
import { findLayoutErrors } from './support/layout.js';
import { typeRules } from './support/picker.js';
import { browserTest } from './support/suite.js';

const waitForCurrentMove = (app, text) => app.waitForText(text, '.move[aria-current]');

browserTest('the engine streams lines, arrows and an evaluation', async (app) => {
  await app.visit('analysis', { rules: 'jetan-modern' });
  await app.page.locator('.engine-lines li').nth(2).waitFor();
  await app.waitForText(/Depth ([6-9]|\d\d)/);
  await app.waitForText(/^Black \d+% · draw \d+% · Orange \d+%$/);
  assert.equal(await app.page.locator('.shape.best').count(), 1);
  assert.equal(await app.page.locator('.shape.other').count(), 2);

  await app.page.getByLabel('Number of lines').selectOption('5');
  await app.page.locator('.line-moves button:first-child').nth(4).click();
  await app.waitForMoves(1);
  await app.page.getByRole('switch', { name: 'Engine' }).uncheck();
  await app.page.locator('.evaluation.idle').waitFor();
  assert.equal(await app.page.locator('.engine-lines li, .shape.best').count(), 0);
});

browserTest('scores are from south’s perspective for either side to move', async (app) => {
  await app.visit('analysis', { rules: 'jetan', fen: '4q5/10/10/10/10/10/2f7/10/10/5Q4 b - - 0 1' });
  await app.waitForText('#−1', '.engine-score');
  await app.waitForText('1… Fc4xf1', '.engine-lines');
  assert.equal(await app.page.locator('.evaluation').evaluate((bar) => bar.style.getPropertyValue('--share')), '0');
});

browserTest('variations and comments are added, navigated by key, promoted, deleted and saved', async (app) => {
  const { keyboard } = app.page;
  await app.visit('analysis', { rules: 'shatranj' });
  await app.playMoves('e2e3 e7e6 g1f3');
  await waitForCurrentMove(app, 'Nf3');
  for (const key of ['ArrowLeft', 'ArrowLeft']) await keyboard.press(key);
  await waitForCurrentMove(app, 'e3');
  await app.playMoves('d7d6 d2d3');
  await keyboard.press('c');
  await app.page.getByRole('textbox', { name: 'Comment' }).fill('Solid <i>and</i> slow');
  await app.getRadio('!?').check();
  await app.getButton('Done').click();
  await app.waitForText('Solid <i>and</i> slow', '.variation');

  await keyboard.press('ArrowUp');
  await waitForCurrentMove(app, 'e6');
  await keyboard.press('ArrowDown');
  await keyboard.press('End');
  await waitForCurrentMove(app, 'd3!?');
  await app.page.locator('[data-square=d3].last').waitFor();
  await app.getButton('Main line').click();
  await app.waitForText('d6', '.moves > .move');
  assert.deepEqual(await app.waitForMoves(3), ['e3', 'd6', 'd3!?']);
  await app.getButton('Delete').click();
  await app.waitForMoves(2);
  await app.getButton('Undo').click();
  await app.waitForMoves(3);

  const { pgn } = await app.readShareDialog();
  assert.match(pgn, /1\. e3 d6 \(1\.\.\. e6 2\. Nf3\) 2\. d3!\? \{Solid <i>and<\/i> slow\} \*/);
  await app.reload();
  await waitForCurrentMove(app, 'd3!?');
  assert.equal((await app.readShareDialog()).pgn, pgn);
});

browserTest('editing a reviewed game’s played moves creates a copy', async (app) => {
  await app.startGame({ rules: 'jetan' });
  await app.playMoves('d1c4 b9b8 c4f7 b8b7 f7e10');
  await app.navigateBy(() => app.getLink('Review the game').click());
  await app.page.locator('.graph').waitFor();
  assert.equal((await app.waitForMoves(5))[3], 'b8-b7??');
  assert.equal((await app.page.locator('.graph polygon').getAttribute('points')).split(' ').length, 6 + 2);
  await app.page.locator('.mistakes[data-side=north] [data-nag="4"]').click();
  await waitForCurrentMove(app, '??');
  await app.waitForText('b8-b7 is a blunder.');
  await app.page.locator('.variation').first().waitFor();

  await app.page.keyboard.press('End');
  await app.page.locator('[data-square=e10].last').waitFor();
  await app.getButton('Delete').click();
  await app.waitForText('Your changes go into a copy.');
  await app.visit('library');
  await app.waitForText('1–0 Black wins');
  assert.equal(await app.page.locator('.game-card').count(), 2);
});

browserTest('analysing an unfinished game does not change its main line', async (app) => {
  await app.startGame({ rules: 'jetan' });
  await app.playMoves('e2e3');
  await app.waitForMoves(1);
  const game = app.page.url();
  await app.navigateBy(() => app.page.locator('.tools').getByRole('link', { name: 'Analysis' }).click());
  await app.playMoves('e9e8');
  await app.waitForText('e9-e8', '.variation');
  await app.navigateBy(() => app.page.goto(game));
  await app.waitForText('Orange to move');
  assert.deepEqual(await app.waitForMoves(1), ['e2-e3']);
  assert.equal(await app.countGames(), 1);
});

browserTest('an engine line can be expanded, and played with a click', async (app) => {
  await app.visit('analysis', { rules: 'jetan-modern' });
  const line = app.page.locator('.engine-lines li').first();
  await line.locator('.line-moves button').nth(6).waitFor();
  await line.getByRole('button', { name: 'Show the whole line' }).click();
  // The lines change at each depth, so the measurement runs in the page.
  await app.page.waitForFunction(() => {
    const first = document.querySelector('.engine-lines li');
    const row = first.querySelector('.line-moves');
    return row.clientHeight >= row.scrollHeight - 1 && first.offsetHeight > 40;
  });
  await line.locator('.line-moves button').nth(3).click();
  await app.waitForMoves(4);
  await line.locator('.line-moves button').nth(2).waitFor();
  await line.locator('.line-score').click();
  await app.page.locator('.moves > .move').nth(5).waitFor();
  await app.page.locator('.moves > .move:last-of-type[aria-current]').waitFor();
});

browserTest('undoing a deletion preserves later edits', async (app) => {
  await app.visit('analysis', { rules: 'shatranj' });
  await app.playMoves('e2e3 e7e6 g1f3');
  await app.addComment('old');
  await app.getButton('Delete').click();
  await app.playMoves('d2d3');
  await app.addComment('new');
  await app.getButton('Undo').click();
  await waitForCurrentMove(app, 'Nf3');
  assert.match((await app.readShareDialog()).pgn, /2\. Nf3 \{old\} \(2\. d3 \{new\}\) \*/);
});

browserTest('typing a comment is not interrupted when another tab saves', async (app, { openTab }) => {
  await app.visit('analysis', { rules: 'shatranj' });
  await app.playMoves('e2e3');
  await app.page.waitForURL(/analysis\/\w+/);
  const other = await openTab();
  await other.navigateBy(() => other.page.goto(app.page.url()));
  await app.getButton('Comment').click();
  await app.page.keyboard.type('Before, ');
  await other.waitForText('Before,');
  await other.playMoves('e7e6');
  await app.waitForMoves(2);
  await app.page.keyboard.type('and after');
  await app.getButton('Done').click();
  await other.waitForText('Before, and after');
  assert.match((await app.readShareDialog()).pgn, /1\. e3 \{Before, and after\} 1\.\.\. e6 \*/);
});

browserTest('a review is saved even if a move is added while it runs', async (app) => {
  await app.visit('analysis', { rules: 'jetan' });
  await app.playMoves('d1c4 b9b8 c4f7 b8b7');
  await app.getButton('Review the game').click();
  await app.playMoves('a2a3');
  await app.page.locator('progress').waitFor();
  await app.page.locator('.graph').waitFor({ timeout: 120_000 });
  assert.deepEqual((await app.waitForMoves(5)).slice(3), ['b8-b7??', 'Ta2-a3']);
  await app.getButton('Review the game').waitFor();
});

browserTest(
  'after a review, captures do not overlap, presses snap to the graph’s dots, and large text fits',
  async (app) => {
    const fen = '5q4/10/10/10/pwatdfpppp/C9/10/10/10/5Q4 w Ee - 0 1';
    const moves = 'a5b6 f10i10 b6a6 i10f10 a6d6 f10i10 d6c6 i10f10 c6f6 f10i10 f6e6 i10f10';
    await app.visit('analysis');
    await app.navigateBy(() => app.importText(`[Rules "jetan-modern,chief=wild"]\n[FEN "${fen}"]\n\n${moves} *`));
    await app.getButton('Review the game').click();
    await app.page.locator('.graph').waitFor({ timeout: 120_000 });
    const boxes = await app.page
      .locator('[data-side=south] .captured .figure')
      .evaluateAll((all) => all.map((figure) => figure.getBoundingClientRect().toJSON()));
    assert.equal(boxes.length, 6);
    assert.ok(boxes.slice(1).every(({ left }, index) => left >= boxes[index].right));

    // The moves are 33 pixels apart, so this press is nearer to the move before than to the dot's own.
    const { x, y, width } = await app.page.locator('.graph i').first().boundingBox();
    await app.page.mouse.click(x + width / 2 - 19, y + width / 2);
    await app.page.locator('.moves > .move[aria-current][data-nag]').waitFor();
    assert.deepEqual(await findLayoutErrors(app.page), []);
  },
);

browserTest('a review reports a better move that settles for a draw', async (app) => {
  await app.visit('analysis', { rules: 'jetan', fen: 'wadf1qfdaw/tppppppppt/10/10/3c6/10/10/3D6/10/5Q4 w Ee - 0 1' });
  await app.playMoves('d3a3 d6a3');
  await app.getButton('Review the game').click();
  await app.page.locator('.mistakes[data-side=south] button').first().click();
  await app.waitForText('Dd3xd6 was better. That bails out for a draw');
});

browserTest('changing the rules preserves a pasted position', async (app) => {
  const fen = '4q5/10/10/10/3c6/10/10/3D6/10/4CQ4 w Ee - 0 1';
  await app.visit('analysis', { rules: 'jetan' });
  await app.navigateBy(() => app.importText(fen));
  await app.getButton('Other rules').click();
  await app.navigateBy(() => typeRules(app, 'jetan-modern'));
  const shared = await app.readShareDialog();
  assert.equal(shared.fen, fen);
  assert.match(shared.pgn, /\[Rules "jetan-modern"\]/);
});

browserTest('an analysis is named, and edits that change nothing save nothing', async (app) => {
  await app.visit('analysis', { rules: 'shatranj' });
  await app.addComment('  ');
  await app.getButton('Flip the board').click();
  await app.readShareDialog();
  assert.equal(await app.countGames(), 0);
  await app.page.getByLabel('Name this analysis').fill('<i>Mujannah</i>');
  await app.page.waitForURL(/analysis\/\w+/);
  await app.reload();
  assert.equal(await app.page.getByLabel('Name this analysis').inputValue(), '<i>Mujannah</i>');
  await app.visit('library');
  await app.getLink('<i>Mujannah</i>').waitFor();

  await app.startGame({ rules: 'shatranj' });
  await app.playMoves('e2e3');
  await app.navigateBy(() => app.page.locator('.tools').getByRole('link', { name: 'Analysis' }).click());
  await app.addComment(' ');
  await app.page.keyboard.press('Home');
  await app.playMoves('e2e3');
  await app.readShareDialog();
  assert.equal(await app.countGames(), 2);
});

browserTest('a small ending shows each move’s exact result, and when a win comes too late', async (app) => {
  const createDiamondQuery = (quiet) => ({ rules: 'shatranj', fen: `8/8/8/3k4/8/1KQ5/8/q7 w - - ${quiet} 90` });
  await app.visit('analysis', createDiamondQuery(0));
  await app.page.locator('.exact-win').getByRole('button', { name: 'Kb4, 20 moves to the end' }).click();
  await app.waitForMoves(1);
  await app.waitForText('Exact results for Black');
  await app.page.locator('.exact-loss[open]').waitFor();
  await app.visit('analysis', createDiamondQuery(130));
  await app.waitForText('Won, but not in time');
  assert.equal(await app.page.locator('.exact-win').count(), 0);
});

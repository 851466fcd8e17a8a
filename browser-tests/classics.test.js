import assert from 'node:assert/strict';
import { browserTest } from './support/suite.js';

const waitForSquareLabel = (app, square, label) => app.getSquare(square).and(app.page.getByLabel(label)).waitFor();

browserTest('the game at Manator is replayed with its commentary, and can be played from any position', async (app) => {
  await app.visit('classics');
  await app.navigateBy(() => app.getLink('Follow the game').click());
  await app.page.keyboard.press('ArrowRight');
  await app.waitForText("the Black Chief's Odwar's seventh", '.commentary mark');
  await app.waitForText('Burroughs', '.commentary .authority');
  await app.page.getByRole('button', { name: 'Fd10-c7' }).click();
  await app.waitForText('Our reconstruction', '.commentary .authority');
  await app.reload();
  await waitForSquareLabel(app, 'c7', 'Orange Flier');

  await app.page.keyboard.press('End');
  await app.waitForText('Story only', '.commentary .authority');
  await waitForSquareLabel(app, 'e10', 'Black Chief');
  assert.ok(await app.getButton('Play Orange from here').isDisabled());
  await app.page.getByRole('button', { name: 'Ce4-e7' }).click();
  await app.navigateBy(() => app.getButton('Play Orange from here').click());
  await app.playMoves('e10e7');
  await app.waitForText('You won');
  await app.visit('classics');
  await app.waitForText('Seen', '[data-classic=manator]');
});

browserTest('an old mate is solved under shatranj’s names, and an ending is judged by its table', async (app) => {
  await app.visit('classics/dilaram');
  await waitForSquareLabel(app, 'h4', 'White Rukh');
  assert.deepEqual(await app.getMarkedSquares('crossed'), []);
  await app.playMoves('f6f7');
  await app.waitForText('The old solution goes another way');
  await app.playMoves('h4h8 h3f5 h1h2 h2h8 g6g7 g4h6');
  await app.waitForText('Black’s Shah is in check and has no way out');
  await app.navigateBy(() => app.page.locator('main').getByRole('link', { name: 'Analyse', exact: true }).click());
  assert.equal((await app.waitForMoves(11)).at(-1), 'Nh6#');

  await app.visit('classics/sulis-diamond');
  await app.playMoves('b3c2');
  await app.waitForText('That wins too, but takes 1 move longer');
  await app.playMoves('b3a2');
  await app.waitForText('That lets the win slip');
  await app.playMoves('b3b4');
  await app.waitForText('19 moves to go');

  await app.visit('classics');
  await app.waitForText('Solved', '[data-classic=dilaram]');
  await app.visit('editor', { rules: 'chaturanga' });
  await waitForSquareLabel(app, 'a1', 'White Ratha');
});

browserTest('arrows are drawn by mouse and by keys, saved with their move, and exported', async (app) => {
  const waitForArrowCount = (count) =>
    app.page.waitForFunction((n) => document.querySelectorAll('.shape.drawn').length === n, count);
  await app.visit('analysis', { rules: 'shatranj', moves: 'e2e3' });
  await app.getSquare('e7').hover();
  await app.page.mouse.down({ button: 'right' });
  await app.getSquare('e6').hover();
  await app.page.mouse.up({ button: 'right' });
  await app.page.keyboard.press('a');
  await app.getRadio('Red').check();
  await app.getSquare('e3').focus();
  await app.page.keyboard.press('Enter');
  await app.page.keyboard.press('Enter');
  await waitForSquareLabel(app, 'e3', 'Red ring on e3');
  await app.addComment('Solid.');
  assert.match((await app.readShareDialog()).pgn, /1\. e3 \{Solid\. \[%csl Re3\]\[%cal Ge7e6\]\}/);
  await app.page.waitForURL(/analysis\/\w+/);
  await app.reload();
  await waitForArrowCount(2);
  await app.page.keyboard.press('ArrowLeft');
  await waitForArrowCount(0);
  await app.page.keyboard.press('ArrowRight');
  await waitForArrowCount(2);

  await app.getButton('Share and export').click();
  await app.getButton('Make a diagram').click();
  const dialog = app.page.getByRole('dialog', { name: 'Diagram' });
  await dialog.getByLabel('Caption').fill('<b>After</b> 1. e3');
  await dialog.getByLabel('Show how a piece moves').selectOption('f1');
  await dialog.getByLabel('Black and white, for print').check();
  await dialog.getByLabel('Chess figurines').check();
  await app.getSquare('b1', dialog).click();
  await app.getSquare('c3', dialog).click();
  const svg = String(await app.downloadFile('Save SVG'));
  assert.match(svg, /<title>&lt;b&gt;After/);
  assert.match(svg, /Can move to d3, h3\. Ring on e3\. Arrow from e7 to e6\. Arrow from b1 to c3\./);
  assert.match(svg, /odwar-print-white-figurine-gaja/);
});

browserTest(
  'the guide exports how a piece moves, and the figurines are fetched when they are chosen',
  async (app) => {
    await app.visit('rules/pieces', { rules: 'shatranj' });
    assert.equal(await app.page.locator('#figurine-raja').count(), 0);
    await app.page.locator('[data-piece=gaja] .figure-button').click();
    await app.page.getByLabel('手番を示す').check();
    const svg = String(await app.downloadFile('SVGを保存'));
    assert.match(svg, /<title>象（フィール）<\/title>/);
    assert.match(svg, /class="status"[^>]*>白/);
    assert.equal(svg.match(/class="move"/g).length, 4);

    await app.page.keyboard.press('Escape');
    await app.page.locator('.settings-button').click();
    await app.page.getByLabel('チェスの駒で表示').check();
    await app.page.locator('.board use[href="#figurine-gaja"]').waitFor();
    await app.reload();
    await app.page.locator('.board use[href="#figurine-gaja"]').waitFor();
  },
  { locale: 'ja-JP' },
);

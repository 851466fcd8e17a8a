import assert from 'node:assert/strict';
import { browserTest } from './support/suite.js';

async function waitForFen(app, fen) {
  await app.page.waitForFunction((expected) => document.querySelector('.editor input.code').value === expected, fen);
}

async function enterFen(app, fen) {
  await app.page.getByLabel('FEN').fill(fen);
  await app.page.keyboard.press('Enter');
}

browserTest('a position is set up from the empty board, validated and played', async (app) => {
  await app.visit('new', { rules: 'jetan' });
  await app.page.locator('.rules-chooser').click();
  await app.page.locator('[data-more=zillions] > summary').click();
  const freeWild = app.page.getByRole('group', { name: 'Free Wild' });
  await app.navigateBy(() => freeWild.getByRole('button', { name: 'Empty Board' }).click());
  await app.waitForText('Black has no Princess.');
  await app.waitForText('Orange has no Princess.');
  assert.ok(await app.getButton('Play on').isDisabled());

  await app.getButton('Black Princess').click();
  await app.clickSquares('a1', 'b1');
  await app.waitForText('Black has more than one Princess: on a1 and b1.');
  assert.deepEqual(await app.getMarkedSquares('wrong'), ['a1', 'b1']);
  await app.clickSquares('b1');
  await app.getButton('Orange Princess').dragTo(app.getSquare('j10'));
  await app.getButton('Orange Dwar').click();
  await app.clickSquares('e5', 'e6');
  await app.dragPiece('e6', app.page.locator('.masthead'));
  await app.getButton('Move pieces').click();
  await app.clickSquares('e5', 'f5');
  await app.getRadio('Orange').check();
  await app.page.getByRole('switch', { name: 'Black may escape' }).uncheck();
  const fen = '9q/10/10/10/10/5d4/10/10/10/Q9 b e - 0 1';
  await waitForFen(app, fen);
  await app.waitForText('This position can be played.');

  await app.reload();
  await waitForFen(app, fen);
  await app.navigateBy(() => app.getButton('Play on').click());
  await app.navigateBy(() => app.getButton('Start the game').click());
  await app.playMoves('f5f4');
  await app.waitForMoves(2);
  assert.match((await app.readShareDialog()).pgn, /\[Rules "jetan-free-wild"\][^]*\[FEN "9q/);
});

browserTest('a FEN of any variant is parsed, and an invalid one changes nothing', async (app) => {
  await app.visit('editor', { rules: 'jetan' });
  await enterFen(app, '11/10/10/10/10/10/10/10/10/10 w');
  await app.waitForText('Rank 10, “11”, has 11 squares instead of 10.');
  assert.equal(await app.page.locator('.piece').count(), 40);

  await enterFen(app, ' k7/8/8/8/8/8/8/RP5K  w ');
  await app.waitForText('The Padati on b1 stands on its own first rank.');
  await app.waitForText('Black is not to move, but is in check from the Ratha on a1.');
  await app.getButton('Remove pieces').click();
  await app.clickSquares('b1');
  await app.getRadio('Black').check();
  await waitForFen(app, 'k7/8/8/8/8/8/8/R6K b - - 0 1');
  await app.navigateBy(() => app.getButton('Analyse').click());
  assert.equal((await app.readShareDialog()).fen, 'k7/8/8/8/8/8/8/R6K b - - 0 1');
});

browserTest('clearing the board resets the quiet count, which is shown when nonzero', async (app) => {
  await app.visit('editor', { rules: 'chaturanga', fen: 'k7/8/1K6/8/8/8/8/7R b - - 98 80' });
  await app.waitForText('98 turns are counted towards the quiet limit.');
  await app.getButton('Empty board').click();
  await waitForFen(app, '8/8/8/8/8/8/8/8 w - - 0 1');
  await app.getButton('Undo').click();
  await waitForFen(app, 'k7/8/1K6/8/8/8/8/7R b - - 98 80');
  await app.getButton('Reset').click();
  await waitForFen(app, 'k7/8/1K6/8/8/8/8/7R b - - 0 80');
});

browserTest('an invalid FEN disables the actions, and the first click after a FEN counts', async (app) => {
  await app.visit('editor', { rules: 'chaturanga' });
  await app.page.getByLabel('FEN').fill('k7/8/1K6/8/8/8/8/7X w');
  await app.page.locator('.editor .note.danger').waitFor();
  assert.ok(await app.getButton('Play on').isDisabled());
  assert.ok(await app.getButton('Analyse').isDisabled());
  assert.equal(await app.getButton('SVG diagram').count(), 0);

  await app.page.getByLabel('FEN').fill('k7/8/1K6/8/8/8/8/7R w');
  await app.navigateBy(() => app.getButton('Analyse').click({ delay: 200 }));
  assert.equal((await app.readShareDialog()).fen, 'k7/8/1K6/8/8/8/8/7R w - - 0 1');
});

browserTest('the FEN input accepts EPD, castling rights with a warning, and full-width text', async (app) => {
  await app.visit('editor', { rules: 'jetan' });
  await enterFen(app, 'k7/8/1K6/8/8/8/p7/7R w KQ - bm Rh8; id "one";');
  await waitForFen(app, 'k7/8/1K6/8/8/8/p7/7R w - - 0 1');
  await app.waitForText(/castling/i);
  await enterFen(app, '９ｑ／１０／１０／１０／１０／５ｄ４／１０／１０／１０／Ｑ９　ｂ　ｅ');
  await waitForFen(app, '9q/10/10/10/10/5d4/10/10/10/Q9 b e - 0 1');
});

browserTest('a position of Chaturaji is set up with its scores, and played', async (app) => {
  await app.visit('editor', { rules: 'jetan' });
  await enterFen(app, 'nK7/8/8/8/8/8/8/3sK1wH2 s - 7-0-0-0 0-1-1-0');
  await app.getButton('South Elephant').click();
  await app.clickSquares('a1');
  await app.page.getByRole('group', { name: 'Scores' }).getByLabel('West').fill('');
  await app.page.keyboard.type('12');
  await waitForFen(app, 'nK7/8/8/8/8/8/8/sE2sK1wH2 s - 7-12-0-0 0-1-1-0 0 1');
  await app.reload();
  await app.waitForText('This position can be played.');
  assert.match(String(await app.downloadFile('SVG diagram')), /<svg/);
  await app.navigateBy(() => app.getButton('Play on').click());
  await app.navigateBy(() => app.getButton('Start the game').click());
  assert.match((await app.readShareDialog()).pgn, /\[FEN "nK7\/8\/8\/8\/8\/8\/8\/sE2sK1wH2 s - 7-12-0-0 /);
});

browserTest('a diagram is saved as SVG and as PNG', async (app) => {
  await app.visit('editor', { rules: 'chaturanga' });
  assert.match(String(await app.downloadFile('SVG diagram')), /^(<\?xml[^>]*>\s*)?<svg[^]*raja/);
  const png = await app.downloadFile('PNG diagram');
  assert.equal(png.toString('latin1', 1, 4), 'PNG');
  assert.equal(png.readUInt32BE(16), 1200);
  assert.ok(png.length > 20_000, 'a blank picture would compress further');
});

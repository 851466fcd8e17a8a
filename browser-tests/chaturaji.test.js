import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { browserTest } from './support/suite.js';

const PEOPLE = ['person', 'person', 'person', 'person'];
/** South's elephant can take the last enemy king. */
const LAST_KING = 'nK7/8/8/8/8/8/8/sE2sK1wH2 s 4 8-12-0-0 0-1-1-0';

const readSample = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url), 'utf8');
const readScores = (app) =>
  app.page
    .locator('.player')
    .evaluateAll((all) => all.map((bar) => `${bar.dataset.side} ${bar.querySelector('.points').textContent}`).sort());
const waitForPieceMoves = async (app, count) => (await app.waitForMoves(count)).filter(Boolean);
const waitForMovable = (app, square) => app.page.locator(`.ready[data-square="${square}"]`).waitFor();

browserTest('the dice restrict the moves, and a turn supports hints, take-backs and navigation', async (app) => {
  await app.startFourPlayerGame({ rules: 'chaturaji' }, PEOPLE, '1');
  await waitForMovable(app, 'b1');
  assert.deepEqual(await app.getMarkedSquares('ready'), ['b1']);
  await app.page.getByRole('img', { name: '4 (Elephant)', exact: true }).waitFor();
  await app.clickSquares('a2');
  assert.deepEqual([await app.getMarkedSquares('target'), await app.getMarkedSquares('reach')], [[], ['a3']]);
  await app.clickSquares('a3');
  await app.waitForText('The Pawn moves on a 1 or 5, and the dice leave 4 and 3.');

  await app.dragPiece('b1', 'c3');
  await app.page.getByRole('img', { name: '3 (Horse), spent' }).waitFor();
  await app.typeMove('Eb1');
  await waitForMovable(app, 'a5');
  assert.deepEqual(await app.getMarkedSquares('last'), ['b1', 'c1', 'c3']);
  await app.getButton('Hint').click();
  await app.waitForText('Hint: Ka5-b4, Kb4xc3.');
  assert.equal(await app.page.locator('.shape').count(), 2);
  await app.playMoves('a5b4 b4c3');
  await waitForMovable(app, 'e8');
  assert.deepEqual(await readScores(app), ['east 0', 'north 0', 'south 0', 'west 3']);
  assert.equal(await app.getSquare('c3').getAttribute('aria-label'), 'c3, West King, last move');

  await app.getButton('Take back').click();
  await waitForMovable(app, 'b4');
  assert.deepEqual(await waitForPieceMoves(app, 5), ['Hb1-c3', 'Ec1-b1', 'Ka5-b4']);
  await app.page.keyboard.press('Home');
  await app.page.locator('[data-square=b1].occupied').waitFor();
  await app.typeMove('b1c3');
  await app.waitForText('It is not your move in this position.');
  await app.getButton('Back to the game').click();
  await app.waitForText('West to move');
});

browserTest('the computer takes three seats, and two tabs and a reload share one game', async (app, { openTab }) => {
  await app.startFourPlayerGame({ rules: 'chaturaji-diceless' }, ['3', '1', '8', 'person']);
  const other = await openTab();
  await other.navigateBy(() => other.page.goto(app.page.url()));
  assert.deepEqual(await other.waitForMoves(3), await app.waitForMoves(3));
  await other.waitForText('Your move');
  // The board is turned so that East's corner is at the bottom left.
  assert.equal(
    await other.page.locator('[role=row]').last().locator('.square').first().getAttribute('data-square'),
    'h1',
  );
  await other.playMoves('g1f1');
  // The move is displayed before it is stored, and the first tab is notified only after that.
  await app.page.locator('.moves > .move').nth(3).waitFor();
  await other.page.close();
  await app.reload();
  assert.equal((await app.waitForMoves(7))[3], 'g1-f1');
  await app.visit('library');
  await app.waitForText('Odwar level 3 – Odwar level 1 – Odwar level 8 – You');
  assert.equal(await app.page.locator('.game-card').count(), 1);
});

browserTest('one click on the home page starts a game, and computers can be watched and paused', async (app) => {
  await app.visit();
  await app.navigateBy(() => app.getButton('Play Chaturaji').click());
  await app.waitForText('You', '.player[data-side="south"]');
  await app.waitForText('Odwar level 1', '.player[data-side="east"]');

  await app.startFourPlayerGame({ rules: 'chaturaji', fen: LAST_KING }, ['8', '8', '8', '8']);
  await app.waitForText('Odwar level 8 (South) wins');
  await app.startFourPlayerGame({ rules: 'chaturaji' }, ['1', '1', '1', '1']);
  await app.getButton('Pause').click();
  await app.waitForText('Paused');
  const count = await app.page.locator('.move').count();
  await app.getButton('Resume').click();
  await app.page.locator('.move').nth(count).waitFor();
});

browserTest('a finished game round-trips through a link, PGN and FEN', async (app, { openProfile }) => {
  await app.startFourPlayerGame({ rules: 'chaturaji-bengal', fen: LAST_KING }, [], '7');
  await app.playMoves('a1a8');
  await app.waitForText('You won');
  await app.waitForText('Only one king is left. (A house rule.)');
  const { link, pgn } = await app.readShareDialog();
  assert.match(pgn, /\[Result "13-12-0-0"\][^]*\[Seed "7"\][^]*1\. Ea1xa8 13-12-0-0/);
  await app.getButton('Share and export').click();
  assert.match(String(await app.downloadFile('SVG diagram')), /South wins with 13 points/);

  const recipient = await openProfile();
  await recipient.navigateBy(() => recipient.page.goto(link));
  assert.equal((await recipient.readShareDialog()).pgn, pgn);
  await recipient.visit('library');
  await recipient.importText(`${pgn}[Variant "shatranj"]\n1. e3 *\n\n[Variant "chaturaji"]\n[Seed "1"]\n1. S:11 *`);
  await recipient.waitForText('New to the library: 1. Already there: 1.');
  await recipient.waitForText('In round 1 the record has South throw 11, but its seed gives 43.');
  await recipient.page.keyboard.press('Escape');
  await recipient.waitForText('South wins');
  const exported = String(await recipient.downloadFile('Export all'));
  assert.ok(exported.startsWith(pgn) && exported.includes('[Variant "shatranj"]'));

  await recipient.navigateBy(() => recipient.importText(LAST_KING));
  assert.equal((await recipient.readShareDialog()).fen, `${LAST_KING} 0 1`);
});

browserTest('an imported game is resumed with its own seats and dice', async (app) => {
  await app.visit('library');
  await app.navigateBy(() =>
    app.importText(
      '[Variant "chaturaji"]\n[South "<b>Tara</b>"]\n[North "Odwar level 4"]\n[Seed "1"]\n1. S:43 Hc3 {bold} Eb1 *',
    ),
  );
  await app.waitForText('bold');
  await app.waitForText('<b>Tara</b>');
  await app.getButton('Play on').click();
  await app.page.getByRole('button', { name: 'West throws 1, 1.' }).waitFor();
  await waitForMovable(app, 'a5');
});

browserTest('a saved game and a link of version 1 still open', async (app) => {
  const saved = JSON.parse(readSample('saved-chaturaji-1.json'));
  await app.visit();
  await app.page.evaluate(async (game) => (await import('./js/game/store.js')).addGames([game]), saved);
  await app.visit(`game/${saved.id}`);
  await waitForMovable(app, 'a5');
  assert.deepEqual(await waitForPieceMoves(app, 4), ['Hb1-c3', 'Ec1-b1']);
  await app.visit(`link/${readSample('link-chaturaji-1.txt').trim()}`);
  assert.deepEqual(await waitForPieceMoves(app, 4), ['Hb1-c3', 'Ec1-b1']);
});

browserTest('the form rejects an invalid seed, and a game by link without a local player', async (app) => {
  await app.visit('chaturaji', { south: 'remote' });
  await app.getButton('Start the game').click();
  await app.waitForText('A game by link needs one of its players at this screen.');
  await app.page.locator('summary').click();
  await app.page.getByLabel('Seed of the dice').fill('six');
  await app.getButton('Start the game').click();
  await app.waitForText('The seed must be a whole number');
});

browserTest('the standings are ordered by score, and Take back is disabled on an earlier position', async (app) => {
  const names = { 'south-name': 'Tara', 'west-name': 'Gahan', 'east-name': 'Ghek' };
  await app.startGame({ rules: 'chaturaji', fen: 'nK7/8/8/8/8/8/8/sE2sK1wH2 s 4 2-12-0-5 0-1-1-0', ...names });
  await app.playMoves('a1a8');
  await app.waitForText('Gahan wins');
  assert.deepEqual(await app.page.locator('.standings li').allTextContents(), [
    '1Gahan12',
    '2Tara7',
    '3Ghek5',
    '4North0',
  ]);
  await app.page.keyboard.press('Home');
  await app.page.locator('[data-square=a1].occupied').waitFor();
  await app.getButton('Take back').click({ force: true });
  await app.reload();
  await app.waitForText('Gahan wins');
  assert.deepEqual(await app.waitForMoves(1), ['Ea1xa8']);
});

browserTest('four clocks run, and a seat that runs out of time or resigns is ranked last', async (app) => {
  await app.page.clock.install();
  await app.startGame({ rules: 'chaturaji-diceless', minutes: 1 });
  await app.playMoves('a2a3 b8c8 h7h6 g1f1');
  await app.page.locator('[data-side=south] .clock.running').waitFor();
  await app.page.clock.fastForward(61_000);
  await app.waitForText('out of time', '[data-side=south]');
  await app.waitForText('West to move');
  for (const seat of ['North', 'West']) {
    await app.getButton('Resign').click();
    await app.getRadio(seat).check();
    await app.page.locator('dialog .primary').click();
    await app.waitForText('resigned', `[data-side=${seat.toLowerCase()}]`);
  }
  await app.waitForText('East wins');
});

browserTest('a four-seat game is analysed with other rolls, variations and comments', async (app, { openProfile }) => {
  await app.startFourPlayerGame({ rules: 'chaturaji' }, PEOPLE, '1');
  await app.playMoves('b1c3');
  await app.navigateBy(() => app.page.locator('.tools').getByRole('link', { name: 'Analysis' }).click());
  await app.waitForText('South’s estimated chance of first place');
  await app.page.keyboard.press('Home');
  await app.page
    .locator('.throws')
    .getByRole('button', { name: /^\d \(King or Pawn\) and \d \(King or Pawn\)$/ })
    .click();
  await app.playMoves('a2a3');
  await app.addComment('With other dice');
  const { link, pgn } = await app.readShareDialog();
  assert.match(pgn, /1\. S:43 \(1\. S:[15]{2} a2-a3 \{With other dice\}\) (1\.+ )?Hb1-c3 \*/);
  const recipient = await openProfile();
  await recipient.navigateBy(() => recipient.page.goto(link));
  await recipient.waitForText('With other dice', '.variation');
});

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { LANGUAGES, loadLanguage } from '../crates/odwar-web/web/js/i18n/index.js';
import { PUZZLE_VARIANTS, THEME_GROUPS } from '../crates/odwar-web/web/js/puzzles/collection.js';
import { PHONE } from './support/browser.js';
import { browserTest } from './support/suite.js';

const readPuzzles = (game) =>
  readFileSync(new URL(`../crates/odwar-web/web/puzzles/${game}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** A Flier forks the Chief and the Princess. */
const FORK = {
  id: 'fork',
  rules: 'jetan-decisive',
  fen: '3q1c4/10/10/10/10/10/9F/10/6d3/Q9 w - - 0 40',
  moves: ['j4g7', 'd10a10', 'g7f10'],
  themes: ['win', 'fork', 'short'],
  difficulty: 3,
};
const HANGING = {
  id: 'hanging',
  rules: 'jetan-decisive',
  fen: '4q5/10/10/10/10/3d6/10/10/3D6/Q9 w - - 1 40',
  moves: ['d2d5'],
  themes: ['advantage', 'hanging-piece', 'one-move'],
  difficulty: 1,
  lead: { fen: '4q5/10/3d6/10/10/10/10/10/3D6/Q9 b - - 0 39', move: 'd8d5' },
};
/** Either Dwar wins, though the solution names one. */
const TWO_WAYS = {
  id: 'two-ways',
  rules: 'jetan-decisive',
  fen: '1D2q2D2/p9/10/10/10/10/10/10/10/Q9 w - - 0 40',
  moves: ['b10e10'],
  themes: ['win', 'one-move'],
  difficulty: 1,
};

/** Puzzle id, ply, and a move other than the solution's that reaches the goal. */
const SECOND_SOLUTIONS = [
  ['247dc3aaaa', 0, 'd2g2'],
  ['37bd4e510d', 4, 'b8d6'],
  ['37bd4e510d', 6, 'd1c2'],
  ['40fe74a73c', 2, 'd7e6'],
  ['7fa4285c06', 0, 'g5i6'],
  ['0757a4b9ea', 0, 'g8e7'],
  ['eccf9fe1bc', 0, 'c7a6'],
  ['35fccb3da8', 0, 'a3c4'],
];

const waitForFeedback = (app, name) => app.page.locator(`.exercise[data-feedback=${name}]`).waitFor();
const readPuzzleId = (app) => app.page.locator('.exercise').getAttribute('data-puzzle');
const readRating = (app) => app.page.locator('.puzzle-rating').textContent();

test('every theme of the collection is listed, in every language', async () => {
  await Promise.all(Object.keys(LANGUAGES).map(loadLanguage));
  const listedThemes = Object.values(THEME_GROUPS).flat();
  const used = new Set(PUZZLE_VARIANTS.flatMap(readPuzzles).flatMap(({ themes }) => themes));
  assert.deepEqual(
    [...used].filter((theme) => !listedThemes.includes(theme)),
    [],
  );
  const keys = listedThemes.flatMap((theme) => [`theme.${theme}`, `theme.${theme}.about`]);
  for (const { translations } of Object.values(LANGUAGES))
    assert.deepEqual(
      keys.filter((key) => !translations[key]),
      [],
    );
});

browserTest('the first attempt is rated, and a failed puzzle is repeated until it is solved', async (app) => {
  const body = [FORK, HANGING, TWO_WAYS].map((puzzle) => JSON.stringify(puzzle)).join('\n');
  await app.page.route('**/puzzles/jetan.jsonl', (route) => route.fulfill({ body }));

  await app.visit('puzzles', { theme: 'fork' });
  await app.waitForText('Win in 2 moves.');
  await app.waitForText('Taking the Chief wins here');
  assert.equal(await readRating(app), '900?');
  await app.playMoves('a1d1');
  await app.waitForText('Qa1-d1 is not the move');
  await app.waitForText('−48', '.loss');
  await app.playMoves('j4g7');
  await waitForFeedback(app, 'right');
  await app.playMoves('g7f10');
  await app.waitForText('Black has captured the Chief');
  assert.equal(await readRating(app), '852?');

  // A hint keeps the puzzle from being rated.
  await app.visit('puzzles/hanging');
  await app.page.locator('.draggable[data-square=d2]').waitFor();
  await app.page.keyboard.press('h');
  await app.waitForText('Move the Dwar on d2.');
  await app.typeMove('d2d5');
  await app.waitForText('You come out ahead in material.');
  assert.equal(await readRating(app), '852?');

  // The focus is on the Next button, and the only new puzzle is next.
  await app.navigateBy(() => app.page.keyboard.press('Enter'));
  assert.equal(await readPuzzleId(app), 'two-ways');
  await app.playMoves('h10e10');
  await waitForFeedback(app, 'solved');
  assert.equal(await readRating(app), '884?');

  await app.navigateBy(() => app.getLink('Themes and progress').click());
  await app.waitForText('You have solved 1 of 3.');
  await app.navigateBy(() => app.getLink('Retry 2 failed puzzles').click());
  await app.playMoves('j4g7 g7f10');
  await waitForFeedback(app, 'solved');
  await app.navigateBy(() => app.page.keyboard.press('n'));
  await app.playMoves('d2d5');
  await app.navigateBy(() => app.getButton('Next puzzle').click());
  await app.waitForText('You have solved 3 of 3.');
  await app.reload();
  assert.equal(await readRating(app), '884?');

  await app.page.evaluate(() => (location.hash = '#/puzzles/gone'));
  await app.waitForText('There is no puzzle “gone”.');
});

browserTest(
  'the puzzle of the day shows its solution on a phone, and opens in Analysis',
  async (app) => {
    await app.page.clock.setFixedTime('2027-01-01T12:00');
    await app.visit('puzzles/themes', { game: 'chaturanga' });
    await app.navigateBy(() => app.getLink('Puzzle of the day').click());
    const id = await readPuzzleId(app);
    const { moves } = readPuzzles('chaturanga').find((puzzle) => puzzle.id === id);
    await app.page.locator('.draggable').first().waitFor();
    await app.waitUntilInViewport('.stage');
    await app.waitUntilInViewport('.exercise-actions');
    await app.getButton('Show the solution').click();
    await waitForFeedback(app, 'shown');
    const shown = await app.waitForMoves(moves.length + 1);
    await app.navigateBy(() => app.page.locator('.exercise-actions a').click());
    assert.deepEqual(
      await app.waitForMoves(moves.length + 1),
      shown.map((text) => text.replace('!', '')),
    );
  },
  PHONE,
);

browserTest('a second winning move is not a mistake, and the first attempt can still succeed', async (app) => {
  const { moves } = readPuzzles('jetan').find(({ id }) => id === '247dc3aaaa');
  await app.visit('puzzles/247dc3aaaa');
  await app.playMoves('d2g2');
  await app.waitForText('That wins too, but more slowly. Win in 3 moves.');
  assert.equal(await readRating(app), '900?');
  await app.playMoves(moves.filter((_, ply) => ply % 2 === 0).join(' '));
  await waitForFeedback(app, 'solved');
  await app.page.locator('.puzzle-title .gain').waitFor();
});

browserTest('every known second solution of a built-in puzzle is recognised', async (app) => {
  const puzzles = PUZZLE_VARIANTS.flatMap(readPuzzles);
  await app.visit('learn');
  for (const [id, ...alternative] of SECOND_SOLUTIONS) {
    const result = await app.page.evaluate(
      async ([{ rules, fen, moves: solution, themes }, ply, code]) => {
        const { core } = await import('./js/core/index.js');
        const { judgeAttempt } = await import('./js/learn/alternatives.js');
        const line = { rules, fen, moves: solution.slice(0, ply) };
        const move = (await core.call('position', line)).moves.find((legalMove) => legalMove.code === code);
        return judgeAttempt({ move, line, ply }, { solution, goal: themes[0] }, new AbortController().signal);
      },
      [puzzles.find((puzzle) => puzzle.id === id), ...alternative],
    );
    assert.ok(result.isCorrect || result.isAcceptable, `${id}: ${alternative} is rejected`);
  }
});

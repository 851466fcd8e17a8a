import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { LANGUAGES } from '../crates/odwar-web/web/js/i18n/index.js';
import { solveCourse } from './support/lessons.js';
import { browserTest } from './support/suite.js';

const LESSON_DIRECTORY = new URL('../crates/odwar-web/web/lessons/', import.meta.url);
const COURSES = readdirSync(LESSON_DIRECTORY).map((name) =>
  JSON.parse(readFileSync(new URL(name, LESSON_DIRECTORY), 'utf8')),
);
const LESSONS = COURSES.flatMap(({ lessons }) => lessons);
const STEPS = LESSONS.flatMap(({ id, steps }) => steps.map((step) => [`${id}/${step.id}`, step]));
const PROGRESS = readFileSync(new URL('samples/progress-1.json', import.meta.url), 'utf8');

const waitForStep = (app, id) => app.page.locator(`.lesson[data-step="${id}"]`).waitFor();
const waitForStars = (app, stars) => app.page.locator(`.verdict [aria-label="${stars} of 3 stars"]`).waitFor();
const storeProgress = (app, text) => app.page.evaluate((value) => localStorage.setItem('odwar.progress', value), text);

test('every step has a unique id, and every text is in every language', () => {
  assert.equal(new Map(STEPS).size, STEPS.length);
  const texts = [
    ...COURSES.map(({ about }) => about),
    ...LESSONS.map(({ title }) => title),
    ...STEPS.flatMap(([, { text, done = text, barred = text }]) => [text, done, barred]),
  ];
  const listSquares = (text) => (text.match(/\b[a-j]\d+\b/g) ?? []).sort();
  for (const text of texts) {
    assert.deepEqual(Object.keys(text), Object.keys(LANGUAGES), text.en);
    for (const translation of Object.values(text))
      assert.deepEqual([translation.length > 0, listSquares(translation)], [true, listSquares(text.en)], text.en);
  }
});

browserTest('every step is solvable, with its stated best score and number of answers', async (app) => {
  await app.visit('learn');
  const results = Object.assign(
    ...(await Promise.all(COURSES.map((course) => app.page.evaluate(solveCourse, course)))),
  );
  for (const [name, step] of STEPS) {
    const { error, best, capturable = [], turns, outcome } = results[name];
    assert.deepEqual({ name, error, best, capturable }, { name, error: undefined, best: step.best, capturable: [] });
    if (step.kind !== 'find') continue;
    assert.equal(turns[0].correctMoves.length, step.answers, `${name}: ${turns[0].correctMoves}`);
    assert.equal(step.among?.length ?? step.answers, step.answers, name);
    // The stored reply answers only the stored move.
    assert.ok(step.solution.length === 1 || step.answers === 1, name);
    for (const [turn, { correctMoves, legalCount }] of turns.entries())
      assert.ok(
        correctMoves.includes(step.solution[2 * turn]) && correctMoves.length < legalCount,
        `${name}, turn ${turn + 1}`,
      );
    assert.equal(outcome, ['win', 'draw'].includes(step.aim) ? step.aim : null, name);
  }
});

test('a course takes every piece value from the rules', () => {
  const listPlaceholders = (text) => (text.match(/\{\w+\}/g) ?? []).sort();
  for (const text of STEPS.flatMap(([, step]) => [step.text, step.done ?? step.text])) {
    assert.doesNotMatch(text.en, /(worth|scores)( only)?( about)? (\d|one|two|three|four|five|six|seven)/);
    for (const translation of Object.values(text))
      assert.deepEqual(listPlaceholders(translation), listPlaceholders(text.en), text.en);
  }
});

browserTest('a lesson and the legend give a Ratha the same value', async (app) => {
  await app.visit('learn');
  const texts = await app.page.evaluate(async (courses) => {
    const { loadRules } = await import('./js/core/index.js');
    const { describePieceValue } = await import('./js/game/format.js');
    const { insertPieceValues } = await import('./js/learn/courses.js');
    const allTexts = [describePieceValue(await loadRules('chaturanga'), 'ratha')];
    for (const course of courses)
      for (const step of course.lessons.flatMap(({ steps }) => steps)) {
        const { text, done } = insertPieceValues(step, await loadRules(step.rules ?? course.rules));
        allTexts.push(text.en, done?.en ?? '');
      }
    return allTexts;
  }, COURSES);
  assert.equal(texts[0], 'Worth about 7 Padatis.');
  assert.ok(texts.includes('The Ratha is by far the strongest piece, worth about 7 Padatis.'));
  assert.doesNotMatch(texts.join('\n'), /\{|null/);
});

browserTest('a collect step handles illegal moves and hints, and stores the best score', async (app) => {
  await app.visit('learn');
  await app.navigateBy(() => app.getLink('Start').first().click());
  await app.clickSquares('e2');
  await app.waitForText('Not to e2');
  await app.clickSquares('d4', 'e4', 'f5', 'g5');
  await waitForStars(app, 2);
  await app.waitForText('It can be done in 3 moves.');
  await app.getButton('Try again').click();
  await app.waitForText('Moves: 0');
  await app.clickSquares('e4', 'f5', 'g5');
  await waitForStars(app, 3);

  // From here on, the keyboard.
  await app.page.keyboard.press('Enter');
  await waitForStep(app, 'capture');
  const pressKeys = async (...keys) => {
    for (const key of keys) await app.page.keyboard.press(key);
  };
  await pressKeys('ArrowUp', 'Enter');
  await app.waitForText('A star is out of reach');
  await app.getButton('Start again').press('Enter');
  await app.waitForText('Moves: 0');
  await pressKeys('h');
  await app.page.locator('.shape.best[data-squares="d4 e4"]').waitFor({ state: 'attached' });
  await app.clickSquares('e4', 'e5', 'd6', 'c6');
  await waitForStars(app, 2);
  await app.navigateBy(() => app.getButton('Next: The Warrior').click());

  await app.visit('lesson/jetan-panthan', { step: 'step' });
  await app.clickSquares('d3', 'c3', 'd3', 'e4', 'f5', 'g5');
  await waitForStars(app, 1);
  await app.visit('learn/jetan');
  await app.waitForText('5 / 105');
  await app.getLink('Continue: The Warrior').waitFor();
});

browserTest('a wrong move is refuted on the board, and any correct move is accepted', async (app) => {
  await app.visit('lesson/jetan-capture', { step: 'free' });
  await app.playMoves('e4e7');
  await app.waitForText('Your Dwar on e7 is taken.');
  await app.playMoves('e4g5');
  await waitForStars(app, 2);
  await app.getButton('Next').click();
  await waitForStep(app, 'trade');
  await app.playMoves('d5c6');
  await waitForStars(app, 3);

  await app.visit('lesson/jetan-stand-off', { step: 'recapture' });
  await app.playMoves('e2e5');
  await app.waitForText('It loses at once.');

  await app.visit('lesson/chaturanga-finish', { step: 'mantri' });
  await app.getButton('Show the solution').click();
  await waitForStars(app, 1);
});

browserTest('the lesson of Chaturaji is played to its end, and leads to a game', async (app) => {
  await app.visit('lesson/chaturaji-dice');
  const { steps } = LESSONS.find(({ id }) => id === 'chaturaji-dice');
  const turns = { dice: 'b1c3 f1f6', points: 'c3e5 d4c5', twice: 'b1a1 a1a5', order: 'd3f4 d1d8' };
  for (const step of steps) {
    await waitForStep(app, step.id);
    if (step.id === 'points') {
      await app.playMoves('d4e5 c3e1');
      await app.waitForText('Points: 5 of 7', '.verdict');
    }
    await (step.kind === 'collect' ? app.clickSquares(...step.stars) : app.playMoves(turns[step.id]));
    await waitForStars(app, step.id === 'points' ? 2 : 3);
    await app.page.locator('[data-key=next]').click();
  }
  await app.waitForText('You have finished');
  await app.navigateBy(() => app.getButton('Play a game at level 1').click());
  assert.match(app.page.url(), /#\/game\//);
});

browserTest('progress of version 1 opens, and that of a later version is not overwritten', async (app) => {
  await app.visit('lesson/jetan-nothing');
  await app.waitForText('There is no such lesson.');
  await storeProgress(app, PROGRESS);
  await app.visit('learn');
  await app.waitForText('8 / 105');
  await app.navigateBy(() => app.getLink('Continue: The Warrior').click());
  await waitForStep(app, 'blockers');

  const newer = '{"version":2}';
  await storeProgress(app, newer);
  await app.clickSquares('f4', 'e5', 'c5');
  await waitForStars(app, 3);
  await app.waitForText('Your progress was saved by a newer Odwar');
  assert.equal(await app.page.evaluate(() => localStorage.getItem('odwar.progress')), newer);
});

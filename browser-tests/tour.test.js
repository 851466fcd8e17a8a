import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PHONE } from './support/browser.js';
import { browserTest } from './support/suite.js';

const SAVED = readFileSync(new URL('samples/tour-1.json', import.meta.url), 'utf8');
const FINISHED = readFileSync(new URL('samples/tours-finished-1.json', import.meta.url), 'utf8');
const KEY = 'odwar.tour.8x8.open';

const getPathInput = (app) => app.page.getByLabel('The path, or a tour to check');
const waitForPathLength = (app, count) =>
  app.page.waitForFunction((n) => document.querySelectorAll('.disc').length === n, count);
const storePath = (app, text) => app.page.evaluate(([key, value]) => localStorage.setItem(key, value), [KEY, text]);

browserTest('the knight is moved by click, drag, key and text, and an illegal move is explained', async (app) => {
  await app.visit('rules');
  await app.navigateBy(() => app.page.locator('.masthead').getByRole('link', { name: 'Tour' }).click());
  await app.clickSquares('a1');
  await waitForPathLength(app, 1);
  assert.deepEqual(await app.getMarkedSquares('target'), ['b3', 'c2']);
  await app.dragPiece('a1', 'b3');
  await app.clickSquares('b4');
  await app.waitForText('Step 3, b4, is not a knight’s move from b3.');
  await app.clickSquares('a1');
  await app.waitForText('was already visited at step 1');
  await app.getSquare('c1').press('Enter');
  await app.typeMove('Ｅ２');
  await app.waitForText('4 of 64 squares');
  assert.equal(await app.getSquare('b3').getAttribute('aria-label'), 'b3, step 2');

  await app.getButton('Undo').click();
  await app.page.keyboard.press('ArrowLeft');
  await waitForPathLength(app, 2);
  await app.reload();
  await app.getButton('Redo').click();
  await waitForPathLength(app, 3);
  await app.getButton('Restart').click();
  await app.waitForText('Choose a first square');
  await app.page.keyboard.press('End');
  await waitForPathLength(app, 4);
  assert.match(String(await app.downloadFile('SVG diagram')), /<desc>a1 b3 c1 e2<\/desc>/);
});

browserTest('a hint names a dead end and the way back, and hints alone finish the tour', async (app) => {
  await app.visit('tour', { board: '4x3' });
  await app.clickSquares('a1', 'c2', 'a3', 'b1', 'c3', 'd1');
  await app.getButton('Hint').click();
  await app.waitForText('This path is a dead end');
  await app.waitForText('Go back 2 moves, to step 4 on b1.');
  assert.equal(await app.page.locator('.disc.lost').count(), 2);
  await app.getButton('Go back').click();
  for (let step = 5; step <= 12; step++) {
    const arrow = await app.page.locator('.shape.best').getAttribute('data-squares');
    await app.clickSquares(arrow.split(' ')[1]);
    await waitForPathLength(app, step);
    await app.page.keyboard.press('h');
  }
  await app.waitForText('A whole tour!');
});

browserTest('each board keeps its own path, and one without a tour says why', async (app, browser) => {
  await app.visit('tour');
  await app.clickSquares('d4', 'f5');
  await app.getRadio('Closed').check();
  await waitForPathLength(app, 0);
  await app.page.getByLabel('Height').selectOption('4');
  await app.waitForText('8x4 has no closed tour.');
  await app.getRadio('Open').check();
  await app.waitForText('Visit every square once');
  await app.clickSquares('c2');
  await app.waitForText('No tour of 8x4 starts from c2.');
  await app.getButton('Hint').click();
  await app.waitForText('Start again, on a1.');
  await app.page.getByLabel('Height').selectOption('8');
  await waitForPathLength(app, 2);

  const other = await browser.openTab();
  await other.visit('tour');
  await other.clickSquares('h6');
  await waitForPathLength(app, 3);
  await app.getButton('Solve').click();
  await waitForPathLength(app, 64);
  assert.match(await getPathInput(app).inputValue(), /^d4 f5 h6 /);
  await app.page.locator('.notice').getByRole('button', { name: 'Undo' }).click();
  await waitForPathLength(app, 3);
});

browserTest('a finished tour survives Restart, and a new path offers the old one back', async (app) => {
  await app.visit('tour', { board: '4x3' });
  await app.typeMove('a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1');
  await app.clickSquares('a2');
  await app.waitForText('A whole tour!');
  await app.getButton('Restart').click();
  await app.clickSquares('d1', 'b2', 'd3');
  await waitForPathLength(app, 3);
  const stored = await app.page.evaluate(() => localStorage.getItem('odwar.tour.4x3.open.finished'));
  assert.equal(stored, FINISHED.trim());

  await app.reload();
  await app.getButton('Restart').click();
  await app.clickSquares('a1');
  await app.page.locator('.notice').getByRole('button', { name: 'Undo' }).click();
  await waitForPathLength(app, 3);
  await app.getRadio('1. a3–a2').click();
  await app.waitForText('A whole tour!');
  await app.getButton('Delete this tour').click();
  await app.waitForText('The tour is deleted.');
  await app.reload();
  assert.equal(await app.getRadio('1. a3–a2').count(), 0);
});

browserTest('a pasted tour is checked', async (app) => {
  await app.visit('tour', { board: '4x3' });
  await getPathInput(app).fill('1 4 7 10\n12 9 2 5\n3 6 11 11');
  await app.getButton('Check').click();
  await app.waitForText('The table has the number 11 on both c1 and d1.');
  assert.match(await getPathInput(app).inputValue(), /11 11$/);
  await getPathInput(app).fill('1 4 7 10\n12 9 2 5\n3 6 11 8');
  await app.getButton('Check').click();
  await app.waitForText('A whole tour!');
});

browserTest('a saved path of version 1 opens; a later one is not modified, and a damaged one reported', async (app) => {
  await app.visit('tour');
  await storePath(app, SAVED);
  await app.reload();
  assert.equal(await getPathInput(app).inputValue(), 'd4 f5 h6');
  await app.page.keyboard.press('End');
  await waitForPathLength(app, 5);

  await storePath(app, '{"version":2}');
  await app.reload();
  await app.waitForText('saved by a newer Odwar, in format 2');
  await app.clickSquares('a1');
  await waitForPathLength(app, 1);
  assert.equal(await app.page.evaluate((key) => localStorage.getItem(key), KEY), '{"version":2}');

  await storePath(app, '{"version":1,"line":["a1","a2"],"shown":2}');
  await app.reload();
  await app.waitForText('is damaged');
});

browserTest(
  'on a phone, a large board scrolls to follow the knight',
  async (app) => {
    await app.visit('tour', { board: '26x26', kind: 'closed' });
    await app.typeMove('z1');
    await waitForPathLength(app, 1);
    const { x, width } = await app.getSquare('z1').boundingBox();
    assert.ok(width > 23.9 && x > 0 && x + width < 360, `${x}, ${width}`);
    await app.getSquare('x2').tap();
    await app.getButton('Solve').tap();
    await app.waitForText('A closed tour!');
  },
  PHONE,
);

browserTest('with reduced motion, a historical tour is shown complete until it is played', async (app) => {
  await app.visit('rules/history', { rules: 'jetan' });
  await app.waitForText('An army of four limbs');
  await app.navigateBy(() => app.getLink('Watch three old tours').click());
  assert.equal(await app.page.locator('.disc').count(), 32);
  await app.getRadio('Al-Adli').check();
  await app.reload();
  await app.waitForText('64 / 64 · f7');
  assert.equal(await app.page.locator('.closing line').count(), 1);
  await app.getButton('One move back').click();
  await app.waitForText('63 / 64 · e5');
  await app.getButton('Play the tour').click();
  await waitForPathLength(app, 64);
});

browserTest(
  'a historical tour plays automatically, and can be paused',
  async (app) => {
    await app.page.clock.install();
    await app.visit('tour/gallery', { name: 'ratnakara' });
    await app.page.locator('.disc').nth(2).waitFor();
    await app.getButton('Pause').click();
    const stepCount = await app.page.locator('.disc').count();
    await app.page.clock.runFor(2000);
    assert.ok(stepCount < 32);
    assert.equal(await app.page.locator('.disc').count(), stepCount);
  },
  { reducedMotion: 'no-preference' },
);

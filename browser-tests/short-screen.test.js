import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { browserTest } from './support/suite.js';

/** Safari's viewport on an iPhone SE, with its toolbars shown. */
const SHORT_PHONE = { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true };
const LOCALES = { en: 'en-GB', ja: 'ja-JP', 'zh-Hant': 'zh-TW' };

/** The address and query of the step with the longest text in `language`, for each kind of step. */
function findLongestSteps(language) {
  const steps = ['jetan', 'chaturanga', 'chaturaji']
    .map((name) => readFileSync(new URL(`../crates/odwar-web/web/lessons/${name}.json`, import.meta.url), 'utf8'))
    .flatMap((text) => JSON.parse(text).lessons)
    .flatMap((lesson) => lesson.steps.map((step) => ({ ...step, path: `lesson/${lesson.id}` })))
    .sort((a, b) => b.text[language].length - a.text[language].length);
  return [...Map.groupBy(steps, ({ kind }) => kind).values()].map(([{ path, id }]) => [path, { step: id }]);
}

async function assertInstructionVisible({ page }, name) {
  for (const selector of ['.verdict p', '.stage .board']) {
    const { y, height } = await page.locator(selector).boundingBox();
    const isVisible = y >= 0 && y + height <= page.viewportSize().height;
    assert.ok(isVisible, `${name}: ${selector} spans y = ${y} to ${y + height}`);
  }
}

for (const [language, locale] of Object.entries(LOCALES)) {
  browserTest(
    `at 375×553 a lesson, a puzzle and a classic show the board and the instruction, in ${language}`,
    async (app) => {
      const screens = [...findLongestSteps(language), ['puzzles/0757a4b9ea'], ['classics/sulis-diamond']];
      for (const [path, query] of screens) {
        await app.visit(path, query);
        await assertInstructionVisible(app, path);
      }
    },
    { ...SHORT_PHONE, locale },
  );
}

browserTest(
  'at 375×553 “Try again” shows the board and the instruction, with the piece names of the rules',
  async (app) => {
    await app.startGame({ rules: 'shatranj', fen: '6k1/pp6/8/8/8/2n5/P4P2/3R2K1 w - - 0 1' });
    await app.playMoves('f2f3 c3d1');
    await app.confirmAction('Resign');
    await app.navigateBy(() => app.getButton('Try again').click());
    await app.waitForText('The Black Faras on c3 can take the White Rukh on d1.');
    await assertInstructionVisible(app, 'retry');
  },
  SHORT_PHONE,
);

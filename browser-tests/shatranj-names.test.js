import assert from 'node:assert/strict';
import { browserTest } from './support/suite.js';

const CHATURANGA_NAMES = /Raja|Mantri|Gaja|Ashva|Ratha|Padati|ラージャ|マントリ|ガジャ|アシュヴァ|パダーティ/;
const SHAH_BY_LOCALE = { 'en-GB': 'Shah', 'ja-JP': '王（シャー）', 'zh-TW': '王（Shah）' };
const NO_BLACK_SHAH = '8/p7/8/8/8/8/P7/K7 w - - 0 1';

/** The text of the elements that match `selector`, with their accessible names and tooltips. */
function readAllText({ page }, selector = 'main') {
  return page.locator(selector).evaluateAll((roots) => {
    const labelled = roots.flatMap((root) => [...root.querySelectorAll('[aria-label], [title]')]);
    const labels = labelled.flatMap((element) => [element.ariaLabel, element.title]);
    return [...roots.map((root) => root.textContent), ...labels].join('\n');
  });
}

async function assertShatranjNames(app, selector, shah) {
  await app.page.locator(selector).first().waitFor();
  const text = await readAllText(app, selector);
  assert.equal(CHATURANGA_NAMES.exec(text)?.[0], undefined, `${selector} at ${app.page.url()}: ${text}`);
  assert.ok(text.includes(shah), `${selector} at ${app.page.url()} lacks ${shah}`);
}

for (const [locale, shah] of Object.entries(SHAH_BY_LOCALE)) {
  browserTest(
    `under shatranj the editor, the guide and errors use shatranj’s piece names, in ${locale}`,
    async (app) => {
      await app.visit('editor', { rules: 'shatranj', fen: NO_BLACK_SHAH });
      for (const selector of ['.palette', '.board', '.note.danger']) await assertShatranjNames(app, selector, shah);
      await app.visit('rules/pieces', { rules: 'shatranj' });
      await assertShatranjNames(app, '.piece-card', shah);
      // The screen fails to open, so only the request tells the rules.
      await app.page.goto(`${app.server.url}#/analysis?rules=shatranj&fen=${encodeURIComponent(NO_BLACK_SHAH)}`);
      await assertShatranjNames(app, '.notice', shah);
    },
    { locale },
  );
}

browserTest('piece names follow the chosen rules in the form, the picker and an import', async (app) => {
  await app.visit('new', { rules: 'shatranj,bare-king=off' });
  await assertShatranjNames(app, 'main', 'Bare Shah');
  await app.page.locator('.rules-chooser').click();
  await assertShatranjNames(app, '[data-more=options]', 'Bare Shah');
  await app.page.locator('.cards label:has([value=chaturanga])').click();
  await app.page.locator('[data-more=options]', { hasText: 'Bare Raja' }).waitFor();
  await app.page.keyboard.press('Escape');

  await app.visit('library');
  await app.importText('[Variant "shatranj"]\n[FEN "k6r/8/8/8/8/8/P7/6K1 w - - 0 1"]\n\n1. g1h1 *');
  await app.waitForText('The Shah would be in check from the Rukh on h8.');
});

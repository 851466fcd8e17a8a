import assert from 'node:assert/strict';
import { auditPage } from './support/audit.js';
import { DESKTOP, PHONE } from './support/browser.js';
import { findLayoutErrors } from './support/layout.js';
import { listSelectedScreens } from './support/screens.js';
import { browserTest } from './support/suite.js';

/** The server and the site have the same pages, so the profiles are split between them. */
const PROFILES = [
  { ...DESKTOP, locale: 'en-GB', colorScheme: 'light', axe: true, only: 'server' },
  { ...PHONE, locale: 'ja-JP', colorScheme: 'dark', axe: true, viewports: ['320', 'phone-large-text'], only: 'server' },
  { ...PHONE, locale: 'zh-TW', colorScheme: 'light', axe: false, viewports: ['320'], only: 'server' },
  { ...PHONE, locale: 'en-GB', colorScheme: 'light', axe: false, viewports: ['320'], only: 'site' },
];

for (const { axe: withAxe, viewports, ...profile } of PROFILES) {
  const name = `${profile.locale}, ${profile.colorScheme}, ${profile.viewport.width} px`;
  browserTest(
    `every screen fits and is fully translated${withAxe ? ', and passes axe' : ''}: ${name}`,
    async (app) => {
      const errors = [];
      for (const [screen, show] of listSelectedScreens()) {
        await show(app).catch((error) => errors.push(`${screen}: not reached: ${error.message}`));
        const screenErrors = await auditPage(app.page, { withAxe, viewports });
        errors.push(...screenErrors.map((message) => `${screen}: ${message}`));
      }
      assert.deepEqual(errors, []);
    },
    profile,
  );
}

browserTest('the layout check detects each kind of error', async (app) => {
  await app.visit('editor');
  await app.page.evaluate(() => {
    const add = (style, text = '', tag = 'p') => {
      const element = Object.assign(document.createElement(tag), { textContent: text });
      Object.assign(element.style, style);
      document.querySelector('main').prepend(element);
    };
    add({ width: '20em' }, 'Wide');
    add({ width: '1em' }, 'Jetan');
    add({ width: '1em' }, 'ジェタン');
    add({ width: '2em', overflow: 'auto', whiteSpace: 'nowrap' }, 'Chaturanga');
    add({ width: '2em', whiteSpace: 'nowrap' }, 'Chaturaji', 'button');
  });
  const errors = (await findLayoutErrors(app.page, ['390', 'landscape', 'phone-large-text'])).join('\n');
  assert.match(errors, /the page scrolls sideways .* \(phone-large-text\)/);
  assert.match(errors, /“Jetan” is broken across lines/);
  assert.match(errors, /“ジェタン” is squeezed/);
  assert.match(errors, /p scrolls sideways or is cut off/);
  assert.match(errors, /“Chaturaji” spills out/);
  assert.match(errors, /part of the board is off the screen \(landscape\)/);
});

browserTest('the language is changed in the middle of a game, and persisted', async (app) => {
  const selectLanguage = async (language) => {
    await app.page.locator('.settings-button').click();
    await app.navigateBy(() => app.getRadio(language).check());
    await app.page.keyboard.press('Escape');
  };
  await app.startGame({ rules: 'jetan' });
  await app.playMoves('e2e3');
  await app.waitForMoves(1);
  await selectLanguage('日本語');
  await app.playMoves('c10c7');
  await app.waitForText('隊長は c9 で道をふさがれています。');
  assert.equal(await app.getSquare('e3').getAttribute('aria-label'), 'e3、黒の放浪の戦士、直前の手');

  await selectLanguage('繁體中文');
  await app.startGame({ rules: 'chaturanga' });
  await app.reload();
  await app.waitForText('輪到白方');
  assert.equal(await app.getSquare('d1').getAttribute('aria-label'), 'd1、白方仕');
  assert.equal(await app.page.locator('html').getAttribute('lang'), 'zh-Hant');
});

browserTest('the theme and the letters are chosen, and persisted', async (app) => {
  const getBackground = () => app.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await app.startGame({ rules: 'jetan' });
  const light = await getBackground();
  assert.equal(await app.page.locator('.letter:visible').count(), 0);
  await app.getButton('Settings').click();
  await app.getRadio('Dark').check();
  await app.page.getByRole('switch', { name: 'Show letters on the pieces' }).check();
  await app.reload();
  await app.waitForText('Black to move');
  assert.notEqual(await getBackground(), light);
  assert.equal((await app.page.locator('.letter:visible').allTextContents()).slice(0, 10).join(''), 'WADFCQFDAW');
});

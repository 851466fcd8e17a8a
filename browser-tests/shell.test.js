import assert from 'node:assert/strict';
import { PHONE } from './support/browser.js';
import { findLayoutErrors } from './support/layout.js';
import { browserTest } from './support/suite.js';

const notify = (app, text, options) =>
  app.page.evaluate(async (args) => (await import('./js/ui/notices.js')).notify(...args), [text, options]);

/** Replaces the screen with buttons that record their clicks, and that are rendered again when the input changes. */
async function showTestButtons(app) {
  await app.visit('library');
  await app.page.evaluate(async () => {
    const [{ renderButton }, { updateChildren, h }] = await Promise.all([
      import('./js/ui/controls.js'),
      import('./js/ui/dom.js'),
    ]);
    const row = h('div');
    window.clicks = [];
    const render = () =>
      updateChildren(
        row,
        renderButton('Slow', () => new Promise((resolve) => (window.clicks.push('slow'), (window.finish = resolve)))),
        renderButton('Quick', async () => (window.clicks.push('quick'), render())),
        renderButton('Step', async () => window.clicks.push('step'), { icon: 'forward' }),
        renderButton('Plain', () => window.clicks.push('plain')),
      );
    render();
    updateChildren(document.querySelector('main'), row, h('input', { onchange: render }));
  });
  return () => app.page.evaluate(() => window.clicks.splice(0));
}

browserTest('a pending action is not started again, but a repeatable button counts every click', async (app) => {
  const takeClicks = await showTestButtons(app);
  await app.getButton('Slow').click();
  await app.getButton('Slow').click();
  await app.getButton('Slow').press('Enter');
  assert.deepEqual(await takeClicks(), ['slow']);
  await app.page.evaluate(() => window.finish());
  await app.getButton('Slow').click();
  assert.deepEqual(await takeClicks(), ['slow']);

  for (const name of ['Quick', 'Step', 'Plain']) await app.getButton(name).dblclick();
  assert.deepEqual(await takeClicks(), ['quick', 'step', 'step', 'plain', 'plain']);
});

browserTest('a click counts once, even if the blur that it causes renders its button again', async (app) => {
  const takeClicks = await showTestButtons(app);
  await app.page.getByRole('textbox').fill('changed');
  await app.getButton('Plain').click();
  await app.page.waitForFunction(() => window.clicks.length > 0);
  await app.getButton('Step').click();
  assert.deepEqual(await takeClicks(), ['plain', 'step']);
});

browserTest('updateChildren keeps a keyed input, its focus and its caret, and replaces its listener', async (app) => {
  await app.visit('library');
  await app.page.evaluate(async () => {
    const { h, updateChildren } = await import('./js/ui/dom.js');
    const render = (count) => {
      const input = h('input', { 'data-key': 'name', value: 'ad', oninput: () => render(count + 1) });
      const content = [count % 2 === 1 && h('p', {}, 'Odd'), h('div', { 'data-count': count }, input)];
      updateChildren(document.querySelector('main'), content);
    };
    render(0);
  });
  const input = await app.page.getByRole('textbox').elementHandle();
  await input.press('Home');
  await input.press('ArrowRight');
  await app.page.keyboard.type('bcx');
  assert.equal(await input.inputValue(), 'abcxd');
  assert.equal(await app.page.locator('main [data-count]').getAttribute('data-count'), '3');
  assert.equal(
    await app.page
      .locator('main')
      .innerText()
      .then((text) => text.trim()),
    'Odd',
  );
});

browserTest('a double click on Play saves one game, and one on Settings leaves them open', async (app) => {
  await app.visit();
  await app.navigateBy(() => app.getButton('Play Jetan').dblclick({ delay: 30 }));
  await app.visit('library');
  assert.equal(await app.page.locator('.game-card').count(), 1);
  await app.getButton('Settings').dblclick();
  assert.equal(await app.page.getByRole('dialog').count(), 1);
});

browserTest('notices do not cover the navigation, and expire on a timeout or a navigation', async (app) => {
  const readNotices = () => app.page.locator('.notice .note').allTextContents();
  await app.page.clock.install();
  await app.visit('library');
  for (const text of ['One', 'Two', 'Three']) await notify(app, `${text} is a long notice. `.repeat(9));
  assert.deepEqual(await findLayoutErrors(app.page), []);
  await notify(app, 'A fault.', { tone: 'danger' });
  await notify(app, 'It lasts.', { persistent: true });
  await app.page.clock.runFor(60_000);
  assert.deepEqual(await readNotices(), ['It lasts.']);

  await notify(app, 'Old news.');
  await app.page.clock.runFor(2000);
  await app.navigateBy(() => app.getLink('Play').click());
  assert.deepEqual(await readNotices(), ['It lasts.']);
});

browserTest('the bar has four sections, and the subpages of the current one', async (app) => {
  const readLinks = () => app.page.getByRole('navigation', { name: 'Main' }).getByRole('link').allTextContents();
  await app.visit('library');
  assert.deepEqual(await readLinks(), ['Play', 'Learn', 'Analyse', 'Library']);
  await app.visit('editor');
  assert.deepEqual((await readLinks()).slice(4), ['Editor', 'Workshop', 'Lab']);
  assert.deepEqual(await app.page.locator('.masthead [aria-current]').allTextContents(), ['Analyse', 'Editor']);
});

browserTest(
  'on a phone, the subpages are under More',
  async (app) => {
    await app.visit('library');
    assert.ok(await app.getLink('Editor').isHidden());
    await app.getButton('More').tap();
    await app.navigateBy(() => app.getLink('Editor').tap());
    await app.waitForText('This position can be played.');
    assert.ok(await app.getLink('Editor').isHidden());
  },
  PHONE,
);

browserTest('a plural form is chosen by the rules of the language', async (app) => {
  await app.visit('library');
  const forms = await app.page.evaluate(async () => {
    const { LANGUAGES, loadLanguage, setLanguage, translate } = await import('./js/i18n/index.js');
    await loadLanguage('ja');
    LANGUAGES.pl = { translations: { 'library.moves': '{count} ruch|{count} ruchy|{count} ruchów|{count} ruchu' } };
    return ['en', 'ja', 'pl'].map((tag) => {
      setLanguage(tag);
      return [1, 2, 5].map((count) => translate('library.moves', { count })).join(', ');
    });
  });
  assert.deepEqual(forms, ['1 move, 2 moves, 5 moves', '1手, 2手, 5手', '1 ruch, 2 ruchy, 5 ruchów']);
});

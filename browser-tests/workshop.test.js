import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { openPicker, waitForRules } from './support/picker.js';
import { browserTest } from './support/suite.js';

const readSample = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url), 'utf8').trim();
const DESIGN = JSON.parse(readSample('design-1.json'));

const getQueryValue = (app, name) => new URLSearchParams(app.page.url().split('?')[1]).get(name);
const waitForQueryValue = (app, name, expected) => app.page.waitForURL(() => getQueryValue(app, name) === expected);
const selectPiece = (app, kind) => app.page.locator(`.workshop-editor input[value=${kind}]`).first().check();
const getOptionLabel = (app, option, name) => app.page.locator(`[data-option=${option}] label:has([value=${name}])`);
const readSavedNames = (app) => app.page.locator('.saved-design h3').allTextContents();
const readStoredDesigns = (app) =>
  app.page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([key]) => key.startsWith('odwar.design.'))
      .map(([, text]) => JSON.parse(text))
      .map(({ name, rules }) => `${name}: ${rules}`)
      .sort(),
  );

async function setOption(app, option, name) {
  await getOptionLabel(app, option, name).locator('input').check();
  await app.page.locator(`[data-option=${option}].changed`).waitFor();
}

async function saveDesign(app, name) {
  await app.page.getByLabel('Name', { exact: true }).fill(name);
  await app.page.keyboard.press('Enter');
  await app.getButton('Kept').waitFor();
}

browserTest('one piece is changed alone, under Smith’s names, and its diagram follows', async (app) => {
  await app.visit('workshop', { rules: 'jetan' });
  await selectPiece(app, 'warrior');
  await app.waitForText('Reaches 8 squares');
  await getOptionLabel(app, 'warrior', 'civil').getByText('Chained Civil Warrior').waitFor();
  await setOption(app, 'warrior', 'civil');
  await getOptionLabel(app, 'warrior-steps', 'free').getByText('Free Civil Warrior').waitFor();
  await setOption(app, 'warrior-steps', 'free');
  await app.waitForText('Reaches 16 squares');
  await app.waitForText('Free Civil Warrior', '.smith');
  await app.waitForText('Up to 2 steps, all orthogonal or all diagonal');
  assert.deepEqual(await app.getMarkedSquares('differs'), ['d3', 'd7', 'e5', 'f4', 'f6', 'g5', 'h3', 'h7']);
  assert.deepEqual(await app.page.locator('label:has(.changed-dot:visible) .piece-name').allTextContents(), [
    'Warrior',
  ]);

  // This option matters only near enemy pieces, so the diagram adds some.
  await selectPiece(app, 'princess');
  await getOptionLabel(app, 'princess', 'guarded').getByText('Brave Princess').waitFor();
  await getOptionLabel(app, 'princess', 'frightened').getByText('Frightened Princess').waitFor();
  await setOption(app, 'princess', 'frightened');
  await app.page.locator('[data-square=i8].differs.escape').waitFor();

  await app.reload();
  await app.waitForText('Frightened Princess', '.smith');
  assert.equal(await app.page.locator('.changes li').count(), 3);
  await app.getButton('Undo the change to “Warrior”').click();
  await app.page.waitForURL(() => !getQueryValue(app, 'rules').includes('civil'));
  await app.navigateBy(() => app.page.goBack());
  assert.equal(await app.page.locator('.changes li').count(), 3);

  await app.navigateBy(() => app.getLink('Editor').click());
  await app.navigateBy(() => app.getLink('Workshop').click());
  assert.equal(await app.page.locator('.changes li').count(), 3);
});

browserTest('a design is created and saved by keyboard alone', async (app) => {
  const { keyboard } = app.page;
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 40; presses++) {
      await keyboard.press('Tab');
      if (await app.page.locator(`${selector}:focus`).count()) return;
    }
    assert.fail(`Tab never reaches ${selector}`);
  };
  await app.visit('workshop', { rules: 'jetan', piece: 'padwar' });
  await tabTo('.piece-strip input');
  await keyboard.press('ArrowRight');
  await tabTo('[data-option=thoat] input');
  for (let presses = 0; presses < 3; presses++) await keyboard.press('ArrowRight');
  await waitForQueryValue(app, 'rules', 'jetan,thoat=knight');
  await app.waitForText(/^Reaches \d+ squares · \d+ changed/);
  await tabTo('.save-form input');
  await keyboard.type('Knights');
  await keyboard.press('Enter');
  await app.getLink('Knights').waitFor();
  assert.deepEqual(await readStoredDesigns(app), ['Knights: jetan,thoat=knight']);
});

browserTest('every option of every game appears in the workshop', async (app) => {
  const { page } = app;
  await app.visit('workshop');
  const { options, families } = await page.evaluate(async () => (await import('./js/core/index.js')).loadCatalog());
  for (const family of families) {
    await app.visit('workshop', { rules: family });
    const reached = new Set();
    const tabs = [...(await page.locator('.piece-strip input').all()), app.getRadio('Endings'), app.getRadio('Array')];
    for (const tab of tabs) {
      await tab.check();
      const shown = await page.locator('.option').evaluateAll((all) => all.map(({ dataset }) => dataset.option));
      for (const name of shown) reached.add(name);
      assert.ok((await page.locator('.option:visible').count()) <= 6, 'at most six options are visible at once');
    }
    const expected = options.filter((option) => option.family === family).map(({ name }) => name);
    assert.deepEqual([...reached].sort(), expected.sort());
  }
});

browserTest('the endings are set in sentences', async (app) => {
  const limit = app.page.getByRole('spinbutton', { name: 'Quiet limit' });
  await app.visit('workshop', { rules: 'jetan', part: 'endings' });
  await setOption(app, 'chief-loss', 'lose');
  await setOption(app, 'baring', 'immediate');
  await setOption(app, 'quiet-result', 'value');
  await limit.fill('0');
  await app.getButton('Play it').click();
  await app.waitForText('“0” is not a value of quiet-limit', '[data-option=quiet-limit]');
  assert.ok(await app.getButton('Play it').isDisabled());
  await app.getRadio('Array').check();
  await app.getRadio('Endings').check();
  await app.page.locator('.design-panel .primary:not([aria-disabled])').waitFor();
  assert.equal(await limit.inputValue(), '50');
  await limit.fill('20');
  await app.waitForText('After 20 moves by each side without a capture, the side whose pieces are worth more wins');
  assert.equal(await app.page.locator('.endings .disputed').count(), 3);

  await app.visit('workshop', { rules: 'chaturanga', part: 'endings' });
  await setOption(app, 'stalemate', 'wins');
  await app.waitForText('A side that is not in check but has no move wins.', '.endings');
});

browserTest('a start position is edited, validated and played', async (app) => {
  const { page } = app;
  await app.visit('workshop', { rules: 'jetan-decisive', part: 'array' });
  await app.clickSquares('a2', 'a3');
  await app.dragPiece('j2', 'j3');
  await app.getButton('Turned about').click();
  await waitForQueryValue(app, 'fen', DESIGN.fen);

  await app.getButton('Black Chief').click();
  await app.clickSquares('e5');
  await page.locator('.verdict .danger').getByText('e1').waitFor();
  assert.deepEqual(await app.getMarkedSquares('wrong'), ['e1', 'e5']);
  for (const name of ['Play it', 'Compare in the Lab', 'Send by link', 'Keep it']) {
    assert.ok(await app.getButton(name).isDisabled(), name);
  }
  await app.reload();
  assert.deepEqual(await app.getMarkedSquares('wrong'), ['e1', 'e5']);
  await app.getSquare('e5').click({ button: 'right' });
  await app.waitForText('A game can start from this array.');

  await app.getButton('Empty board').click();
  await app.waitForText('Black has no Princess.');
  await app.navigateBy(() => page.goBack());
  await app.navigateBy(() => app.getButton('Play it').click());
  await waitForRules(app, 'jetan-decisive');
  await app.navigateBy(() => page.locator('.new-game .primary').click());
  assert.match(await app.getSquare('a8').getAttribute('aria-label'), /Orange Thoat/);
});

browserTest('a design goes to the Lab beside its preset, and Back returns to it', async (app) => {
  await app.visit('workshop', { rules: DESIGN.rules, fen: DESIGN.fen, name: 'Mine' });
  await app.navigateBy(() => app.getButton('Compare in the Lab').click());
  const choosers = app.page.locator('.rules-chooser');
  const [first, second] = await choosers.evaluateAll((all) => all.map(({ dataset }) => dataset.rules));
  assert.equal(first, 'jetan-decisive');
  assert.deepEqual(second.split(',').sort(), DESIGN.rules.split(',').sort());
  assert.deepEqual(new URLSearchParams(app.page.url().split('?')[1]).getAll('fen'), ['', DESIGN.fen]);
  await app.navigateBy(() => app.page.goBack());
  assert.equal(await app.page.getByLabel('Name', { exact: true }).inputValue(), 'Mine');
  assert.equal(await app.page.locator('.changes li').count(), 4);
});

browserTest('a design is saved, chosen in the picker, renamed, deleted and restored', async (app) => {
  const { page } = app;
  const name = '<b>{name}</b> & 馬';
  await app.visit('workshop', { rules: 'jetan,thoat=knight', fen: DESIGN.fen });
  await saveDesign(app, name);
  await app.getButton(`Rename “${name}”`).click();
  await page.keyboard.type('Riders');
  await page.keyboard.press('Enter');
  await app.getLink('Riders').waitFor();
  assert.ok(await app.getButton('Kept').isDisabled());

  await app.getButton('Delete “Riders”').dblclick();
  assert.deepEqual(await readStoredDesigns(app), []);
  await app.getButton('Undo').click();
  await app.getLink('Riders').waitFor();

  await app.visit('new', { rules: 'jetan' });
  await openPicker(app);
  await page.getByRole('radio', { name: /^Riders/ }).check();
  await app.getButton('Use these rules').click();
  await app.waitForText('Jetan · Riders', '.rules-chooser');
  await app.navigateBy(() => page.locator('.new-game .primary').click());
  assert.match(await app.getSquare('j3').getAttribute('aria-label'), /Black Thoat/);
});

browserTest('two tabs that change one design lose neither change', async (app, browser) => {
  await app.visit('workshop', { rules: 'jetan,thoat=knight', part: 'endings' });
  await saveDesign(app, 'Ours');
  const other = await browser.openTab();
  await other.navigateBy(() => other.page.goto(app.page.url()));
  await setOption(app, 'chief-loss', 'lose');
  await setOption(other, 'repetition', 'off');

  await app.getButton('Keep the changes').click();
  await app.getButton('Kept').waitFor();
  await other.getButton('Keep it').click();
  await app.getLink('Ours (2)').waitFor();
  assert.deepEqual(await readSavedNames(app), ['Ours (2)', 'Ours']);
  const second = 'Ours (2): jetan,thoat=knight,repetition=off';
  assert.deepEqual(await readStoredDesigns(app), [second, 'Ours: jetan,thoat=knight,chief-loss=lose']);

  await app.getButton('Undo').last().click();
  await app.getButton('Keep the changes').waitFor();
  assert.deepEqual(await readStoredDesigns(app), [second, 'Ours: jetan,thoat=knight']);
});

browserTest('a link carries the whole design to another browser', async (app, browser) => {
  await app.visit('workshop', { rules: 'shatranj,elephant=silver', part: 'array' });
  await app.clickSquares('e2', 'e4');
  await saveDesign(app, 'Open centre & 象');
  await app.getButton('Send by link').click();
  const link = await app.page.getByRole('dialog').getByLabel('Link', { exact: true }).inputValue();
  const friend = await browser.openProfile();
  await friend.navigateBy(() => friend.page.goto(link));
  assert.equal(await friend.page.getByLabel('Name', { exact: true }).inputValue(), 'Open centre & 象');
  await friend.waitForText('One step diagonally, or straight forward.');
  await friend.getRadio('Array').check();
  assert.match(await friend.getSquare('e4').getAttribute('aria-label'), /White Baidaq/);
  assert.deepEqual(await readStoredDesigns(friend), []);
});

browserTest('designs and links of format 1 open, and newer ones are reported and not modified', async (app) => {
  const { page } = app;
  await app.navigateBy(() => page.goto(app.server.url + readSample('link-design-1.txt')));
  const expected = await page.locator('.changes li').allTextContents();
  assert.equal(expected.length, 4);
  assert.equal(await page.getByLabel('Name', { exact: true }).inputValue(), DESIGN.name);

  const newer = JSON.stringify({ ...DESIGN, version: 2 });
  await page.evaluate(
    (entries) => entries.forEach(([id, text]) => localStorage.setItem(`odwar.design.${id}`, text)),
    [
      [DESIGN.id, readSample('design-1.json')],
      ['newer', newer],
      ['damaged', '{"version":1'],
    ],
  );
  await app.visit('workshop', { rules: 'chaturanga' });
  await app.waitForText('2 more designs are damaged, or were kept by a newer Odwar.');
  await app.navigateBy(() => app.getLink(DESIGN.name).click());
  assert.deepEqual(await page.locator('.changes li').allTextContents(), expected);
  await app.getButton('Kept').waitFor();
  await app.getRadio('Array').check();
  await waitForQueryValue(app, 'fen', DESIGN.fen);
  assert.equal(await page.evaluate(() => localStorage.getItem('odwar.design.newer')), newer);

  await page.goto(`${app.server.url}#/workshop/2?rules=jetan`);
  await app.waitForText('That link is in format 2, which this Odwar cannot read.');
});

browserTest('a design that cannot be stored shows an error, and stays in the workshop', async (app) => {
  await app.visit('workshop', { rules: 'jetan,thoat=knight' });
  await app.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await app.getButton('Keep it').click();
  await app.waitForText('storage is full or shut off');
  assert.equal(getQueryValue(app, 'rules'), 'jetan,thoat=knight');
});

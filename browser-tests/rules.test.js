import assert from 'node:assert/strict';
import { PHONE } from './support/browser.js';
import { expandSection, openPicker, typeRules, waitForRules } from './support/picker.js';
import { browserTest } from './support/suite.js';

const waitForSelection = (app, text) => waitForRules(app, text, '.picker-chosen');
const getPickerRadio = (app, name) => app.page.getByRole('dialog').getByRole('radio', { name, exact: true });

browserTest('the picker shows a few named cards, and the rest in collapsed sections', async (app) => {
  const { page } = app;
  await app.visit('new', { rules: 'jetan' });
  await openPicker(app);
  const cards = await page.locator('.picker .cards label:visible strong').allTextContents();
  assert.deepEqual(cards, ['Standard', 'Modern', 'The Appendix', 'Chapter II', 'Decisive', 'Helium']);
  const visibleTexts = await page.locator('.picker .cards:visible, .picker-study').allInnerTexts();
  assert.doesNotMatch(visibleTexts.join(), /plies|nodes|rule string|Museum|Zillions|jetan-/i);

  await expandSection(app, 'museum');
  assert.equal(await page.locator('[data-more=museum] .cards input').count(), 4);
  await page.getByRole('radio', { name: 'Free · Civil' }).check();
  await waitForSelection(app, 'jetan,steps=free,turning=off');

  await expandSection(app, 'zillions');
  assert.equal(await page.locator('.menu-group button').count(), 27);
  await app.getButton('with Chained Warriors and Wild Thoats').click();
  await waitForSelection(app, 'jetan-chained-civil,warrior=orthogonal,thoat=wild');

  await expandSection(app, 'text');
  await page.getByLabel('Rule string', { exact: true }).fill('jetan,thaot=wild');
  await app.getButton('Use these rules').click();
  await app.waitForText('Did you mean “thoat”?');
  await page.getByLabel('Rule string', { exact: true }).fill('Shatranj, Stalemate = draw');
  // A slow click fails if removing the error moves the button from under the pointer.
  await app.getButton('Use these rules').click({ delay: 300 });
  await waitForRules(app, 'shatranj,stalemate=draw');
  await app.waitForText('Chaturanga · Shatranj (Stalemate: Draw)', '.rules-chooser');
});

browserTest('the picker reaches every option of every game', async (app) => {
  const { page } = app;
  await app.visit('rules', { rules: 'jetan' });
  const { options } = await page.evaluate(async () => (await import('./js/core/index.js')).loadCatalog());
  await openPicker(app);
  for (const family of new Set(options.map((option) => option.family).reverse())) {
    await page.locator(`.picker .strip input[value=${family}]`).check();
    await waitForSelection(app, family);
    await expandSection(app, 'options');
    const reached = [];
    for (const label of await page.locator('[data-more=options] option').allTextContents()) {
      await page.getByLabel('What to change').selectOption({ label });
      reached.push(...(await page.locator('.option').evaluateAll((all) => all.map(({ dataset }) => dataset.option))));
    }
    const expected = options.filter((option) => option.family === family).map(({ name }) => name);
    assert.deepEqual(reached.sort(), expected.sort());
  }
});

browserTest(
  'on a phone, the picker neither wraps a game’s name nor clips a card',
  async (app) => {
    await app.visit('new', { rules: 'jetan' });
    await openPicker(app);
    for (const width of [320, 375, 390, 430]) {
      await app.page.setViewportSize({ width, height: 553 });
      const lines = await app.page.locator('.picker .strip .face').evaluateAll((faces) =>
        faces.map((face) => {
          const range = document.createRange();
          range.selectNodeContents(face);
          return range.getClientRects().length;
        }),
      );
      assert.deepEqual([...new Set(lines)], [1], `${width} px`);
      const body = await app.page.locator('.picker-body').boundingBox();
      const second = await app.page.locator('.picker .cards label').nth(1).boundingBox();
      assert.ok(second.y + second.height <= body.y + body.height, `two cards fit at ${width} px`);
    }
  },
  PHONE,
);

browserTest('Enter in the picker uses the rules, even full-width ones, and leaves it closed', async (app) => {
  await app.visit('new', { rules: 'jetan' });
  await openPicker(app);
  await typeRules(app, 'ｊｅｔａｎ－ｆｒｅｅ，ｑｕｉｅｔ－ｌｉｍｉｔ＝３０');
  await waitForRules(app, 'jetan-free,quiet-limit=30');
  assert.equal(await app.page.locator('dialog').count(), 0);

  await app.page.keyboard.press('Enter');
  await app.page.locator('.picker input[value=jetan-modern]').focus();
  await app.page.keyboard.press('Space');
  await app.page.keyboard.press('Enter');
  await waitForRules(app, 'jetan-modern');
  assert.equal(await app.page.locator('dialog').count(), 0);
});

browserTest('a typed quiet limit is used, and an invalid one is rejected', async (app) => {
  const limit = app.page.getByRole('spinbutton', { name: 'Quiet limit' });
  await app.visit('new', { rules: 'jetan' });
  await openPicker(app);
  await getPickerRadio(app, 'Chaturanga').check();
  await waitForSelection(app, 'chaturanga');
  await expandSection(app, 'options');
  await limit.fill('5000');
  await app.getButton('Use these rules').click();
  await app.waitForText('“5000” is not a value of quiet-limit', '.picker-foot');
  await limit.clear();
  await limit.pressSequentially('120');
  await app.getButton('Use these rules').click();
  await waitForRules(app, 'chaturanga,quiet-limit=120');
});

browserTest('an interactive diagram follows the rules and the blockers', async (app) => {
  await app.visit('rules/pieces', { rules: 'jetan,turning=off' });
  assert.equal(await app.page.locator('.piece-card').count(), 8);
  const dwar = app.page.locator('[data-piece=dwar]');
  assert.deepEqual(await app.getMarkedSquares('target', dwar), ['c5', 'f2', 'f8', 'i5']);
  await app.getSquare('f6', dwar).click();
  await dwar.getByText('Reaches 3 squares').waitFor();
  await app.getSquare('c5', dwar).click();
  await dwar.getByText('Reaches 2 squares').waitFor();
  await app.getSquare('c5', dwar).click();
  await dwar.locator('[data-square=c5].capture').waitFor();
  await app.getSquare('f5', dwar).dragTo(app.getSquare('a1', dwar));
  await dwar.locator('[data-square=a4].target').waitFor();
  await dwar.getByRole('button', { name: 'Reset' }).click();
  await dwar.getByText('Reaches 4 squares').waitFor();

  const princess = app.page.locator('[data-piece=princess]');
  assert.equal((await app.getMarkedSquares('escape', princess)).length, 100 - 1 - 8);
});

browserTest('two rulesets are shown side by side, with their differences marked', async (app) => {
  await app.visit('rules/overview', { rules: 'jetan' });
  await app.waitForText('House rule', '.endings li:has-text("has no move")');
  await app.waitForText('Source', '.endings li:has-text("If any other piece takes a Chief, the game is drawn.")');
  await app.getButton('Compare with…').click();
  await app.page.locator('input[value=jetan-appendix]').check();
  await waitForSelection(app, 'jetan-appendix');
  await app.navigateBy(() => app.getButton('Use these rules').click());

  const boards = app.page.locator('[data-piece=panthan] .board');
  assert.deepEqual(await app.getMarkedSquares('differs', boards.nth(0)), ['e4', 'g4']);
  assert.deepEqual(await app.getMarkedSquares('differs.target', boards.nth(0)), []);
  assert.deepEqual(await app.getMarkedSquares('differs.target', boards.nth(1)), ['e4', 'g4']);
  // The Thoats differ only in jumping, so their boards start with pieces in the way.
  const thoat = app.page.locator('[data-piece=thoat] .board').first();
  assert.deepEqual(await app.getMarkedSquares('occupied', thoat), ['f5', 'f6', 'g6']);
  assert.deepEqual(await app.getMarkedSquares('differs', thoat), ['g7']);
  assert.deepEqual(await app.getMarkedSquares('occupied', app.page.locator('[data-piece=dwar] .board').first()), [
    'f5',
  ]);
  await app.waitForText('They agree here', '[data-piece=dwar]');

  await app.navigateBy(() => app.getLink('Disputed points').click());
  assert.equal(await app.page.locator('.point.disputed').count(), 2);
});

browserTest('the guide quotes both of Burroughs’ texts, and shows the three elephants', async (app) => {
  await app.visit('rules/burroughs', { rules: 'jetan' });
  const thoat = app.page.locator('.passage', { has: app.page.getByRole('heading', { name: 'Thoat' }) });
  assert.match(await thoat.innerText(), /Chapter II[^]*three feathers[^]*The Appendix[^]*2 feathers/);

  await app.navigateBy(() => app.getLink('Chaturanga').click());
  await app.navigateBy(() => app.getLink('Three elephants').click());
  const boards = await app.page.locator('.elephants .board').all();
  assert.deepEqual(
    await Promise.all(boards.map(async (board) => (await app.getMarkedSquares('target', board)).join(' '))),
    ['c2 c6 g2 g6', 'c4 e2 e6 g4', 'd3 d5 e5 f3 f5'],
  );
});

browserTest('any piece that differs only among other pieces starts among them', async (app) => {
  const getDifferingSquares = (kind) =>
    app.getMarkedSquares('differs', app.page.locator(`[data-piece=${kind}] .board`).first());
  await app.visit('rules/pieces', { rules: 'jetan', compare: 'jetan,flier=odwar,princess=frightened' });
  assert.ok((await getDifferingSquares('flier')).includes('i8'));
  assert.ok((await getDifferingSquares('princess')).includes('i8'));
  await app.visit('rules/pieces', { rules: 'jetan,princess=unwary', compare: 'jetan,princess=fighting' });
  assert.deepEqual(await getDifferingSquares('princess'), ['f8', 'h6']);
});

browserTest(
  'on a phone, each board has its own name above it, and a tap shows a path',
  async (app) => {
    const shared = 'jetan,steps=free,chief=civil';
    await app.visit('rules/pieces', { rules: `${shared},first=orange`, compare: `${shared},thoat=knight` });
    const dwar = app.page.locator('[data-piece=dwar] figure');
    const names = await dwar.locator('figcaption').allTextContents();
    assert.match(names[0], /^Standard \(First move: Orange/);
    assert.match(names[1], /^Standard \(Thoat: Knight/);
    for (const figure of await dwar.all()) {
      const [name, board] = await Promise.all(
        ['figcaption', '.board'].map((part) => figure.locator(part).boundingBox()),
      );
      assert.ok(name.y + name.height <= board.y);
    }

    await app.getSquare('f8', dwar.first()).tap();
    await dwar.first().locator('.shape.walk[data-squares="f5 f6 f7 f8"]').waitFor({ state: 'attached' });
    assert.deepEqual(await app.getMarkedSquares('occupied', dwar.first()), ['f5']);
    assert.match(await app.getSquare('f8', dwar.first()).getAttribute('aria-label'), /by way of f6, f7$/);
    await app.getSquare('f8', dwar.first()).tap();
    assert.deepEqual(await app.getMarkedSquares('occupied', dwar.first()), ['f5', 'f8']);
  },
  PHONE,
);

browserTest('the Raja’s diagram has no move into check', async (app) => {
  await app.visit('rules/pieces', { rules: 'chaturanga' });
  const raja = app.page.locator('[data-piece=raja]');
  await app.getSquare('e6', raja).click();
  await app.getSquare('e6', raja).click();
  await raja.getByText('Reaches 6 squares').waitFor();
  assert.deepEqual(await app.getMarkedSquares('target', raja), ['d3', 'd4', 'e3', 'e5', 'f3', 'f4']);
});

browserTest('the guide describes the per-piece options and the anti-draw options', async (app) => {
  const rules =
    'jetan,steps=free,chief-steps=chained,thoat-steps=free,princess-walk=civil,princess=frightened,' +
    'panthan-promotion=dwar,baring=reply,quiet-limit=30,quiet-result=value';
  await app.visit('rules/pieces', { rules });
  const descriptionByKind = {
    panthan: 'On the far rank it becomes a Dwar.',
    warrior: 'Up to 2 steps along ranks and files',
    thoat: 'It may also stop after the first step.',
    chief: 'Exactly 3 steps in any directions',
    princess: /^Up to 3 steps, all orthogonal or all diagonal.*neither stop on a threatened square nor pass over one/,
  };
  for (const [kind, text] of Object.entries(descriptionByKind)) await app.waitForText(text, `[data-piece=${kind}]`);
  await app.navigateBy(() => app.getLink('The game').click());
  assert.doesNotMatch(await app.page.locator('.overview').innerText(), /Nothing promotes/);
  const endings = await app.page.locator('.endings li').allInnerTexts();
  assert.match(endings[3], /no piece left but its Chief and Princess loses.*gets one move in which to take it/);
  assert.match(endings.at(-1), /^After 30 moves by each side without a capture, the side whose pieces are worth more/);
});

browserTest('every option that changes how a game is played changes the guide’s sentences', async (app) => {
  await app.visit();
  const undescribedOptions = await app.page.evaluate(async () => {
    const [{ loadCatalog, loadRules }, { describePiece, describeTurn, renderEndingList }] = await Promise.all(
      ['core/index', 'rules/descriptions'].map((name) => import(`./js/${name}.js`)),
    );
    const describe = async (text) => {
      const rules = await loadRules(text);
      const pieces = rules.pieces.map(({ kind }) => describePiece(rules, kind));
      return [...pieces, describeTurn(rules), renderEndingList(rules).textContent].join(' ');
    };
    const options = (await loadCatalog()).options.filter(({ topic }) => topic !== 'start');
    const checks = options.map(async ({ family, name, values }) => {
      const texts = await Promise.all(values.map((value) => describe(`${family},${name}=${value.name}`)));
      // `same` repeats whichever other value is in force.
      const expected = texts.filter((_, index) => values[index].name !== 'same');
      return new Set(expected).size < expected.length ? [`${family} ${name}`] : [];
    });
    return (await Promise.all(checks)).flat();
  });
  assert.deepEqual(undescribedOptions, []);
});

browserTest('Chaturaji has the same guide as the games for two', async (app) => {
  await app.visit('rules', { rules: 'jetan' });
  await app.navigateBy(() => app.getLink('Chaturaji').click());
  await app.waitForText('two dice showing 1 to 6');
  await app.waitForText('only one king is left', '.endings');
  await app.getButton('Compare with…').click();
  await app.page.locator('input[value=chaturaji-bengal]').check();
  await app.navigateBy(() => app.getButton('Use these rules').click());
  assert.deepEqual(await app.getMarkedSquares('capture', app.page.locator('[data-piece=pawn] figure').first()), [
    'd5',
    'f5',
  ]);
  const boats = app.page.locator('[data-piece=boat] figure');
  assert.deepEqual(await app.getMarkedSquares('target', boats.first()), ['c2', 'c6', 'g2', 'g6']);
  assert.deepEqual(
    (await boats.allInnerTexts()).map((text) => text.includes('completes a square of four boats')),
    [false, true],
  );
  await app.navigateBy(() => app.getLink('Disputed points').click());
  assert.equal(await app.page.locator('.point.disputed').count(), 2);
  await app.navigateBy(() => app.getLink('Play these rules').click());
  await waitForRules(app, 'chaturaji');
});

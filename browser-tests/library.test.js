import assert from 'node:assert/strict';
import { browserTest } from './support/suite.js';
import { DESIGN } from './support/user-data.js';

const buildPgn = (tags, moves = '1. e3 *') =>
  `${Object.entries({ Rules: 'shatranj', ...tags })
    .map(([name, value]) => `[${name} "${value}"]\n`)
    .join('')}\n${moves}\n\n`;

const waitForCardCount = (app, count) =>
  app.page.waitForFunction((n) => document.querySelectorAll('.game-card').length === n, count);
const readTitles = (app) => app.page.locator('.game-card-title').allTextContents();

async function fillLibrary(app, ...games) {
  await app.visit('library');
  await app.navigateBy(() => app.importText(games.join('')));
  await waitForCardCount(app, games.length);
}

/** Mocks persistent storage, which a headless browser never grants. */
function mockPersistence() {
  window.requestCount = 0;
  navigator.storage.persisted = async () => window.isGranted === true && window.requestCount > 0;
  navigator.storage.persist = async () => ((window.requestCount += 1), navigator.storage.persisted());
}

browserTest('a double click on Delete deletes one game, and every deletion can be restored', async (app) => {
  await fillLibrary(app, ...['A', 'B', 'C'].map((Event) => buildPgn({ Event })));
  const { x, y } = await app.getButton('Delete this game').first().boundingBox();
  await app.page.mouse.click(x + 9, y + 9);
  await waitForCardCount(app, 2);
  // The second click arrives when the next card's delete button is under the pointer.
  await app.page.mouse.down({ clickCount: 2 });
  await app.page.mouse.up({ clickCount: 2 });
  await app.reload();
  assert.deepEqual(await readTitles(app), ['B', 'A']);

  for (const remaining of [1, 0]) {
    await app.getButton('Delete this game').first().click();
    await waitForCardCount(app, remaining);
  }
  await app.getRadio('Deleted').check();
  await waitForCardCount(app, 3);
  await app.reload();
  for (const remaining of [2, 1]) {
    await app.getButton('Restore this game').first().click();
    await waitForCardCount(app, remaining);
  }
  await app.getButton('Erase them all').click();
  await app.waitForText('1 deleted game will be gone for good.');
  await app.getButton('Erase').click();
  await app.waitForText('There are no deleted games.');
  await app.getRadio('All').check();
  await waitForCardCount(app, 2);
  assert.deepEqual(await readTitles(app), ['C', 'B']);
});

browserTest('search finds each word in any order, whatever its accents or width, and Back keeps it', async (app) => {
  await fillLibrary(
    app,
    buildPgn({ White: 'al-ʿAdlī', Black: 'ar-Rāzī', Site: 'Baghdad' }),
    buildPgn({ White: 'Søren', Black: 'ガハン', Site: 'Łódź' }),
    buildPgn({ White: 'Ｔａｒａ', Black: 'カハン', Site: 'Baghdad' }),
  );
  const titlesByQuery = {
    'razi  BAGHDAD al-adli': ['al-ʿAdlī – ar-Rāzī'],
    'razi tara': [],
    'lodz, soren': ['Søren – ガハン'],
    'ｂａｇｈｄａｄ　ｓｈａｔｒａｎｊ': ['Ｔａｒａ – カハン', 'al-ʿAdlī – ar-Rāzī'],
    ｶﾊ: ['Ｔａｒａ – カハン'],
    tārā: ['Ｔａｒａ – カハン'],
  };
  for (const [query, expected] of Object.entries(titlesByQuery)) {
    await app.page.getByRole('searchbox').fill(query);
    await app.page.waitForURL((url) => new URLSearchParams(url.hash.split('?')[1]).get('search') === query);
    assert.deepEqual(await readTitles(app), expected, query);
  }
  await app.navigateBy(() => app.page.locator('.game-card-title').click());
  await app.navigateBy(() => app.page.goBack());
  await waitForCardCount(app, 1);
});

browserTest('a card shows the game’s own date and event, and an analysis is named', async (app) => {
  const dates = ['1922.02.18', '0847.??.??', '1913.03.??', '2001.02.31', '????.??.??'];
  await fillLibrary(
    app,
    ...dates.map((Date) => buildPgn({ Date, Event: 'Manator', White: 'Gahan' }, '1. e3 1-0')),
    buildPgn({}),
  );
  const texts = (await app.page.locator('.game-card').allInnerTexts()).reverse();
  [/18 Feb 1922/, /· 847\n/, /· Mar 1913/, /2001\.02\.31/, /· saved \d/].forEach((date, index) => {
    assert.match(texts[index], date);
    assert.match(texts[index], /^Gahan – Black\nManator\n/);
  });

  await app.getButton('Rename').click();
  await app.page.getByLabel('Name of the analysis').fill('<b>Double "Mujannah"</b>');
  await app.page.keyboard.press('Enter');
  await app.getLink('<b>Double "Mujannah"</b>').waitFor();
  await app.reload();
  assert.equal((await readTitles(app))[0], '<b>Double "Mujannah"</b>');
  await waitForCardCount(app, 6);
});

browserTest(
  'games that differ only in Site or Source are both imported, and an exact duplicate is not',
  async (app) => {
    await fillLibrary(app, buildPgn({ Site: 'Basra' }), buildPgn({ Site: 'Mosul' }));
    await app.importText(buildPgn({ Site: 'Basra' }) + buildPgn({ Site: 'Basra', Source: 'Murray' }));
    await app.waitForText('New to the library: 1. Already there: 1.');
    await waitForCardCount(app, 3);
  },
);

browserTest('a broken game is named by its number and players', async (app) => {
  await app.visit('library');
  await app.importText(buildPgn({}) + buildPgn({ White: 'Tara', Black: 'Gahan' }, '1. e4 *'));
  await app.waitForText(/Game 2\b.*Tara.*Gahan/, 'dialog');
  await app.waitForText('Added 1 game to the library.', 'dialog');
});

browserTest('Import takes EPD, full-width text, and a position of Chaturaji', async (app) => {
  const lines = {
    'k7/8/1K6/8/8/8/p7/7R w KQ - bm Rh8; id "one";': 'k7/8/1K6/8/8/8/p7/7R w - - 0 1',
    'ｋ７／８／１Ｋ６／８／８／８／ｐ７／６Ｒ１　ｗ': 'k7/8/1K6/8/8/8/p7/6R1 w - - 0 1',
    'nK7/8/8/8/8/8/8/sE2sK1wH2 s 4 7-12-0-0 0-1-1-0': 'nK7/8/8/8/8/8/8/sE2sK1wH2 s',
  };
  for (const [line, fen] of Object.entries(lines)) {
    await app.visit('library');
    await app.navigateBy(() => app.importText(line));
    assert.ok(new URLSearchParams(app.page.url().split('?')[1]).get('fen').startsWith(fen), app.page.url());
  }
});

browserTest(
  'persistent storage is requested once a game is long enough, and the library warns until it is granted',
  async (app) => {
    const countRequests = () => app.page.evaluate(() => window.requestCount);
    await app.page.addInitScript(mockPersistence);
    await app.startGame({ rules: 'jetan' });
    await app.playMoves('a2a3');
    await app.waitForMoves(1);
    assert.equal(await countRequests(), 0);
    await app.playMoves('a9a8 b2b3 b9b8 c2c3 c9c8 d2d3 d9d8 e2e3');
    await app.page.waitForFunction(() => window.requestCount > 0);
    await app.visit('library');
    await app.waitForText('This browser may clear your games');
    assert.equal(await countRequests(), 1);

    await app.getButton('Ask it not to').click();
    await app.waitForText('The browser has declined');
    await app.page.evaluate(() => (window.isGranted = true));
    await app.getButton('Ask it not to').click();
    await app.page.getByText('This browser may clear your games').waitFor({ state: 'detached' });
  },
);

for (const isSaved of [true, false])
  browserTest(
    `a design that is ${isSaved ? 'saved' : 'only linked'} has its name wherever its rules are named`,
    async (app) => {
      const useDesign = async (buttonName) => {
        await app.visit('workshop/1', DESIGN);
        await app.navigateBy(() => app.page.locator('.design-panel').getByRole('button', { name: buttonName }).click());
      };
      if (isSaved) {
        await app.visit('workshop/1', DESIGN);
        await app.page.getByLabel('Name', { exact: true }).press('Enter');
        await app.getButton('Kept').waitFor();
      } else await useDesign(/^Play/);
      const { rules, fen, name } = DESIGN;
      await app.startGame({ rules, fen });
      await app.navigateBy(() => app.page.locator('.rules-link').click());
      await app.waitForText(name, '.rules-chooser');
      await app.navigateBy(() => app.getLink('Rule sheet').click());
      await app.waitForText(name, '.rule-sheet header');

      await app.visit('library', { search: name });
      await app.waitForText(name, '.game-card');

      await app.visit('lab', { rules, fen, games: 20, nodes: 300 });
      await app.waitForText(name, '.lab-choosers');
      await app.getButton('Start the comparison').click();
      await app.waitForText(name, '.lab-verdict');
      await app.getRadio('100').check();
      await app.waitForText(name, '.lab-earlier');
    },
  );

browserTest('a game keeps its design’s name after the design is changed', async (app) => {
  await app.visit('workshop/1', { rules: 'jetan,thoat=knight', name: 'Knights' });
  await app.page.getByLabel('Name', { exact: true }).press('Enter');
  await app.getButton('Kept').waitFor();
  await app.page.locator('.piece-strip input[value=warrior]').check();
  await app.page.locator('[data-option=warrior] input[value=civil]').check();
  await app.getButton('Keep the changes').click();
  await app.getButton('Kept').waitFor();
  await app.startGame({ rules: 'jetan,thoat=knight' });
  await app.visit('library');
  await app.waitForText('Knights', '.game-card');
});

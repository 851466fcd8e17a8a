import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { waitForRules } from './support/picker.js';
import { browserTest } from './support/suite.js';

const readSample = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url), 'utf8');

/** Writes directly to IndexedDB, as another release or another tab would. */
function putGame(app, saved) {
  return app.page.evaluate(async (game) => {
    const request = indexedDB.open('odwar');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction('games', 'readwrite');
    transaction.objectStore('games').put(game);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, saved);
}

browserTest('a reload loses nothing, even with the engine to move', async (app) => {
  await app.startGame({ rules: 'jetan-free', mode: 'engine' });
  await app.playMoves('e2e3');
  await app.waitForText('Odwar is thinking');
  await app.reload();
  const moves = await app.waitForMoves(2);
  await app.waitForText('Your move');
  await app.visit();
  await app.navigateBy(() => app.getLink('You – Odwar level 1').click());
  assert.deepEqual(await app.waitForMoves(2), moves);
  await app.waitForText('Jetan · Free');
});

browserTest('two tabs stay synchronised, and the engine moves once', async (app, browser) => {
  await app.startGame({ rules: 'chaturanga', mode: 'engine' });
  const other = await browser.openTab();
  await other.navigateBy(() => other.page.goto(app.page.url()));
  await app.playMoves('e2e3');
  assert.deepEqual(await other.waitForMoves(2), await app.waitForMoves(2));
  await other.playMoves('d2d3');
  assert.deepEqual(await app.waitForMoves(4), await other.waitForMoves(4));
  await other.visit('library');
  assert.equal(await other.page.locator('.game-card').count(), 1);
});

browserTest('concurrent edits from two tabs are merged', async (app) => {
  const saved = JSON.parse(readSample('saved-game-1.json'));
  await app.visit();
  await putGame(app, saved);
  await app.visit(`game/${saved.id}`);
  await putGame(app, { ...saved, revision: saved.revision + 9, record: { ...saved.record, south: 'Rival' } });
  await app.playMoves('b2b3');
  await app.waitForText('Rival', '.player-name');
  await app.reload();
  assert.deepEqual(await app.waitForMoves(3), ['Fd1-g4', 'e9-e8!', 'b2-b3']);
  await app.visit('library');
  assert.deepEqual(await app.page.locator('.game-card-title').allTextContents(), ['Rival – Gahan']);
});

browserTest(
  'the page reports a stopped server, and resumes when it returns',
  async (app) => {
    await app.startGame({ rules: 'jetan', mode: 'engine' });
    await app.waitForText('Your move');
    await app.server.stop();
    await app.waitForText('The Odwar program has stopped.');
    await app.playMoves('e2e3');
    await app.waitForMoves(1);
    await app.server.start();
    await app.waitForMoves(2);
    await app.page.locator('.banner .note').waitFor({ state: 'detached' });
    await app.reload();
    assert.equal((await app.waitForMoves(2))[0], 'e2-e3');
  },
  { ownServer: true, only: 'server' },
);

browserTest('version 1 of the saved game opens, and a later version is not modified', async (app) => {
  const saved = JSON.parse(readSample('saved-game-1.json'));
  await app.visit();
  await putGame(app, saved);
  await putGame(app, { version: 3, id: 'later', updated: 1 });
  await app.visit(`game/${saved.id}`);
  assert.deepEqual(await app.waitForMoves(2), ['Fd1-g4', 'e9-e8!']);
  await app.waitForText('A sound reply');
  await app.waitForText('5:00', '[data-side=north] .clock');
  await app.visit('library');
  await app.waitForText('1 game was saved by a newer Odwar.');
  await app.page.goto(`${app.server.url}#/game/later`);
  await app.waitForText('That game was saved by a newer Odwar, in format 3.');
});

browserTest(
  'games of version 1 are listed, found, restored and exported, and a damaged one is counted',
  async (app) => {
    const [twoPlayerGame, fourPlayerGame] = ['saved-game-1.json', 'saved-chaturaji-1.json'].map((name) =>
      JSON.parse(readSample(name)),
    );
    const waitForCardCount = (expected) =>
      app.page.waitForFunction((n) => document.querySelectorAll('.game-card').length === n, expected);
    await app.visit();
    for (const saved of [twoPlayerGame, fourPlayerGame, { version: 1, id: 'damaged', updated: 1 }])
      await putGame(app, saved);
    await app.visit('library');
    await waitForCardCount(2);
    await app.waitForText('1 stored game is damaged.');
    assert.equal(await app.page.locator('.game-card .board').count(), 2);
    const pgn = String(await app.downloadFile('Export all'));
    assert.match(pgn, /A\ssound\sreply/);
    assert.match(pgn, /\[Rules "chaturaji/);

    await app.page.getByRole('searchbox').fill('gahan modern');
    await waitForCardCount(1);
    await app.getButton('Delete this game').click();
    await waitForCardCount(0);
    await app.getButton('Undo').click();
    await app.waitForText('21 Sept 2026');
  },
);

browserTest('upgrading version 1 preserves the time used on the current move', async (app) => {
  const saved = JSON.parse(readSample('saved-game-1.json'));
  await app.visit();
  await putGame(app, saved);
  await app.page.evaluate(
    (id) => localStorage.setItem(`odwar.clock.${id}`, '{"version":1,"ply":2,"spentMs":120000}'),
    saved.id,
  );
  await app.visit(`game/${saved.id}`);
  await app.waitForText(/^(3:00|2:\d\d)$/, '[data-side=south]');
});

browserTest(
  'the settings and the last workshop design in format 1 are read, and written back unchanged',
  async (app) => {
    const samples = {
      'odwar.settings': readSample('settings-1.json'),
      'odwar.workshop': readSample('workshop-1.json'),
    };
    await app.visit();
    await app.page.evaluate((values) => void Object.assign(localStorage, values), samples);
    await app.reload();
    assert.equal(await app.page.locator('html[data-theme=dark][data-letters=true]').count(), 1);
    await app.visit('editor');
    await waitForRules(app, 'jetan-modern');
    await app.visit('tour');
    assert.equal(await app.page.locator('.square').count(), 30);
    assert.ok(await app.getRadio('Closed').isChecked());
    await app.visit('workshop');
    assert.equal(await app.page.getByLabel('Name', { exact: true }).inputValue(), 'Knights 馬');
    await app.getRadio('Endings').check();
    await app.page.evaluate(async () => (await import('./js/settings.js')).updateSettings({}));
    for (const [key, text] of Object.entries(samples))
      assert.equal(await app.page.evaluate((name) => localStorage.getItem(name), key), text.trim());
  },
);

browserTest('the library is exported, and imported elsewhere without loss or duplicates', async (app, browser) => {
  await app.startGame({ rules: 'chaturanga-adli', mode: 'engine' });
  await app.playMoves('e2e3');
  await app.waitForMoves(2);
  await app.waitForText('Your move');
  await app.visit('library');
  await app.navigateBy(() => app.importText(readSample('annotated.pgn')));
  await app.visit('library');
  const pgn = await app.downloadFile('Export all');
  for (const fragment of ['[%eval 0.31,12]', '[%emt 0:00:02]', '[%cal Ge2e3]', '[Termination "normal"]', '$14']) {
    assert.ok(String(pgn).replace(/\s+/g, ' ').includes(fragment), fragment);
  }

  const importFile = async (profile) => {
    await profile.getButton('Import').click();
    await profile.page
      .locator('input[type=file]')
      .setInputFiles({ name: 'all.pgn', mimeType: 'text/plain', buffer: pgn });
  };
  await importFile(app);
  await app.waitForText('New to the library: 0. Already there: 2.');
  const other = await browser.openProfile();
  await other.visit('library');
  await importFile(other);
  await other.waitForText('Added 2 games to the library.');
  await other.page.locator('.game-card').nth(1).waitFor();
  assert.equal(String(await other.downloadFile('Export all')), String(pgn));
});

browserTest('the library filters, searches, deletes and undoes', async (app) => {
  await app.startGame({ rules: 'jetan' });
  await app.visit('library');
  await app.navigateBy(() => app.importText(readSample('annotated.pgn')));
  await app.visit('library');
  const waitForCardCount = (expected) =>
    app.page.waitForFunction((n) => document.querySelectorAll('.game-card').length === n, expected);
  await app.getRadio('In play').check();
  await waitForCardCount(1);
  await app.getRadio('All').check();
  await waitForCardCount(2);
  await app.page.getByRole('searchbox').fill('BAGHDAD');
  await waitForCardCount(1);
  await app.getButton('Delete this game').click();
  await waitForCardCount(0);
  await app.getButton('Undo').click();
  await waitForCardCount(1);
});

browserTest('a long library is paginated', async (app) => {
  await app.visit('library');
  const games = Array.from({ length: 30 }, (_, index) => `[Round "${index}"]\n[Rules "shatranj"]\n\n1. e3 *\n\n`);
  await app.navigateBy(() => app.importText(games.join('')));
  assert.equal(await app.page.locator('.game-card').count(), 24);
  await app.getButton('Show more').click();
  await app.page.locator('.game-card').nth(29).waitFor();
  assert.equal(await app.getButton('Show more').count(), 0);
});

browserTest('names and comments from a file are not parsed as HTML', async (app) => {
  await app.visit('analysis');
  await app.navigateBy(() => app.importText(readSample('annotated.pgn')));
  await app.waitForText('<img src=x onerror=alert(1)>', '.player-name');
  await app.waitForText('<script>alert(2)</script>', '.moves');
  await app.waitForText('Black has resigned.');
  assert.equal(await app.page.locator('main img, main script').count(), 0);
});

browserTest('an invalid file or FEN shows an error, and does not change the game', async (app) => {
  await app.visit('analysis', { rules: 'jetan' });
  await app.playMoves('e2e3');
  await app.waitForMoves(1);
  const errorByInput = {
    '[Rules "jetan"]\n\n1. c1c4 *\n\n[Rules "jetan"]\n\n1. d2d3 *':
      /Game 1, at line 3: Black’s move 1 .* The Dwar is blocked on c2\./,
    '[Rules "jetan"]\n\n1. e2e3 {never closed': 'The comment that begins here is never closed.',
    '8/8/8/8/8/8/8/K7 w': 'Black has no Raja.',
    '': 'There is no game in that.',
  };
  for (const [text, message] of Object.entries(errorByInput)) {
    await app.importText(text);
    await app.waitForText(message, 'dialog');
    await app.page.keyboard.press('Escape');
  }
  assert.deepEqual(await app.waitForMoves(1), ['e2-e3']);
  await app.visit('library');
  assert.equal(await app.page.locator('.game-card').count(), 2, 'the game after the bad one is read');
});

browserTest('with storage disabled, the page shows an error and the game continues', async (app) => {
  await app.page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException('denied', 'SecurityError');
    };
  });
  await app.visit();
  await app.navigateBy(() => app.getButton('Play Chaturanga').click());
  await app.waitForText('The browser will not let Odwar keep games');
  await app.playMoves('e2e3');
  await app.waitForMoves(2);
});

browserTest('the page warns when the server is not on its default port', async (app) => {
  await app.navigateBy(() => app.page.goto(`${app.server.url}?usual-port=19220`));
  await app.waitForText(`Port 19220 was taken, so Odwar is on port ${app.server.port}.`);
});

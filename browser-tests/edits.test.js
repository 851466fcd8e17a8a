import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { browserTest } from './support/suite.js';
import { createRandom, dumpStorage } from './support/user-data.js';

const STEPS = Number(process.env.ODWAR_EDIT_STEPS ?? 36);
const SEED = Number(process.env.ODWAR_EDIT_SEED ?? 1);

/** Runs in the page: every line of the one stored game, with the comment at its end. */
async function readStoredLines() {
  const [{ core }, { listGames }] = await Promise.all([import('./js/core/index.js'), import('./js/game/store.js')]);
  const { games } = await listGames();
  const { nodes } = await core.call('game', { game: games[0], command: null, at: [], now: Date.now() });
  const paths = [];
  for (const { parent, code } of nodes) paths.push(parent === null ? '' : `${paths[parent]} ${code}`);
  return { count: games.length, lines: paths.map((path, index) => [path, nodes[index].comment ?? '']) };
}

browserTest(
  'after a random run of edits, undos and reloads in two tabs, nothing is missing',
  async (first, { openTab }) => {
    const randomBelow = createRandom(SEED);
    const pickRandom = (items) => items[randomBelow(items.length)];
    await first.visit('analysis', { rules: 'shatranj' });
    await first.page.getByRole('switch', { name: 'Engine' }).uncheck();
    await first.playMoves('e2e3');
    await first.page.waitForURL(/analysis\/\w+/);
    const second = await openTab();
    await second.navigateBy(() => second.page.goto(first.page.url()));

    /** The words typed on each line that has been played. */
    const expected = new Map([
      ['', []],
      [' e2e3', []],
    ]);
    /** Navigates to `path`, replaying any move that is deleted or has not arrived from the other tab. */
    const goToPath = async (app, path) => {
      await app.getButton('To the start').click();
      for (const move of path.split(' ').slice(1)) await app.playMoves(move);
    };
    /** Pawns' first moves are independent, so any order of them is legal. */
    const playNewMove = async (app, path) => {
      const [from, to] = path.split(' ').length % 2 ? [2, 3] : [7, 6];
      const file = pickRandom([...'abcdefgh'].filter((letter) => !path.includes(letter + from)));
      await app.playMoves(`${file}${from}${file}${to}`);
      const newPath = `${path} ${file}${from}${file}${to}`;
      expected.set(newPath, expected.get(newPath) ?? []);
    };
    const typeWord = async (app, path, word, interrupt) => {
      await app.page.keyboard.press('c');
      await app.page.keyboard.press('Control+End');
      await app.page.keyboard.type(` ${word.slice(0, 2)}`);
      await interrupt();
      await app.page.keyboard.type(word.slice(2));
      await app.page.keyboard.press('Escape');
      expected.get(path).push(word);
    };

    for (let step = 0; step < STEPS; step++) {
      const [app, other] = randomBelow(2) ? [first, second] : [second, first];
      const pickPath = () => pickRandom([...expected.keys()].filter((line) => line.split(' ').length < 5));
      const path = pickPath();
      const moveElsewhere = async (tab) => {
        const elsewhere = pickPath();
        await goToPath(tab, elsewhere);
        await playNewMove(tab, elsewhere);
      };
      await goToPath(app, path);
      const kind = pickRandom(['move', 'comment', 'interrupted', 'undo', 'promote']);
      if (kind === 'move' || (kind === 'undo' && !path)) await playNewMove(app, path);
      else if (kind === 'comment') await typeWord(app, path, `w${step}x`, async () => {});
      else if (kind === 'interrupted') await typeWord(app, path, `w${step}x`, () => moveElsewhere(other));
      else if (kind === 'promote') await app.getButton('Main line').click({ force: true });
      else {
        await app.getButton('Delete').click();
        await app.getButton('Undo').waitFor();
        await moveElsewhere(pickRandom([app, other]));
        await app.getButton('Undo').click();
      }
      // With no wait for the last edit to be saved.
      if (randomBelow(3) === 0) await app.reload();
    }

    for (const app of [first, second]) await app.readShareDialog();
    const { count, lines } = await first.page.evaluate(readStoredLines);
    assert.equal(count, 1);
    assert.deepEqual(lines.map(([path]) => path).sort(), [...expected.keys()].sort());
    for (const [path, comment] of lines) {
      const missing = expected.get(path).filter((word) => !comment.includes(word));
      assert.deepEqual(missing, [], `on${path}: ${comment}`);
    }
  },
);

const OWN_SERVER = { ownServer: true, only: 'server' };

/** Opens a new analysis with the move e3, and waits until it is saved. */
async function openAnalysis(app) {
  await app.visit('analysis', { rules: 'shatranj' });
  await app.page.getByRole('switch', { name: 'Engine' }).uncheck();
  await app.playMoves('e2e3');
  await app.readShareDialog();
}

async function openSecondTab(app, openTab) {
  const tab = await openTab();
  await tab.navigateBy(() => tab.page.goto(app.page.url()));
  return tab;
}

async function stopServer(...tabs) {
  await tabs[0].server.stop();
  for (const tab of tabs) await tab.waitForText('The Odwar program has stopped.');
}

async function appendToComment(app, text) {
  await app.getButton('Comment').click();
  await app.page.keyboard.press('Control+End');
  await app.page.keyboard.type(text);
  await app.page.keyboard.press('Escape');
}

/** Waits until no command log is left, and returns the stored comment on e3. */
async function readSavedComment(app) {
  await app.page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.startsWith('odwar.commands.')));
  return new Map((await app.page.evaluate(readStoredLines)).lines).get(' e2e3');
}

browserTest('two tabs that type into one comment keep both texts intact', async (first, { openTab }) => {
  await openAnalysis(first);
  const tabs = [first, await openSecondTab(first, openTab)];
  const texts = ['not a good move', 'note a good idea'];
  for (const tab of tabs) await tab.getButton('Comment').click();
  for (let index = 0; index < texts[1].length; index += 3)
    for (const [tabIndex, tab] of tabs.entries()) await tab.page.keyboard.type(texts[tabIndex].slice(index, index + 3));
  for (const tab of tabs) {
    await tab.page.keyboard.press('Escape');
    await tab.readShareDialog();
  }
  assert.deepEqual((await readSavedComment(first)).split('\n').sort(), texts);
});

browserTest(
  'edits made while the server is stopped are shown, survive their tab, and are applied once',
  async (first, { openTab }) => {
    await openAnalysis(first);
    const [second, third] = [await openSecondTab(first, openTab), await openSecondTab(first, openTab)];
    await stopServer(first, second, third);
    await appendToComment(first, 'not a good');
    await first.waitForText('not a good', '.moves');
    await appendToComment(first, ' move');
    await first.page.getByLabel('Name this analysis').fill('Offline');
    await first.page.close();
    await second.waitForText('not a good move', '.moves');
    await appendToComment(second, ' at all');
    await third.waitForText('not a good move at all', '.moves');

    await second.server.start();
    assert.equal(await readSavedComment(third), 'not a good move at all');
    assert.match((await third.readShareDialog()).pgn, /\[Event "Offline"\][^]*1\. e3 \{not a good move at all\}/);
  },
  OWN_SERVER,
);

browserTest(
  'an unsaved analysis that is edited while the server is stopped reaches the library and a backup',
  async (app, { openProfile, openTab }) => {
    const library = await openTab();
    await library.visit('library');
    await library.getButton('Backup').click();
    await library.getButton('Save a backup').waitFor();
    await app.visit('analysis', { rules: 'shatranj', moves: 'e2e3 e7e6' });
    await app.page.keyboard.press('ArrowLeft');
    await app.page.locator('[data-square=e3].last').waitFor();
    await stopServer(app, library);
    await appendToComment(app, 'typed offline');
    await app.page.close();
    const buffer = await library.downloadFile('Save a backup');
    await library.page.close();
    await library.server.start();

    const [reopened, restored] = [await openTab(), await openProfile()];
    await reopened.visit('library');
    await restored.visit('library');
    await restored.getButton('Backup').click();
    await restored.page.locator('dialog input').setInputFiles({ name: 'b.json', mimeType: 'application/json', buffer });
    for (const profile of [reopened, restored]) {
      await profile.page.locator('.game-card').waitFor();
      assert.equal(await readSavedComment(profile), 'typed offline');
    }
  },
  OWN_SERVER,
);

browserTest(
  'a deletion and a promotion made while the server is stopped are shown at once',
  async (app) => {
    await app.visit('analysis');
    await app.navigateBy(() => app.importText('[Rules "shatranj"]\n\n1. e3 (1. d3) (1. c3) *'));
    for (const text of ['c3', 'e3', 'd3']) {
      await app.page.locator('.move', { hasText: text }).click();
      await app.page.locator(`[data-square=${text}].last`).waitFor();
    }
    await stopServer(app);
    await app.getButton('Main line').click();
    await app.page.locator('.moves > .move', { hasText: 'd3' }).waitFor();
    await app.page.locator('.move', { hasText: 'c3' }).click();
    await app.getButton('Delete').click();
    await app.page.locator('.move', { hasText: 'c3' }).waitFor({ state: 'detached' });
    await app.server.start();
    await app.getButton('Undo').waitFor();
    assert.match((await app.readShareDialog()).pgn, /1\. d3 \(1\. e3\) \*/);
  },
  OWN_SERVER,
);

browserTest('a command log of version 1 is applied once, also after it has grown by coalescing', async (app) => {
  const log = JSON.parse(readFileSync(new URL('samples/command-log-1.json', import.meta.url), 'utf8'));
  const replayLog = async (value) => {
    const key = `odwar.commands.${log.gameId}.${log.writerId}`;
    await app.page.evaluate((entry) => localStorage.setItem(...entry), [key, JSON.stringify(value)]);
    await app.visit('library');
    return readSavedComment(app);
  };
  await app.visit('library');
  assert.deepEqual([await replayLog(log), await replayLog(log)], ['typed offline', 'typed offline']);
  const last = log.entries.at(-1);
  const coalesced = { ...last, sequence: last.sequence + 1, command: { ...last.command, text: 'typed offline!' } };
  assert.equal(await replayLog({ ...log, entries: log.entries.with(-1, coalesced) }), 'typed offline!');
});

browserTest('the database is reopened after a failure and after a version change', async (app) => {
  await app.page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException('connection lost', 'UnknownError');
    };
  });
  await openAnalysis(app);
  await app.waitForText('The browser will not let Odwar keep games');
  await app.page.evaluate(() => delete indexedDB.open);
  await app.addComment('after the failure');
  assert.equal(await readSavedComment(app), 'after the failure');

  await app.page.evaluate(() => new Promise((resolve) => (indexedDB.deleteDatabase('odwar').onsuccess = resolve)));
  await app.addComment('after the version change');
  assert.equal(await readSavedComment(app), 'after the version change');
  assert.equal((await dumpStorage(app)).stores['odwar/games'].length, 1);
});

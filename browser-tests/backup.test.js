import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { planMerge } from '../crates/odwar-web/web/js/library/merge.js';
import { browserTest } from './support/suite.js';
import { createUserData, dumpStorage, IMPORTED_GAME_COUNT } from './support/user-data.js';

const SEED = Number(process.env.ODWAR_BACKUP_SEED ?? 1);
const readSample = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url), 'utf8');
const TEXT = readSample('backup-1.json');
const SAMPLE = JSON.parse(TEXT);
const REVIEWED = SAMPLE.games.find(({ review }) => review);
const IN_PLAY = SAMPLE.games.find(({ play }) => play?.clock);

/** A copy of `game` with the fields of `record`, saved `delayMs` later. */
const withRecord = (game, record, delayMs = 1) => ({
  ...game,
  revision: game.revision + 1,
  updated: game.updated + delayMs,
  record: { ...game.record, ...record },
});
const withMoves = (game, ...codes) =>
  withRecord(game, { moves: [...game.record.moves, ...codes], played: game.record.played + codes.length });

/** The library after a restore, and the nonzero counts. Asserts that a second restore changes nothing. */
function mergeLibraries(library, backup) {
  const toCopies = (games) => games.map((stored) => ({ stored, game: stored }));
  const { put, remove, counts } = planMerge(toCopies(library), toCopies(backup));
  const retained = library.filter(({ id }) => !remove.includes(id));
  const games = [...new Map([...retained, ...put].map((game) => [game.id, game])).values()];
  const again = planMerge(toCopies(games), toCopies(backup));
  assert.deepEqual([again.put, again.remove], [[], []]);
  return { games, outcomes: Object.keys(counts).filter((name) => counts[name]) };
}

test('merging a backup neither loses nor duplicates a game', () => {
  const [advanced, diverged] = [withMoves(IN_PLAY, 'g1f3'), withMoves(IN_PLAY, 'b1c3', 'b8c6')];
  const withComment = (comment) =>
    withRecord(IN_PLAY, { moves: [{ ...IN_PLAY.record.moves[0], comment }, IN_PLAY.record.moves[1]] });
  const imported = { ...REVIEWED, id: 'f'.repeat(16), play: null, review: null };
  const cases = {
    'the library is ahead': [[advanced], [IN_PLAY], [advanced], 'known'],
    'the backup is ahead': [[withRecord(IN_PLAY, {}, 9)], [advanced], [advanced], 'updated'],
    'the backup has a comment': [[IN_PLAY], [withComment('good')], [withComment('good')], 'updated'],
    'the backup has a review': [[{ ...REVIEWED, review: null }], [REVIEWED], [REVIEWED], 'updated'],
    'they have other moves': [[advanced], [diverged], [advanced, diverged], 'duplicated'],
    'they have other comments': [
      [withComment('good')],
      [withComment('bad')],
      [withComment('good'), withComment('bad')],
      'duplicated',
    ],
    'imported games have diverged': [
      [withComment('good')],
      [{ ...withComment('bad'), updated: IN_PLAY.updated + 0.125 }],
      [withComment('good'), withComment('bad')],
      'duplicated',
    ],
    'a link has replaced the seed': [
      [withRecord(advanced, { seed: '2' })],
      [withRecord(IN_PLAY, { seed: '1' })],
      [withRecord(advanced, { seed: '2' })],
      'known',
    ],
    'the game came by PGN': [[imported], [REVIEWED], [REVIEWED], 'updated'],
    'the backup has two equal games': [[imported], [imported, REVIEWED], [imported, REVIEWED], 'added,known'],
    'the game is deleted in the library': [[{ ...advanced, deleted: true }], [IN_PLAY], [advanced], 'updated'],
    'the game is deleted in the backup': [[advanced], [{ ...IN_PLAY, deleted: true }], [advanced], 'known'],
  };
  const getContent = ({ record, play, review, deleted = false }) => ({ record, play, review, deleted });
  for (const [name, [library, backup, expected, outcome]] of Object.entries(cases)) {
    const { games, outcomes } = mergeLibraries(library, backup);
    assert.deepEqual([games.map(getContent), String(outcomes)], [expected.map(getContent), outcome], name);
    for (const { id } of games) assert.match(id, /^[\w-]+$/, name);
  }
  // An open tab reloads only a later revision.
  assert.equal(mergeLibraries([{ ...IN_PLAY, revision: 90 }], [advanced]).games[0].revision, 91);
});

async function restoreBackup(app, text, outcome) {
  const file = { name: 'backup.json', mimeType: 'application/json', buffer: Buffer.from(text) };
  await app.page.locator('dialog input').setInputFiles(file);
  await app.waitForText(outcome, 'dialog');
}

async function openDialog(app) {
  await app.visit('library');
  await app.getButton('Backup').click();
}

const saveBackup = async (app) => JSON.parse(await app.downloadFile('Save a backup'));

/** Asserts that each data section of `expected` is the same in `actual`. */
function assertContainsBackup(actual, expected) {
  for (const section of Object.keys(expected).filter((name) => !['version', 'made'].includes(name)))
    assert.deepEqual(actual[section], expected[section], section);
}

browserTest('a backup of version 1 round-trips, and a later backup updates another profile', async (app, browser) => {
  await openDialog(app);
  await restoreBackup(app, TEXT, 'Added 4 games');
  assertContainsBackup(await saveBackup(app), SAMPLE);
  await restoreBackup(app, TEXT, 'Everything in that backup is here already.');

  await app.visit(`game/${IN_PLAY.id}`);
  await app.waitForText('Odwar level 3');
  await app.playMoves('g1f3');
  await app.waitForMoves(4);
  await openDialog(app);
  const later = await saveBackup(app);

  const other = await browser.openProfile();
  await openDialog(other);
  await restoreBackup(other, TEXT, 'Added 4 games');
  await restoreBackup(other, JSON.stringify(later), 'Brought 1 game up to date.');
  const getRecords = ({ games }) => games.map(({ record, play, review }) => [record, play, review]);
  assert.deepEqual(getRecords(await saveBackup(other)), getRecords(later));
});

browserTest('an invalid backup changes nothing, and a corrupt section does not block the others', async (app) => {
  await openDialog(app);
  await restoreBackup(app, '[Rules "jetan"] 1. e2e3 *', 'That file is not a backup');
  await restoreBackup(app, TEXT.slice(0, 900), 'damaged or cut short');
  await restoreBackup(app, JSON.stringify({ ...SAMPLE, version: 3 }), 'made by a newer Odwar, in format 3');
  const invalidUtf8 = Buffer.from(JSON.stringify({ ...SAMPLE, note: '#' }));
  invalidUtf8[invalidUtf8.lastIndexOf('#')] = 0xff;
  await restoreBackup(app, invalidUtf8, 'damaged or cut short');
  assert.equal(await app.countGames(), 0);

  const games = [withMoves(IN_PLAY, 'a1a8'), REVIEWED, null, { version: 3, id: 'abc', revision: 1, updated: 1 }];
  const damaged = { ...SAMPLE, games, designs: [7], progress: { version: 2 } };
  await restoreBackup(app, JSON.stringify(damaged), 'beginning with numbers 1 and 3');
  await app.waitForText('1 set of rules or tour is damaged');
  await app.waitForText('Your progress was saved by a newer Odwar');
  await app.waitForText('1 game was saved by a newer Odwar');
  assert.equal(await app.countGames(), 2);
});

for (const name of ['backup-1-imported.json', 'backup-2.json'])
  browserTest(`${name}, which has imported games, is restored completely`, async (app) => {
    const sample = JSON.parse(readSample(name));
    assert.ok(sample.games.filter(({ updated }) => !Number.isInteger(updated)).length > 10);
    await openDialog(app);
    await restoreBackup(app, readSample(name), `Added ${sample.games.length} games`);
    assertContainsBackup(await saveBackup(app), sample);
    await restoreBackup(app, readSample(name), 'Everything in that backup is here already.');
  });

/** Every `DATABASE/STORE` that the pages' source declares. Fails if a module bypasses `Database`. */
function listDeclaredStores() {
  const directory = `${import.meta.dirname}/../crates/odwar-web/web/js`;
  return globSync('**/*.js', { cwd: directory }).flatMap((path) => {
    const source = readFileSync(`${directory}/${path}`, 'utf8');
    if (path !== 'database.js') assert.doesNotMatch(source, /indexedDB\.|document\.cookie|getDirectory\(/, path);
    const declarations = [...source.matchAll(/new Database\(\s*'([^']+)',\s*\[([^\]]+)\]/g)];
    assert.equal(declarations.length, source.split('new Database(').length - 1, path);
    return declarations.flatMap(([, name, stores]) => stores.match(/[\w.-]+/g).map((store) => `${name}/${store}`));
  });
}

browserTest('a restore into a new profile reproduces every store and key', async (app, browser) => {
  await createUserData(app, SEED);
  await openDialog(app);
  const backup = await saveBackup(app);
  const expected = await dumpStorage(app);
  const populatedStores = Object.keys(expected.stores).filter((name) => expected.stores[name].length);
  assert.deepEqual(populatedStores.sort(), listDeclaredStores().sort(), 'createUserData must fill every store');
  const areas = new Set(Object.keys(backup.progress.entries).map((name) => name.split('/')[0]));
  assert.deepEqual([...areas].sort(), ['classic', 'lesson', 'opponent', 'puzzle']);

  const other = await browser.openProfile();
  await openDialog(other);
  await restoreBackup(other, JSON.stringify(backup), `Added ${IMPORTED_GAME_COUNT + 4} games`);
  assert.deepEqual(await dumpStorage(other), expected);
  await restoreBackup(other, JSON.stringify(backup), 'Everything in that backup is here already.');
  assert.deepEqual(await dumpStorage(other), expected);
});

browserTest(
  'a backup holds a seat in a live game, and any other localStorage key of the app',
  async (app, browser) => {
    await app.visit('live/new');
    await app.navigateBy(() => app.page.locator('.new-game .primary').click());
    const gameUrl = app.page.url();
    await app.page.evaluate(() => localStorage.setItem('odwar.future-key', '{"version":1}'));
    await openDialog(app);
    const other = await browser.openProfile();
    await openDialog(other);
    await restoreBackup(other, JSON.stringify(await saveBackup(app)), 'Your settings are restored.');
    assert.deepEqual((await dumpStorage(other)).local['odwar.future-key'], { version: 1 });
    await other.navigateBy(() => other.page.goto(gameUrl));
    await other.page.locator('.live-link input').waitFor();
  },
  { hosted: true },
);

browserTest('a restore keeps the first try at a puzzle and a solved classic, in either order', async (app, browser) => {
  const createBackup = (time, score, classic) => {
    const result = { game: 'jetan', rating: 600, triedAt: time, score, lastAt: time, solved: score === 1 };
    const entries = { 'puzzle/a': { at: time, value: result }, 'classic/dilaram': { at: time, value: classic } };
    return JSON.stringify({ ...SAMPLE, games: [], designs: [], tours: {}, progress: { version: 1, entries } });
  };
  const backups = [createBackup(1000, 0, 'solved'), createBackup(2000, 1, 'seen')];
  for (const [profile, texts] of [
    [app, backups],
    [await browser.openProfile(), backups.toReversed()],
  ]) {
    await openDialog(profile);
    for (const text of texts) {
      await restoreBackup(profile, text, 'Your progress is restored.');
      await restoreBackup(profile, text, 'Everything in that backup is here already.');
    }
    assert.deepEqual((await saveBackup(profile)).progress.entries, {
      'puzzle/a': {
        at: 2000,
        value: { game: 'jetan', rating: 600, triedAt: 1000, score: 0, lastAt: 2000, solved: true },
      },
      'classic/dilaram': { at: 2000, value: 'solved' },
    });
  }
});

browserTest('a damaged or conflicting comparison is reported and changes nothing', async (app) => {
  const sample = { ...JSON.parse(readSample('backup-2.json')), games: [] };
  const [entry] = sample.comparisons;
  await openDialog(app);
  await restoreBackup(app, JSON.stringify(sample), 'Restored 1 Lab comparison.');
  const conflicting = { ...entry, comparison: { ...entry.comparison, engine: 'another version' } };
  const comparisons = [null, { ...entry, games: [] }, { ...entry, plan: 7 }, conflicting];
  await restoreBackup(app, JSON.stringify({ ...sample, comparisons }), '3 Lab comparisons are damaged');
  await app.waitForText('1 Lab comparison was left out, because this browser has the same one');
  assert.deepEqual((await saveBackup(app)).comparisons, [entry]);
});

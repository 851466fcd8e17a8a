// Creates every kind of data that the app stores, through its screens, and reads back all of a profile's storage.

/** @import { App } from './app.js' */

export const DESIGN = {
  name: 'Short 馬',
  rules: 'shatranj,quiet-limit=2',
  fen: '3k4/pppp4/8/8/8/8/PPPP4/RR1K4 w - - 0 1',
};
export const IMPORTED_GAME_COUNT = 12;

/**
 * The Park–Miller generator.
 * @param {number} seed
 * @returns {(limit: number) => number} returns an integer from 0 to `limit - 1`
 */
export function createRandom(seed) {
  let state = seed;
  return (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
}

/**
 * Imported, played, reviewed, annotated, deleted and correspondence games.
 * @param {App} app
 * @param {(limit: number) => number} getRandom
 */
async function createGames(app, getRandom) {
  const createMove = (/** @type {number} */ rank) => `${'abcdefgh'[getRandom(8)]}${rank}`;
  const pgnGames = Array.from(
    { length: IMPORTED_GAME_COUNT },
    (_, index) => `[Round "${index}"]\n[Rules "shatranj"]\n\n1. ${createMove(3)} {注 ${index}} ${createMove(6)} *\n\n`,
  );
  await app.visit('library');
  await app.navigateBy(() => app.importText(pgnGames.join('')));
  await app.getButton('Delete this game').nth(getRandom(IMPORTED_GAME_COUNT)).click();
  await app.getButton('Undo').waitFor();

  await app.startGame({ rules: 'shatranj', mode: 'engine', minutes: 5 });
  await app.playMoves('e2e3');
  await app.waitForMoves(2);
  await app.confirmAction('Resign');
  await app.navigateBy(() => app.getLink('Review the game').click());
  await app.page.waitForFunction(() => document.querySelector('.review svg'));

  await app.startGame({ rules: 'jetan', minutes: 5 });
  await app.playMoves('e2e3 e9e8');
  await app.page.locator('.clock.running').waitFor();

  await app.startFourPlayerGame({ rules: 'chaturaji' }, ['person', 'remote', 'remote', 'remote'], '1');
  await app.playMoves('b1c3 c1b1');
  await app.page.getByLabel('Send this link to your friend').waitFor();

  await app.visit('analysis', { rules: 'shatranj' });
  await app.page.getByRole('switch', { name: 'Engine' }).uncheck();
  await app.playMoves('d2d3');
  await app.addComment(`Note ${getRandom(1000)}`);
  await app.readShareDialog();
}

/**
 * A saved design, a named design that is not saved, and a comparison.
 * @param {App} app
 */
async function createDesigns(app) {
  await app.visit('workshop/1', DESIGN);
  await app.page.getByLabel('Name', { exact: true }).press('Enter');
  await app.getButton('Kept').waitFor();
  await app.visit('workshop/1', { rules: 'jetan,thoat=knight', name: 'From a link' });
  await app.navigateBy(() => app.page.locator('.design-panel .primary').click());
  await app.visit('lab', { rules: DESIGN.rules, games: 20, nodes: 300 });
  await app.getButton('Start the comparison').click();
  await app.page.locator('.lab-verdict').waitFor();
}

/**
 * Progress in a lesson, a puzzle and a classic, and a finished and an unfinished tour.
 * @param {App} app
 */
async function createProgress(app) {
  await app.visit('learn');
  await app.navigateBy(() => app.getLink('Start').first().click());
  await app.clickSquares('e4', 'f5', 'g5');
  await app.page.locator('.verdict [aria-label$="of 3 stars"]').waitFor();

  const puzzle = {
    id: 'one-move',
    rules: 'jetan-decisive',
    fen: '1D2q5/p9/10/10/10/10/10/10/10/Q9 w - - 0 40',
    moves: ['b10e10'],
    themes: ['win', 'one-move'],
    difficulty: 1,
  };
  await app.page.route('**/puzzles/jetan.jsonl', (route) => route.fulfill({ body: JSON.stringify(puzzle) }));
  await app.visit(`puzzles/${puzzle.id}`);
  await app.playMoves('b10e10');
  await app.page.locator('.exercise[data-feedback=solved]').waitFor();

  await app.visit('classics/manator');
  await app.page.keyboard.press('End');
  await app.waitForText('Story only', '.commentary .authority');

  await app.visit('tour', { board: '4x3' });
  await app.typeMove('a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2');
  await app.waitForText('A whole tour!');
  await app.visit('tour', { board: '8x8' });
  await app.typeMove('a1 b3');
  await app.waitForText('2 of 64 squares');
}

/**
 * @param {App} app
 * @param {number} seed
 */
export async function createUserData(app, seed) {
  await createGames(app, createRandom(seed));
  await createDesigns(app);
  await createProgress(app);
}

/**
 * Every record of every IndexedDB store, every Web Storage value and the cookies. It uses none of the app's code.
 * @param {App} app
 */
export function dumpStorage(app) {
  return app.page.evaluate(async () => {
    const getResult = (/** @type {IDBRequest} */ request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const stores = {};
    for (const { name } of await indexedDB.databases()) {
      const database = await getResult(indexedDB.open(name));
      for (const storeName of database.objectStoreNames) {
        const store = database.transaction(storeName).objectStore(storeName);
        const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(getResult));
        stores[`${name}/${storeName}`] = keys.map((key, index) => [key, values[index]]);
      }
      database.close();
    }
    const parseValues = (/** @type {Storage} */ storage) =>
      Object.fromEntries(Object.entries(storage).map(([key, text]) => [key, JSON.parse(text)]));
    return { stores, local: parseValues(localStorage), session: parseValues(sessionStorage), cookie: document.cookie };
  });
}

/** @import { SavedGame } from '../core/messages.js' */
import { ProblemError } from '../core/client.js';
import { upgradeGame } from '../core/index.js';
import { Database } from '../database.js';
import { requestPersistentStorage } from '../persistence.js';
import { readLocal } from '../settings.js';

/**
 * @typedef {Omit<SavedGame, 'version'> & { version: number, deleted?: boolean }} StoredGame a game of any version,
 *   possibly soft-deleted
 */

const SAVED_VERSION = 2;
/** Persistent storage is requested once a game has this many revisions or has ended. */
const MIN_REVISIONS_FOR_PERSISTENCE = 8;

/** Broadcasts the id of each saved or deleted game to the other tabs. */
export const gameChannel = new BroadcastChannel('odwar.games');

const database = new Database('odwar', ['games'], (opened, store) =>
  opened.createObjectStore(store, { keyPath: 'id' }).createIndex('updated', 'updated'),
);

/** @param {StoredGame} stored */
export function hasNewerVersion({ version }) {
  return version > SAVED_VERSION;
}

/**
 * @type {Map<string, Promise<SavedGame>>} by id, revision and time, since a backup can have other content for the same
 *   revision
 */
const upgradeCache = new Map();

/**
 * Converts a game to the current format. The database keeps version 1 until the game is next saved.
 * @param {StoredGame} stored
 * @returns {Promise<SavedGame>}
 */
export async function upgradeStoredGame(stored) {
  const game = { ...stored };
  delete game.deleted;
  if (game.version === SAVED_VERSION) return /** @type {SavedGame} */ (game);
  if (game.version !== 1) throw ProblemError.fromKind('newer-game', { version: game.version });
  const key = `${game.id} ${game.revision} ${game.updated}`;
  // Version 1 stored the time spent on the current move under a separate key.
  const { ply, spentMs } = readLocal(`odwar.clock.${game.id}`);
  const isCurrentPly = ply === game.record?.moves?.length;
  const upgrade = upgradeCache.get(key) ?? upgradeGame(game, isCurrentPly ? Math.round(Number(spentMs)) || 0 : 0);
  upgradeCache.set(key, upgrade);
  return upgrade;
}

/**
 * Also finds soft-deleted games. Saving one restores it.
 * @param {string} id
 * @returns {Promise<SavedGame | undefined>}
 */
export async function findGame(id) {
  const stored = (await database.transact('readonly', (games) => games.get(id))).result;
  return stored && upgradeStoredGame(stored);
}

/**
 * Lists the games, or the soft-deleted ones, newest first. Games that have a newer version or cannot be upgraded are
 * only counted.
 * @param {{ limit?: number, filter?: (saved: SavedGame) => boolean, deleted?: boolean }} [query]
 */
export async function listGames({ limit = Infinity, filter = () => true, deleted = false } = {}) {
  /** @type {StoredGame[]} the matches, and the old versions, which can be filtered only after their upgrade */
  const candidates = [];
  await database.transact('readonly', (store) => {
    const request = store.index('updated').openCursor(null, 'prev');
    let matchCount = 0;
    request.onsuccess = () => {
      const stored = request.result?.value;
      if (!stored) return;
      const isCurrent = stored.version === SAVED_VERSION;
      if (Boolean(stored.deleted) === deleted && (!isCurrent || filter(stored))) {
        candidates.push(stored);
        if (isCurrent) matchCount += 1;
      }
      if (matchCount < limit) request.result?.continue();
    };
  });
  const result = { games: /** @type {SavedGame[]} */ ([]), newerCount: 0, damagedCount: 0 };
  for (const stored of candidates) {
    if (result.games.length >= limit) break;
    const game = await upgradeStoredGame(stored).catch(() => null);
    if (!game) result[hasNewerVersion(stored) ? 'newerCount' : 'damagedCount'] += 1;
    else if (filter(game)) result.games.push(game);
  }
  return result;
}

/**
 * Reads and changes the games in one transaction.
 * @param {string[]} ids
 * @param {(stored: StoredGame | undefined, games: IDBObjectStore) => unknown} applyChange
 */
async function updateGames(ids, applyChange) {
  await database.transact('readwrite', (games) => {
    for (const request of ids.map((id) => games.get(id))) request.onsuccess = () => applyChange(request.result, games);
  });
  if (ids.length) gameChannel.postMessage(ids[0]);
}

/**
 * Writes the next revision of a game, unless another tab has already written it.
 * @param {SavedGame} saved
 * @returns {Promise<boolean>} true on such a conflict
 */
export async function saveRevision(saved) {
  let hasConflict = false;
  await updateGames([saved.id], (stored, games) => {
    hasConflict = stored !== undefined && stored.revision >= saved.revision;
    if (!hasConflict) games.put(saved);
  });
  if (saved.revision >= MIN_REVISIONS_FOR_PERSISTENCE || saved.record.ending) requestPersistentStorage();
  return hasConflict;
}

/** @param {SavedGame[]} added */
export async function addGames(added) {
  if (!added.length) return;
  await database.transact('readwrite', (games) => added.forEach((saved) => games.put(saved)));
  gameChannel.postMessage(added[0].id);
  requestPersistentStorage();
}

/**
 * Lists the raw records of every version, including the soft-deleted ones.
 * @returns {Promise<StoredGame[]>}
 */
export async function listStoredGames() {
  return (await database.transact('readonly', (games) => games.getAll())).result;
}

/**
 * Writes and removes games atomically.
 * @param {StoredGame[]} snapshot the library as it was when the change was planned
 * @param {{ put: StoredGame[], remove: string[] }} change
 * @returns {Promise<boolean>} false if another tab has changed one of them since
 */
export async function replaceGames(snapshot, { put, remove }) {
  const revisions = new Map(snapshot.map(({ id, revision }) => [id, revision]));
  const ids = [...remove, ...put.map(({ id }) => id)];
  let isUnchanged = true;
  await database.transact('readwrite', (games) => {
    const requests = ids.map((id) => games.get(id));
    requests.at(-1)?.addEventListener('success', () => {
      isUnchanged = requests.every(({ result }, index) => result?.revision === revisions.get(ids[index]));
      if (!isUnchanged) return;
      remove.forEach((id) => games.delete(id));
      put.forEach((stored) => games.put(stored));
    });
  });
  if (!isUnchanged || !ids.length) return isUnchanged;
  // Any existing game may be open in a tab, so each is broadcast. Lists need only one message.
  for (const id of new Set([ids[0], ...ids.filter((other) => revisions.has(other))])) gameChannel.postMessage(id);
  requestPersistentStorage();
  return true;
}

/**
 * Soft-deletes or restores a game.
 * @param {string} id
 * @param {boolean} deleted
 */
export function setDeleted(id, deleted) {
  return updateGames([id], (stored, games) => stored && games.put({ ...stored, deleted }));
}

/**
 * Deletes games permanently, except those whose revision differs from `snapshot`.
 * @param {Pick<SavedGame, 'id' | 'revision'>[]} snapshot
 * @param {{ onlyDeleted?: boolean }} [options] `onlyDeleted` skips games that another tab has restored
 */
export function eraseGames(snapshot, { onlyDeleted = true } = {}) {
  const revisions = new Map(snapshot.map(({ id, revision }) => [id, revision]));
  return updateGames([...revisions.keys()], (stored, games) => {
    if (stored && stored.revision === revisions.get(stored.id) && (stored.deleted || !onlyDeleted))
      games.delete(stored.id);
  });
}

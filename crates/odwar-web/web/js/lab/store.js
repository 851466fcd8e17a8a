// Stores each comparison and its games in IndexedDB, keyed by its plan.

/** @import { Comparison, ComparisonPlan, GameMeasures } from '../core/messages.js' */
import { Database } from '../database.js';
import { buildPlanUrl } from './url.js';

/** It is part of each key, so that a later version's comparisons are neither read nor overwritten. */
const VERSION = 1;

/**
 * @typedef {object} SavedComparison
 * @property {ComparisonPlan} plan
 * @property {Comparison} comparison
 * @property {boolean} isRunning whether it resumes when it is next shown
 * @property {number} updated
 */

/** @typedef {{ measures: GameMeasures, game: string }} ComparisonGame */

const database = new Database('odwar.lab', ['comparisons', 'games'], (connection, store) =>
  connection.createObjectStore(store),
);

/** @param {ComparisonPlan} plan */
const getKey = (plan) => [VERSION, buildPlanUrl(plan)];
/** @param {IDBValidKey[]} key */
const getPrefixRange = (key) => IDBKeyRange.bound(key, [...key, []]);

/** @returns {Promise<SavedComparison[]>} the latest first */
export async function listComparisons() {
  const request = await database.transact('readonly', (comparisons) => comparisons.getAll(getPrefixRange([VERSION])));
  return request.result.sort((a, b) => b.updated - a.updated);
}

/**
 * @param {ComparisonPlan} plan
 * @returns {Promise<{ saved: SavedComparison | undefined, games: ComparisonGame[] }>}
 */
export async function findComparison(plan) {
  const key = getKey(plan);
  const [saved, played] = await database.transact('readonly', (comparisons, games) => [
    comparisons.get(key),
    games.getAll(getPrefixRange(key)),
  ]);
  return { saved: saved.result, games: played.result };
}

/**
 * Adds the missing games. Games are deterministic, so of two tabs the one that has played more wins.
 * @param {SavedComparison} saved
 * @param {ComparisonGame[]} played
 */
export async function saveComparison(saved, played) {
  const key = getKey(saved.plan);
  await database.transact('readwrite', (comparisons, games) => {
    const request = comparisons.get(key);
    request.onsuccess = () => {
      /** @type {Comparison | undefined} */
      const stored = request.result?.comparison;
      if (stored && stored.engine !== saved.comparison.engine) return;
      for (let index = stored?.played ?? 0; index < saved.comparison.played; index++)
        games.put(played[index], [...key, index]);
      const isBehind = stored && stored.played > saved.comparison.played;
      comparisons.put(isBehind ? { ...saved, comparison: stored } : saved, key);
    };
  });
}

/** @typedef {SavedComparison & { games: ComparisonGame[] }} ComparisonWithGames */

/** @returns {Promise<ComparisonWithGames[]>} a consistent snapshot of every comparison */
export async function exportComparisons() {
  /** @type {ComparisonWithGames[]} */
  const exported = [];
  await database.transact('readonly', (comparisons, games) => {
    const request = comparisons.getAll(getPrefixRange([VERSION]));
    request.onsuccess = () => {
      for (const saved of request.result) {
        const gamesRequest = games.getAll(getPrefixRange(getKey(saved.plan)));
        gamesRequest.onsuccess = () => exported.push({ ...saved, games: gamesRequest.result });
      }
    };
  });
  return exported;
}

/**
 * Stores a comparison from a backup, unless the stored one with the same plan has at least as many games.
 * @param {ComparisonWithGames} imported
 * @returns {Promise<'restored' | 'known' | 'conflict'>} `conflict` if another engine version played the stored one
 */
export async function importComparison({ games, ...saved }) {
  const existing = (await findComparison(saved.plan)).saved?.comparison;
  if (existing && existing.engine !== saved.comparison.engine) return 'conflict';
  if (existing && existing.played >= saved.comparison.played) return 'known';
  await saveComparison(saved, games);
  return 'restored';
}

/** @param {ComparisonPlan} plan */
export async function deleteComparison(plan) {
  const key = getKey(plan);
  await database.transact('readwrite', (comparisons, games) => [
    comparisons.delete(key),
    games.delete(getPrefixRange(key)),
  ]);
}

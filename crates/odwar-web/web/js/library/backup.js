// A backup is one file with all the user data in this browser.

/** @import { StoredGame } from '../game/store.js' */
/** @import { ComparisonWithGames } from '../lab/store.js' */
/** @import { Progress } from '../progress.js' */
/** @import { GameCopy } from './merge.js' */
import { ProblemError } from '../core/client.js';
import { core } from '../core/index.js';
import { LOG_PREFIX } from '../game/command-log.js';
import { replayLogs } from '../game/command-queue.js';
import { hasNewerVersion, listStoredGames, replaceGames, upgradeStoredGame } from '../game/store.js';
import { exportComparisons, importComparison } from '../lab/store.js';
import { mergeProgress, readProgress, validateProgress } from '../progress.js';
import { mergePuzzleResults } from '../puzzles/results.js';
import { importDesign, listDesigns, parseDesign } from '../rules/designs.js';
import { readLocal, restoreSettings, SETTINGS_KEY } from '../settings.js';
import { exportTours, mergeTour } from '../tour/store.js';
import { exportLocalValues, importLocalValues } from './local-values.js';
import { planMerge } from './merge.js';

const FORMAT = 'odwar-backup';
const VERSION = 2;
/** The sections that version 2 added, as they are for a backup of version 1. */
const EMPTY_SECTIONS = { comparisons: [], settings: {}, localValues: {} };

/** @type {Parameters<typeof mergeProgress>[1]} the areas of progress in which a later entry does not simply win */
const PROGRESS_MERGERS = {
  puzzle: mergePuzzleResults,
  classic: (earlier, later) => (earlier === 'solved' ? earlier : later),
};

/**
 * @typedef {object} Backup
 * @property {string} format
 * @property {number} version
 * @property {number} made the creation time, in Unix milliseconds
 * @property {StoredGame[]} games
 * @property {unknown[]} designs
 * @property {Record<string, unknown>} tours
 * @property {Progress | null} progress
 * @property {ComparisonWithGames[]} comparisons
 * @property {Record<string, unknown>} settings
 * @property {Record<string, unknown>} localValues
 */

/**
 * @param {(error: unknown) => void} onOmitted called if the progress or the comparisons are unreadable
 * @returns {Promise<Backup>}
 */
export async function createBackup(onOmitted) {
  // The command logs are read before the games, so a command that is applied in between is in at least one of them.
  const localValues = exportLocalValues();
  const games = await listStoredGames();
  const comparisons = await exportComparisons().catch((error) => void onOmitted(error));
  let progress = null;
  try {
    progress = readProgress();
  } catch (error) {
    onOmitted(error);
  }
  return {
    format: FORMAT,
    version: VERSION,
    made: Date.now(),
    games,
    designs: listDesigns(),
    tours: exportTours(),
    progress,
    comparisons: comparisons ?? [],
    settings: readLocal(SETTINGS_KEY),
    localValues,
  };
}

/**
 * @param {Blob} file
 * @returns {Promise<Backup>}
 */
export async function readBackup(file) {
  const bytes = await file.arrayBuffer().catch((error) => {
    throw ProblemError.fromKind('unreadable-file', { cause: String(error) });
  });
  let data;
  try {
    data = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    throw ProblemError.fromKind(
      new TextDecoder().decode(bytes).includes(`"${FORMAT}"`) ? 'damaged-backup' : 'not-a-backup',
    );
  }
  if (data?.format !== FORMAT) throw ProblemError.fromKind('not-a-backup');
  if (data.version > VERSION) throw ProblemError.fromKind('newer-backup', { version: data.version });
  if (data.version === 1) data = { ...data, ...EMPTY_SECTIONS, version: VERSION };
  const hasSections =
    [data.games, data.designs, data.comparisons].every(Array.isArray) &&
    [data.tours, data.settings, data.localValues].every((section) => section instanceof Object);
  if (data.version !== VERSION || !hasSections) throw ProblemError.fromKind('damaged-backup');
  return data;
}

/**
 * Validates a game by replaying it in the core. A game in a newer format is accepted unchecked.
 * @param {StoredGame} stored
 * @returns {Promise<GameCopy | null>} null if it is damaged
 */
async function validateGame(stored) {
  if (typeof stored?.id !== 'string' || !/^[\w-]+$/.test(stored.id)) return null;
  // Import stores a fractional `updated`, which preserves the order of a file's games.
  const integers = [Number.isFinite(stored.updated) && Math.floor(stored.updated), stored.revision];
  if (!integers.every((value) => Number.isSafeInteger(value) && Number(value) >= 0)) return null;
  if (hasNewerVersion(stored)) return { stored, game: null };
  try {
    const game = await upgradeStoredGame(stored);
    await core.call('game', { game, command: null, at: [], now: Math.floor(stored.updated) });
    return { stored, game };
  } catch (error) {
    // A host accepts smaller messages than the local server, so such a game is not damaged.
    return error instanceof ProblemError && error.problem.kind === 'too-large-for-host' ? { stored, game: null } : null;
  }
}

/**
 * @param {GameCopy[]} backup
 * @returns {Promise<ReturnType<typeof planMerge>['counts']>}
 */
async function restoreGames(backup) {
  const library = [];
  for (const stored of await listStoredGames())
    library.push({ stored, game: await upgradeStoredGame(stored).catch(() => null) });
  const plan = planMerge(library, backup);
  const snapshot = library.map(({ stored }) => stored);
  return (await replaceGames(snapshot, plan)) ? plan.counts : restoreGames(backup);
}

/**
 * Whether `entry` has the structure of a stored comparison, and the core accepts its plan and figures.
 * @param {ComparisonWithGames} entry
 */
async function isValidComparison(entry) {
  try {
    const { plan, comparison, games, updated } = entry;
    await core.call('comparison-export', { plan, comparison, part: 'figures', games: [] });
    return (
      Number.isFinite(updated) &&
      games.length === comparison.played &&
      games.every(({ game, measures }) => typeof game === 'string' && Array.isArray(measures.values))
    );
  } catch {
    return false;
  }
}

/** @param {ComparisonWithGames[]} comparisons */
async function restoreComparisons(comparisons) {
  const counts = { restored: 0, known: 0, conflict: 0, damaged: 0 };
  for (const entry of comparisons)
    counts[(await isValidComparison(entry)) ? await importComparison(entry) : 'damaged'] += 1;
  return counts;
}

/**
 * Adds a backup to what this browser has. A part that cannot be restored is reported, and does not stop the others.
 * @param {Backup} backup
 * @param {(count: number) => void} onChecked counts the games as they are replayed
 */
export async function restoreBackup(backup, onChecked) {
  /** @type {unknown[]} */
  const errors = [];
  /**
   * @template T
   * @param {() => T | Promise<T>} restore
   * @returns {Promise<T | undefined>} undefined if `restore` throws; the error is added to `errors`
   */
  const restoreSection = async (restore) => {
    try {
      return await restore();
    } catch (error) {
      errors.push(error);
    }
  };
  const designs = backup.designs.flatMap((design) => parseDesign(design) ?? []);
  const designCount = await restoreSection(() => designs.filter(importDesign).length);
  const tours = Object.entries(backup.tours).map(([name, value]) => mergeTour(name, value));
  const progressCount = await restoreSection(
    () => backup.progress && mergeProgress(validateProgress(backup.progress).entries, PROGRESS_MERGERS),
  );
  const hasSettings = restoreSettings(backup.settings);
  const comparisons = await restoreSection(() => restoreComparisons(backup.comparisons));

  // Upgrading a game of version 1 reads its clock from these values, but a command log needs its game to be stored.
  const localValues = Object.entries(backup.localValues);
  /** @param {boolean} areLogs */
  const restoreLocalValues = (areLogs) =>
    restoreSection(() =>
      importLocalValues(Object.fromEntries(localValues.filter(([key]) => key.startsWith(LOG_PREFIX) === areLogs))),
    );
  const localValueCount = await restoreLocalValues(false);
  const copies = [];
  for (const stored of backup.games) onChecked(copies.push(await validateGame(stored)));
  const games = await restoreGames(copies.filter((copy) => copy !== null));
  await restoreLocalValues(true);
  await replayLogs();

  return {
    games,
    designs: designCount ?? 0,
    comparisons,
    hasProgress: Boolean(progressCount) || tours.includes('changed'),
    hasSettings: hasSettings || Boolean(localValueCount),
    damagedGames: copies.flatMap((copy, index) => (copy ? [] : index + 1)),
    damagedOthers: backup.designs.length - designs.length + tours.filter((outcome) => outcome === 'unreadable').length,
    errors,
  };
}

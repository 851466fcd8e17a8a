// The write-ahead log of game commands. A command is written to `localStorage`, synchronously, before it is sent to the
// core, and removed after the resulting game is saved. Each writer has its own key, so tabs never overwrite each other.
// The saved game records each writer's last applied command, which makes replaying a log idempotent.

/** @import { GameCommand, SavedGame } from '../core/messages.js' */
import { listLocalKeys, readLocal } from '../settings.js';

/**
 * @typedef {object} LogEntry
 * @property {GameCommand} command
 * @property {number} now the time passed to the core, which does not advance while the clocks are suspended
 * @property {number} createdAt the wall-clock time, which orders the entries of different writers
 * @property {number} sequence increases with each command of one writer
 * @property {number} firstSequence less than `sequence` if the entry is several coalesced comment edits
 */

/**
 * @typedef {object} CommandLog
 * @property {string} gameId
 * @property {string} writerId
 * @property {SavedGame | null} initialGame the game, if it is not in the database yet
 * @property {LogEntry[]} entries
 */

/** @typedef {{ writerId: string, sequence: number, commentText?: string }} Checkpoint a writer's last applied command */

export const LOG_PREFIX = 'odwar.commands.';
const VERSION = 1;
const MAX_CHECKPOINTS = 64;
/** Only a writer that is still typing needs its `commentText`, so older checkpoints drop it. */
const MAX_CHECKPOINTS_WITH_TEXT = 4;

/** @param {Pick<CommandLog, 'gameId' | 'writerId'>} log */
function getLogKey({ gameId, writerId }) {
  return `${LOG_PREFIX}${gameId}.${writerId}`;
}

/**
 * @param {string} key
 * @returns {CommandLog | null} null if the value is missing, damaged or of another version
 */
export function readLog(key) {
  const { version, ...log } = /** @type {any} */ (readLocal(key));
  const isValid =
    version === VERSION &&
    Array.isArray(log.entries) &&
    log.entries.every((/** @type {any} */ entry) => entry?.command);
  return isValid && key === getLogKey(log) ? log : null;
}

export function listLogs() {
  return listLocalKeys(LOG_PREFIX).flatMap((key) => readLog(key) ?? []);
}

/**
 * Removes the key if `log.entries` is empty. Throws if the write fails.
 * @param {CommandLog} log
 */
export function writeLog(log) {
  if (log.entries.length) localStorage.setItem(getLogKey(log), JSON.stringify({ version: VERSION, ...log }));
  else localStorage.removeItem(getLogKey(log));
}

/**
 * Removes a replayed log, unless its writer has appended to it since it was read.
 * @param {CommandLog} log
 */
export function removeLog(log) {
  const key = getLogKey(log);
  if (readLog(key)?.entries.at(-1)?.sequence === log.entries.at(-1)?.sequence) localStorage.removeItem(key);
}

/**
 * Coalesces two consecutive edits of one comment, so that the log does not grow with each keystroke.
 * @param {LogEntry} first
 * @param {LogEntry} second
 * @returns {LogEntry | null} null if they cannot be coalesced
 */
export function coalesceEntries(first, second) {
  const [earlier, later] = [first.command, second.command];
  if (earlier.kind !== 'comment' || later.kind !== 'comment') return null;
  if (earlier.text !== later.was || String(earlier.path) !== String(later.path)) return null;
  return { ...first, sequence: second.sequence, command: { ...later, was: earlier.was } };
}

/**
 * @param {SavedGame} game
 * @returns {Checkpoint[]} the most recent first
 */
function getCheckpoints({ page }) {
  return Array.isArray(page.checkpoints) ? page.checkpoints : [];
}

/**
 * The part of `entry` that has not been applied to `game`.
 * @param {SavedGame} game
 * @param {string} writerId
 * @param {LogEntry} entry
 * @returns {GameCommand | null} null if all of it has been applied
 */
export function getUnappliedCommand(game, writerId, { command, sequence, firstSequence }) {
  const checkpoint = getCheckpoints(game).find((candidate) => candidate?.writerId === writerId);
  if (!checkpoint || checkpoint.sequence < firstSequence) return command;
  if (checkpoint.sequence >= sequence) return null;
  // Another tab has applied this entry before the writer coalesced further keystrokes into it.
  return command.kind === 'comment' ? { ...command, was: checkpoint.commentText ?? command.was } : command;
}

/**
 * A copy of `game` which records that `entry` has been applied.
 * @param {SavedGame} game
 * @param {string} writerId
 * @param {LogEntry} entry
 * @returns {SavedGame}
 */
export function addCheckpoint(game, writerId, { command, sequence }) {
  const latest = { writerId, sequence, ...(command.kind === 'comment' && { commentText: command.text }) };
  const checkpoints = [latest, ...getCheckpoints(game).filter((other) => other && other.writerId !== writerId)]
    .slice(0, MAX_CHECKPOINTS)
    .map((other, index) =>
      index < MAX_CHECKPOINTS_WITH_TEXT ? other : { writerId: other.writerId, sequence: other.sequence },
    );
  return { ...game, page: { ...game.page, checkpoints } };
}

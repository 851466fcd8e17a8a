// Applies logged commands to saved games, each exactly once. command-log.js describes the log.

/** @import { GameCommand, GameState, SavedGame } from '../core/messages.js' */
/** @import { LogEntry } from './command-log.js' */
import { ProblemError } from '../core/client.js';
import { core } from '../core/index.js';
import { notifyError } from '../ui/notices.js';
import { addCheckpoint, coalesceEntries, getUnappliedCommand, listLogs, removeLog, writeLog } from './command-log.js';
import { createId } from './saved.js';
import { findGame, gameChannel, saveRevision } from './store.js';

/**
 * Games that could not be stored. They stay in memory until the page is closed.
 * @type {Map<string, SavedGame>}
 */
export const unstoredGames = new Map();

/**
 * This tab's last task for each game id. The tasks of one game run one at a time.
 * @type {Map<string, Promise<unknown>>}
 */
const lastTasks = new Map();

/** The writers of this tab that have unapplied entries. They apply those themselves. */
const activeWriterIds = new Set();

/**
 * @template T
 * @param {string} gameId
 * @param {() => Promise<T>} runTask
 */
function scheduleTask(gameId, runTask) {
  const task = Promise.allSettled([lastTasks.get(gameId)]).then(runTask);
  lastTasks.set(
    gameId,
    task.then(
      () => {},
      () => {},
    ),
  );
  return task;
}

/**
 * Stores `game` as its next revision. If storage fails, notifies the user and keeps the game in memory.
 * @param {SavedGame} game
 * @returns {Promise<SavedGame | null>} null if another tab has stored that revision first
 */
export async function saveGame(game) {
  const saved = { ...game, revision: game.revision + 1, updated: Date.now() };
  try {
    if (await saveRevision(saved)) return null;
    unstoredGames.delete(saved.id);
  } catch (error) {
    if (!unstoredGames.has(saved.id)) notifyError(error);
    unstoredGames.set(saved.id, saved);
  }
  return saved;
}

/**
 * The newest of `knownGame`, the stored revision and a revision that could not be stored.
 * @param {SavedGame} knownGame
 */
async function loadLatestRevision(knownGame) {
  const stored = await findGame(knownGame.id).catch((error) => {
    if (error.problem?.kind !== 'storage') throw error;
  });
  let latest = knownGame;
  for (const game of [unstoredGames.get(knownGame.id), stored])
    if (game && game.revision > latest.revision) latest = game;
  return latest;
}

/**
 * Applies `entry` to the latest revision of `knownGame`, unless another tab has done so, and saves the result.
 * @param {SavedGame} knownGame
 * @param {string} writerId
 * @param {LogEntry} entry
 * @returns {Promise<GameState>}
 */
async function applyEntry(knownGame, writerId, entry) {
  /** @type {GameCommand | null} */
  let undo = null;
  for (;;) {
    const game = await loadLatestRevision(knownGame);
    const command = getUnappliedCommand(game, writerId, entry);
    const state = await core.call('game', { game, command, at: [], now: entry.now });
    if (!state.changed) return { ...state, game, undo: state.undo ?? undo };
    const saved = await saveGame(addCheckpoint(state.game, writerId, entry));
    if (saved) return { ...state, game: saved };
    undo = state.undo;
  }
}

/**
 * Applies an entry of another writer. A move that the core rejects is added as a variation, as its writer would do.
 * @param {SavedGame} knownGame
 * @param {string} writerId
 * @param {LogEntry} entry
 * @returns {Promise<unknown>}
 */
function replayEntry(knownGame, writerId, entry) {
  const { command } = entry;
  return applyEntry(knownGame, writerId, entry).catch((error) => {
    if (!isStaleCommandError(error)) return notifyError(error);
    if (command.kind !== 'move') return;
    const variation = { kind: /** @type {const} */ ('add-line'), path: command.path, moves: [command.text] };
    return replayEntry(knownGame, writerId, { ...entry, command: variation });
  });
}

/**
 * Applies the entries that other writers have logged for one game, oldest first.
 * @param {string} gameId
 * @param {number} [createdBefore] later entries stay in their logs
 */
async function replayGameLogs(gameId, createdBefore = Infinity) {
  const logs = listLogs().filter((log) => log.gameId === gameId && !activeWriterIds.has(log.writerId));
  if (!logs.length) return;
  const stored = await findGame(gameId).catch(() => null);
  // The logs stay until the game can be read.
  if (stored === null) return;
  const game = stored ?? logs.find((log) => log.initialGame)?.initialGame;
  const entries = logs
    .flatMap((log) => log.entries.map((entry) => ({ writerId: log.writerId, entry })))
    .filter(({ entry }) => entry.createdAt < createdBefore)
    .sort((first, second) => first.entry.createdAt - second.entry.createdAt);
  // Without `game`, the user has erased it.
  if (game) for (const { writerId, entry } of entries) await replayEntry(game, writerId, entry);
  if (!unstoredGames.has(gameId))
    logs.filter((log) => log.entries.every((entry) => entry.createdAt < createdBefore)).forEach(removeLog);
  // A BroadcastChannel does not deliver to its sender, and this tab may show the game too.
  gameChannel.dispatchEvent(new MessageEvent('message', { data: gameId }));
}

/**
 * Resolves once every logged command has been applied, including those of closed tabs.
 * @param {string} [gameId] limits it to one game
 */
export async function replayLogs(gameId) {
  const gameIds = new Set(listLogs().map((log) => log.gameId));
  for (const id of gameIds) if ((gameId ?? id) === id) await scheduleTask(id, () => replayGameLogs(id));
}

async function waitUntilOnline() {
  while (!core.online) await new Promise((resolve) => core.addEventListener('connection', resolve, { once: true }));
}

/** One writer's commands for one game. They are logged at once, and applied in order. */
export class CommandQueue {
  #writerId = createId();
  #lastSequence = 0;
  #hasReportedLogError = false;
  /** @type {{ entry: LogEntry, result: Promise<GameState> }[]} the first may be in flight */
  #pending = [];

  /** @param {SavedGame} game */
  constructor(game) {
    /** The latest revision that this queue has seen. */
    this.game = game;
  }

  get isEmpty() {
    return !this.#pending.length;
  }

  /**
   * @param {GameCommand} command
   * @param {number} [now]
   * @returns {Promise<GameState>} the state after the command is applied and saved
   */
  send(command, now = Date.now()) {
    const sequence = ++this.#lastSequence;
    const entry = { command, now, createdAt: Date.now(), sequence, firstSequence: sequence };
    const last = this.#pending.at(-1);
    const coalesced = last && this.#pending.length > 1 && coalesceEntries(last.entry, entry);
    if (last && coalesced) last.entry = coalesced;
    else {
      const wasOffline = !core.online;
      /** @type {{ entry: LogEntry, result: Promise<GameState> }} */
      const item = { entry, result: scheduleTask(this.game.id, () => this.#applyFirstEntry(wasOffline)) };
      this.#pending.push(item);
    }
    this.#writeLog();
    return this.#pending[this.#pending.length - 1].result;
  }

  /**
   * Reads the latest revision, after the commands already sent.
   * @template T
   * @param {(game: SavedGame) => Promise<T>} readState
   */
  loadLatest(readState) {
    return scheduleTask(this.game.id, async () => readState((this.game = await loadLatestRevision(this.game))));
  }

  /** @param {boolean} wasOffline whether the command was sent while the core was unreachable */
  async #applyFirstEntry(wasOffline) {
    const [{ entry }] = this.#pending;
    try {
      if (wasOffline) {
        // The command may build on another tab's pending edit, which this tab has shown.
        await waitUntilOnline();
        await replayGameLogs(this.game.id, entry.createdAt);
      }
      const state = await applyEntry(this.game, this.#writerId, entry);
      this.game = state.game;
      return state;
    } finally {
      this.#pending.shift();
      this.#writeLog();
    }
  }

  #writeLog() {
    const { game } = this;
    if (this.isEmpty) activeWriterIds.delete(this.#writerId);
    else activeWriterIds.add(this.#writerId);
    const entries = this.#pending.map(({ entry }) => entry);
    try {
      writeLog({ gameId: game.id, writerId: this.#writerId, initialGame: game.revision ? null : game, entries });
    } catch (error) {
      // While the core is reachable, the command is saved without the log, and `saveGame` reports any failure.
      if (core.online || this.#hasReportedLogError) return;
      this.#hasReportedLogError = true;
      notifyError(ProblemError.fromKind('storage', { cause: String(error) }));
    }
  }
}

/**
 * Whether a command was rejected because the game had changed, for example in another tab.
 * @param {unknown} error
 */
export function isStaleCommandError(error) {
  return error instanceof ProblemError && /^play\.(out-of-date|game-over|paused)$/.test(error.problem.kind);
}

/** @import { GameCommand, GameState, RulesInfo, SavedGame } from '../core/messages.js' */
import { ProblemError } from '../core/client.js';
import { core, loadRules } from '../core/index.js';
import { LOG_PREFIX, readLog } from './command-log.js';
import { CommandQueue, replayLogs, unstoredGames } from './command-queue.js';
import { GameModel, loadGameState } from './game-model.js';
import { applyOptimisticEdit } from './optimistic-edits.js';
import { findGame, gameChannel } from './store.js';

/** @param {string} id */
export async function requireGame(id) {
  await replayLogs(id);
  const saved = unstoredGames.get(id) ?? (await findGame(id));
  if (!saved) throw ProblemError.fromKind('no-such-game');
  return saved;
}

/**
 * Changes a game that is not on screen.
 * @param {SavedGame} game
 * @param {GameCommand} command
 */
export function editGame(game, command) {
  return new CommandQueue(game).send(command);
}

/** A library game that is open on a screen. Each command is applied to the latest stored revision, from any tab. */
export class OpenGame extends GameModel {
  #queue;
  #latest;
  #pendingCount = 0;
  #hasOptimisticEdits = false;

  /**
   * @param {GameState} state
   * @param {RulesInfo} rules
   */
  constructor(state, rules) {
    super(state, rules);
    this.#latest = state;
    this.#queue = new CommandQueue(state.game);
  }

  /**
   * @param {SavedGame} saved
   * @param {AbortSignal} signal
   */
  static async open(saved, signal) {
    const [state, rules] = await Promise.all([loadGameState(saved), loadRules(saved.record.rules)]);
    const game = new OpenGame(state, rules);
    gameChannel.addEventListener('message', ({ data }) => data === saved.id && game.refresh(), { signal });
    core.addEventListener('connection', () => game.#showOptimisticEdits(), { signal });
    addEventListener('storage', ({ key }) => key?.startsWith(LOG_PREFIX) && game.#showOtherTabEdit(key), { signal });
    await game.refresh();
    return game;
  }

  /** Whether the game can be opened by its id: it has been saved, or its first command has been logged. */
  get isStored() {
    return this.#queue.game.revision > 0 || !this.#queue.isEmpty;
  }

  /**
   * Queues a command, and saves the game if the command changes it.
   * @param {GameCommand} command
   * @returns {Promise<GameState>}
   */
  send(command, now = Date.now()) {
    const result = this.#trackResult(this.#queue.send(command, now));
    this.#applyOptimisticEdit(command);
    return result;
  }

  /** Loads any newer revision that another tab has saved. */
  refresh() {
    return this.#trackResult(
      this.#queue.loadLatest(async (game) =>
        game.revision > this.#latest.game.revision ? loadGameState(game) : this.#latest,
      ),
    );
  }

  /** @param {Promise<GameState>} result */
  async #trackResult(result) {
    this.#pendingCount += 1;
    try {
      return (this.#latest = await result);
    } finally {
      this.#pendingCount -= 1;
      // While commands are pending, the tree may have optimistic changes that `#latest` lacks.
      if (!this.#pendingCount) this.#showLatest();
    }
  }

  #showLatest() {
    if (this.#hasOptimisticEdits) {
      if (!core.online) return;
      // A new object makes `setState` rebuild the tree even if the core has rejected the edits.
      this.#latest = { ...this.#latest };
      this.#hasOptimisticEdits = false;
    }
    this.setState(this.#latest);
  }

  /** @param {GameCommand} command */
  #applyOptimisticEdit(command) {
    if (!applyOptimisticEdit(this, command)) return;
    this.#hasOptimisticEdits = true;
    this.#showOptimisticEdits();
  }

  /** While the core is reachable, its answer triggers the redraw. */
  #showOptimisticEdits() {
    if (this.#hasOptimisticEdits && !core.online) this.dispatchEvent(new Event('change'));
  }

  /** @param {string} logKey the `localStorage` key of a log that another tab has written */
  #showOtherTabEdit(logKey) {
    const log = core.online ? null : readLog(logKey);
    const entry = log?.gameId === this.saved.id && log.entries.at(-1);
    if (entry) this.#applyOptimisticEdit(entry.command);
  }
}

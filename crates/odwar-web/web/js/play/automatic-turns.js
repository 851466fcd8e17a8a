/** @import { GameCommand } from '../core/messages.js' */
/** @import { OpenGame } from '../game/open-game.js' */
/** @import { Clocks } from './clocks.js' */
import { isRoll } from '../chaturaji/dice.js';
import { core } from '../core/index.js';
import { isStaleCommandError } from '../game/command-queue.js';
import { createEngineSeed } from '../game/saved.js';
import { sleep, TaskSlot } from '../ui/tasks.js';
import { getExactLevel } from './levels.js';

/** The minimum duration of an engine move or a roll, so that the user can follow it. */
const MIN_TURN_MS = 480;
/** The extra delay after a roll that allows no move. */
const UNUSABLE_ROLL_MS = 400;
const LOW_TIME_MS = 20_000;

/**
 * Rolls the dice or requests an engine move whenever the game waits for one.
 * @param {OpenGame} game
 * @param {Clocks} clocks
 * @param {AbortSignal} screenSignal
 */
export function startAutomaticTurns(game, clocks, screenSignal) {
  const task = new TaskSlot(screenSignal);
  let scheduledKey = '';

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<GameCommand>}
   */
  async function chooseCommand(signal) {
    const { waitingFor, turn, engineLevel: level } = game.state;
    const line = game.getLine(game.end);
    const leftMs = Math.round(clocks.getRemainingMs(turn));
    const minDelay = sleep(
      leftMs < LOW_TIME_MS ? 0 : MIN_TURN_MS + (waitingFor === 'throw' && isRoll(game.end) ? UNUSABLE_ROLL_MS : 0),
    );
    if (waitingFor === 'throw' || level === null) return minDelay.then(() => ({ kind: 'throw', path: line.moves }));
    const control = game.saved.play?.clock;
    const clock = control ? { leftMs, incrementMs: control.incrementMs } : null;
    // The request omits the dice seed, so the engine cannot predict rolls.
    const [move] = await Promise.all([
      core.call(
        'engine-move',
        { line, level: getExactLevel(game.saved, level), clock, seed: createEngineSeed() },
        { signal },
      ),
      minDelay,
    ]);
    return { kind: 'move', path: line.moves, text: move.code };
  }

  /** @param {AbortSignal} signal */
  async function playTurn(signal) {
    await game.refresh();
    signal.throwIfAborted();
    const command = await chooseCommand(signal);
    signal.throwIfAborted();
    await game.send(command, clocks.now).catch((error) => {
      if (!isStaleCommandError(error)) throw error;
      scheduledKey = '';
      return game.refresh().then(scheduleTurn);
    });
  }

  function scheduleTurn() {
    const { waitingFor, engineLevel } = game.state;
    const turnKey = String([waitingFor, engineLevel, game.end.path]);
    if (turnKey === scheduledKey) return;
    scheduledKey = turnKey;
    const signal = task.next();
    if (waitingFor !== 'engine' && waitingFor !== 'throw') return;
    // With the game open in two tabs, one of them searches, and the other finds the move saved.
    if (navigator.locks) navigator.locks.request(`odwar.engine.${game.saved.id}`, { signal }, () => playTurn(signal));
    else playTurn(signal);
  }

  game.addEventListener('change', scheduleTurn, { signal: screenSignal });
  scheduleTurn();
}

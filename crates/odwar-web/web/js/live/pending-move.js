// A move is pending from when it is made until the host reports it. It is stored meanwhile, so it survives a reload.

/** @import { LineMove, Seat } from '../core/messages.js' */
/** @import { StateEvent } from './protocol.js' */
import { ProblemError } from '../core/client.js';
import { isStaleCommandError } from '../game/command-queue.js';
import { formatMove } from '../game/format.js';
import { t } from '../i18n/index.js';
import { readLocal, writeLocal } from '../settings.js';
import { notify } from '../ui/notices.js';
import { getRecordKey } from './storage-keys.js';

/**
 * @typedef {object} PendingMove
 * @property {number} step the protocol's `step` when the move was made
 * @property {number} ply the index that the move would have in the game's moves
 * @property {Omit<LineMove, 'walk'>} move
 */

const VERSION = 1;

/**
 * The key includes `seat`, because a tab that was opened with a seat's link can play a second seat of the game.
 * @param {string} gameId
 * @param {Seat} seat
 */
function getKey(gameId, seat) {
  return `${getRecordKey('live-move', gameId)}.${seat}`;
}

/**
 * @param {string} gameId
 * @param {Seat} seat
 * @returns {PendingMove | null}
 */
export function readPendingMove(gameId, seat) {
  const { version, ...stored } = readLocal(getKey(gameId, seat));
  const pending = /** @type {PendingMove} */ (stored);
  return version === VERSION && pending.move?.seat === seat ? pending : null;
}

/**
 * @param {string} gameId
 * @param {PendingMove} pending
 */
export function savePendingMove(gameId, pending) {
  writeLocal(getKey(gameId, pending.move.seat), { version: VERSION, ...pending });
}

/**
 * Deletes the stored move, unless another tab has replaced it with a later one.
 * @param {string} gameId
 * @param {PendingMove} pending
 */
export function deletePendingMove(gameId, { step, move }) {
  if (readPendingMove(gameId, move.seat)?.step === step) writeLocal(getKey(gameId, move.seat), null);
}

/**
 * Whether `error` is about the state of the host or of the game, and not about the move itself. The move then stays
 * pending, and the next `state` event decides.
 * @param {unknown} error
 */
export function isTransientMoveError(error) {
  return isStaleCommandError(error) || (error instanceof ProblemError && /^(live\.|failed$)/.test(error.problem.kind));
}

/**
 * Compares `pending` with the host's `state`. If the game has moved on, deletes the stored move, and notifies the user
 * if the move was not played.
 * @param {PendingMove} pending
 * @param {StateEvent} state
 * @returns {PendingMove | null} `pending` if the host can still accept it
 */
export function reconcilePendingMove(pending, { game, step, moves, room }) {
  const { move } = pending;
  if (step === pending.step && room.status === 'playing' && !room.retired.includes(move.seat)) return pending;
  deletePendingMove(game, pending);
  if (moves[pending.ply]?.code !== move.code)
    notify(t('live.move-not-played', { move: formatMove(move) }), { tone: 'danger' });
  return null;
}

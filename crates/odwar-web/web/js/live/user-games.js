/** @import { SavedGame } from '../core/messages.js' */
/** @import { Room, StateEvent } from './protocol.js' */
/** @import { StoredSeat } from './seats.js' */
import { ProblemError } from '../core/client.js';
import { saveGame } from '../game/command-queue.js';
import { deleteLivePosition } from './advice.js';
import { Connection } from './connection.js';
import { hasStarted } from './format.js';
import { deletePendingMove, readPendingMove, reconcilePendingMove } from './pending-move.js';
import { deleteSeat, listActiveGameIds, readSeat, saveSeat } from './seats.js';

/**
 * @typedef {object} UserGame
 * @property {Room} room
 * @property {StoredSeat} storedSeat
 */

/** The timeout for the full list. Games that are missed are fetched by the next poll. */
const TIMEOUT_MS = 20_000;
/** How long a finished game is checked for an offer of a rematch. */
const REMATCH_WINDOW_MS = { realTime: 3_600_000, correspondence: 7 * 86_400_000 };

/**
 * Does nothing if the library already has the game.
 * @param {SavedGame} saved
 */
export function saveToLibrary(saved) {
  return saveGame({ ...saved, revision: 0 });
}

/**
 * @param {Room} room
 * @param {number} endedAt
 */
function isInRematchWindow({ clock }, endedAt) {
  return Date.now() - endedAt < REMATCH_WINDOW_MS[clock?.kind === 'real-time' ? 'realTime' : 'correspondence'];
}

/**
 * If the game has ended, saves it to the library once, and copies the seat to any rematch.
 * @param {Room} room
 * @param {StoredSeat} storedSeat
 * @param {() => Promise<SavedGame>} loadGame
 */
export async function recordGameEnd(room, { token, seat, isFiled, endedAt = Date.now() }, loadGame) {
  const { id, status, rematch, next } = room;
  if (status === 'waiting' || status === 'playing') return;
  deleteLivePosition(id);
  if (next && !readSeat(next)) saveSeat(next, { token });
  if (status === 'over' && !isFiled) await saveToLibrary(await loadGame());

  const isRematchExpected =
    hasStarted(room) && (isInRematchWindow(room, endedAt) || rematch.some((offeringSeat) => offeringSeat === seat));
  saveSeat(id, { token, isFiled: true, isClosed: next !== null || !isRematchExpected, endedAt });
}

/**
 * Opens a game from the seat of `token` and returns its state. It also delivers that seat's pending move.
 * @param {string} game
 * @param {string} token
 * @param {AbortSignal} deadline
 */
async function syncSeat(game, token, deadline) {
  const controller = new AbortController();
  const signal = AbortSignal.any([controller.signal, deadline]);
  const connection = new Connection(signal);
  /** @type {Promise<StateEvent>} */
  const firstState = new Promise((resolve) => connection.on('state', resolve));
  try {
    await connection.call('open', { game, token, view: true }, { signal });
    const state = await firstState;
    const stored = state.you && readPendingMove(game, state.you.seat);
    const pending = stored && reconcilePendingMove(stored, state);
    if (pending && state.you?.may.includes('move')) {
      await connection.call('move', { step: pending.step, text: pending.move.code }, { signal });
      deletePendingMove(game, pending);
    }
    return state;
  } catch (error) {
    // The seat was released on another device, or the join request never arrived.
    if (error instanceof ProblemError && error.problem.kind === 'live.bad-token') deleteSeat(game);
    throw error;
  } finally {
    controller.abort();
  }
}

/**
 * @param {string} game
 * @param {AbortSignal} deadline
 * @returns {Promise<UserGame | null>} null if the game is not to be listed
 */
async function fetchUserGame(game, deadline) {
  const { token, seat: knownSeat } = readSeat(game) ?? {};
  if (token && knownSeat && readPendingMove(game, knownSeat)) await syncSeat(game, token, deadline).catch(() => {});
  const response = await fetch(`live/games/${game}`, { cache: 'no-store', signal: deadline });
  const body = await response.json();
  // Only the host's own error deletes a seat, never a proxy's.
  if ((body.error ?? body).kind === 'live.no-such-game') deleteSeat(game);
  const existing = readSeat(game);
  if (!existing) return null;
  if (!response.ok) throw new Error(`GET live/games/${game} returned status ${response.status}`);
  /** @type {Room} */
  const room = body;
  const storedSeat = { ...existing, seat: existing.seat ?? (await syncSeat(game, existing.token, deadline)).you?.seat };
  if (!existing.seat) saveSeat(game, storedSeat);
  await recordGameEnd(room, storedSeat, async () => (await syncSeat(game, storedSeat.token, deadline)).view.game);
  if (room.next) return existing.isClosed ? null : fetchUserGame(room.next, deadline);
  const hasRematchOffer = room.rematch.length > 0 && isInRematchWindow(room, storedSeat.endedAt ?? Date.now());
  return room.status === 'waiting' || room.status === 'playing' || hasRematchOffer ? { room, storedSeat } : null;
}

/**
 * Fetches the games of this browser's seats that are unfinished or have an offer of a rematch. Those that have ended
 * meanwhile are put in the library.
 * @returns {Promise<{ games: UserGame[], failedIds: string[] }>} `failedIds` are the games that could not be fetched
 */
export async function fetchUserGames() {
  /** @type {Map<string, UserGame>} */
  const found = new Map();
  /** @type {string[]} */
  const failedIds = [];
  const deadline = AbortSignal.timeout(TIMEOUT_MS);
  // One at a time, to stay within the host's limits for one client.
  for (const game of listActiveGameIds()) {
    const userGame = await fetchUserGame(game, deadline).catch(() => void (readSeat(game) && failedIds.push(game)));
    if (userGame) found.set(userGame.room.id, userGame);
  }
  return { games: [...found.values()], failedIds };
}

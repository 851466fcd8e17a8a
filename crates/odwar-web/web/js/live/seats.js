// The seats that this browser holds in live games.

/** @import { Seat } from '../core/messages.js' */
import { createId } from '../game/saved.js';
import { listLocalKeys, readLocal, writeLocal } from '../settings.js';
import { getRecordKey } from './storage-keys.js';

/**
 * @typedef {object} StoredSeat
 * @property {string} token
 * @property {Seat | null} [seat] undefined until the host has responded
 * @property {boolean} [isFiled] whether the finished game has been saved to the library
 * @property {boolean} [isClosed] whether the game has ended and can have no rematch
 * @property {number} [endedAt] when this browser first saw that the game had ended, as a Unix time in milliseconds
 */

const VERSION = 2;
/** Version 1 differs only in having no `endedAt`. */
const READABLE_VERSIONS = [1, VERSION];
const TOKEN_BYTES = 16;
const PREFIX = getRecordKey('live', '');

/**
 * If storage is disabled, seats stay in memory until the page is closed.
 * @type {Map<string, StoredSeat>}
 */
const unstoredSeats = new Map();

export function createToken() {
  return createId(TOKEN_BYTES);
}

/**
 * @param {string} gameId
 * @returns {StoredSeat | undefined}
 */
export function readSeat(gameId) {
  const { version, ...stored } = readLocal(PREFIX + gameId);
  return READABLE_VERSIONS.includes(Number(version)) && typeof stored.token === 'string'
    ? /** @type {StoredSeat} */ (stored)
    : unstoredSeats.get(gameId);
}

/**
 * @param {string} gameId
 * @param {StoredSeat} changes
 */
export function saveSeat(gameId, changes) {
  const merged = { ...readSeat(gameId), ...changes };
  writeLocal(PREFIX + gameId, { version: VERSION, ...merged });
  if (!readLocal(PREFIX + gameId).token) unstoredSeats.set(gameId, merged);
}

/** @param {string} gameId */
export function deleteSeat(gameId) {
  unstoredSeats.delete(gameId);
  writeLocal(PREFIX + gameId, null);
  writeLocal(getRecordKey('live-position', gameId), null);
}

/** The games with a stored seat that is not closed. */
export function listActiveGameIds() {
  const storedIds = listLocalKeys(PREFIX).map((key) => key.slice(PREFIX.length));
  // An id with a slash belongs to a host in a subdirectory.
  const gameIds = new Set([...unstoredSeats.keys(), ...storedIds.filter((id) => !id.includes('/'))]);
  return [...gameIds].filter((gameId) => readSeat(gameId) && !readSeat(gameId)?.isClosed);
}

// Withholds the engine's advice on the live games in which this browser holds a seat.

/** @import { Calls, Line, PositionView } from '../core/messages.js' */
/** @import { Room } from './protocol.js' */
import { ProblemError } from '../core/client.js';
import { core } from '../core/index.js';
import { readLocal, writeLocal } from '../settings.js';
import { listActiveGameIds } from './seats.js';
import { getRecordKey } from './storage-keys.js';

/**
 * The last position of a live game that this browser displayed.
 * @typedef {object} LivePosition
 * @property {string} boardKey
 * @property {number} plyCount
 */

const VERSION = 1;
/** Before this ply many games share their positions, so only a line that ends at the live position is rejected. */
const OPENING_PLY_COUNT = 10;
const STATUS_TIMEOUT_MS = 3000;
/**
 * `engine-move`, `offer-draw` and `coach` are not listed, because a game against the computer waits for their replies.
 * @type {(keyof Calls)[]}
 */
const ADVICE_REQUEST_TYPES = ['analyse', 'hint', 'judge-move', 'review'];

/**
 * Identifies a position by its pieces and turn, so that other rules or move counters do not change the key.
 * @param {PositionView} position
 */
function getBoardKey({ fen }) {
  return fen.split(' ', 2).join(' ');
}

/**
 * @param {string} gameId
 * @param {PositionView} position
 */
export function saveLivePosition(gameId, position) {
  const record = { version: VERSION, boardKey: getBoardKey(position), plyCount: position.ply };
  writeLocal(getRecordKey('live-position', gameId), record);
}

/** @param {string} gameId */
export function deleteLivePosition(gameId) {
  writeLocal(getRecordKey('live-position', gameId), null);
}

/**
 * Whether a line ends at the live position or, after the opening, continues from it.
 * @param {number} linePlyCount
 * @param {LivePosition} live
 * @param {(plyCount: number) => Promise<string>} loadBoardKey gives the key after the first `plyCount` moves of the line
 */
async function reachesLivePosition(linePlyCount, live, loadBoardKey) {
  const plyCounts = live.plyCount < OPENING_PLY_COUNT ? [linePlyCount] : [linePlyCount, 0, live.plyCount];
  const keys = await Promise.all(plyCounts.filter((count) => count <= linePlyCount).map(loadBoardKey));
  return keys.includes(live.boardKey);
}

/**
 * The stored position outlives a game that ends while its screen is closed, so the host is asked. A host that cannot be
 * reached counts as a game in progress.
 * @param {string} gameId
 */
async function isInProgress(gameId) {
  try {
    const signal = AbortSignal.timeout(STATUS_TIMEOUT_MS);
    const response = await fetch(`live/games/${gameId}`, { cache: 'no-store', signal });
    if (!response.ok) return response.status !== 404;
    return /** @type {Room} */ (await response.json()).status === 'playing';
  } catch {
    return true;
  }
}

/**
 * @param {Line} line
 * @param {(LivePosition & { gameId: string })[]} livePositions
 */
async function rejectLiveLine({ rules, fen, moves }, livePositions) {
  /** @type {Promise<string>[]} by ply count */
  const boardKeys = [];
  const loadBoardKey = (/** @type {number} */ plyCount) =>
    (boardKeys[plyCount] ??= core.call('position', { rules, fen, moves: moves.slice(0, plyCount) }).then(getBoardKey));
  for (const live of livePositions)
    if ((await reachesLivePosition(moves.length, live, loadBoardKey)) && (await isInProgress(live.gameId)))
      throw ProblemError.fromKind('live.no-advice');
}

/**
 * The value of `core.checkRequest` on a host.
 * @param {keyof Calls} type
 * @param {unknown} params
 */
export function checkAdviceRequest(type, params) {
  if (!ADVICE_REQUEST_TYPES.includes(type)) return undefined;
  const livePositions = listActiveGameIds().flatMap((gameId) => {
    const { version, ...stored } = readLocal(getRecordKey('live-position', gameId));
    return version === VERSION ? [{ .../** @type {LivePosition} */ (stored), gameId }] : [];
  });
  const request = /** @type {Line | { line: Line }} */ (params);
  return livePositions.length ? rejectLiveLine('line' in request ? request.line : request, livePositions) : undefined;
}

/** @import { RulesInfo, SavedGame, Seat } from '../core/messages.js' */
import { core } from '../core/index.js';
import { t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { formatLevel, getExactLevel } from '../play/levels.js';

/** @typedef {import('../core/messages.js').Calls['new-game']['params']} NewGame */
/** @typedef {Pick<NewGame, 'rules'> & Partial<NewGame>} GameOptions */

/** In the format of PGN's Date tag. */
function formatCurrentDate() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, '0')).join('.');
}

/** A random hexadecimal string. */
export function createId(bytes = 8) {
  return [...crypto.getRandomValues(new Uint8Array(bytes))].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function createEngineSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/** 64 random bits in decimal digits. A 32-bit seed could be recovered from a few rolls by exhaustive search. */
export function createDiceSeed() {
  return String(crypto.getRandomValues(new BigUint64Array(1))[0]);
}

/**
 * Creates an unsaved game. Without `seats` it is an analysis.
 * @param {GameOptions} options
 */
export function createGame({ rules, fen = null, seats = null, names = {}, clock = null, seed = createDiceSeed() }) {
  const metadata = { id: createId(), now: Date.now(), date: formatCurrentDate() };
  return core.call('new-game', { ...metadata, rules, fen, seats, names, clock, seed });
}

/**
 * @param {SavedGame} saved
 * @param {'person' | 'engine' | 'remote'} kind
 */
export function getSeatsByKind({ play }, kind) {
  return Object.entries(play?.seats ?? {}).flatMap(([seat, player]) =>
    player.kind === kind ? [/** @type {Seat} */ (seat)] : [],
  );
}

/**
 * The user's seat, or null unless there is exactly one.
 * @param {SavedGame} saved
 */
export function getUserSeat(saved) {
  const userSeats = getSeatsByKind(saved, 'person');
  return userSeats.length === 1 ? userSeats[0] : null;
}

/**
 * @param {SavedGame} saved
 * @param {RulesInfo} rules
 * @param {Seat} seat
 */
export function getPlayerName(saved, { family }, seat) {
  const player = saved.play?.seats[seat];
  if (player?.kind === 'engine') return t('engine.named', { level: formatLevel(getExactLevel(saved, player.level)) });
  if (saved.record.names[seat]) return saved.record.names[seat];
  const hasOneRemotePlayer = getSeatsByKind(saved, 'remote').length === 1 && getSeatsByKind(saved, 'person').length > 0;
  if (player?.kind === 'remote' && hasOneRemotePlayer) return t('player.friend');
  return getUserSeat(saved) === seat ? t('player.you') : getSeatName(family, seat);
}

/**
 * The players in the order of their seats, or the name of an analysis.
 * @param {SavedGame} saved
 * @param {RulesInfo} rules
 */
export function formatGameTitle(saved, rules) {
  const { record, play } = saved;
  const hasPlayers = play || record.ending || Object.values(record.names).some(Boolean);
  if (!hasPlayers) return getTag(record, 'Event') || t('nav.analysis');
  return rules.seats.map((seat) => getPlayerName(saved, rules, seat)).join(' – ');
}

/**
 * @param {SavedGame['record']} record
 * @param {string} name
 */
export function getTag(record, name) {
  return record.tags.find(([tag]) => tag === name)?.[1] ?? '';
}

/** @param {SavedGame} saved */
export function isInProgress({ play, record }) {
  return play !== null && record.ending === null;
}

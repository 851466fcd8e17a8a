// Fractional engine levels, and the choice of the next level after a game.

/** @import { SavedGame } from '../core/messages.js' */

export const LEVEL_STEP = 0.25;
/** A seat stores an integer level. This record tag stores the exact one, as in `3.25`. */
export const LEVEL_TAG = 'EngineLevel';

/** @param {number} level */
export function formatLevel(level) {
  return `${Math.floor(level)}${['', '¼', '½', '¾'][(level % 1) / LEVEL_STEP] ?? ''}`;
}

/**
 * @param {SavedGame} saved
 * @param {number} integerLevel the level stored in the seat
 */
export function getExactLevel({ record }, integerLevel) {
  const level = Number(record.tags.find(([name]) => name === LEVEL_TAG)?.[1]);
  return Math.floor(level) === integerLevel && level % LEVEL_STEP === 0 ? level : integerLevel;
}

/**
 * The engine's level if one person plays against engines of one level, and otherwise null.
 * @param {SavedGame} saved
 */
export function getOpponentLevel(saved) {
  const players = Object.values(saved.play?.seats ?? {});
  const levels = players.flatMap((player) => (player.kind === 'engine' ? [player.level] : []));
  const isSinglePlayer = levels.length === players.length - 1 && players.some(({ kind }) => kind === 'person');
  return isSinglePlayer && new Set(levels).size === 1 ? getExactLevel(saved, levels[0]) : null;
}

/**
 * The level to suggest after a win (`direction` 1) or a loss (-1). It is the next integer, unless a level up to that
 * one had the opposite result. Then it is halfway to that level, as in a binary search.
 * @param {number} level
 * @param {1 | -1} direction
 * @param {number[]} oppositeLevels the levels whose last game had the opposite result
 */
export function getNextLevel(level, direction, oppositeLevels) {
  const integerLevel = direction > 0 ? Math.floor(level) + 1 : Math.ceil(level) - 1;
  const gaps = oppositeLevels.map((other) => (other - level) * direction);
  const gap = Math.min(...gaps.filter((distance) => distance > 0 && distance <= Math.abs(integerLevel - level)));
  return gap === Infinity ? integerLevel : level + direction * Math.ceil(gap / 2 / LEVEL_STEP) * LEVEL_STEP;
}

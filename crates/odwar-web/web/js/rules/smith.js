// L. Lynn Smith's names for the interpretations of each Jetan piece, such as "Free Civil Warrior".

/** @import { PieceInfo, PieceKind, RulesInfo } from '../core/messages.js' */
import { t } from '../i18n/index.js';
import { getPieceName } from '../i18n/names.js';
import { h } from '../ui/dom.js';

/**
 * @param {('chained' | 'free' | 'civil' | 'wild' | 'brave' | 'frightened')[]} adjectives
 * @param {string} piece
 */
function formatName(adjectives, piece) {
  return t('smith.name', { adjectives: adjectives.map((name) => t(`smith.${name}`)).join(t('smith.join')), piece });
}

/**
 * Smith has no name for a piece that cannot turn, or for a Thoat that leaps as a knight or stops short.
 * @param {PieceInfo} piece
 */
function getMovementName({ kind, movement }) {
  const name = getPieceName(kind);
  if (movement.kind === 'panthan') return formatName([movement.backwardDiagonals ? 'free' : 'chained'], name);
  if (movement.kind === 'thoat' && !movement.mayStopShort) {
    return formatName([movement.jumps ? 'wild' : movement.eitherOrder ? 'free' : 'chained'], name);
  }
  if (movement.kind !== 'walk' || !movement.turns) return null;
  const { directions, mayStopShort, jumps } = movement;
  const mixing = /** @type {const} */ ({ orthogonal: [], diagonal: [], unmixed: ['civil'], any: ['wild'] })[directions];
  return formatName(
    [mayStopShort ? 'free' : 'chained', ...mixing],
    kind === 'flier' && !jumps ? t('smith.odwar') : name,
  );
}

/**
 * The Princess has two names: one for her movement, and one for how threats restrict her.
 * @param {RulesInfo} rules
 * @param {PieceKind} kind
 * @returns {string[]}
 */
export function getSmithNames({ pieces }, kind) {
  const piece = pieces.find((candidate) => candidate.kind === kind);
  if (!piece) return [];
  const { threats } = piece;
  const threatName =
    (threats === 'guarded' || threats === 'frightened') &&
    formatName([threats === 'guarded' ? 'brave' : 'frightened'], getPieceName(kind));
  return [getMovementName(piece) || [], threatName || []].flat();
}

/**
 * @param {RulesInfo} rules
 * @param {PieceKind} kind
 */
export function renderSmithNames(rules, kind) {
  const names = getSmithNames(rules, kind).map((name) => [' ', h('span.badge.live', name)]);
  return names.length > 0 && h('p.smith', h('span.muted.small', t('smith.calls')), names);
}

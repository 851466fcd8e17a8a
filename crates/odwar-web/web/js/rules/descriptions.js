// Generates the rules' descriptions from the core's piece and ending data.

/** @import { EndingInfo, PieceInfo, PieceKind, RulesInfo } from '../core/messages.js' */
import { formatList, joinSentences, t, translate } from '../i18n/index.js';
import { describeMovement, getPieceName } from '../i18n/names.js';
import { h } from '../ui/dom.js';
import { renderDiffersBadge, renderProvenanceBadge } from './options.js';

/**
 * @param {RulesInfo} rules
 * @param {NonNullable<PieceInfo['promotes']>} promotes
 */
export function describePromotion({ family }, promotes) {
  if (promotes.kind === 'by-file')
    return translate(`power.promotes.${family}.${promotes.onlyIfLost ? 'if-lost' : 'by-square'}`);
  const piece = getPieceName(promotes.piece);
  return t(promotes.kind === 'to' ? 'power.promotes' : 'power.promotes.on-rank', { ...promotes, piece });
}

/** @param {PieceInfo} piece */
function describeEscapingPiece({ captures, threats, escape }) {
  return joinSentences(
    t(captures ? 'power.captures' : 'power.never-captures'),
    translate(`power.threats.${threats}`),
    t(`power.escape.${escape}`),
    escape !== 'none' && translate(`power.escape.${threats}`, {}, ''),
  );
}

/**
 * How a piece moves, and what else it may and may not do.
 * @param {RulesInfo} rules
 * @param {PieceKind} kind
 */
export function describePiece(rules, kind) {
  const piece = rules.pieces.find((candidate) => candidate.kind === kind);
  if (!piece) return '';
  const { promotes, triumphs, kingless, faces } = piece;
  return joinSentences(
    describeMovement(rules, kind),
    promotes && describePromotion(rules, promotes),
    piece.role === 'royal' && rules.capabilities.escape && describeEscapingPiece(piece),
    triumphs && t('power.triumph'),
    kingless && t(`power.kingless.${kingless}`),
    faces.length > 0 && t('power.faces', { faces: formatList(faces.map(String), 'disjunction') }),
  );
}

/**
 * How a turn is played; empty for plain alternating moves.
 * @param {RulesInfo} rules
 */
export function describeTurn({ dice, capabilities }) {
  if (!dice) return capabilities.twoPlayer ? '' : t('turn.no-dice');
  const faces = { min: Math.min(...dice.faces), max: Math.max(...dice.faces) };
  return joinSentences(
    t(dice.count === 1 ? 'turn.one-die' : 'turn.two-dice', faces),
    t(dice.mayPass ? 'turn.may-pass' : 'turn.must-move'),
  );
}

/** @param {PieceInfo[]} pieces */
export function describePieceValues(pieces) {
  const values = pieces.map(({ kind, value }) => `${getPieceName(kind)} ${value}`).join(t('comma'));
  return t('ending-rule.values', { values });
}

/**
 * @param {RulesInfo} rules
 * @param {EndingInfo} ending
 */
function describeEndingRule({ pieces }, ending) {
  const key = `ending-rule.${ending.kind}`;
  switch (ending.kind) {
    case 'chief-captured':
    case 'stalemate':
      return translate(`${key}.${ending.result}`);
    case 'countdown':
      return joinSentences(translate(key), translate(`${key}.${ending.equal}`));
    case 'bared':
    case 'bare-king':
      return joinSentences(translate(key), ending.reply && translate(`${key}.reply`));
    case 'quiet-limit': {
      const count = ending.moves;
      if (ending.result === 'draw') return translate(ending.pawnMovesReset ? `${key}.or-pawn` : key, { count });
      return joinSentences(translate(`${key}.by-value`, { count }), describePieceValues(pieces));
    }
    case 'quiet-rounds':
      return translate(key, { count: ending.rounds });
    default:
      return translate(key);
  }
}

/**
 * The endings in the order in which they are tested.
 * @param {RulesInfo} rules
 * @param {RulesInfo} [other] endings that differ from these rules' are highlighted
 */
export function renderEndingList(rules, other = rules) {
  const otherDescriptions = other.endings.map((ending) => describeEndingRule(other, ending));
  const items = rules.endings.map((ending) => {
    const text = describeEndingRule(rules, ending);
    const differs = !otherDescriptions.includes(text);
    const badges = [' ', renderProvenanceBadge(ending.provenance), differs && [' ', renderDiffersBadge()]];
    return h('li', { class: differs ? 'disputed' : null }, text, badges);
  });
  return h('ol.endings', items);
}

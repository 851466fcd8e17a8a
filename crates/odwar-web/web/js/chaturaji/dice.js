/** @import { PositionView, RulesInfo, Seat } from '../core/messages.js' */
import { renderPiece } from '../board/pieces.js';
import { formatList, joinSentences, t } from '../i18n/index.js';
import { getPieceName, getSeatName } from '../i18n/names.js';
import { h, joinClasses, svg } from '../ui/dom.js';

/** @typedef {NonNullable<PositionView['dice']>} Dice */

/** For each face, the indices of its pips in a 3×3 grid. */
const PIPS = ['', '4', '26', '246', '0268', '02468', '023568'];

/** @param {number} face */
export function renderDie(face) {
  const pips = [...PIPS[face]]
    .map(Number)
    .map((index) => svg('circle', { cx: 9 + 7 * (index % 3), cy: 9 + 7 * Math.floor(index / 3), r: 2.6 }));
  const body = svg('rect', { x: 1, y: 1, width: 30, height: 30, rx: 6 });
  return svg('svg.die', { viewBox: '0 0 32 32', 'aria-hidden': true }, body, pips);
}

/** @param {{ code: string }} move */
export function isRoll({ code }) {
  return /^\d/.test(code);
}

/**
 * @param {RulesInfo} rules
 * @param {{ code: string, seat: Seat }} move
 */
export function renderRoll(rules, { code, seat }) {
  const faces = [...code].map(Number);
  const label = t('chaturaji.throws', { army: getSeatName(rules.family, seat), faces: faces.join(t('comma')) });
  return h('span.throw', { role: 'img', 'aria-label': label }, faces.map(renderDie));
}

/**
 * The most valuable first.
 * @param {RulesInfo} rules
 * @param {number} face
 */
function getPiecesForFace({ pieces }, face) {
  return pieces.filter(({ faces }) => faces.includes(face)).toReversed();
}

/**
 * @param {RulesInfo} rules
 * @param {number} face
 */
export function describeDie(rules, face) {
  const names = getPiecesForFace(rules, face).map(({ kind }) => getPieceName(kind));
  return t('chaturaji.die', { face, pieces: formatList(names, 'disjunction') });
}

/**
 * Describes a roll for screen readers.
 * @param {RulesInfo} rules
 * @param {Dice} dice
 */
export function describeRoll(rules, { seat, faces, left }) {
  const values = {
    army: getSeatName(rules.family, seat),
    faces: formatList(faces.map((face) => describeDie(rules, face))),
  };
  return joinSentences(t('chaturaji.throws', values), !left.length && t('chaturaji.no-move'));
}

/**
 * Renders each die next to the pieces that it moves. A used die is crossed out.
 * @param {RulesInfo} rules
 * @param {Dice} dice
 * @param {{ isNewRoll: boolean }} options `isNewRoll` is true until the first move after the roll
 */
export function renderRolledDice(rules, { seat, faces, left }, { isNewRoll }) {
  const dice = faces.map((face, index) => {
    const isUnused = left.length === faces.length || (left.length === 1 && faces.lastIndexOf(left[0]) === index);
    const label = [describeDie(rules, face), !isUnused && t('chaturaji.spent')].filter(Boolean).join(t('comma'));
    const attributes = {
      class: joinClasses('thrown', !isUnused && 'spent'),
      role: 'img',
      'aria-label': label,
      title: label,
    };
    return h(
      'span',
      attributes,
      renderDie(face),
      getPiecesForFace(rules, face).map(({ kind }) => renderPiece(rules, { side: seat, kind })),
    );
  });
  const label = t('chaturaji.dice-of', { army: getSeatName(rules.family, seat) });
  return h(
    'div',
    { class: joinClasses('dice', isNewRoll && 'fresh'), role: 'group', 'aria-label': label },
    dice,
    isNewRoll && !left.length && h('span.muted.small', t('chaturaji.no-move')),
  );
}

/**
 * Renders a button for each possible roll, for analysis.
 * @param {RulesInfo} rules
 * @param {string[]} rollCodes
 * @param {(code: string) => unknown} onChoose
 */
export function renderRollChoices(rules, rollCodes, onChoose) {
  const buttons = rollCodes.map((code) => {
    const faces = [...code].map(Number);
    const label = formatList(faces.map((face) => describeDie(rules, face)));
    const attributes = { type: 'button', class: 'throw', 'aria-label': label, title: label, 'data-key': code };
    return h('button', { ...attributes, onclick: () => onChoose(code) }, faces.map(renderDie));
  });
  return h('div.throws', { role: 'group', 'aria-label': t('chaturaji.choose-throw') }, buttons);
}

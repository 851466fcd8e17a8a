// The legend of pieces, board marks and notation. The module is loaded on demand.

/** @import { RulesInfo } from '../core/messages.js' */
/** @import { Child } from '../ui/dom.js' */
import { renderPiece } from '../board/pieces.js';
import { joinSentences, t, translate } from '../i18n/index.js';
import { getPieceName } from '../i18n/names.js';
import { buildUrl } from '../router.js';
import { describePiece } from '../rules/descriptions.js';
import { renderLinkButton } from '../ui/controls.js';
import { showDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { loadStyles } from '../ui/styles.js';
import { describeGoal, describePieceValue } from './format.js';

/** Example moves and their translation keys. A game's legend omits those whose piece letter it lacks. */
const MOVE_EXAMPLES = {
  san: { Nf3: 'short', e3: 'foot', Rxa7: 'capture' },
  'long-algebraic': { 'Fd1-g4': 'move', 'Hb1-c3': 'move', 'e2-e3': 'foot', Dc4xc7: 'capture', Ea1xa8: 'capture' },
};

/**
 * @param {string} title
 * @param {[sign: Child, meaning: Child][]} rows
 */
function renderSection(title, rows) {
  const entries = rows.map(([symbol, meaning]) => h('li', h('span.legend-sign', symbol), h('p', meaning)));
  return [h('h3.label', title), h('ul.legend', entries)];
}

/**
 * @param {RulesInfo} rules
 * @param {RulesInfo['pieces'][number]} piece
 * @returns {[Child, Child]}
 */
function createPieceRow(rules, { kind, letter }) {
  const text = joinSentences(describePiece(rules, kind), describePieceValue(rules, kind));
  const name = h('strong', t('legend.piece', { piece: getPieceName(kind), letter }));
  return [renderPiece(rules, { side: 'south', kind }), [name, ' ', text]];
}

/** @param {RulesInfo} rules */
function createMarkRows({ family, capabilities, hasEscape, endings }) {
  const mayDraw = endings.some((rule) => rule.kind === 'chief-captured' && rule.result === 'draw');
  const moveMarks = ['target', 'capture', 'reach', hasEscape && 'escape', mayDraw && 'capture drawing'];
  return [...moveMarks, 'last', 'attacked', capabilities.twoPlayer && 'hanging'].flatMap((mark) => {
    if (!mark) return [];
    const square = h('span', { class: `board ${family}` }, h('span', { class: `square ${mark}` }));
    const name = mark.split(' ').at(-1);
    const key = name === 'attacked' && capabilities.check ? 'legend.attacked.check' : `legend.${name}`;
    return [/** @type {[Child, Child]} */ ([square, translate(`${key}.${family}`, {}, translate(key))])];
  });
}

/** @param {RulesInfo} rules */
function createNotationRows({ notation, capabilities, hasEscape, pieces }) {
  const hasLetter = (/** @type {string} */ text) =>
    !/^[A-Z]/.test(text) || pieces.some(({ letter }) => letter === text[0]);
  const promotes = pieces.find((piece) => piece.promotes)?.promotes;
  const promoted = pieces.find(({ kind }) => promotes && 'piece' in promotes && kind === promotes.piece) ?? pieces[3];
  const symbols = {
    ...Object.fromEntries(Object.entries(MOVE_EXAMPLES[notation]).filter(([text]) => hasLetter(text))),
    ...(capabilities.check && { '+ #': 'check' }),
    ...(hasEscape && { '=E': 'escape' }),
    ...(promotes && { [`=${promoted.letter}`]: 'promotion' }),
    ...(capabilities.twoPlayer && { '?! ? ??': 'marks', '+3': 'lead' }),
  };
  return Object.entries(symbols).map(
    ([symbol, name]) => /** @type {[Child, Child]} */ ([h('code', symbol), translate(`legend.text.${name}`)]),
  );
}

/** @param {RulesInfo} rules */
export async function showLegend(rules) {
  await loadStyles('legend');
  const pieces = rules.pieces.toReversed().map((piece) => createPieceRow(rules, piece));
  const content = () => [
    h('p', describeGoal(rules)),
    renderSection(t('legend.pieces'), pieces),
    renderSection(t('legend.marks'), createMarkRows(rules)),
    renderSection(t('legend.notation'), createNotationRows(rules)),
    renderLinkButton(t('legend.rules'), buildUrl('rules', { rules: rules.text }), { icon: 'book' }),
  ];
  return showDialog(t('legend.title'), content);
}

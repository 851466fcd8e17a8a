// Many differences between rulesets appear only when other pieces are nearby. This module chooses those blockers.

/** @import { Piece, Reach, RulesInfo } from '../core/messages.js' */
import { core } from '../core/index.js';
import { getPieceName } from '../i18n/names.js';

/** @typedef {[files: number, ranks: number, side: Piece['side']][]} Layout pawns, by offset from the piece */

/** @type {Layout[]} */
const LAYOUTS = [
  [],
  // Friendly pieces, which only a jumping piece can pass.
  [
    [0, 1, 'south'],
    [1, 1, 'south'],
  ],
  // Enemy pieces, as capture targets and as threats.
  [
    [0, 3, 'north'],
    [2, 1, 'north'],
  ],
];

/** @type {Layout} */
const PAWN_LAYOUT = [
  [-1, 1, 'north'],
  [1, 1, 'north'],
];

/**
 * The square at an offset from the centre of the board.
 * @param {RulesInfo} rules
 */
export function getCentreSquare({ board }, files = 0, ranks = 0) {
  return `${String.fromCharCode(97 + Math.floor(board.files / 2) + files)}${Math.ceil(board.ranks / 2) + ranks}`;
}

/**
 * @param {RulesInfo} rules
 * @param {Layout} layout
 * @returns {Piece[]}
 */
function placeBlockers(rules, layout) {
  const [{ kind }] = rules.pieces;
  return layout.map(([files, ranks, side]) => ({ square: getCentreSquare(rules, files, ranks), side, kind }));
}

/**
 * The initial blockers for a piece kind. A pawn needs enemies to show its captures.
 * @param {RulesInfo} rules
 * @param {Piece['kind']} kind
 */
export function getDefaultBlockers(rules, kind) {
  const isPawn = rules.pieces.some((piece) => piece.kind === kind && piece.movement.kind === 'pawn');
  return placeBlockers(rules, isPawn ? PAWN_LAYOUT : []);
}

/**
 * The moves of `pieces[0]` under each ruleset.
 * @param {RulesInfo[]} rulesets
 * @param {Piece[]} pieces
 * @param {AbortSignal} signal
 */
export function fetchReaches(rulesets, pieces, signal) {
  const { square } = pieces[0];
  return Promise.all(rulesets.map(({ text }) => core.call('reach', { rules: text, pieces, square }, { signal })));
}

/**
 * The export request for a diagram of the moves of `pieces[0]`.
 * @param {RulesInfo} rules
 * @param {Piece[]} pieces
 */
export async function buildMovesDiagram({ text, start }, pieces) {
  const { fen } = await core.call('check-setup', { rules: text, setup: { ...start, pieces } });
  return { rules: text, fen, movesOf: pieces[0].square, caption: getPieceName(pieces[0].kind) };
}

/**
 * The squares that are not reached in the same way under every ruleset.
 * @param {Reach[][]} reaches
 */
export function findDifferingSquares(reaches) {
  const all = reaches.flat();
  const differing = all.filter(({ to, escape }) =>
    reaches.some((other) => !other.some((reach) => reach.to === to && reach.escape === escape)),
  );
  return [...new Set(differing.map(({ to }) => to))];
}

/**
 * Blockers under which the rulesets give `piece` different moves. Returns `current` if those do, or if no layout does.
 * @param {RulesInfo[]} rulesets
 * @param {Piece} piece
 * @param {Piece[]} current
 * @param {AbortSignal} signal
 */
export async function findDistinguishingBlockers(rulesets, piece, current, signal) {
  const candidates = LAYOUTS.map((layout) => placeBlockers(rulesets[0], layout));
  for (const blockers of [current, ...candidates]) {
    if (findDifferingSquares(await fetchReaches(rulesets, [piece, ...blockers], signal)).length > 0) return blockers;
  }
  return current;
}

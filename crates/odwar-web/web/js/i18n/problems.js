/** @import { Problem, Seat } from '../core/messages.js' */
import { ProblemError } from '../core/client.js';
import { formatList, joinSentences, t, translate, withPieceNames } from './index.js';
import { getPieceName, getSeatName, getVariantName } from './names.js';

const MAX_QUOTE_LENGTH = 160;

/** @param {{ piece: { kind: string }, square: string }} placed */
function formatPlacedPiece({ piece, square }) {
  return t('piece-on', { piece: getPieceName(piece.kind), square });
}

/** @type {(seat: Seat, details: Problem['details']) => string} */
const formatSeat = (seat, { family }) => getSeatName(family, seat);

/** @param {unknown} value */
function formatKindOrCount(value) {
  return typeof value === 'string' ? getPieceName(value) : String(value ?? t('nothing'));
}

/**
 * Formatters for the details that are not plain text, by detail name.
 * @type {Record<string, (value: any, details: Problem['details']) => string>}
 */
const DETAIL_FORMATTERS = {
  family: getVariantName,
  side: formatSeat,
  turn: formatSeat,
  army: formatSeat,
  piece: (piece) => getPieceName(piece.kind ?? piece),
  named: formatKindOrCount,
  found: formatKindOrCount,
  actual: formatKindOrCount,
  target: formatPlacedPiece,
  attackers: (attackers) => formatList(attackers.map(formatPlacedPiece)),
  blockers: (squares) => formatList(squares),
  squares: (squares) => formatList(squares),
  moves: (moves) => formatList([moves].flat(), 'disjunction'),
  allowed: (names) => names.join(t('comma')),
  faces: (faces) => formatList(faces.map(String), 'disjunction'),
  needs: (faces) => formatList(faces.map(String), 'disjunction'),
  left: (faces) => formatList(faces.map(String)),
};

/** @param {unknown} value */
function truncate(value) {
  const text = String(value);
  return text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text;
}

/**
 * Calls `render` with the piece names of a rule string, or with the screen's if `ruleString` is not given.
 * @param {unknown} ruleString
 * @param {() => string} render
 */
function renderForRules(ruleString, render) {
  return typeof ruleString === 'string' ? withPieceNames({ preset: ruleString.split(',')[0] }, render) : render();
}

/**
 * Translates a problem and its causes, with the piece names of `details.rules`.
 * @param {Problem} problem
 * @returns {string}
 */
export function describeProblem(problem) {
  return renderForRules(problem.details.rules, () => formatProblem(problem));
}

/**
 * Falls back to the core's English message if the kind has no translation.
 * @param {Problem} problem
 */
function formatProblem({ kind, details, causes, message }) {
  /** @type {Record<string, string>} */
  const values = {};
  for (const [name, value] of Object.entries(details))
    values[name] = DETAIL_FORMATTERS[name]?.(value, details) ?? truncate(value);
  if (details.piece?.side) values.owner = formatSeat(details.piece.side, details);
  const text = translate(`problem.${kind}`, values, '');
  if (!text) return message;
  return joinSentences(
    text,
    ...causes.map(describeProblem),
    details.suggestion && t('did-you-mean', { suggestion: details.suggestion }),
  );
}

/** @param {unknown} error */
export function describeError(error) {
  if (!(error instanceof ProblemError)) return t('problem.unexpected', { cause: truncate(error) });
  return renderForRules(error.ruleString, () => describeProblem(error.problem));
}

/**
 * Describes only the cause, for a move that was made on the board and need not be quoted.
 * @param {unknown} error
 */
export function describeCause(error) {
  const cause = error instanceof ProblemError && error.problem.causes[0];
  return cause ? describeProblem(cause) : describeError(error);
}

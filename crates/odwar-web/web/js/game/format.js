/** @import { Ending, MoveView, PieceKind, RulesInfo, SavedGame, Seat } from '../core/messages.js' */
import { formatList, joinSentences, t, translate } from '../i18n/index.js';
import { getOwnedPieceName, getPieceName, getSeatName } from '../i18n/names.js';
import { getPlayerName, getUserSeat } from './saved.js';

/**
 * Describes a move for screen readers.
 * @param {RulesInfo} rules
 * @param {MoveView} move
 */
export function describeMove({ family, capabilities }, { piece, from, to, captured, escape, promotion }) {
  const capturedNames = captured.map((capture) =>
    capabilities.twoPlayer ? getPieceName(capture.kind) : getOwnedPieceName(family, capture),
  );
  const values = { piece: getOwnedPieceName(family, piece), from, to, captured: formatList(capturedNames) };
  return joinSentences(
    t(captured.length ? 'say.capture' : escape ? 'say.escape' : 'say.move', values),
    promotion && t('say.promotion', { piece: getPieceName(promotion) }),
  );
}

/** @param {{ code: string, text: string }} move */
export function formatMove({ code, text }) {
  return code === 'pass' ? t('moves.pass') : text;
}

/**
 * Explains the letter and the symbols in a move's text.
 * @param {RulesInfo} rules
 * @param {{ text: string }} move
 */
export function explainNotation({ pieces, hasEscape }, { text }) {
  const [, letter, promotion] = /^([A-Z]?)[a-jx\d-]*[a-j]\d+(?:=([A-Z]))?/.exec(text) ?? [];
  if (letter === undefined) return '';
  const getName = (/** @type {string} */ pieceLetter) =>
    getPieceName((pieces.find((piece) => piece.letter === pieceLetter) ?? pieces[0]).kind);
  const isEscape = hasEscape && promotion === 'E';
  return joinSentences(
    t(letter ? 'notation.letter' : 'notation.no-letter', { letter, piece: getName(letter) }),
    text.includes('x') && t('notation.capture'),
    isEscape
      ? t('notation.escape')
      : promotion && t('notation.promotion', { letter: promotion, piece: getName(promotion) }),
    /[+#]$/.test(text) && t(text.endsWith('+') ? 'notation.check' : 'notation.checkmate'),
  );
}

/** @param {RulesInfo} rules */
export function describeGoal({ family, endings }) {
  const isDecisive = endings.some((rule) => rule.kind === 'chief-captured' && rule.result === 'lose');
  return translate(isDecisive ? `goal.${family}.decisive` : `goal.${family}`);
}

/**
 * @param {RulesInfo} rules
 * @param {number} count the position's `countdown`
 */
export function describeCountdown({ endings }, count) {
  if (endings.some(({ kind }) => kind === 'quiet-rounds')) return t('chaturaji.countdown', { count });
  return t(endings.some(({ kind }) => kind === 'counting') ? 'countdown.counting' : 'countdown', { count });
}

/**
 * The points that its capture scores, or else its approximate value in pawns.
 * @param {RulesInfo} rules
 * @param {PieceKind} kind
 */
export function describePieceValue({ pieces, capabilities }, kind) {
  const { value, worth } = pieces.find((piece) => piece.kind === kind) ?? {};
  if (capabilities.scores) return t('chaturaji.worth', { count: value ?? 0 });
  return worth && kind !== pieces[0].kind ? t('tip.worth', { count: worth, piece: getPieceName(pieces[0].kind) }) : '';
}

/** @param {Ending} ending */
export function formatResult({ result }) {
  return result.replaceAll('1/2', '½').replaceAll('-', '–');
}

/**
 * The player's name, with the seat's name added if another player has the same.
 * @param {SavedGame} saved
 * @param {RulesInfo} rules
 * @param {Seat} seat
 */
export function getDistinctName(saved, rules, seat) {
  const name = getPlayerName(saved, rules, seat);
  const isShared = rules.seats.some((other) => other !== seat && getPlayerName(saved, rules, other) === name);
  return isShared ? t('player.with-side', { name, side: getSeatName(rules.family, seat) }) : name;
}

/**
 * Names the winner. If exactly one seat is the user's, states that seat's result. With four seats it uses the player's
 * name.
 * @param {SavedGame} saved
 * @param {RulesInfo} rules
 */
export function formatEndingTitle(saved, rules) {
  const [winners, userSeat] = [saved.record.ending?.winners ?? [], getUserSeat(saved)];
  const names = winners.map((seat) =>
    rules.seats.length > 2 ? getDistinctName(saved, rules, seat) : getSeatName(rules.family, seat),
  );
  if (!names.length) return t('ending.draw');
  if (userSeat && !winners.includes(userSeat)) return t('ending.you-lost');
  if (names.length > 1) return t('chaturaji.shared', { armies: formatList(names) });
  return userSeat ? t('ending.you-won') : t('ending.win', { side: names[0] });
}

/**
 * @param {RulesInfo} rules
 * @param {Pick<Ending, 'reason' | 'winners'>} ending
 */
export function describeReason({ family, endings, seats, capabilities }, { reason, winners: [winner] }) {
  const fallback = translate(`ending.${reason}`, {}, t('ending.recorded'));
  if (capabilities.scores) return translate(`chaturaji.ending.${reason}`, {}, fallback);
  const getName = (/** @type {Seat | undefined} */ seat) => (seat ? getSeatName(family, seat) : '');
  const loser = seats.find((seat) => seat !== winner);
  const rule = endings.find(({ kind }) => kind === reason);
  const values = {
    winner: getName(winner),
    loser: getName(loser),
    limit: rule?.kind === 'quiet-limit' ? rule.moves : '',
  };
  /** @type {Record<string, string | false>} */
  const keySuffixes = {
    stalemate: rule?.kind === 'stalemate' && rule.result,
    'quiet-limit': winner ? 'win' : rule?.kind === 'quiet-limit' && rule.pawnMovesReset ? 'or-pawn' : 'draw',
    'chief-captured': winner ? 'lose' : 'draw',
    time: !winner && 'draw',
    abandoned: winner ? 'win' : 'draw',
  };
  return translate(['ending', reason, keySuffixes[reason]].filter(Boolean).join('.'), values, fallback);
}

/**
 * Describes the reason, and adds a note if the rule is not from the sources.
 * @param {RulesInfo} rules
 * @param {Pick<Ending, 'reason' | 'winners'>} ending
 */
export function describeEnding(rules, ending) {
  const provenance = rules.endings.find(({ reason }) => reason === ending.reason)?.provenance ?? 'source';
  return joinSentences(describeReason(rules, ending), provenance !== 'source' && t(`ending.by.${provenance}`));
}

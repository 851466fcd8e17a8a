// Translates the core's explanations of moves.

/** @import { Fault, Merit, MoveView, RulesInfo, Seat } from '../core/messages.js' */
import { describeReason } from '../game/format.js';
import { joinSentences, t, translate } from '../i18n/index.js';
import { getOwnedPieceName, getPieceName } from '../i18n/names.js';

/** @param {Merit[]} reasons */
export function describeMoveReasons(reasons) {
  /** @param {[name: string, value: string | number]} field */
  const translateField = ([name, value]) => [name, typeof value === 'string' ? getPieceName(value) : value];
  return joinSentences(
    ...reasons.map(({ kind, ...fields }) =>
      translate(`merit.${kind}`, Object.fromEntries(Object.entries(fields).map(translateField))),
    ),
  );
}

/**
 * Describes a possible capture.
 * @param {RulesInfo} rules
 * @param {MoveView} move
 */
export function describeThreat({ family }, { piece, from, to, captured: [capture] }) {
  const names = { piece: getOwnedPieceName(family, piece), victim: getOwnedPieceName(family, capture) };
  return t('coach.can-take', { ...names, from, to });
}

/**
 * @param {RulesInfo} rules
 * @param {Fault} flaw
 * @param {Seat} mover
 */
export function describeMoveFlaw(rules, flaw, mover) {
  const reply = 'reply' in flaw ? flaw.reply : null;
  const threat = reply?.captured.length ? describeThreat(rules, reply) : '';
  const summary = translate(`fault.${flaw.kind}`, 'count' in flaw ? { count: flaw.count } : {});
  if (!('reason' in flaw)) return joinSentences(summary, threat);
  const winners = flaw.kind === 'loses' ? rules.seats.filter((seat) => seat !== mover) : [];
  const ending = describeReason(rules, { reason: flaw.reason, winners });
  const consequence = reply ? t('coach.after-reply', { move: reply.text, ending }) : t('coach.after-move', { ending });
  const capturesRoyal = threat && rules.pieces.some(({ kind, worth }) => kind === reply?.captured[0].kind && !worth);
  return joinSentences(summary, capturesRoyal ? threat : consequence);
}

/** @import { Ending, Reason, RulesInfo } from '../core/messages.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { GameModel } from './game-model.js' */
import { renderFinalStandings } from '../chaturaji/standings.js';
import { t } from '../i18n/index.js';
import { showConfirmDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { describeEnding, describeReason, formatEndingTitle, formatResult } from './format.js';

/**
 * Renders a finished game's result above a row of actions.
 * @param {GameModel} game
 * @param {Ending} ending
 * @param {...Child} actions
 */
export function renderOutcome({ saved, rules }, ending, ...actions) {
  const standings = renderFinalStandings(saved, rules);
  return [
    h('h2', !standings && h('span.result', formatResult(ending)), formatEndingTitle(saved, rules)),
    h('p', describeEnding(rules, ending)),
    standings,
    h('div.row', actions),
  ];
}

/**
 * @param {RulesInfo} rules
 * @param {string} move
 * @param {Reason} drawReason
 * @param {AbortSignal} signal
 */
export function confirmDrawingMove(rules, move, drawReason, signal) {
  const reason = describeReason(rules, { winners: [], reason: drawReason });
  return showConfirmDialog({
    title: t('play.drawing-title'),
    text: t('play.drawing-capture', { move, reason }),
    yes: t('play.drawing-yes'),
    signal,
  });
}

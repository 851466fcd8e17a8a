/** @import { PositionView, RulesInfo, SavedGame } from '../core/messages.js' */
import { renderSeatIcon } from '../board/pieces.js';
import { getDistinctName } from '../game/format.js';
import { t, translate } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { h, joinClasses } from '../ui/dom.js';

/** @typedef {PositionView['armies'][number]} SeatStanding */

/** @param {Pick<SeatStanding, 'score' | 'place'>} standing */
export function renderScore({ score, place }) {
  const label = t('chaturaji.points', { count: score });
  return h(
    'span',
    { class: joinClasses('points', place === 1 && score > 0 && 'leads'), role: 'img', 'aria-label': label },
    score,
  );
}

/**
 * Renders the line under a player's name: the seat's name, and whether it is out or has no king.
 * @param {{ saved: SavedGame, rules: RulesInfo }} game
 * @param {SeatStanding} standing
 * @param {number} ply of the displayed position
 * @param {string} name
 */
export function renderSeatStatus({ saved: { record }, rules }, { seat, isOut, hasKing }, ply, name) {
  const side = getSeatName(rules.family, seat);
  const retired = record.retired.find((retirement) => retirement.seat === seat && retirement.ply <= ply);
  const status = isOut ? t('chaturaji.out') : !hasKing && t('chaturaji.kingless');
  const labels = [side !== name && side, retired ? translate(`chaturaji.retired.${retired.reason}`) : status];
  return h('span.player-name.muted', labels.filter(Boolean).join(' · '));
}

/**
 * Renders the scores of a finished four-seat game, the winner first.
 * @param {SavedGame} saved
 * @param {RulesInfo} rules
 */
export function renderFinalStandings(saved, rules) {
  const rows = (saved.record.ending?.standings ?? []).map(({ seat, score, place }) =>
    h(
      'li',
      { value: place },
      h('span.muted', place),
      renderSeatIcon(rules, seat),
      h('span.player-name', getDistinctName(saved, rules, seat)),
      renderScore({ score, place }),
    ),
  );
  return rows.length > 0 && h('ol.standings', rows);
}

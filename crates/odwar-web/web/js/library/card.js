/** @import { SavedGame } from '../core/messages.js' */
/** @import { Child } from '../ui/dom.js' */
import { renderStaticBoard } from '../board/board.js';
import { core, loadRules } from '../core/index.js';
import { formatEndingTitle, formatResult } from '../game/format.js';
import { formatGameTitle, getTag, getUserSeat, isInProgress } from '../game/saved.js';
import { locale, t } from '../i18n/index.js';
import { describeError } from '../i18n/problems.js';
import { buildUrl } from '../router.js';
import { getFullTitle } from '../rules/titles.js';
import { renderNote } from '../ui/controls.js';
import { h, joinClasses } from '../ui/dom.js';

/**
 * The known parts of the Date tag, or else the date of the last save.
 * @param {SavedGame} saved
 */
function formatDate({ record, play, updated }) {
  const [tag, saved] = [getTag(record, 'Date'), new Date(updated)];
  if (!/\d/.test(tag))
    return t('library.saved-on', { date: saved.toLocaleDateString(locale, { dateStyle: 'medium' }) });
  const [year, month, day] = (/^(\d{4})\.(\d\d|\?\?)\.(\d\d|\?\?)$/.exec(tag) ?? []).slice(1).map(Number);
  const date = new Date(`${tag.slice(0, 4)}-01-01T12:00`);
  date.setMonth((month || 1) - 1, day || 1);
  if (!year || date.getMonth() !== (month || 1) - 1) return tag;
  // The time distinguishes games of the same day.
  if (play && date.toDateString() === saved.toDateString())
    return saved.toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
  return date.toLocaleDateString(locale, {
    year: 'numeric',
    month: month ? 'short' : undefined,
    day: month && day ? 'numeric' : undefined,
  });
}

/** @param {SavedGame} saved */
async function renderContent(saved) {
  const { record, summary } = saved;
  const [rules, pieces] = await Promise.all([
    loadRules(record.rules),
    core.call('pieces', { rules: record.rules, fen: summary.fen, moves: [] }),
  ]);
  const [title, event] = [formatGameTitle(saved, rules), getTag(record, 'Event')];
  const href = buildUrl(`${isInProgress(saved) ? 'game' : 'analysis'}/${saved.id}`);
  const state = record.ending
    ? `${formatResult(record.ending)} ${formatEndingTitle(saved, rules)}`
    : isInProgress(saved) && t('library.in-play');
  return [
    h('div', { 'aria-hidden': true }, renderStaticBoard(rules, pieces, { bottom: getUserSeat(saved) ?? 'south' })),
    h(
      'div.game-card-text',
      h('a.game-card-title', { href, title, 'data-key': `open:${saved.id}` }, title),
      event !== title && /[^?-]/.test(event) && h('span.game-card-event.small', event),
      h('span.muted.small', getFullTitle(rules, { fen: record.fen })),
      h('span.muted.small', t('library.moves', { count: summary.moves }), ' · ', formatDate(saved)),
      state && h('span', { class: joinClasses('badge', !record.ending && 'live') }, state),
    ),
  ];
}

/**
 * A list item with the game's last position.
 * @param {SavedGame} saved
 * @param {Child} [actions]
 */
export async function renderGameCard(saved, actions) {
  return h(
    'li.card.game-card',
    await renderContent(saved).catch((error) => renderNote(describeError(error), 'danger')),
    actions && h('div.game-card-actions', actions),
  );
}

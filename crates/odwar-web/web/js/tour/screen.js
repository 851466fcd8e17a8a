/** @import { RouteContext } from '../router.js' */
import { core, loadRules } from '../core/index.js';
import { t } from '../i18n/index.js';
import { buildUrl } from '../router.js';
import { settings } from '../settings.js';
import { renderTab } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { Attempt } from './attempt.js';
import { Gallery } from './gallery.js';
import { Puzzle } from './puzzle.js';

/** @param {RouteContext} context */
async function openPuzzle({ query, signal }) {
  const board = query.get('board') ?? settings.tourBoard;
  const isInQuery = query.has('board') || query.has('kind');
  const closed = isInQuery ? query.get('kind') === 'closed' : settings.tourClosed;
  const [rules, attempt] = await Promise.all([loadRules('chaturanga'), Attempt.begin(board, closed, signal)]);
  const puzzle = new Puzzle(rules, attempt, signal);
  await puzzle.restore();
  requestAnimationFrame(() => puzzle.board.scrollToSquare());
  return puzzle;
}

/** @param {RouteContext} context */
async function openGallery({ query, signal }) {
  const [rules, tours] = await Promise.all([loadRules('chaturanga'), core.call('historic-tours', {}, { signal })]);
  return new Gallery(rules, tours, query.get('name'), signal);
}

/** @param {RouteContext} context */
export async function openTourScreen(context) {
  const isGallery = context.id === 'gallery';
  const { stage, panel } = await (isGallery ? openGallery(context) : openPuzzle(context));
  const tabs = h(
    'nav.strip',
    { 'aria-label': t('tour.title') },
    renderTab(t('tour.puzzle'), buildUrl('tour'), !isGallery),
    renderTab(t('tour.gallery'), buildUrl('tour/gallery'), isGallery),
  );
  const head = h('div.row.spread.tour-head', h('h1', t('tour.title')), tabs);
  return h('div.tour', head, stage, panel);
}

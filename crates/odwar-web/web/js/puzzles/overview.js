/** @import { Puzzle, PuzzleVariant } from './collection.js' */
import { renderStaticBoard } from '../board/board.js';
import { core, loadRules } from '../core/index.js';
import { locale, t, translate } from '../i18n/index.js';
import { getSeatName, getVariantName } from '../i18n/names.js';
import { renderLinkButton, renderNote } from '../ui/controls.js';
import { h, svg } from '../ui/dom.js';
import { getDailyPuzzle, PUZZLE_VARIANTS, THEME_GROUPS } from './collection.js';
import { buildPuzzlesUrl, getThemeName, renderRating, renderRecentAttempts } from './components.js';
import { FAILED_THEME, SolverStats } from './results.js';

const RECENT_ATTEMPT_COUNT = 20;
const GRAPH = { width: 300, height: 60, points: 100 };

/** @param {number[]} history */
function renderRatingGraph(history) {
  const ratings = history.slice(-GRAPH.points);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const points = ratings.map((rating, index) => [
    (GRAPH.width * index) / (ratings.length - 1),
    (GRAPH.height * (high - rating)) / (high - low || 1),
  ]);
  const label = t('puzzles.graph', { first: ratings[0], last: ratings[ratings.length - 1] });
  const viewBox = `0 0 ${GRAPH.width} ${GRAPH.height}`;
  return svg(
    'svg.rating-graph',
    { viewBox, preserveAspectRatio: 'none', role: 'img', 'aria-label': label },
    svg('polyline', { points: points.join(' ') }),
  );
}

/**
 * @param {PuzzleVariant} game
 * @param {SolverStats} stats
 */
function renderRatingCard(game, stats) {
  const { puzzles, attempted, failed, ratings } = stats;
  const counts = { solved: attempted.length - failed.length, total: puzzles.length };
  const retryLabel = t('puzzles.again', { count: failed.length });
  return h(
    'section.card.stack.puzzle-standing',
    h('div.row.spread', h('h2', t('puzzles.your-rating')), renderRating(stats)),
    h('p.muted', attempted.length ? t('puzzles.solved-of', counts) : t('puzzles.intro', counts)),
    ratings.length > 2 && renderRatingGraph(ratings),
    renderRecentAttempts(game, stats, RECENT_ATTEMPT_COUNT),
    h(
      'div.row',
      renderLinkButton(t('puzzles.start'), buildPuzzlesUrl(game), { icon: 'play', variant: 'primary' }),
      failed.length > 0 &&
        renderLinkButton(retryLabel, buildPuzzlesUrl(game, { theme: FAILED_THEME }), { icon: 'undo' }),
    ),
  );
}

/**
 * @param {PuzzleVariant} game
 * @param {SolverStats} stats
 * @param {AbortSignal} signal
 */
async function renderDailyCard(game, stats, signal) {
  const puzzle = getDailyPuzzle(stats.puzzles);
  const line = { rules: puzzle.rules, fen: puzzle.fen, moves: [] };
  const [rules, { pieces, turn }] = await Promise.all([loadRules(line.rules), core.call('position', line, { signal })]);
  return h(
    'section.card.puzzle-daily',
    h('div', { 'aria-hidden': true }, renderStaticBoard(rules, pieces, { bottom: turn })),
    h(
      'div.stack.tight',
      h('span.label', new Date().toLocaleDateString(locale, { dateStyle: 'long' })),
      h('h2', h('a', { href: buildPuzzlesUrl(game, { at: 'daily' }) }, t('puzzles.daily'))),
      h('p.muted', t('play.to-move', { side: getSeatName(rules.family, turn) })),
      stats.isSolved(puzzle) && renderNote(t('puzzles.daily-done'), 'good'),
    ),
  );
}

/**
 * @param {PuzzleVariant} game
 * @param {SolverStats} stats
 * @param {string} theme
 */
function renderThemeCard(game, stats, theme) {
  const themePuzzles = stats.puzzles.filter(({ themes }) => themes.includes(theme));
  const counts = { solved: themePuzzles.filter((puzzle) => stats.isSolved(puzzle)).length, total: themePuzzles.length };
  if (!themePuzzles.length) return null;
  return h(
    'li.card',
    h('a', { href: buildPuzzlesUrl(game, { theme }) }, getThemeName(theme)),
    h('span.muted.small', { title: t('puzzles.solved-of', counts) }, `${counts.solved} / ${counts.total}`),
    h('p.muted.small', translate(`theme.${theme}.about`)),
    h('progress', { value: counts.solved, max: counts.total, 'aria-hidden': true }),
  );
}

/**
 * Renders the user's rating, the daily puzzle and the themes.
 * @param {PuzzleVariant} game
 * @param {Puzzle[]} puzzles
 * @param {AbortSignal} signal
 */
export async function renderPuzzleOverview(game, puzzles, signal) {
  const stats = new SolverStats(game, puzzles);
  /** @param {PuzzleVariant} tabGame */
  const renderTab = (tabGame) =>
    h(
      'a',
      { href: buildPuzzlesUrl(tabGame, { at: 'themes' }), 'aria-current': tabGame === game || null },
      getVariantName(tabGame),
    );
  const groups = Object.entries(THEME_GROUPS).map(([group, themes]) => [
    h('h2', translate(`themes.${group}`)),
    h(
      'ul.puzzle-themes',
      themes.map((theme) => renderThemeCard(game, stats, theme)),
    ),
  ]);
  const tabs = h('nav.strip', { 'aria-label': t('puzzles.game') }, PUZZLE_VARIANTS.map(renderTab));
  return h(
    'div.page.puzzles',
    h('div.row.spread', h('h1', t('puzzles.title')), tabs),
    h('div.puzzle-top', renderRatingCard(game, stats), await renderDailyCard(game, stats, signal)),
    groups,
    h('p.muted.small', t('puzzles.method')),
  );
}

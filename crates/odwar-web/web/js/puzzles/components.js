// Components that the overview and the trainer share.

/** @import { Puzzle, PuzzleVariant } from './collection.js' */
/** @import { SolverStats } from './results.js' */
import { t, translate } from '../i18n/index.js';
import { buildUrl } from '../router.js';
import { h, joinClasses } from '../ui/dom.js';
import { renderIcon } from '../ui/icons.js';
import { getPuzzleRating } from './results.js';

/**
 * @param {PuzzleVariant} game
 * @param {{ at?: string, theme?: string | null }} [options] `at` is a puzzle's id, `daily` or `themes`
 */
export function buildPuzzlesUrl(game, { at, theme } = {}) {
  return buildUrl(at ? `puzzles/${at}` : 'puzzles', { game, theme });
}

/** @param {string} theme */
export function getThemeName(theme) {
  return translate(`theme.${theme}`);
}

/** @param {SolverStats} record */
export function renderRating({ rating, isProvisional }) {
  const provisionalMark = isProvisional && h('abbr', { title: t('puzzles.provisional') }, '?');
  return h('strong.puzzle-rating', rating, provisionalMark);
}

/**
 * Each attempt links to its puzzle.
 * @param {PuzzleVariant} game
 * @param {SolverStats} stats
 * @param {number} count
 */
export function renderRecentAttempts(game, stats, count) {
  /** @param {Puzzle} puzzle */
  const renderItem = (puzzle) => {
    const isSolved = stats.isSolved(puzzle);
    const label = t(isSolved ? 'puzzles.was-solved' : 'puzzles.was-failed', { rating: getPuzzleRating(puzzle) });
    const href = buildPuzzlesUrl(game, { at: puzzle.id });
    const attributes = { class: joinClasses(isSolved && 'solved'), href, 'aria-label': label, title: label };
    return h('li', h('a', attributes, renderIcon(isSolved ? 'check' : 'close')));
  };
  const items = stats.attempted.slice(-count).map(renderItem);
  return items.length > 0 && h('ol.puzzle-tries', { 'aria-label': t('puzzles.recent') }, items);
}

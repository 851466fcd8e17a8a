/** @import { TourHint, TourView } from '../core/messages.js' */
import { joinSentences, t } from '../i18n/index.js';
import { describeProblem } from '../i18n/problems.js';

/** @param {TourView} view */
export function describeProgress({ files, ranks, squares, solved, closed }) {
  if (solved) return t(closed ? 'tour.solved-closed' : 'tour.solved');
  return squares.length ? t('tour.progress', { done: squares.length, all: files * ranks }) : t('tour.choose-start');
}

/**
 * Why the path cannot continue, if that is known without a search.
 * @param {TourView} view
 */
export function describeObstacle({ files, ranks, squares, next, solved, obstacle }) {
  if (obstacle) return describeProblem(obstacle);
  if (solved || next.length) return '';
  const count = files * ranks - squares.length;
  return count ? t('tour.stuck', { count }) : t('tour.not-closed', { first: squares[0] });
}

/**
 * @param {TourHint} hint
 * @param {string[]} squares the path that it is for
 */
export function describeHint({ tour, keep, deadEnd }, squares) {
  if (keep === squares.length) return t(keep ? 'tour.hint-next' : 'tour.hint-start', { square: tour[keep] });
  if (keep === 0) return t('tour.hint-other-start', { from: squares[0], square: tour[0] });
  return joinSentences(
    t(deadEnd === null ? 'tour.hint-unsure' : 'tour.hint-dead-end'),
    t('tour.hint-back', { count: squares.length - keep, step: keep, square: squares[keep - 1] }),
  );
}

/** @import { RulesInfo } from '../core/messages.js' */
/** @import { Lesson } from './courses.js' */
import { renderPiece } from '../board/pieces.js';
import { t } from '../i18n/index.js';
import { buildUrl } from '../router.js';
import { h, joinClasses, svg } from '../ui/dom.js';
import { getProgress, localize, MAX_STARS } from './courses.js';

const STAR_PATH = 'M12 2.2l3 6.3 6.9.9-5 4.8 1.2 6.9L12 17.8l-6.1 3.3 1.2-6.9-5-4.8L9 8.5z';

export function renderStar(isEarned = true) {
  const attributes = { class: joinClasses('star', isEarned && 'lit'), viewBox: '0 0 24 24', 'aria-hidden': true };
  return svg('svg', attributes, svg('path', { d: STAR_PATH }));
}

/** @param {number} count */
export function renderStarRow(count) {
  return h(
    'span.stars',
    { role: 'img', 'aria-label': t('learn.stars', { count, most: MAX_STARS }) },
    Array.from({ length: MAX_STARS }, (_, index) => renderStar(index < count)),
  );
}

/** @param {{ stars: number, steps: number }} standing */
export function renderStarTotal({ stars: count, steps }) {
  const maxCount = steps * MAX_STARS;
  const attributes = { class: 'star-total', role: 'img', 'aria-label': t('learn.stars', { count, most: maxCount }) };
  return h('span', attributes, renderStar(count > 0), `${count} / ${maxCount}`);
}

/**
 * Shows the lesson's stars if it is completed, and otherwise its step count.
 * @param {RulesInfo} rules
 * @param {Lesson} lesson
 * @param {Lesson | undefined} current
 */
export function renderLessonLink(rules, lesson, current) {
  const { steps, done, stars } = getProgress([lesson]);
  const count = done ? t('learn.steps-done', { done, count: steps }) : t('learn.steps', { count: steps });
  return h(
    'li',
    h(
      'a',
      {
        class: joinClasses('lesson-link', done === steps && 'done'),
        href: buildUrl(`lesson/${lesson.id}`),
        'aria-current': lesson === current ? 'step' : null,
        'data-key': lesson.id,
      },
      renderPiece(rules, { side: 'south', kind: lesson.emblem }),
      h('strong', localize(lesson.title)),
      done === steps ? renderStarRow(Math.floor(stars / steps)) : h('span.muted.small', count),
    ),
  );
}

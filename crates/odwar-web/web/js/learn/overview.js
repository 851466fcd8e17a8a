// The Learn page, and the page of one course.

/** @import { RulesInfo } from '../core/messages.js' */
/** @import { RouteContext } from '../router.js' */
/** @import { IconName } from '../ui/icons.js' */
/** @import { Course } from './courses.js' */
import { renderStaticBoard } from '../board/board.js';
import { loadRules } from '../core/index.js';
import { t, translate } from '../i18n/index.js';
import { getVariantName } from '../i18n/names.js';
import { describeError } from '../i18n/problems.js';
import { seatUserAgainstEngine, startGame } from '../play/start.js';
import { readProgress, readProgressArea } from '../progress.js';
import { buildUrl } from '../router.js';
import { renderButton, renderLinkButton, renderNote } from '../ui/controls.js';
import { h, joinClasses } from '../ui/dom.js';
import { renderIcon } from '../ui/icons.js';
import { COURSE_IDS, getProgress, loadCourse, localize } from './courses.js';
import { renderLessonLink, renderStarTotal } from './stars.js';

/** @type {[name: string, icon: IconName, href: string][]} */
const RELATED_LINKS = [
  ['puzzles', 'hint', buildUrl('puzzles')],
  ['classics', 'flag', buildUrl('classics')],
  ['rules', 'book', buildUrl('rules')],
  ['history', 'clock', buildUrl('rules/history', { rules: 'chaturanga' })],
  ['tours', 'tour', buildUrl('tour')],
];

/** @param {string} id */
async function loadCourseWithRules(id) {
  const course = await loadCourse(id);
  return { course, rules: await loadRules(course.rules) };
}

/** @param {RouteContext} context */
export async function openLearnScreen({ id }) {
  if (id) return renderCoursePage(await loadCourseWithRules(id));
  const courses = await Promise.all(COURSE_IDS.map(loadCourseWithRules));
  return h(
    'div.page.learn',
    h('header.stack.tight', h('h1', t('learn.title')), h('p.muted', t('learn.lead'))),
    renderProgressError(),
    h('div.courses', courses.map(renderCourseCard)),
    h('h2', t('learn.further')),
    h('ul.further-cards', RELATED_LINKS.map(renderRelatedCard)),
  );
}

function renderProgressError() {
  try {
    readProgress();
    return null;
  } catch (error) {
    return renderNote(describeError(error), 'warning');
  }
}

/** @param {Course} course */
function renderProgressBar({ lessons }) {
  const progress = getProgress(lessons);
  const label = t('learn.steps-done', { done: progress.done, count: progress.steps });
  return h(
    'div.course-progress',
    h('progress', { max: progress.steps, value: progress.done, 'aria-label': label }),
    h('span.muted.small', label),
    renderStarTotal(progress),
  );
}

/**
 * If every lesson is completed, the button starts a game instead.
 * @param {Course} course
 * @param {RulesInfo} rules
 */
function renderNextLessonButton({ lessons }, rules) {
  const { done, next } = getProgress(lessons);
  if (next) {
    const label = done ? t('learn.continue', { title: localize(next.title) }) : t('learn.start');
    return renderLinkButton(label, buildUrl(`lesson/${next.id}`), { icon: 'play', variant: 'primary' });
  }
  const seats = seatUserAgainstEngine(rules, rules.start.turn, 1);
  return renderButton(t('learn.play'), () => startGame({ rules: rules.text, seats }), {
    icon: 'play',
    variant: 'primary',
  });
}

/** @param {{ course: Course, rules: RulesInfo }} entry */
function renderCourseCard({ course, rules }) {
  const href = buildUrl(`learn/${course.id}`);
  return h(
    'section.card.course-card',
    h('div.course-picture', { 'aria-hidden': true }, renderStaticBoard(rules, rules.start.pieces)),
    h(
      'div.stack.tight',
      h('h2', getVariantName(course.id)),
      h('p.muted.small', localize(course.about)),
      h('a.small', { href }, t('learn.all-lessons', { count: course.lessons.length })),
    ),
    renderProgressBar(course),
    renderNextLessonButton(course, rules),
  );
}

/** @param {(typeof RELATED_LINKS)[number]} entry */
function renderRelatedCard([name, iconName, href]) {
  const results = name === 'puzzles' ? [...readProgressArea('puzzle').values()] : [];
  const solved = results.filter((result) => Object(result).solved === true).length;
  return h(
    'li',
    h(
      'a.card.further-card',
      { href },
      renderIcon(iconName),
      h('strong', translate(`learn.card.${name}`)),
      h('span.muted.small', translate(`learn.card.${name}.about`)),
      solved > 0 && h('span.badge', t('learn.solved', { count: solved })),
    ),
  );
}

/** @param {{ course: Course, rules: RulesInfo }} entry */
function renderCoursePage({ course, rules }) {
  const { next } = getProgress(course.lessons);
  const parts = [...new Set(course.lessons.map(({ part }) => part))].map((part) => [
    h('h2', t(`learn.part.${part}`)),
    h(
      'ol.lesson-map',
      course.lessons.filter((lesson) => lesson.part === part).map((lesson) => renderLessonLink(rules, lesson, next)),
    ),
  ]);
  const puzzles = rules.seats.length === 2 && buildUrl('puzzles', { game: course.id });
  return h(
    'div.page.learn.course',
    h('a.lesson-back.small', { href: buildUrl('learn') }, renderIcon('back'), t('learn.title')),
    renderProgressError(),
    h(
      'header',
      { class: joinClasses('card course-head', !next && 'complete') },
      h('h1', t('learn.course', { game: getVariantName(course.id) })),
      h('p.muted', next ? localize(course.about) : t('learn.complete')),
      renderProgressBar(course),
      h(
        'div.row',
        renderNextLessonButton(course, rules),
        !next && puzzles && renderLinkButton(t('learn.card.puzzles'), puzzles, { icon: 'hint' }),
        renderLinkButton(t('learn.card.rules'), buildUrl('rules', { rules: course.rules }), { icon: 'book' }),
      ),
    ),
    parts,
  );
}

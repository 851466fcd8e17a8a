/** @import { RulesInfo } from '../core/messages.js' */
/** @import { RouteContext } from '../router.js' */
/** @import { Course, Lesson, Step, StepContext } from './courses.js' */
import { ProblemError } from '../core/client.js';
import { loadRules } from '../core/index.js';
import { joinSentences, t, translate } from '../i18n/index.js';
import { getVariantName } from '../i18n/names.js';
import { requestPersistentStorage } from '../persistence.js';
import { buildUrl, navigate, replaceUrl } from '../router.js';
import { renderButton } from '../ui/controls.js';
import { focusByKey, h, joinClasses, updateChildren } from '../ui/dom.js';
import { renderIcon } from '../ui/icons.js';
import { announce, notifyError } from '../ui/notices.js';
import { TaskSlot } from '../ui/tasks.js';
import { openCollectStep } from './collect-step.js';
import {
  getProgress,
  getStepStars,
  insertPieceValues,
  loadCourse,
  localize,
  MAX_STARS,
  recordStars,
} from './courses.js';
import { openFindStep, openFinishStep } from './exercise-steps.js';
import { renderLessonLink, renderStarRow, renderStarTotal } from './stars.js';
import { openTurnStep } from './turn-step.js';

/**
 * @param {Step} step
 * @param {StepContext} context
 */
function openStep(step, context) {
  if (step.kind === 'collect') return openCollectStep(step, context);
  if (step.kind === 'turn') return openTurnStep(step, context);
  return step.kind === 'find' ? openFindStep(step, context) : openFinishStep(step, context);
}

/**
 * A lesson's id starts with its course's id. Opens the requested step, or the first that is not completed.
 * @param {RouteContext} context
 */
export async function openLessonScreen({ id, query, signal }) {
  const course = await loadCourse(id.split('-')[0]);
  const lesson = course.lessons.find((candidate) => candidate.id === id);
  if (!lesson) throw ProblemError.fromKind('no-such-lesson');
  const requestedIndex = lesson.steps.findIndex((step) => step.id === query.get('step'));
  const page = new LessonPage(course, lesson, await loadRules(course.rules), signal);
  await page.showStep(requestedIndex < 0 ? Math.max(0, getStepStars(lesson).indexOf(0)) : requestedIndex);
  return page.element;
}

class LessonPage {
  element = h('div.lesson');
  #header = h('div.lesson-head');
  #outline = h('nav.lesson-outline', { 'aria-label': t('learn.lessons') });
  #stepTask;

  /**
   * @param {Course} course
   * @param {Lesson} lesson
   * @param {RulesInfo} rules
   * @param {AbortSignal} signal
   */
  constructor(course, lesson, rules, signal) {
    this.course = course;
    this.lesson = lesson;
    this.rules = rules;
    this.#stepTask = new TaskSlot(signal);
  }

  /** @param {number} index */
  async showStep(index) {
    const { course, lesson } = this;
    const signal = this.#stepTask.next();
    const rules = await loadRules(lesson.steps[index].rules ?? course.rules);
    const step = insertPieceValues(lesson.steps[index], rules);
    /** @type {StepContext['onDone']} */
    const onDone = (stars, comment) => {
      if (signal.aborted) return;
      view.showFeedback(
        'solved',
        translate(`learn.praise.${stars}`),
        joinSentences(comment, step.done && localize(step.done)),
      );
      view.element.querySelector('.verdict h2')?.append(renderStarRow(stars));
      this.#saveStars(step, stars);
      this.#renderProgress(index);
      updateChildren(view.actions, this.#renderNextButtons(index, stars));
      focusByKey(view.actions, 'next');
      view.actions.scrollIntoView({ block: 'nearest' });
    };
    const view = await openStep(step, { rules, signal, onDone });
    signal.throwIfAborted();
    this.#renderProgress(index);
    updateChildren(view.header, this.#header);
    updateChildren(view.footer, course.lessons.length > 1 && this.#outline);
    this.element.replaceChildren(view.element);
    this.element.dataset.step = step.id;
    if (!this.element.isConnected) return;

    replaceUrl(buildUrl(`lesson/${lesson.id}`, { step: step.id }));
    announce(localize(step.text));
    view.board.focus(view.board.layer.pieces.find(({ side }) => side === 'south')?.square ?? 'a1');
    scrollTo(0, 0);
  }

  /**
   * A storage error is reported, and does not interrupt the lesson.
   * @param {Step} step
   * @param {number} stars
   */
  #saveStars(step, stars) {
    try {
      recordStars(this.lesson, step, stars);
      if (!getProgress(this.course.lessons).next) requestPersistentStorage();
    } catch (error) {
      notifyError(error);
    }
  }

  /**
   * @param {number} index
   * @param {number} stars
   */
  #renderNextButtons(index, stars) {
    const { course, lesson } = this;
    const nextLesson = course.lessons[course.lessons.indexOf(lesson) + 1];
    const isLast = index === lesson.steps.length - 1;
    const nextLabel = nextLesson
      ? t('learn.next-lesson', { title: localize(nextLesson.title) })
      : t('learn.finish-course');
    const goToNext = () =>
      isLast
        ? navigate(buildUrl(nextLesson ? `lesson/${nextLesson.id}` : `learn/${course.id}`))
        : this.showStep(index + 1);
    return [
      stars < MAX_STARS && renderButton(t('learn.again'), () => this.showStep(index), { icon: 'undo' }),
      renderButton(isLast ? nextLabel : t('learn.next'), goToNext, {
        icon: 'forward',
        variant: 'primary',
        key: 'next',
        repeatable: false,
      }),
    ];
  }

  /** @param {number} currentIndex */
  #renderProgress(currentIndex) {
    const { course, lesson, rules } = this;
    const stepButtons = getStepStars(lesson).map((stars, index) => {
      const label = t('learn.step', { number: index + 1 });
      const attributes = {
        type: 'button',
        'data-key': `step-${index}`,
        class: joinClasses('pip', stars > 0 && 'done'),
        'aria-label': stars ? [label, t('learn.stars', { count: stars, most: MAX_STARS })].join(t('comma')) : label,
        'aria-current': index === currentIndex ? 'step' : null,
        onclick: () => this.showStep(index),
      };
      return h('button', attributes, stars ? renderStarRow(stars) : index + 1);
    });
    updateChildren(
      this.#header,
      h(
        'a.lesson-back.small',
        { href: buildUrl(`learn/${course.id}`) },
        renderIcon('back'),
        h('span', t('learn.course', { game: getVariantName(course.id) })),
      ),
      h('h1', localize(lesson.title)),
      renderStarTotal(getProgress(course.lessons)),
      h('div.pips', stepButtons),
    );
    updateChildren(
      this.#outline,
      h(
        'ol',
        course.lessons.map((other) => renderLessonLink(rules, other, lesson)),
      ),
    );
  }
}

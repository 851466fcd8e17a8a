// The courses in `lessons/`, and the stars earned in them. docs/formats.md gives the format.

/** @import { PieceKind, RulesInfo, Variant } from '../core/messages.js' */
import { ProblemError } from '../core/client.js';
import { language } from '../i18n/index.js';
import { readProgressArea, recordProgress } from '../progress.js';

/** @typedef {Record<string, string>} LocalizedText by language tag */

/**
 * @typedef {object} StepBase
 * @property {string} id
 * @property {string} [rules] overrides the course's rules
 * @property {string | null} fen
 * @property {LocalizedText} text the explanation and the task
 * @property {LocalizedText} [done] is shown when the step is completed
 */

/**
 * @typedef {StepBase & { kind: 'collect', piece: string, stars: string[], best: number, guided?: boolean, barred?: LocalizedText }} CollectStep
 * @typedef {StepBase & { kind: 'find', moves?: string[], solution: string[], aim: StepGoal, plies: number, answers: number, among?: string[] }} FindStep
 * @typedef {StepBase & { kind: 'finish', best: number }} FinishStep
 * @typedef {StepBase & { kind: 'turn', best: number }} TurnStep
 * @typedef {CollectStep | FindStep | FinishStep | TurnStep} Step
 * @typedef {'win' | 'draw' | 'survive' | number} StepGoal a number is the material to be gained
 */

/** @typedef {{ id: string, emblem: PieceKind, part: 'pieces' | 'game', title: LocalizedText, steps: Step[] }} Lesson */
/** @typedef {{ id: Variant, rules: string, about: LocalizedText, lessons: Lesson[] }} Course */

/**
 * @typedef {object} StepContext
 * @property {RulesInfo} rules
 * @property {AbortSignal} signal aborted when the step is left
 * @property {(stars: number, comment?: string) => void} onDone
 */

export const COURSE_IDS = ['jetan', 'chaturanga', 'chaturaji'];
export const MAX_STARS = 3;
const PROGRESS_AREA = 'lesson';

/**
 * @param {string} id
 * @returns {Promise<Course>}
 */
export async function loadCourse(id) {
  if (!COURSE_IDS.includes(id)) throw ProblemError.fromKind('no-such-lesson');
  const response = await fetch(`lessons/${id}.json`).catch(() => null);
  if (!response?.ok) throw ProblemError.fromKind('lessons-not-loaded');
  return response.json();
}

/** @param {LocalizedText} text */
export function localize(text) {
  return text[language];
}

/**
 * Replaces each `{KIND}` in the step's texts with that piece's value under `rules`.
 * @param {Step} step
 * @param {RulesInfo} rules
 * @returns {Step}
 */
export function insertPieceValues(step, { pieces }) {
  const values = new Map(pieces.map(({ kind, worth, value }) => [`{${kind}}`, String(worth ?? value)]));
  /** @param {LocalizedText} text */
  const interpolateText = (text) => ({
    ...text,
    [language]: localize(text).replace(/\{\w+\}/g, (placeholder) => values.get(placeholder) ?? placeholder),
  });
  return { ...step, text: interpolateText(step.text), done: step.done && interpolateText(step.done) };
}

/**
 * Three stars for no penalty, and at least one for a completed step.
 * @param {number} penalty the number of wrong moves, hints and extra moves
 */
export function countStars(penalty) {
  return Math.max(1, MAX_STARS - Math.ceil(penalty / 2));
}

/**
 * Each star count has its own key, so that neither a worse attempt nor a backup can lower the best result.
 * @param {Lesson} lesson
 * @param {Step} step
 * @param {number} stars
 */
export function recordStars(lesson, step, stars) {
  recordProgress(PROGRESS_AREA, `${lesson.id}/${step.id}/${stars}`, true);
}

/**
 * @param {Lesson} lesson
 * @returns {number[]} the best star count of each step; 0 if it is not completed
 */
export function getStepStars(lesson) {
  const earned = readProgressArea(PROGRESS_AREA);
  return lesson.steps.map(({ id }) => [3, 2, 1].find((stars) => earned.has(`${lesson.id}/${id}/${stars}`)) ?? 0);
}

/** @param {Lesson[]} lessons */
export function getProgress(lessons) {
  const byLesson = lessons.map(getStepStars);
  const starCounts = byLesson.flat();
  return {
    steps: starCounts.length,
    done: starCounts.filter(Boolean).length,
    stars: starCounts.reduce((sum, stars) => sum + stars, 0),
    next: lessons.find((_, index) => byLesson[index].includes(0)),
  };
}

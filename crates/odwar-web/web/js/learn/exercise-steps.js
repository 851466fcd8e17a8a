// The steps with an opponent: finding the correct move, and finishing a won game.

/** @import { Line } from '../core/messages.js' */
/** @import { FindStep, FinishStep, StepContext } from './courses.js' */
/** @import { Attempt, AttemptResult, ExerciseTask } from './exercise.js' */

import { core } from '../core/index.js';
import { joinSentences, t } from '../i18n/index.js';
import { getPieceName } from '../i18n/names.js';
import { countStars, localize } from './courses.js';
import { Exercise } from './exercise.js';

/**
 * @param {Line} line
 * @param {string} code
 * @returns {Line}
 */
function appendMove(line, code) {
  return { ...line, moves: [...line.moves, code] };
}

/**
 * Refutes a move that loses material or the game.
 * @param {Line} line after the move
 * @param {number} startPly the length of the line at the start of the step
 * @param {string} goal
 * @returns {Promise<AttemptResult | null>}
 */
async function findRefutation(line, startPly, goal) {
  const { isMet, move: reply } = await core.call('search-goal', { line, startPly, goal: 0, plies: 0 });
  if (isMet) return null;
  if (!reply) return { isCorrect: false };
  // `Exercise` describes an ending itself.
  const { ending } = await core.call('position', appendMove(line, reply.code));
  const loss = t('learn.loses-piece', { piece: getPieceName(reply.captured[0].kind), square: reply.to });
  return { isCorrect: false, reply: reply.code, text: ending ? undefined : joinSentences(loss, goal) };
}

/**
 * @param {FindStep} step
 * @param {StepContext} context
 */
export async function openFindStep(step, { rules, signal, onDone }) {
  const { solution, aim, plies, among } = step;
  const [line, goal] = [{ rules: rules.text, fen: step.fen, moves: step.moves ?? [] }, localize(step.text)];
  const startPly = line.moves.length;
  /** @type {ExerciseTask['judge']} */
  const judge = async ({ move: { code }, line: before, ply }) => {
    const after = appendMove(before, code);
    const request = { line: after, startPly, goal: aim, plies: plies - ply - 1 };
    const isAllowed = among?.includes(code) ?? true;
    if (code === solution[ply] || (isAllowed && (await core.call('search-goal', request)).isMet))
      return { isCorrect: true, reply: solution[ply + 1] };
    return (await findRefutation(after, startPly, goal)) ?? { isCorrect: false };
  };
  /** @type {ExerciseTask['onEvent']} */
  const onEvent = (event) => {
    if (event === 'solved') onDone(countStars(exercise.mistakeCount + exercise.hintCount));
    if (event === 'shown') onDone(1);
  };
  const exercise = await Exercise.open({ line, goal, solution, judge, onEvent }, signal);
  return exercise.view;
}

/**
 * @param {FinishStep} step
 * @param {StepContext} context
 */
export async function openFinishStep(step, { rules, signal, onDone }) {
  const line = { rules: rules.text, fen: step.fen, moves: [] };
  const goal = joinSentences(localize(step.text), t('learn.fewer', { count: step.best }));

  /** @param {Line} searchLine */
  const getBestMove = async (searchLine) =>
    (await core.call('engine-move', { line: searchLine, level: rules.levels, clock: null, seed: 0 }, { signal })).code;
  /**
   * Accepts any move that loses no material and allows no draw.
   * @param {Attempt} attempt
   * @returns {Promise<AttemptResult>}
   */
  const judge = async ({ move, line: before }) => {
    const after = appendMove(before, move.code);
    const refutation = await findRefutation(after, 0, goal);
    if (refutation) return refutation;
    const reply = await getBestMove(after);
    const { ending } = await core.call('position', appendMove(after, reply), { signal });
    // A bare king has one more move before it loses.
    if (ending?.winners.includes(exercise.solver)) return { isCorrect: true };
    return { isCorrect: !ending, reply };
  };
  const countMoves = () => Math.ceil(exercise.getLine().moves.length / 2);
  /** @type {ExerciseTask['onEvent']} */
  const onEvent = (event) => {
    if (event === 'right')
      exercise.view.showFeedback('turn', t('learn.moves', { count: countMoves(), best: step.best }), goal);
    if (event === 'shown') onDone(1);
    if (event !== 'solved') return;
    // The fastest win is hard to find, so each two extra moves add 1 to the penalty, except the first two.
    const extraMoves = Math.max(0, Math.floor((countMoves() - step.best - 1) / 2));
    const comment = extraMoves ? t('learn.fewer', { count: step.best }) : undefined;
    onDone(countStars(extraMoves + exercise.mistakeCount + exercise.hintCount), comment);
  };
  const exercise = await Exercise.open({ line, goal, judge, getBestMove, onEvent }, signal);
  return exercise.view;
}

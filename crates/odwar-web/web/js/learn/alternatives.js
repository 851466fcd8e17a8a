// Judges a move that differs from an exercise's stored solution, by searching it.

/** @import { Score } from '../core/messages.js' */
/** @import { Attempt, AttemptResult } from './exercise.js' */
import { core } from '../core/index.js';
import { t } from '../i18n/index.js';

/** The score of an immediate win. Scores are in centipawns. */
const WIN_SCORE = 1_000_000;

/**
 * By goal: the minimum score, the maximum deficit at which a move equals the solution, and the text for a larger
 * deficit. The thresholds are those of odwar-analysis/src/puzzles/uniqueness.rs.
 */
const GOALS = /** @type {const} */ ({
  win: { minScore: WIN_SCORE / 2, tolerance: 0, key: 'exercise.slower-win' },
  advantage: { minScore: 150, tolerance: 50, key: 'exercise.smaller-gain' },
  defence: { minScore: -120, tolerance: 50, key: 'exercise.weaker-defence' },
});

/** @typedef {keyof typeof GOALS} Goal */

/**
 * @param {Score} score from south's perspective
 * @param {string} side
 */
function toSideScore({ value, winIn }, side) {
  return (side === 'south' ? 1 : -1) * (winIn === null ? value : Math.sign(value) * (WIN_SCORE - winIn));
}

/**
 * Accepts the solution's move. Another move that reaches the goal is not a mistake: it ends the exercise if it is as
 * good as the solution's, and is otherwise undone.
 * @param {Attempt} attempt
 * @param {{ solution: string[], goal: Goal, wrongText?: string }} task `wrongText` is for a move that misses the goal
 * @param {AbortSignal} signal
 * @returns {Promise<AttemptResult>}
 */
export async function judgeAttempt({ move, line, ply }, { solution, goal, wrongText }, signal) {
  if (move.code === solution[ply]) return { isCorrect: true, reply: solution[ply + 1] };
  /** @param {string} text */
  const evaluateMove = async (text) =>
    toSideScore(await core.call('evaluate-move', { line, text }, { signal }), move.piece.side);
  const { minScore, tolerance, key } = GOALS[goal];
  const score = await evaluateMove(move.code);
  if (score < minScore) return { isCorrect: false, text: wrongText };
  const remainingMoveCount = (solution.length - ply + 1) / 2;
  const solutionScore = goal === 'win' ? WIN_SCORE - remainingMoveCount : await evaluateMove(solution[ply]);
  if (score >= solutionScore - tolerance) return { isCorrect: true, text: t('exercise.equal') };
  return { isCorrect: false, isAcceptable: true, text: t(key) };
}

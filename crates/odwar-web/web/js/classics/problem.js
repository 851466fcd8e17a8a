/** @import { Line } from '../core/messages.js' */
/** @import { ExerciseTask } from '../learn/exercise.js' */
/** @import { RouteContext } from '../router.js' */
/** @import { ClassicProblem, WinTable } from './data.js' */
import { core } from '../core/index.js';
import { t } from '../i18n/index.js';
import { judgeAttempt } from '../learn/alternatives.js';
import { localize } from '../learn/courses.js';
import { Exercise } from '../learn/exercise.js';
import { readProgressArea, recordProgress } from '../progress.js';
import { buildUrl } from '../router.js';
import { renderLinkButton } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { loadWinTable } from './data.js';
import { buildAnalysisUrl, renderClassicHeader, Replay } from './replay.js';

const AUTOPLAY_INTERVAL_MS = 900;

/** @param {ClassicProblem} problem */
function renderBackground({ story, proof, source }) {
  return h(
    'section.about-classic',
    h('p.story', localize(story)),
    h('h2', t('classics.proof')),
    h('p', localize(proof)),
    h('h2', t('classics.source')),
    h('p.muted.small', localize(source)),
  );
}

/**
 * Does not overwrite `solved`.
 * @param {string} id
 */
function markSeen(id) {
  if (!readProgressArea('classic').has(id)) recordProgress('classic', id, 'seen');
}

/**
 * Another move than the solution's may win beyond the search horizon, so it is not reported as a loss.
 * @param {string[]} solution
 * @param {AbortSignal} signal
 * @returns {Omit<ExerciseTask, 'line' | 'goal'>}
 */
function createSolutionJudge(solution, signal) {
  const wrongText = t('classics.other-move');
  return { solution, judge: (attempt) => judgeAttempt(attempt, { solution, goal: 'win', wrongText }, signal) };
}

/**
 * Accepts any of the fastest wins.
 * @param {WinTable} wins
 * @returns {Omit<ExerciseTask, 'line' | 'goal'>}
 */
function createTableJudge(wins) {
  /** @param {Line} line */
  const findWins = async (line) => {
    const winningMoves = wins[(await core.call('position', line)).fen.split(' ')[0]];
    const [[best, { moves: minMoves }]] = Object.entries(winningMoves).sort(
      ([, first], [, second]) => first.moves - second.moves,
    );
    return { winningMoves, best, minMoves };
  };
  return {
    conclusion: t('classics.bared'),
    getBestMove: async (line) => (await findWins(line)).best,
    judge: async ({ move, line }) => {
      const { winningMoves, minMoves } = await findWins(line);
      const win = winningMoves[move.code];
      if (!win) return { isCorrect: false, text: t('classics.no-win') };
      if (win.moves > minMoves)
        return { isCorrect: false, isAcceptable: true, text: t('classics.slower', { count: win.moves - minMoves }) };
      return {
        isCorrect: true,
        reply: win.reply,
        text: win.reply && minMoves > 1 ? t('classics.moves-left', { count: minMoves - 1 }) : undefined,
      };
    },
  };
}

/**
 * @param {ClassicProblem} problem
 * @param {ClassicProblem | undefined} next
 * @param {RouteContext} context
 */
export async function openSolvingScreen(problem, next, { signal }) {
  const { id, rules, fen, solution, title, goal } = problem;
  const wins = await loadWinTable(problem);
  /** @type {ExerciseTask['onEvent']} */
  const onEvent = (event) => {
    if (event !== 'solved' && event !== 'shown') return;
    const line = exercise.getLine();
    updateChildren(
      exercise.view.actions,
      renderLinkButton(t('editor.analyse'), buildAnalysisUrl(line, 0), { icon: 'analyse', variant: 'small' }),
      next &&
        renderLinkButton(t('classics.next'), buildUrl(`classics/${next.id}`), {
          icon: 'forward',
          variant: 'small primary',
        }),
    );
    if (event === 'solved') recordProgress('classic', id, 'solved');
    else markSeen(id);
  };
  const task = { line: { rules, fen, moves: [] }, goal: localize(goal), onEvent };
  const exercise = await Exercise.open(
    { ...task, ...(wins ? createTableJudge(wins) : createSolutionJudge(solution, signal)) },
    signal,
  );
  const watch = renderLinkButton(t('classics.watch'), buildUrl(`classics/${id}/watch`), {
    icon: 'watch',
    variant: 'small',
  });
  exercise.element.classList.add('classic');
  updateChildren(exercise.view.header, renderClassicHeader(localize(title)));
  updateChildren(exercise.view.footer, renderBackground(problem), watch);
  return exercise.element;
}

/**
 * @param {ClassicProblem} problem
 * @param {RouteContext} context
 */
export async function openSolutionScreen(problem, context) {
  const { id, rules, fen, solution, title, goal } = problem;
  const solve =
    solution.length > 0 &&
    renderLinkButton(t('classics.solve'), buildUrl(`classics/${id}`), { icon: 'hint', variant: 'small' });
  const replay = await Replay.open(
    {
      path: `classics/${id}/watch`,
      title: localize(title),
      rules,
      steps: [{ fen }, ...solution.map((move) => ({ move }))],
      about: [h('div.row.spread', h('strong', localize(goal)), solve), renderBackground(problem)],
      intervalMs: AUTOPLAY_INTERVAL_MS,
      onEnd: () => markSeen(id),
    },
    context,
  );
  return replay.element;
}

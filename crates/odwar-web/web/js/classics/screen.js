/** @import { RouteContext } from '../router.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { ClassicProblem, Manator } from './data.js' */
import { renderStaticBoard } from '../board/board.js';
import { ProblemError } from '../core/client.js';
import { core, loadRules } from '../core/index.js';
import { t, usePieceNames } from '../i18n/index.js';
import { localize } from '../learn/courses.js';
import { readProgressArea } from '../progress.js';
import { buildUrl } from '../router.js';
import { renderLinkButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { loadManator, loadProblems } from './data.js';
import { openManatorScreen } from './manator.js';
import { openSolutionScreen, openSolvingScreen } from './problem.js';

/**
 * @param {Manator | ClassicProblem} classic
 * @param {{ fen: string, level: 'h2' | 'h3', text: string, actions: Child }} parts
 */
async function renderCard({ id, rules, title }, { fen, level, text, actions }) {
  const [info, pieces] = await Promise.all([loadRules(rules), core.call('pieces', { rules, fen, moves: [] })]);
  const progress = readProgressArea('classic').get(id);
  const badge = (progress === 'solved' || progress === 'seen') && h('span.badge.source', t(`classics.${progress}`));
  return h(
    'section.card.classic-card',
    { 'data-classic': id },
    h('a', { href: buildUrl(`classics/${id}`), tabindex: -1, 'aria-hidden': true }, renderStaticBoard(info, pieces)),
    h('div.stack.tight', h(level, {}, localize(title), ' ', badge), h('p', text), h('div.row', actions)),
  );
}

/** @param {Manator} manator */
function renderManatorCard(manator) {
  return renderCard(manator, {
    fen: manator.steps.find((step) => step.fen)?.fen ?? '',
    level: 'h2',
    text: localize(manator.summary),
    actions: renderLinkButton(t('classics.follow'), buildUrl('classics/manator'), { icon: 'book', variant: 'primary' }),
  });
}

/** @param {ClassicProblem} problem */
function renderProblemCard(problem) {
  const { id, fen, goal, solution } = problem;
  const actions = solution.length
    ? [
        renderLinkButton(t('classics.solve'), buildUrl(`classics/${id}`), { icon: 'hint', variant: 'small' }),
        renderLinkButton(t('classics.watch'), buildUrl(`classics/${id}/watch`), { icon: 'watch', variant: 'small' }),
      ]
    : renderLinkButton(t('classics.open'), buildUrl(`classics/${id}`), { icon: 'play', variant: 'small' });
  return renderCard(problem, { fen, level: 'h3', text: localize(goal), actions });
}

async function renderList() {
  const [manator, problems] = await Promise.all([loadManator(), loadProblems()]);
  const [game, ...cards] = await Promise.all([renderManatorCard(manator), ...problems.map(renderProblemCard)]);
  return h(
    'div.page.classics',
    h('h1', t('classics.title')),
    game,
    h(
      'div.stack.tight',
      h('h2', t('classics.problems')),
      h(
        'p.muted',
        t('classics.problems.text'),
        ' ',
        h('a', { href: buildUrl('rules/pieces', { rules: 'shatranj' }) }, t('classics.to-rules')),
      ),
    ),
    h('div.classic-cards', cards),
  );
}

/** @param {RouteContext} context */
export async function openClassicsScreen(context) {
  const [id, mode] = context.id.split('/');
  if (!id) return renderList();
  if (id === 'manator') return openManatorScreen(context);
  const problems = await loadProblems();
  const index = problems.findIndex((problem) => problem.id === id);
  if (index < 0) throw ProblemError.fromKind('no-such-classic', { id });
  const problem = problems[index];
  usePieceNames(await loadRules(problem.rules));
  if (mode === 'watch' || !problem.solution.length) return openSolutionScreen(problem, context);
  return openSolvingScreen(problem, problems[index + 1], context);
}

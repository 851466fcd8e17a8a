/** @import { RulesInfo } from '../core/messages.js' */
/** @import { Goal } from '../learn/alternatives.js' */
/** @import { ExerciseTask } from '../learn/exercise.js' */
/** @import { Puzzle, PuzzleVariant } from './collection.js' */
import { joinSentences, t, translate } from '../i18n/index.js';
import { getVariantName } from '../i18n/names.js';
import { judgeAttempt } from '../learn/alternatives.js';
import { Exercise } from '../learn/exercise.js';
import { buildUrl, navigate } from '../router.js';
import { renderRulesLink } from '../rules/chooser.js';
import { settings, updateSettings } from '../settings.js';
import { renderButton, renderLinkButton, renderSelect } from '../ui/controls.js';
import { focusByKey, h, updateChildren } from '../ui/dom.js';
import { notifyError } from '../ui/notices.js';
import { bindShortcuts } from '../ui/shortcuts.js';
import { countSolverMoves, getDailyPuzzle } from './collection.js';
import { buildPuzzlesUrl, getThemeName, renderRating, renderRecentAttempts } from './components.js';
import { getPuzzleRating, recordAttempt, SolverStats } from './results.js';

const RECENT_ATTEMPT_COUNT = 10;
/** The next puzzle's target rating, relative to the user's. */
const RATING_OFFSETS = /** @type {const} */ ({ easier: -300, normal: 0, harder: 300 });
/** @type {Record<string, number | null>} an attempt's score, by its first event */
const EVENT_SCORES = { wrong: 0, 'given-up': 0, hint: null, solved: 1 };

/**
 * Describes the rules that vary in the collection and can decide a puzzle.
 * @param {RulesInfo} rules
 */
function describeKeyRules({ endings, pieces: [pawn] }) {
  const chief = endings.find((ending) => ending.kind === 'chief-captured');
  if (chief) return t(`puzzles.chief.${chief.result}`);
  return joinSentences(t('puzzles.baring'), pawn.promotes && translate(`puzzles.promotes.${pawn.promotes.kind}`));
}

/** The screen of one puzzle. */
export class Trainer {
  #isRecorded = false;
  /** @type {number | null} caused by this attempt */
  #ratingChange = null;
  /** @type {Exercise | undefined} */
  #exercise;

  /**
   * @param {PuzzleVariant} game
   * @param {Puzzle[]} puzzles
   * @param {Puzzle} puzzle
   * @param {string | null} theme the theme being practised
   */
  constructor(game, puzzles, puzzle, theme) {
    this.game = game;
    this.puzzle = puzzle;
    this.theme = theme;
    this.stats = new SolverStats(game, puzzles);
    this.wasAttempted = this.stats.results.has(puzzle.id);
    const { rules, fen, lead } = puzzle;
    this.line = { rules, fen: lead?.fen ?? fen, moves: lead ? [lead.move] : [] };
  }

  /** @param {AbortSignal} signal */
  async open(signal) {
    const goal = /** @type {Goal} */ (this.puzzle.themes[0]);
    const solution = this.puzzle.moves;
    /** @type {ExerciseTask} */
    const task = {
      line: this.line,
      solution,
      judge: (attempt) => judgeAttempt(attempt, { solution, goal }, signal),
      goal: translate(`puzzles.goal.${goal}`, { count: countSolverMoves(this.puzzle) }),
      conclusion: translate(`puzzles.conclusion.${goal}`, {}, ''),
      onEvent: (event) => this.#onEvent(event),
    };
    this.#exercise = await Exercise.open(task, signal);
    this.#render(this.#exercise);
    bindShortcuts({ n: () => this.#isOver && this.#goToNext() }, signal);
    this.#exercise.element.dataset.puzzle = this.puzzle.id;
    return this.#exercise.element;
  }

  get #isOver() {
    return this.#exercise?.state === 'solved' || this.#exercise?.state === 'shown';
  }

  /** @param {string} event */
  #onEvent(event) {
    if (!this.#isRecorded && event in EVENT_SCORES) this.#saveAttempt(EVENT_SCORES[event]);
    if (!this.#exercise) return;
    this.#render(this.#exercise);
    if (this.#isOver) this.#showNextButtons(this.#exercise);
  }

  /** @param {number | null} score */
  #saveAttempt(score) {
    const readStats = () => new SolverStats(this.game, this.stats.puzzles);
    // Another tab may have added results since this one was opened.
    const before = readStats();
    this.#isRecorded = true;
    try {
      recordAttempt(this.game, this.puzzle, score);
    } catch (error) {
      notifyError(error);
    }
    this.stats = readStats();
    this.#ratingChange = this.stats.ratings.length > before.ratings.length ? this.stats.rating - before.rating : null;
  }

  #goToNext() {
    navigate(buildPuzzlesUrl(this.game, { theme: this.theme }));
  }

  /** @param {Exercise} exercise */
  #showNextButtons(exercise) {
    const { rules, fen, moves } = exercise.getLine();
    const query = { rules, fen, moves: moves.join(' '), at: this.line.moves.length, bottom: exercise.solver };
    updateChildren(
      exercise.view.actions,
      renderButton(t('puzzles.next'), () => this.#goToNext(), { icon: 'play', variant: 'primary', key: 'next' }),
      renderLinkButton(t('nav.analysis'), buildUrl('analysis', query), { icon: 'analyse' }),
    );
    focusByKey(exercise.view.actions, 'next');
  }

  /** @param {Exercise} exercise */
  #render({ view, rules }) {
    const { game, theme, stats } = this;
    const isDaily = !theme && getDailyPuzzle(stats.puzzles) === this.puzzle;
    const title = theme
      ? getThemeName(theme)
      : isDaily
        ? t('puzzles.daily')
        : t('puzzles.of', { game: getVariantName(game) });
    const change = this.#ratingChange;
    const sign = change !== null && change < 0 ? '−' : '+';
    updateChildren(
      view.header,
      h(
        'div.puzzle-title',
        h('h1', title),
        h(
          'p',
          { 'aria-live': 'polite' },
          h('span.label', t('puzzles.rating')),
          renderRating(stats),
          change !== null && h('span', { class: sign === '+' ? 'gain' : 'loss' }, sign, Math.abs(change)),
        ),
      ),
      h('p.puzzle-rules', describeKeyRules(rules), ' ', renderRulesLink(rules)),
    );
    const offsets = /** @type {(keyof typeof RATING_OFFSETS)[]} */ (Object.keys(RATING_OFFSETS)).map((name) => ({
      value: String(RATING_OFFSETS[name]),
      label: t(`puzzles.${name}`),
    }));
    updateChildren(
      view.footer,
      this.#isOver && this.#renderLabels(),
      (this.wasAttempted || this.#isRecorded) && change === null && h('p.muted.small', t('puzzles.unrated')),
      renderRecentAttempts(game, stats, RECENT_ATTEMPT_COUNT),
      h(
        'div.row.spread',
        renderLinkButton(t('puzzles.all'), buildPuzzlesUrl(game, { at: 'themes' }), {
          icon: 'library',
          variant: 'small',
        }),
        renderSelect(t('puzzles.offset'), offsets, String(settings.puzzleOffset), (offset) =>
          updateSettings({ puzzleOffset: Number(offset) }),
        ),
      ),
    );
  }

  /** The themes would reveal the solution, so they are shown only at the end. */
  #renderLabels() {
    const { game, puzzle } = this;
    /** @param {string} theme */
    const renderChip = (theme) =>
      h('a', { href: buildPuzzlesUrl(game, { theme }), title: translate(`theme.${theme}.about`) }, getThemeName(theme));
    return [
      h('p.puzzle-chips', puzzle.themes.map(renderChip)),
      h('p.muted.small', t('puzzles.labels', { rating: getPuzzleRating(puzzle), level: puzzle.difficulty })),
    ];
  }
}

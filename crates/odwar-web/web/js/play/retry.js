// “Try again”: presents the user's mistakes in a game as a sequence of exercises.

/** @import { Mistake, Review, Seat } from '../core/messages.js' */
/** @import { Attempt, AttemptResult } from '../learn/exercise.js' */
/** @import { RouteContext } from '../router.js' */
/** @import { Child } from '../ui/dom.js' */
import { isReviewDue, reviewGame } from '../analysis/review.js';
import { core } from '../core/index.js';
import { formatMoveNumber } from '../game/move-list.js';
import { OpenGame, requireGame } from '../game/open-game.js';
import { getSeatsByKind } from '../game/saved.js';
import { joinSentences, t, usePieceNames } from '../i18n/index.js';
import { Exercise } from '../learn/exercise.js';
import { PUZZLE_VARIANTS } from '../puzzles/collection.js';
import { buildUrl, replaceUrl } from '../router.js';
import { renderButton, renderLinkButton } from '../ui/controls.js';
import { focusByKey, h, updateChildren } from '../ui/dom.js';
import { TaskSlot } from '../ui/tasks.js';
import { describeMoveFlaw, describeMoveReasons } from './explanations.js';

/** A beginner's game can have thirty mistakes, which is too many to retry. */
const MAX_MISTAKES = 8;
/** The value of the URL parameter `at` on the summary. */
const SUMMARY = 'end';

/** @param {RouteContext} context */
export async function openRetryScreen({ id, query, signal }) {
  const game = await OpenGame.open(await requireGame(id), signal);
  if (game.rules.seats.length > 2) return buildUrl(`analysis/${id}`);
  usePieceNames(game.rules);
  const retry = new RetryScreen(game, query, signal);
  retry.start(query.get('at'));
  return retry.element;
}

/**
 * Selects the most costly mistakes of `seats`, in ply order. Inaccuracies count only if there is nothing worse.
 * @param {Review} review
 * @param {Seat[]} seats
 */
function selectWorstMistakes({ mistakes, scores }, seats) {
  const seatMistakes = mistakes.filter(({ side, better }) => seats.includes(side) && better.length > 0);
  const serious = seatMistakes.filter(({ judgement }) => judgement !== 'inaccuracy');
  /** @param {Mistake} mistake */
  const getCost = ({ ply, judgement }) =>
    Number(judgement === 'blunder') + Math.abs(scores[ply - 1].share - scores[ply].share);
  const worst = (serious.length ? serious : seatMistakes).toSorted((first, second) => getCost(second) - getCost(first));
  return worst.slice(0, MAX_MISTAKES).sort((first, second) => first.ply - second.ply);
}

class RetryScreen {
  element = h('div.retry');
  /** @type {Mistake[]} */
  #mistakes = [];
  /** The plies of the mistakes that were corrected without help. The URL stores them, so they survive a reload. */
  #solvedPlies;
  /** The plies of the mistakes for which a hint or the solution was shown. The URL stores them too. */
  #assistedPlies;
  #task;

  /**
   * @param {OpenGame} game
   * @param {URLSearchParams} query
   * @param {AbortSignal} signal
   */
  constructor(game, query, signal) {
    this.#solvedPlies = new Set(query.get('solved')?.split('-').map(Number));
    this.#assistedPlies = new Set(query.get('assisted')?.split('-').map(Number));
    this.game = game;
    this.signal = signal;
    this.#task = new TaskSlot(signal);
  }

  /** @param {string | null} at the ply of the mistake to begin with, or `SUMMARY` */
  async start(at) {
    const { game, signal } = this;
    const bar = h('progress', { 'aria-label': t('review.running') });
    this.#showMessage(t('retry.looking'), bar, this.#renderBackLink());
    if (isReviewDue(game)) await reviewGame(game, bar, signal);
    const userSeats = getSeatsByKind(game.saved, 'person');
    const { review } = game.state;
    this.#mistakes = review ? selectWorstMistakes(review, userSeats.length ? userSeats : game.rules.seats) : [];
    const index = this.#mistakes.findIndex((mistake) => mistake.ply === Number(at));
    await this.#showMistake(at === SUMMARY ? this.#mistakes.length : Math.max(0, index));
  }

  /** @param {number | string} at the ply of the current mistake, or `SUMMARY` */
  #saveState(at) {
    const [solved, assisted] = [this.#solvedPlies, this.#assistedPlies].map((plies) => [...plies].join('-') || null);
    replaceUrl(buildUrl(`retry/${this.game.saved.id}`, { at, solved, assisted }));
  }

  #renderBackLink() {
    const { id, play } = this.game.saved;
    return renderLinkButton(t('analysis.to-game'), buildUrl(`${play ? 'game' : 'analysis'}/${id}`));
  }

  /**
   * @param {string} text
   * @param {...Child} children
   */
  #showMessage(text, ...children) {
    const card = h('div.card.stack', h('h1', t('retry.title')), h('p', { role: 'status' }, text), children);
    this.element.replaceChildren(h('div.page', card));
  }

  #showSummary() {
    const { id } = this.game.saved;
    const found = this.#mistakes.filter(({ ply }) => this.#solvedPlies.has(ply)).length;
    const score = t('retry.done', { found, count: this.#mistakes.length });
    const puzzles = buildUrl('puzzles', { game: this.game.rules.family });
    this.#saveState(SUMMARY);
    this.#showMessage(
      this.#mistakes.length ? score : t('retry.none'),
      h(
        'div.row',
        renderLinkButton(t('retry.play'), buildUrl(''), { icon: 'play', variant: 'primary' }),
        PUZZLE_VARIANTS.some((variant) => variant === this.game.rules.family) &&
          renderLinkButton(t('nav.puzzles'), puzzles),
        renderLinkButton(t('nav.analysis'), buildUrl(`analysis/${id}`)),
        this.#renderBackLink(),
      ),
    );
    focusByKey(this.element, t('retry.play'));
  }

  /** @param {number} index */
  async #showMistake(index) {
    const { game } = this;
    const [signal, mistake] = [this.#task.next(), this.#mistakes[index]];
    if (!mistake) return this.#showSummary();
    const node = game.root.continuation[mistake.ply - 1];
    const line = game.getLine(node.parent ?? game.root);
    const { fault: moveFlaw } = await core.call('judge-move', { line, text: node.code }, { signal });
    const flaw = joinSentences(moveFlaw && describeMoveFlaw(game.rules, moveFlaw, mistake.side));
    const move = `${formatMoveNumber(node, undefined)} ${node.text}`;
    const next = () => this.#showMistake(index + 1);
    const isLast = index === this.#mistakes.length - 1;
    const exercise = await Exercise.open(
      {
        line,
        goal: joinSentences(t('retry.played', { move }), flaw, t('retry.goal')),
        getBestMove: () => mistake.better[0].code,
        judge: (attempt) =>
          attempt.move.code === node.code
            ? { isCorrect: false, text: joinSentences(t('retry.same'), flaw) }
            : this.#judgeAttempt(attempt, mistake, signal),
        onEvent: (event) => {
          if (event === 'hint' || event === 'given-up') this.#assistedPlies.add(mistake.ply);
          if (event === 'solved' && !this.#assistedPlies.has(mistake.ply)) this.#solvedPlies.add(mistake.ply);
          this.#saveState(mistake.ply);
          if (event !== 'solved' && event !== 'shown') return;
          const label = t(isLast ? 'done' : 'retry.next');
          updateChildren(exercise.view.actions, renderButton(label, next, { variant: 'primary', key: 'next' }));
          focusByKey(exercise.view.actions, 'next');
        },
      },
      signal,
    );
    signal.throwIfAborted();
    const progress = t('retry.place', { number: index + 1, count: this.#mistakes.length });
    updateChildren(exercise.view.header, h('h1', t('retry.title'), ' ', h('span.muted.small', progress)));
    updateChildren(exercise.view.footer, h('div.row', renderButton(t('retry.skip'), next), this.#renderBackLink()));
    this.element.replaceChildren(exercise.element);
    this.#saveState(mistake.ply);
  }

  /**
   * Accepts the review's best move, and any move that a review would not mark.
   * @param {Attempt} attempt
   * @param {Mistake} mistake
   * @param {AbortSignal} signal
   * @returns {Promise<AttemptResult>}
   */
  async #judgeAttempt({ move, line }, { better: [best], bailsOut, side }, signal) {
    const { judgement, fault, merits } = await core.call('judge-move', { line, text: move.code }, { signal });
    const isBest = move.code === best.code;
    if (isBest || !judgement) {
      const text = joinSentences(describeMoveReasons(merits), isBest && bailsOut && t('advice.bails-out'));
      return { isCorrect: true, text: text || undefined };
    }
    if (judgement === 'inaccuracy' && !fault) return { isCorrect: false, isAcceptable: true, text: t('retry.nearly') };
    const text = joinSentences(fault && describeMoveFlaw(this.game.rules, fault, side), t('retry.goal'));
    return { isCorrect: false, text, reply: fault && 'reply' in fault ? fault.reply?.code : undefined };
  }
}

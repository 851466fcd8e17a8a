/** @import { Judgement, Review, Seat } from '../core/messages.js' */
/** @import { GameView } from '../game/game-view.js' */
/** @import { OpenGame } from '../game/open-game.js' */
import { renderSeatIcon } from '../board/pieces.js';
import { core } from '../core/index.js';
import { joinSentences, t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { buildUrl } from '../router.js';
import { renderButton, renderLinkButton } from '../ui/controls.js';
import { h, svg, updateChildren } from '../ui/dom.js';
import { announce } from '../ui/notices.js';
import { TaskSlot } from '../ui/tasks.js';
import { formatScore } from './score.js';

/** @type {Record<Judgement, number>} the NAG also selects the colour */
const NAGS = { inaccuracy: 6, mistake: 2, blunder: 4 };
const JUDGEMENTS = /** @type {Judgement[]} */ (Object.keys(NAGS));
/** A press within this distance of a dot selects that dot's move. */
const SNAP_PIXELS = 22;

/**
 * Whether the main line has unreviewed moves.
 * @param {OpenGame} game
 */
export function isReviewDue({ rules, state, end }) {
  return rules.seats.length === 2 && end.ply >= (state.review?.scores.length ?? 1);
}

/**
 * Reviews the main line, and saves the result in the game.
 * @param {OpenGame} game
 * @param {HTMLProgressElement} bar
 * @param {AbortSignal} signal
 */
export async function reviewGame(game, bar, signal) {
  const line = game.getLine(game.end);
  Object.assign(bar, { max: line.moves.length + 1, value: 0 });
  const review = await core.call('review', line, { signal, onUpdate: (done) => (bar.value = done) });
  await game.send({ kind: 'review', path: line.moves, review });
  return review;
}

/** Shows the evaluation graph, each side's mistake counts, and the judgement of the displayed move. */
export class ReviewPanel {
  element = h('section.review', { 'aria-label': t('review.title') });
  #cursor = h('div.graph-cursor');
  #verdict = h('p.verdict.small', { 'aria-live': 'polite' });
  #task;
  #isRunning = false;

  /**
   * @param {GameView} view
   * @param {(busy: boolean) => void} onBusy
   */
  constructor(view, onBusy) {
    this.view = view;
    this.game = view.game;
    this.onBusy = onBusy;
    this.#task = new TaskSlot(view.signal);
  }

  get isDue() {
    return isReviewDue(this.game);
  }

  render() {
    if (this.#isRunning) return;
    const { state, rules, end } = this.game;
    const review = state.review && state.review.scores.length > 1 ? state.review : null;
    const start = renderButton(t('review.start'), () => this.start(), {
      icon: 'analyse',
      variant: 'small',
      key: 'review',
    });
    const retry = renderLinkButton(t('retry.title'), buildUrl(`retry/${this.game.saved.id}`), {
      icon: 'undo',
      variant: 'small',
    });
    updateChildren(
      this.element,
      review && [
        this.#verdict,
        this.#renderGraph(review),
        rules.seats.map((seat) => this.#renderMistakeCounts(review, seat)),
      ],
      this.isDue ? end.ply > 1 && start : review?.mistakes.length ? retry : null,
    );
    this.updateCursor();
  }

  /** Moves the graph's cursor and the judgement to the displayed move. */
  updateCursor() {
    const { node } = this.view;
    const { scores = [], mistakes = [] } = this.game.state.review ?? {};
    const mistake = mistakes.find(({ ply }) => node.isMainLine && ply === node.ply);
    this.#cursor.hidden = !node.isMainLine || node.ply >= scores.length;
    this.#cursor.style.left = `${(100 * node.ply) / (scores.length - 1)}%`;
    if (!mistake) return updateChildren(this.#verdict);
    const { judgement, better, bailsOut } = mistake;
    const verdict = h('strong', { 'data-nag': NAGS[judgement] }, t(`review.is-${judgement}`, { move: node.text }));
    const advice = joinSentences(
      better[0] && t('review.better', { move: better[0].text }),
      bailsOut && t('advice.bails-out'),
    );
    updateChildren(this.#verdict, verdict, t('space'), advice);
  }

  async start() {
    const bar = h('progress', { 'aria-label': t('review.running') });
    const cancel = renderButton(t('cancel'), () => this.#task.cancel(), { variant: 'small', key: 'review' });
    updateChildren(this.element, h('div.row.tight', h('span.small', t('review.running')), bar, cancel));
    this.onBusy((this.#isRunning = true));
    try {
      const review = await reviewGame(this.game, bar, this.#task.next());
      announce(t('review.done', { count: review.mistakes.length }));
    } finally {
      this.onBusy((this.#isRunning = false));
      this.render();
    }
  }

  /** @param {number} ply of the main line */
  #goTo(ply) {
    const { root } = this.game;
    this.view.goTo([root, ...root.continuation][ply]);
  }

  /** @param {Review} review */
  #renderGraph({ scores, mistakes }) {
    const lastPly = scores.length - 1;
    const heights = scores.map((score) => 100 * (1 - score.share));
    const points = heights.map((y, ply) => [ply, y]);
    const area = svg(
      'svg',
      { viewBox: `0 0 ${lastPly} 100`, preserveAspectRatio: 'none' },
      svg('polygon', { points: [[0, 100], ...points, [lastPly, 100]].join(' ') }),
      svg('line', { x1: 0, x2: lastPly, y1: 50, y2: 50 }),
    );
    const dots = mistakes.map(({ ply, judgement }) => {
      const dot = h('i', { 'data-nag': NAGS[judgement] });
      Object.assign(dot.style, {
        left: `${(100 * ply) / lastPly}%`,
        top: `${Math.min(88, Math.max(12, heights[ply]))}%`,
      });
      return dot;
    });
    /** @param {PointerEvent} event */
    const seek = ({ clientX, clientY, buttons }) => {
      const distances = dots.map((dot) => {
        const { x, y, width, height } = dot.getBoundingClientRect();
        return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
      });
      const nearest = distances.indexOf(Math.min(SNAP_PIXELS, ...distances));
      const { left, width } = graph.getBoundingClientRect();
      const ply =
        mistakes[nearest]?.ply ?? Math.min(lastPly, Math.max(0, Math.round(((clientX - left) / width) * lastPly)));
      for (const [index, dot] of dots.entries()) dot.classList.toggle('near', index === nearest);
      graph.title = formatScore(scores[ply]);
      if (buttons) this.#goTo(ply);
    };
    const attributes = { class: `graph ${this.game.rules.family}`, role: 'img', 'aria-label': t('review.graph') };
    /** @type {HTMLElement} */
    const graph = h('div', { ...attributes, onpointerdown: seek, onpointermove: seek }, area, this.#cursor, dots);
    return graph;
  }

  /**
   * Each count is a button that goes to the seat's next mistake of that kind.
   * @param {Review} review
   * @param {Seat} seat
   */
  #renderMistakeCounts({ mistakes }, seat) {
    const { rules } = this.game;
    const counts = JUDGEMENTS.map((judgement) => {
      const plies = mistakes
        .filter((mistake) => mistake.side === seat && mistake.judgement === judgement)
        .map(({ ply }) => ply);
      const goToNext = () => this.#goTo(plies.find((ply) => ply > this.view.node.ply) ?? plies[0]);
      const content = [h('strong', plies.length), ' ', t(`review.${judgement}`, { count: plies.length })];
      const attributes = {
        type: 'button',
        'data-nag': NAGS[judgement],
        'data-key': `${seat}-${judgement}`,
        title: t('review.next'),
        onclick: goToNext,
      };
      return plies.length ? h('button', attributes, content) : h('span', content);
    });
    const attributes = {
      class: 'mistakes',
      'data-side': seat,
      role: 'group',
      'aria-label': getSeatName(rules.family, seat),
    };
    return h('div', attributes, renderSeatIcon(rules, seat), counts);
  }
}

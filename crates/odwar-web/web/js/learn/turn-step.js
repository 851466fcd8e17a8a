/** @import { PositionView } from '../core/messages.js' */
/** @import { StepContext, TurnStep } from './courses.js' */
import { describeRoll, renderRolledDice } from '../chaturaji/dice.js';
import { core } from '../core/index.js';
import { describeMove } from '../game/format.js';
import { joinSentences, t } from '../i18n/index.js';
import { h, updateChildren } from '../ui/dom.js';
import { announce } from '../ui/notices.js';
import { playSound } from '../ui/sound.js';
import { sleep } from '../ui/tasks.js';
import { countStars, localize } from './courses.js';
import { ExerciseGame, ExerciseView } from './exercise-view.js';

const RESTART_DELAY_MS = 900;

/**
 * @param {TurnStep} step
 * @param {StepContext} context
 */
export async function openTurnStep(step, context) {
  const game = await ExerciseGame.open({ rules: context.rules.text, fen: step.fen, moves: [] }, context.signal);
  const controller = new TurnController(step, context, game, await game.loadPosition(game.root));
  await controller.restart();
  return controller.view;
}

/** One turn with the dice already rolled, in which the user must reach the highest possible score. */
class TurnController {
  #penalty = 0;

  /**
   * @param {TurnStep} step
   * @param {StepContext} context
   * @param {ExerciseGame} game
   * @param {PositionView} start
   */
  constructor(step, context, game, start) {
    this.step = step;
    this.context = context;
    this.game = game;
    this.start = start;
    /** @type {ExerciseView} */
    this.view = new ExerciseView(game, context.signal, {
      mayMove: () => this.#isUserTurn,
      onMove: ({ code }) => this.#playMove(code),
      onShown: (position) => this.#renderCounters(position),
      solo: { onHint: () => this.#showHint(), onRestart: () => this.#isUserTurn && this.restart() },
    });
    this.#showInstruction();
  }

  async restart() {
    await this.view.goTo(this.game.root);
    if (this.start.dice) announce(describeRoll(this.game.rules, this.start.dice));
  }

  get #isUserTurn() {
    const { position } = this.view;
    return position?.turn === this.game.solver && !position.mustThrow && !position.ending;
  }

  /** @param {PositionView | null} position */
  #getScore(position) {
    return position?.armies.find(({ seat }) => seat === this.game.solver)?.score ?? 0;
  }

  /** The points scored in this turn. */
  get #points() {
    return this.#getScore(this.view.position) - this.#getScore(this.start);
  }

  #showInstruction() {
    this.view.showFeedback('turn', t('learn.score', { count: this.step.best }), localize(this.step.text));
  }

  /** @param {PositionView} position */
  #renderCounters(position) {
    const { start } = this;
    const left = this.#isUserTurn ? (position.dice?.left ?? []) : [];
    updateChildren(
      this.view.counters,
      start.dice && renderRolledDice(this.game.rules, { ...start.dice, left }, { isNewRoll: position === start }),
      h('span', t('learn.points', { count: this.#points, best: this.step.best })),
    );
  }

  /** @param {string} code */
  async #playMove(code) {
    const { view, step } = this;
    view.position = null;
    if (view.feedbackKind !== 'turn') this.#showInstruction();
    await view.goTo(await this.game.addVariation(view.node, code));
    this.context.signal.throwIfAborted();
    if (this.#isUserTurn) return;
    if (this.#points === step.best) {
      playSound('end');
      return this.context.onDone(countStars(this.#penalty));
    }
    this.#penalty++;
    const advice = joinSentences(t('exercise.try-again'), localize(step.text));
    view.showFeedback('wrong', t('learn.points', { count: this.#points, best: step.best }), advice);
    await sleep(RESTART_DELAY_MS, this.context.signal);
    await this.restart();
  }

  async #showHint() {
    const { view, game } = this;
    const { position } = view;
    if (!this.#isUserTurn) return;
    const { score, moves } = await core.call('best-turn', game.getLine(view.node));
    if (position !== view.position) return;
    if (score - this.#getScore(this.start) < this.step.best) return this.restart();
    this.#penalty++;
    view.positionBoard.showAdvice([{ squares: moves[0].walk, kind: 'best' }]);
    view.messages.showFeedback(describeMove(game.rules, moves[0]), 'info');
  }
}

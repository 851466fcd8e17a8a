/** @import { Line, MoveView, PositionView } from '../core/messages.js' */
/** @import { TreeNode } from '../game/tree.js' */
/** @import { FeedbackKind } from './exercise-view.js' */
import { core } from '../core/index.js';
import { describeMove, describeReason } from '../game/format.js';
import { joinSentences, t } from '../i18n/index.js';
import { getPieceName } from '../i18n/names.js';
import { renderButton } from '../ui/controls.js';
import { updateChildren } from '../ui/dom.js';
import { bindShortcuts } from '../ui/shortcuts.js';
import { playSound } from '../ui/sound.js';
import { loadStyles } from '../ui/styles.js';
import { sleep } from '../ui/tasks.js';
import { ExerciseGame, ExerciseView } from './exercise-view.js';

/**
 * A move that the user has tried.
 * @typedef {object} Attempt
 * @property {MoveView} move
 * @property {Line} line before the move
 * @property {number} ply counted from the start of the exercise
 */

/**
 * @typedef {object} AttemptResult
 * @property {boolean} isCorrect
 * @property {boolean} [isAcceptable] the incorrect move is undone, but is not counted as a mistake
 * @property {string} [text] replaces the default feedback
 * @property {string} [reply] the opponent's move. A correct move without one ends the exercise. A wrong move is undone
 *   after it.
 */

/**
 * @typedef {object} ExerciseTask
 * @property {Line} line the game so far, whose last move is animated at the start
 * @property {string} goal the instruction
 * @property {string} [conclusion] the final feedback, if the game is not over
 * @property {string[]} [solution] both sides' move codes; the first and the last are the user's
 * @property {(attempt: Attempt) => AttemptResult | Promise<AttemptResult>} judge is not called for a move that wins the
 *   game, which is always correct
 * @property {(line: Line) => string | Promise<string>} [getBestMove] replaces `solution` for hints
 * @property {(event: 'wrong' | 'right' | 'hint' | 'given-up' | 'solved' | 'shown') => void} [onEvent] `given-up` is
 *   sent before the solution is played, and `shown` after it
 */

const REPLY_MS = 450;
const WRONG_MOVE_MS = 700;
const REFUTATION_MS = 1300;
const SOLUTION_STEP_MS = 700;
/** The weakest level that never overlooks a win in one move. */
const REFUTING_LEVEL = 3;
const [GOOD_NAG, MISTAKE_NAG] = [1, 2];

/** A two-player position in which the user must find the correct moves, with feedback on each attempt. */
export class Exercise {
  mistakeCount = 0;
  hintCount = 0;
  /** @type {'solving' | 'showing' | 'solved' | 'shown'} */
  state = 'solving';
  #isBusy = false;
  #hintsThisTurn = 0;

  /**
   * @param {ExerciseTask} task
   * @param {AbortSignal} signal abort it when the exercise is removed, to unbind its keys
   */
  static async open(task, signal) {
    const [game] = await Promise.all([ExerciseGame.open(task.line, signal), loadStyles('exercise')]);
    const exercise = new Exercise(game, task, signal);
    await exercise.#showStart();
    return exercise;
  }

  /**
   * @param {ExerciseGame} game
   * @param {ExerciseTask} task
   * @param {AbortSignal} signal
   */
  constructor(game, task, signal) {
    this.game = game;
    this.rules = game.rules;
    this.solver = game.solver;
    this.task = task;
    this.signal = signal;
    this.start = game.end;
    /** @type {ExerciseView} */
    this.view = new ExerciseView(game, signal, {
      mayMove: () => this.view.node === game.end && !this.#isBusy && this.state === 'solving',
      onMove: ({ code }) => this.#runExclusive(() => this.#playAttempt(code)),
    });
    this.element = this.view.element;
    bindShortcuts({ h: () => this.showHint() }, signal);
  }

  getLine() {
    return this.game.getLine(this.game.end);
  }

  /** The first hint marks the piece to move, and the second draws the move. */
  showHint() {
    return this.#runExclusive(async () => {
      const move = await this.#loadCorrectMove();
      const showsFullMove = ++this.#hintsThisTurn > 1;
      this.hintCount++;
      this.#showFeedback('turn', t('play.your-move'), this.task.goal);
      await this.view.showNode(this.game.end);
      this.view.positionBoard.showAdvice([{ squares: showsFullMove ? move.walk : [move.from], kind: 'best' }]);
      const piece = t('exercise.hint-piece', { piece: getPieceName(move.piece.kind), square: move.from });
      this.view.messages.showFeedback(showsFullMove ? describeMove(this.rules, move) : piece, 'info');
      this.task.onEvent?.('hint');
    });
  }

  /** Plays out the rest of the solution. */
  showSolution() {
    return this.#runExclusive(async () => {
      this.state = 'showing';
      this.task.onEvent?.('given-up');
      this.#showFeedback('turn', t('exercise.showing'), this.task.goal);
      await this.view.showNode(this.game.end);
      for (let isFirst = true; this.state === 'showing'; isFirst = false) {
        if (!isFirst) await sleep(SOLUTION_STEP_MS, this.signal);
        if (!(await this.#playAttempt((await this.#loadCorrectMove()).code))) await this.#finish();
      }
    });
  }

  /** Resolves once the board is rendered. The line's last move is then animated. */
  async #showStart() {
    const { parent } = this.start;
    this.#showFeedback('turn', t('play.your-move'), this.task.goal);
    await this.view.showNode(parent ?? this.start);
    if (parent) this.#runExclusive(() => sleep(REPLY_MS, this.signal));
  }

  /**
   * Blocks input during `runTask`, and then goes to the end of the main line.
   * @param {() => Promise<unknown>} runTask
   */
  async #runExclusive(runTask) {
    if (this.#isBusy || this.state !== 'solving') return;
    this.#isBusy = true;
    try {
      await runTask();
    } finally {
      this.#isBusy = false;
      if (!this.signal.aborted) await this.view.showNode(this.game.end);
    }
  }

  get #ply() {
    return this.game.end.ply - this.start.ply;
  }

  async #loadCorrectMove() {
    const { getBestMove, solution = [] } = this.task;
    const line = this.getLine();
    const text = getBestMove ? await getBestMove(line) : solution[this.#ply];
    const { code } = await core.call('move', { line, text }, { signal: this.signal });
    const { moves } = await this.game.loadPosition(this.game.end);
    return /** @type {MoveView} */ (moves.find((move) => move.code === code));
  }

  /**
   * @param {string} code
   * @returns {Promise<boolean>} whether the move was correct
   */
  async #playAttempt(code) {
    const node = await this.game.addVariation(this.game.end, code);
    const result = await this.#judgeMove(await this.game.loadPosition(node));
    this.signal.throwIfAborted();
    node.nags = result.isCorrect ? [GOOD_NAG] : result.isAcceptable ? [] : [MISTAKE_NAG];
    if (result.isCorrect) await this.#acceptMove(node, result);
    else await (result.isAcceptable ? this.#undoAcceptableMove(node, result) : this.#rejectMove(node, result));
    return result.isCorrect;
  }

  /**
   * @param {PositionView} after
   * @returns {AttemptResult | Promise<AttemptResult>}
   */
  #judgeMove(after) {
    const move = /** @type {MoveView} */ (after.last);
    if (after.ending?.winners.includes(this.solver)) return { isCorrect: true };
    return this.task.judge({ move, line: this.getLine(), ply: this.#ply });
  }

  /**
   * @param {TreeNode} node
   * @param {AttemptResult} verdict
   */
  async #acceptMove(node, { text, reply }) {
    this.game.extendMainLine(node);
    this.#hintsThisTurn = 0;
    await this.view.showNode(node);
    if (!reply) return this.#finish(text);
    if (this.state === 'solving') {
      this.#showFeedback('right', t('exercise.right'), text ?? t('exercise.go-on'));
      this.task.onEvent?.('right');
    }
    await sleep(this.state === 'solving' ? REPLY_MS : SOLUTION_STEP_MS, this.signal);
    this.game.extendMainLine(await this.game.addVariation(node, reply));
    await this.view.showNode(this.game.end);
  }

  /**
   * @param {TreeNode} node
   * @param {AttemptResult} verdict
   */
  async #rejectMove(node, { text, reply }) {
    const title = t('exercise.wrong', { move: node.text });
    this.mistakeCount++;
    await this.view.showNode(node);
    this.#showFeedback('wrong', title, text ?? joinSentences(t('exercise.try-again'), this.task.goal));
    this.task.onEvent?.('wrong');
    const [answer] = await Promise.all([reply ?? this.#findWinningReply(node), sleep(WRONG_MOVE_MS, this.signal)]);
    const last = answer ? await this.game.addVariation(node, answer) : node;
    const { ending } = await this.game.loadPosition(last);
    await this.view.showNode(last);
    if (ending && !text) {
      const result = t(ending.winners.length ? 'exercise.loses' : 'exercise.draws');
      this.#showFeedback('wrong', title, joinSentences(result, describeReason(this.rules, ending), this.task.goal));
    }
    if (answer) await sleep(REFUTATION_MS, this.signal);
  }

  /**
   * @param {TreeNode} node
   * @param {AttemptResult} verdict
   */
  async #undoAcceptableMove(node, { text }) {
    await this.view.showNode(node);
    this.#showFeedback(
      'turn',
      t('exercise.also-good', { move: node.text }),
      joinSentences(text ?? t('exercise.try-again'), this.task.goal),
    );
    await sleep(WRONG_MOVE_MS, this.signal);
  }

  /**
   * Returns the opponent's move that wins immediately, or null.
   * @param {TreeNode} node
   */
  async #findWinningReply(node) {
    if ((await this.game.loadPosition(node)).ending) return null;
    const [line, options] = [this.game.getLine(node), { signal: this.signal }];
    const { code } = await core.call('engine-move', { line, level: REFUTING_LEVEL, clock: null, seed: 0 }, options);
    const { ending } = await core.call('position', { ...line, moves: [...line.moves, code] }, options);
    return ending?.winners.some((seat) => seat !== this.solver) ? code : null;
  }

  /** @param {string} [text] */
  async #finish(text) {
    const { ending } = await this.game.loadPosition(this.game.end);
    const state = (this.state = this.state === 'showing' ? 'shown' : 'solved');
    const title = t(state === 'shown' ? 'exercise.shown' : 'exercise.solved');
    this.#showFeedback(
      state,
      title,
      text ?? (ending ? describeReason(this.rules, ending) : (this.task.conclusion ?? '')),
    );
    if (state === 'solved') playSound('end');
    this.task.onEvent?.(state);
  }

  /**
   * @param {FeedbackKind} kind
   * @param {string} title
   * @param {string} text
   */
  #showFeedback(kind, title, text) {
    const disabled = this.state === 'showing';
    this.view.showFeedback(kind, title, text);
    updateChildren(
      this.view.actions,
      (this.state === 'solving' || disabled) && [
        renderButton(t('play.hint'), () => this.showHint(), { icon: 'hint', variant: 'small', disabled }),
        renderButton(t('exercise.show'), () => this.showSolution(), { icon: 'watch', variant: 'small', disabled }),
      ],
    );
  }
}

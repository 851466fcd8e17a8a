/** @import { Piece, Reach } from '../core/messages.js' */
/** @import { CollectStep, StepContext } from './courses.js' */
import { Marks } from '../board/board.js';
import { renderPiece } from '../board/pieces.js';
import { createWalkShape } from '../board/position-board.js';
import { core, loadSetup } from '../core/index.js';
import { formatList, joinSentences, t } from '../i18n/index.js';
import { describeMovement, getPieceName } from '../i18n/names.js';
import { h, joinClasses, updateChildren } from '../ui/dom.js';
import { announce, notifyError } from '../ui/notices.js';
import { playSound } from '../ui/sound.js';
import { countStars, localize } from './courses.js';
import { ExerciseGame, ExerciseView } from './exercise-view.js';
import { renderStar } from './stars.js';

/**
 * @param {CollectStep} step
 * @param {StepContext} context
 */
export async function openCollectStep(step, context) {
  const { rules, signal } = context;
  // The step's FEN has no kings and is not a position, so the step sets the board's pieces itself.
  const line = { rules: rules.text, fen: null, moves: [] };
  const [game, setup] = await Promise.all([ExerciseGame.open(line, signal), loadSetup(rules, step.fen)]);
  const controller = new CollectController(step, context, game, setup.pieces);
  await controller.restart();
  return controller.view;
}

/** One piece collects stars while the others stand still. It is always selected, so one tap moves it. */
class CollectController {
  #starLayer = h('div.pieces.board-stars', { 'aria-hidden': true });
  #moveCount = 0;
  #hintCount = 0;
  /** @type {Reach[]} */
  #moves = [];
  /** @type {Reach | undefined} */
  #hintMove;
  /** @type {Reach | undefined} */
  #lastMove;
  /** Input is processed in order, so that a tap during a request is not lost. */
  #queue = Promise.resolve();

  /**
   * @param {CollectStep} step
   * @param {StepContext} context
   * @param {ExerciseGame} game
   * @param {Piece[]} pieces
   */
  constructor(step, context, game, pieces) {
    this.step = step;
    this.context = context;
    this.mover = /** @type {Piece} */ (pieces.find(({ square }) => square === step.piece));
    this.otherPieces = pieces.filter((piece) => piece !== this.mover);
    /** The mover's square and the remaining stars. Each move creates a new object. */
    this.state = { square: step.piece, stars: step.stars };
    this.view = new ExerciseView(game, context.signal, {
      bottom: 'south',
      boardHandlers: {
        onPress: (square) => this.#enqueue(() => this.#tryMove(square, false)),
        onDrop: (_, to) => to && this.#enqueue(() => this.#tryMove(to, true)),
        onHover: (square) => this.#renderShapes(square),
      },
      solo: {
        onHint: () => this.#enqueue(() => this.#showHint()),
        onRestart: () => this.#enqueue(() => this.restart()),
      },
    });
    this.view.board.element.append(this.#starLayer);
    this.view.turnIcon = renderPiece(context.rules, this.mover);
  }

  async restart() {
    this.state = { square: this.step.piece, stars: this.step.stars };
    [this.#moveCount, this.#lastMove] = [0, undefined];
    this.#showInstruction();
    await this.#render([]);
    announce(t('learn.stars-on', { squares: formatList(this.state.stars) }));
  }

  /** The pieces on the board, the mover first. A piece on a star is captured with it. */
  get #pieces() {
    const { state, step } = this;
    const isOnBoard = (/** @type {Piece} */ { square }) => state.stars.includes(square) || !step.stars.includes(square);
    return [{ ...this.mover, square: state.square }, ...this.otherPieces.filter(isOnBoard)];
  }

  /** @param {Piece[]} pieces */
  async #loadMoves(pieces) {
    const moves = await core.call('reach', { rules: this.context.rules.text, pieces, square: this.state.square });
    return moves.filter(({ escape }) => !escape);
  }

  /** Returns a shortest route over the remaining stars, or null if one is unreachable. */
  #findRoute() {
    return core.call('collect-route', { rules: this.context.rules.text, pieces: this.#pieces, ...this.state });
  }

  /** @param {() => Promise<void>} runTask */
  #enqueue(runTask) {
    const isActive = () => this.state.stars.length > 0 && !this.context.signal.aborted;
    this.#queue = this.#queue.then(() => (isActive() ? runTask() : undefined)).catch(notifyError);
  }

  #showInstruction() {
    this.view.showFeedback('turn', t('learn.collect', { count: this.step.stars.length }), localize(this.step.text));
  }

  /**
   * @param {string} square
   * @param {boolean} isDragged
   */
  async #tryMove(square, isDragged) {
    if (square === this.state.square) return;
    const move = this.#moves.find(({ to }) => to === square);
    if (!move) return this.#explainIllegalMove(square);
    playSound(this.state.stars.includes(square) ? 'capture' : 'move');
    const stars = this.state.stars.filter((star) => star !== square);
    [this.state, this.#lastMove] = [{ square, stars }, move];
    this.#moveCount++;
    if (this.view.feedbackKind !== 'turn') this.#showInstruction();
    await this.#render(isDragged ? [] : move.walk);
    if (!stars.length) return this.#finish();
    const moveText = t('say.move', { piece: getPieceName(this.mover.kind), from: move.from, to: square });
    announce(joinSentences(moveText, t('learn.stars-on', { squares: formatList(stars) })));
    this.#warnIfUnsolvable().catch(notifyError);
  }

  /** @param {string} square */
  async #explainIllegalMove(square) {
    const { mover, step, view } = this;
    const piece = getPieceName(mover.kind);
    const isBlocked = (await this.#loadMoves(this.#pieces.slice(0, 1))).some(({ to }) => to === square);
    const isOwnPiece = view.board.layer.get(square)?.piece.side === mover.side;
    const blockedText = step.barred ? localize(step.barred) : t('learn.blocked', { piece });
    const cause = isBlocked ? blockedText : describeMovement(this.context.rules, mover.kind);
    const text = isOwnPiece ? t('learn.only-this-piece', { piece }) : joinSentences(cause, t('learn.follow-dots'));
    view.showFeedback('wrong', t('learn.not-there', { square }), text);
  }

  /** A piece that cannot move backward can make a star unreachable. */
  async #warnIfUnsolvable() {
    const { state } = this;
    if (!(await this.#findRoute()) && state === this.state)
      this.view.showFeedback('wrong', t('learn.stranded'), t('learn.stranded-text'));
  }

  async #showHint() {
    const previous = this.#hintMove;
    this.#hintMove = (await this.#findRoute())?.[0];
    if (!this.#hintMove) return this.restart();
    if (!previous) this.#hintCount++;
    this.#showInstruction();
    this.#renderShapes();
    announce(t('learn.go-to', { square: this.#hintMove.to }));
  }

  /** @param {string[]} walk the squares to animate the mover along */
  async #render(walk) {
    const { state, step } = this;
    const { board, counters } = this.view;
    const notes = new Map(state.stars.map((square) => [square, t('learn.star')]));
    [this.#moves, this.#hintMove] = [[], undefined];
    board.show({ pieces: this.#pieces, walk, notes, marks: new Marks(), draggable: [], shapes: [] });
    const stars = state.stars.map((square) => {
      const star = h('div', { class: joinClasses('piece', board.layer.get(square) && 'on-piece') }, renderStar());
      star.style.transform = board.geometry.getTransform(square);
      return star;
    });
    updateChildren(this.#starLayer, stars);
    updateChildren(counters, t('learn.moves', { count: this.#moveCount, best: step.best }));
    if (!stars.length) return this.#renderShapes();

    this.#moves = await this.#loadMoves(this.#pieces);
    const marks = new Marks().add('selected', state.square);
    for (const { to } of this.#moves) marks.add(board.layer.get(to) ? 'capture' : 'target', to);
    if (step.guided && !this.#moveCount) this.#hintMove = (await this.#findRoute())?.[0];
    board.show({ marks, draggable: [state.square] });
    this.#renderShapes();
  }

  /** @param {string | null} [hoveredSquare] */
  #renderShapes(hoveredSquare) {
    const hovered = this.#moves.find(({ to }) => to === hoveredSquare);
    const hint = this.#hintMove && { squares: this.#hintMove.walk, kind: /** @type {const} */ ('best') };
    const trail = this.#lastMove && { squares: this.#lastMove.walk, kind: /** @type {const} */ ('trail') };
    this.view.board.show({
      shapes: [trail, hovered ? createWalkShape(hovered) : hint].flatMap((shape) => shape ?? []),
    });
  }

  #finish() {
    const extraMoves = this.#moveCount - this.step.best;
    const comment = extraMoves ? t('learn.fewer', { count: this.step.best }) : undefined;
    playSound('end');
    this.context.onDone(countStars(extraMoves + this.#hintCount), comment);
  }
}

/** @import { MoveView, Piece, PositionView, Reach, RulesInfo, Seat } from '../core/messages.js' */
/** @import { BoardHandlers } from './input.js' */
/** @import { Shape } from './shapes.js' */
import { t } from '../i18n/index.js';
import { getOwnedPieceName } from '../i18n/names.js';
import { announce } from '../ui/notices.js';
import { Board, Marks } from './board.js';

/**
 * @typedef {object} PositionHandlers
 * @property {(move: MoveView, isDragged: boolean) => void} onMove
 * @property {(from: string, to: string) => void} onIllegalMove
 * @property {(piece: Piece | null) => void} onSelect
 * @property {BoardHandlers} [boardHandlers] replace this class's own input handling
 */

/**
 * Lets a seat choose a move while it is not its turn.
 * @typedef {object} PremoveOptions
 * @property {Seat} seat
 * @property {{ from: string, to: string } | null} move
 * @property {(piece: Piece) => Promise<string[]>} loadTargets
 * @property {(move: { from: string, to: string } | null) => void} onChoose
 */

/**
 * @param {Reach} reach
 * @returns {Shape}
 */
export function createWalkShape({ walk, escape }) {
  return { squares: walk, kind: escape ? 'escape' : 'walk' };
}

/**
 * @param {Piece[]} pieces
 * @param {MoveView} move
 * @returns {Piece[]}
 */
export function getPiecesAfterMove(pieces, move) {
  const emptied = [move.from, ...move.captured.map(({ square }) => square)];
  const others = pieces.filter(({ square }) => !emptied.includes(square));
  return [...others, { ...move.piece, kind: move.promotion ?? move.piece.kind, square: move.to }];
}

/** A board with piece selection and move input. A `PositionView` lists every move, so a click needs no request. */
export class PositionBoard {
  /** @type {PositionView | null} null after an optimistic move, until the next position loads */
  #position = null;
  #isMovable = false;
  /** @type {Piece | null} */
  #selected = null;
  #wasSelected = false;
  /** @type {string | null} */
  #hoveredSquare = null;
  /** @type {Shape[]} */
  #adviceShapes = [];
  /** @type {string[]} */
  #hanging = [];
  /** @type {PremoveOptions | null} */
  #premoves = null;
  /** @type {string[] | null} for the selected piece; null while they load */
  #premoveTargets = null;

  /**
   * @param {RulesInfo} rules
   * @param {Seat} bottom
   * @param {PositionHandlers} handlers
   */
  constructor(rules, bottom, handlers) {
    this.handlers = handlers;
    this.board = new Board(rules, {
      label: t('board'),
      bottom,
      handlers: handlers.boardHandlers ?? {
        onPress: (square) => this.#onPress(square),
        onTap: () => this.#wasSelected && this.#select(null),
        onDrop: (from, to) => this.#onDrop(from, to),
        onHover: (square) => this.#onHover(square),
        onRightClick: () => this.#cancelPremove(),
        onCancel: () => this.#setPremove(null),
      },
    });
  }

  /**
   * @param {PositionView} position
   * @param {boolean} isMovable whether the user may move for the side to move
   */
  show(position, isMovable) {
    const previous = this.#position;
    if (position === previous && isMovable === this.#isMovable) return;
    if (position === previous) this.#selected = null;
    this.#position = position;
    this.#isMovable = isMovable;
    if (position !== previous) {
      const isStepBack = previous?.last && previous.ply === position.ply + 1;
      this.#adviceShapes = [];
      this.#hanging = [];
      this.board.show({
        pieces: position.pieces,
        walk: isStepBack ? previous.last?.walk.toReversed() : position.last?.walk,
      });
    }
    const selected = this.#selected && this.#getPiece(this.#selected.square);
    this.#select(selected?.side === this.#selected?.side ? selected : null, { isSilent: true });
  }

  /**
   * Moves the piece before the core has returned the new position.
   * @param {MoveView} move
   * @param {boolean} isDragged
   */
  showOptimisticMove(move, isDragged) {
    const pieces = getPiecesAfterMove(this.board.layer.pieces, move);
    this.#position = null;
    this.#selected = null;
    const marks = new Marks().add('last', move.from, move.to);
    this.board.show({ pieces, walk: isDragged ? [] : move.walk, marks, draggable: [], shapes: [] });
  }

  /**
   * Shows the engine's arrows until the position changes.
   * @param {Shape[]} shapes
   */
  showAdvice(shapes) {
    this.#adviceShapes = shapes;
    this.#showShapes();
  }

  /**
   * Marks hanging pieces until the position changes.
   * @param {string[]} squares
   */
  markHanging(squares) {
    this.#hanging = squares;
    if (this.#position) this.board.show({ marks: this.#createMarks(this.#position) });
  }

  /** @param {PremoveOptions | null} premoves */
  setPremoveOptions(premoves) {
    const previous = this.#premoves;
    this.#premoves = premoves;
    if (previous?.seat !== premoves?.seat || previous?.move !== premoves?.move)
      this.#select(this.#selected, { isSilent: true });
  }

  /** @param {string} square */
  #isPremoveTarget(square) {
    const piece = this.#selected;
    if (!piece || piece.side !== this.#premoves?.seat) return false;
    return this.#premoveTargets?.includes(square) ?? this.#getPiece(square)?.side !== piece.side;
  }

  /** @param {string | null} to null clears the selection and cancels any premove */
  #setPremove(to) {
    const from = this.#selected?.square;
    this.#select(null);
    this.#premoves?.onChoose(from && to ? { from, to } : null);
  }

  /** @param {Piece} piece */
  async #loadPremoveTargets(piece) {
    const targets = await this.#premoves?.loadTargets(piece);
    if (!targets || piece !== this.#selected || !this.#position) return;
    this.#premoveTargets = targets;
    this.board.show({ marks: this.#createMarks(this.#position) });
  }

  /** @param {string} square */
  #getPiece(square) {
    return this.#position?.pieces.find((piece) => piece.square === square) ?? null;
  }

  /** False if the piece is selected only to show its reach. */
  get #canMoveSelected() {
    return this.#isMovable && this.#selected?.side === this.#position?.turn;
  }

  /** @returns {(Reach | MoveView)[]} */
  get #selectedReach() {
    const { moves = [], reach = [] } = this.#position ?? {};
    return [...moves, ...reach].filter(({ from }) => from === this.#selected?.square);
  }

  /** @param {string} square */
  #onPress(square) {
    const piece = this.#getPiece(square);
    this.#wasSelected = square === this.#selected?.square;
    if (this.#selected && this.#canMoveSelected && piece?.side !== this.#selected.side)
      this.#tryMove(this.#selected.square, square, false);
    else if (this.#isPremoveTarget(square)) this.#setPremove(square);
    else if (!piece) this.#setPremove(null);
    else this.#select(piece);
  }

  /**
   * @param {string} from
   * @param {string | null} to
   */
  #onDrop(from, to) {
    if (!to || from !== this.#selected?.square) return;
    if (this.#canMoveSelected) this.#tryMove(from, to, true);
    else if (this.#isPremoveTarget(to)) this.#setPremove(to);
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {boolean} isDragged
   */
  #tryMove(from, to, isDragged) {
    const move = this.#position?.moves.find((legal) => legal.from === from && legal.to === to);
    this.#select(move || isDragged ? null : this.#getPiece(to));
    if (move) this.handlers.onMove(move, isDragged);
    else this.handlers.onIllegalMove(from, to);
  }

  /**
   * @param {Piece | null} piece
   * @param {{ isSilent?: boolean }} [options]
   */
  #select(piece, { isSilent = false } = {}) {
    if (!this.#position) return;
    const { pieces, turn } = this.#position;
    this.#selected = piece;
    this.#premoveTargets = null;
    if (piece && piece.side === this.#premoves?.seat) this.#loadPremoveTargets(piece);
    const mover = this.#isMovable ? turn : this.#premoves?.seat;
    const draggable = pieces.filter(({ side }) => side === mover).map(({ square }) => square);
    this.board.show({ marks: this.#createMarks(this.#position), draggable });
    this.#showShapes();
    this.handlers.onSelect(piece);
    if (!piece || isSilent) return;
    const squares = this.#selectedReach
      .filter(({ escape }) => !escape)
      .map(({ to }) => to)
      .sort();
    const name = getOwnedPieceName(this.board.rules.family, piece);
    announce(
      squares.length
        ? t('say.reaches', { piece: name, squares: squares.join(t('comma')) })
        : t('say.stuck', { piece: name }),
    );
  }

  /** @param {PositionView} position */
  #createMarks({ trail, dice, attacked, moves }) {
    const ready = this.#isMovable && dice ? moves.map(({ from }) => from) : [];
    const marks = new Marks().add('attacked', ...attacked).add('hanging', ...this.#hanging);
    marks.add('last', ...new Set(trail)).add('ready', ...new Set(ready));
    if (this.#selected) marks.add('selected', this.#selected.square);
    for (const reach of this.#selectedReach) {
      if (reach.escape) marks.add('escape', reach.to);
      else if (!this.#canMoveSelected || !moves.some((move) => move === reach)) marks.add('reach', reach.to);
      else marks.add(this.#getPiece(reach.to) ? 'capture' : 'target', reach.to);
      if (this.#canMoveSelected && 'draws' in reach && reach.draws) marks.add('drawing', reach.to);
    }
    const { move } = this.#premoves ?? {};
    const premoveOnly = (this.#premoveTargets ?? []).filter(
      (square) => !this.#selectedReach.some(({ to }) => to === square),
    );
    return marks.add('premovable', ...premoveOnly).add('premove', ...(move ? [move.from, move.to] : []));
  }

  /** @param {string | null} square */
  #onHover(square) {
    this.#hoveredSquare = square;
    if (this.#selected) this.#showShapes();
  }

  /** Returns whether there was a premove. */
  #cancelPremove() {
    if (!this.#premoves?.move) return false;
    this.#premoves.onChoose(null);
    return true;
  }

  #showShapes() {
    const last = this.#position?.last;
    const hovered = this.#selectedReach.find(({ to }) => to === this.#hoveredSquare);
    /** @type {Shape[]} */
    const trail = last && last.walk.length > 2 && !this.#selected ? [{ squares: last.walk, kind: 'trail' }] : [];
    this.board.show({ shapes: [...trail, ...(hovered ? [createWalkShape(hovered)] : this.#adviceShapes)] });
  }
}

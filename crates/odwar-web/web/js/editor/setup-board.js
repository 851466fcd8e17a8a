/** @import { Piece, RulesInfo, Setup } from '../core/messages.js' */
import { Board, Marks } from '../board/board.js';
import { renderPiece } from '../board/pieces.js';
import { t, usePieceNames } from '../i18n/index.js';
import { getOwnedPieceName } from '../i18n/names.js';
import { h, updateChildren } from '../ui/dom.js';
import { renderIcon } from '../ui/icons.js';

/** @typedef {Omit<Piece, 'square'>} PalettePiece */
/** @typedef {'move' | 'erase' | PalettePiece} Tool */

/** A board for free placement of pieces, and its piece palette. */
export class SetupBoard {
  /** @type {Tool} */
  #tool = 'move';
  /** @type {string | null} the square selected by a click or a key */
  #selectedSquare = null;
  /** @type {string[]} */
  #wrongSquares = [];
  #rules;
  #setup;
  #onChange;
  /** Its width is the style sheet's `--board`. */
  stage = h('div.stage');
  palette = h('div.palette', { role: 'group', 'aria-label': t('editor.tools') });

  /**
   * @param {RulesInfo} rules
   * @param {Setup} setup
   * @param {{ onChange: (setup: Setup) => unknown }} handlers called after each user edit
   */
  constructor(rules, setup, { onChange }) {
    usePieceNames(rules);
    this.#rules = rules;
    this.#setup = setup;
    this.#onChange = onChange;
    this.board = this.#createBoard();
    this.update({});
  }

  /**
   * Omitted fields keep their values.
   * @param {{ rules?: RulesInfo, setup?: Setup, wrongSquares?: string[] }} view
   */
  update({ rules = this.#rules, setup = this.#setup, wrongSquares = this.#wrongSquares }) {
    const isOtherBoard =
      rules.preset !== this.#rules.preset || String(rules.board.marked) !== String(this.#rules.board.marked);
    if (setup !== this.#setup) this.#selectedSquare = null;
    [this.#rules, this.#setup, this.#wrongSquares] = [rules, setup, wrongSquares];
    if (isOtherBoard) this.board = this.#createBoard();
    const marks = new Marks().add('wrong', ...wrongSquares);
    if (this.#selectedSquare) marks.add('selected', this.#selectedSquare);
    this.board.show({ pieces: setup.pieces, marks, draggable: setup.pieces.map(({ square }) => square) });
  }

  /** Rotates the board to the next seat. */
  rotate() {
    const { seats } = this.#rules;
    this.board.setOrientation(seats[(seats.indexOf(this.board.bottom) + 1) % seats.length]);
  }

  #createBoard() {
    const board = new Board(this.#rules, {
      label: t('board'),
      handlers: {
        onTap: (square) => this.#onTap(square),
        onDrop: (from, to) => this.#placePiece(to, this.#getPieceAt(from), from),
        onRightClick: (square) => {
          this.#placePiece(square);
          return true;
        },
        onCancel: () => this.#selectSquare(null),
      },
    });
    this.#tool = 'move';
    updateChildren(this.stage, board.element);
    this.#renderPalette();
    return board;
  }

  /** @param {string} square */
  #getPieceAt(square) {
    return this.#setup.pieces.find((piece) => piece.square === square);
  }

  /** @param {string} square */
  #onTap(square) {
    const [tool, piece, selected] = [this.#tool, this.#getPieceAt(square), this.#selectedSquare];
    if (tool === 'erase') this.#placePiece(square);
    else if (tool !== 'move')
      this.#placePiece(square, piece?.side === tool.side && piece.kind === tool.kind ? undefined : tool);
    else if (selected && selected !== square) this.#placePiece(square, this.#getPieceAt(selected), selected);
    else this.#selectSquare(piece && !selected ? square : null);
  }

  /** @param {string | null} square */
  #selectSquare(square) {
    this.#selectedSquare = square;
    this.update({});
  }

  /**
   * @param {string | null} square null is off the board
   * @param {PalettePiece} [palettePiece] if omitted, the square is cleared
   * @param {string} [from] the square to vacate
   */
  #placePiece(square, palettePiece, from) {
    const others = this.#setup.pieces.filter((piece) => piece.square !== square && piece.square !== from);
    if (!palettePiece && others.length === this.#setup.pieces.length) return;
    const pieces = palettePiece && square ? [...others, { ...palettePiece, square }] : others;
    this.update({ setup: { ...this.#setup, pieces } });
    this.#onChange(this.#setup);
  }

  #renderPalette() {
    const { family, pieces, seats } = this.#rules;
    const tools = [
      this.#renderToolButton('move', t('editor.move'), renderIcon('move')),
      this.#renderToolButton('erase', t('editor.erase'), renderIcon('erase')),
    ];
    /** @param {PalettePiece} piece */
    const renderPieceButton = (piece) =>
      this.#renderToolButton(piece, getOwnedPieceName(family, piece), renderPiece(this.#rules, piece));
    const rows = seats
      .toReversed()
      .map((side, row) => [pieces.map(({ kind }) => renderPieceButton({ side, kind })), tools[row] ?? h('span')]);
    this.palette.style.setProperty('--tools', String(pieces.length + 1));
    updateChildren(this.palette, rows);
  }

  /**
   * @param {Tool} tool
   * @param {string} label
   * @param {SVGElement} image
   */
  #renderToolButton(tool, label, image) {
    const selectTool = () => {
      this.#tool = tool;
      this.#selectSquare(null);
      this.#renderPalette();
    };
    return h(
      'button',
      {
        type: 'button',
        title: label,
        'aria-label': label,
        'aria-pressed': JSON.stringify(tool) === JSON.stringify(this.#tool),
        'data-key': label,
        onclick: selectTool,
        onpointerdown: (event) => typeof tool !== 'string' && this.#startDrag(event, tool),
      },
      image,
    );
  }

  /**
   * Drags a piece from the palette to the board.
   * @param {PointerEvent} downEvent
   * @param {PalettePiece} palettePiece
   */
  #startDrag(downEvent, palettePiece) {
    const image = /** @type {SVGElement} */ (/** @type {Element} */ (downEvent.currentTarget).firstElementChild);
    const dragController = new AbortController();
    const options = { signal: dragController.signal };
    /** @param {PointerEvent} move */
    const onMove = (move) =>
      (image.style.translate = `${move.clientX - downEvent.clientX}px ${move.clientY - downEvent.clientY}px`);
    /** @param {PointerEvent} event */
    const onEnd = (event) => {
      const square = event.type === 'pointerup' && this.board.getSquareAtPointer(event);
      dragController.abort();
      image.style.translate = '';
      if (square) this.#placePiece(square, palettePiece);
    };
    addEventListener('pointermove', onMove, options);
    addEventListener('pointerup', onEnd, options);
    addEventListener('pointercancel', onEnd, options);
  }
}

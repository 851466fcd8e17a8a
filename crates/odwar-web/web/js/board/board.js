/** @import { Piece, RulesInfo, Seat } from '../core/messages.js' */
/** @import { BoardHandlers } from './input.js' */
/** @import { Shape } from './shapes.js' */
import { t } from '../i18n/index.js';
import { getOwnedPieceName } from '../i18n/names.js';
import { h, joinClasses, svg, updateChildren } from '../ui/dom.js';
import { AnnotationLayer } from './annotations.js';
import { Geometry, isDarkSquare } from './geometry.js';
import { BoardInput } from './input.js';
import { PieceLayer } from './pieces.js';
import { renderShape } from './shapes.js';

/** @typedef {'selected' | 'last' | 'target' | 'capture' | 'reach' | 'escape' | 'attacked' | 'hanging' | 'drawing' | 'differs' | 'wrong' | 'ready' | 'premove' | 'premovable'} Mark */

export class Marks {
  /** @type {Map<string, Mark[]>} */
  #marks = new Map();

  /**
   * @param {Mark} mark
   * @param {...string} squares
   */
  add(mark, ...squares) {
    for (const square of squares) this.#marks.set(square, [...this.get(square), mark]);
    return this;
  }

  /** @param {string} square */
  get(square) {
    return this.#marks.get(square) ?? [];
  }
}

/**
 * Renders pieces, marks and shapes on a board of any size, and reports input to its handlers. It contains no rules.
 * Without handlers it is a static image.
 */
export class Board {
  /** @type {Map<string, HTMLElement>} */
  #cells = new Map();
  #grid;
  #marks = new Marks();
  /** @type {Set<string>} */
  #draggable = new Set();
  /** @type {Shape[]} */
  #shapes = [];
  /** @type {Map<string, string>} extra accessible text, by square */
  #notes = new Map();
  #overlay;
  #isInteractive;
  /** The user's annotations, which are cleared when the pieces change. */
  annotations = new AnnotationLayer(() => {
    this.element.classList.toggle('sketching', this.annotations.brush !== null);
    this.#updateSquares();
    this.#renderShapes();
  });

  /**
   * @param {RulesInfo} rules
   * @param {{ label: string, bottom?: Seat, handlers?: BoardHandlers }} options
   */
  constructor(rules, { label, bottom = 'south', handlers }) {
    const { files, ranks } = rules.board;
    this.rules = rules;
    this.bottom = bottom;
    this.geometry = new Geometry(rules.board, bottom);
    this.layer = new PieceLayer(rules, this.geometry);
    this.#isInteractive = Boolean(handlers);
    this.#grid = h('div.squares', { role: handlers ? 'grid' : 'img', 'aria-label': label });
    this.#overlay = svg('svg.shapes', { viewBox: `0 0 ${files} ${ranks}`, 'aria-hidden': true });
    this.element = h(
      'div',
      { class: joinClasses('board', rules.family, !handlers && 'picture') },
      this.#grid,
      this.layer.element,
      this.#overlay,
    );
    this.element.style.setProperty('--files', String(files));
    this.element.style.setProperty('--ranks', String(ranks));
    this.#renderGrid();
    if (handlers) new BoardInput(this, handlers);
  }

  /**
   * Updates only the properties that are given.
   * @param {{ pieces?: Piece[], walk?: string[], marks?: Marks, draggable?: string[], shapes?: Shape[], notes?: Map<string, string> }} view
   */
  show({ pieces, walk, marks, draggable, shapes, notes }) {
    if (pieces) this.layer.show(pieces, walk);
    if (pieces) this.annotations.show([]);
    if (marks) this.#marks = marks;
    if (draggable) this.#draggable = new Set(draggable);
    if (notes) this.#notes = notes;
    if (pieces || marks || draggable || notes) this.#updateSquares();
    if (shapes && (JSON.stringify(shapes) !== JSON.stringify(this.#shapes) || pieces)) {
      this.#shapes = shapes;
      this.#renderShapes();
    }
    return this;
  }

  /** @param {Seat} bottom */
  setOrientation(bottom) {
    const focused = [...this.#cells].find(([, cell]) => cell === document.activeElement);
    this.bottom = bottom;
    this.geometry = this.layer.geometry = new Geometry(this.rules.board, bottom);
    this.#renderGrid();
    this.layer.show(this.layer.pieces);
    this.#renderShapes();
    if (focused) this.focus(focused[0]);
  }

  /** @param {string} square */
  focus(square) {
    for (const [name, cell] of this.#cells) cell.tabIndex = name === square ? 0 : -1;
    this.#cells.get(square)?.focus();
  }

  /** @param {string} square */
  isDraggable(square) {
    return this.#draggable.has(square);
  }

  /** @param {{ clientX: number, clientY: number }} pointer */
  getSquareAtPointer({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const column = Math.floor(((clientX - left) / width) * this.geometry.files);
    const row = Math.floor(((clientY - top) / height) * this.geometry.ranks);
    return this.geometry.getSquare({ column, row });
  }

  #renderShapes() {
    updateChildren(
      this.#overlay,
      [...this.#shapes, ...this.annotations.shapes].map((shape) => renderShape(shape, this.geometry)),
    );
  }

  #updateSquares() {
    for (const [square, cell] of this.#cells) this.#updateSquare(square, cell);
  }

  #renderGrid() {
    const { files, ranks } = this.geometry;
    const rows = Array.from({ length: ranks }, (_, row) =>
      h(
        'div',
        { role: this.#isInteractive ? 'row' : null },
        Array.from({ length: files }, (__, column) => this.#createCell(column, row)),
      ),
    );
    updateChildren(this.#grid, rows);
    this.element.classList.toggle('flipped', this.geometry.isFlipped);
    this.element.dataset.bottom = this.bottom;
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #createCell(column, row) {
    const square = this.geometry.getSquare({ column, row }) ?? '';
    const isBottom = row === this.geometry.ranks - 1;
    const [left, below] = this.geometry.isSideways ? [square[0], square.slice(1)] : [square.slice(1), square[0]];
    const cell = h(
      'div',
      this.#isInteractive
        ? { role: 'gridcell', 'data-square': square, tabindex: isBottom && column === 0 ? 0 : -1 }
        : {},
      column === 0 && h('i.rank', { 'data-text': left, 'aria-hidden': true }),
      isBottom && h('i.file', { 'data-text': below, 'aria-hidden': true }),
    );
    this.#cells.set(square, cell);
    this.#updateSquare(square, cell);
    return cell;
  }

  /**
   * @param {string} square
   * @param {HTMLElement} cell
   */
  #updateSquare(square, cell) {
    const { pattern, marked } = this.rules.board;
    const marks = this.#marks.get(square);
    const piece = this.layer.get(square)?.piece;
    const classNames = [
      pattern === 'checkered' && isDarkSquare(square) && 'dark',
      marked.includes(square) && 'crossed',
      piece && 'occupied',
    ];
    setAttributeIfChanged(
      cell,
      'class',
      joinClasses('square', ...classNames, this.#draggable.has(square) && 'draggable', ...marks),
    );
    if (!this.#isInteractive) return;
    const labels = [
      square,
      piece && getOwnedPieceName(this.rules.family, piece),
      ...marks.map((mark) => t(`mark.${mark}`)),
    ];
    setAttributeIfChanged(
      cell,
      'aria-label',
      [...labels, this.#notes.get(square), ...this.annotations.getLabels(square)].filter(Boolean).join(t('comma')),
    );
  }
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function setAttributeIfChanged(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * @param {RulesInfo} rules
 * @param {Piece[]} pieces
 * @param {{ label?: string, bottom?: Seat, marks?: Marks, shapes?: Shape[] }} [options]
 */
export function renderStaticBoard(rules, pieces, { label = t('board'), bottom, marks, shapes } = {}) {
  return new Board(rules, { label, bottom }).show({ pieces, marks, shapes }).element;
}

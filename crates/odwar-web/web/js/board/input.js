/** @import { Board } from './board.js' */
import { getModifierBrush } from './annotations.js';

/**
 * A click, a touch and the Enter key each call `onPress` and then `onTap`.
 * @typedef {object} BoardHandlers
 * @property {(square: string) => void} [onPress]
 * @property {(square: string) => void} [onTap] released without dragging
 * @property {(from: string, to: string | null) => void} [onDrop] `to` is null off the board
 * @property {(square: string | null) => void} [onHover] the pointer or the keyboard focus is over a square
 * @property {(square: string) => boolean} [onRightClick] returns whether it handled the click; if not, the click draws
 * @property {() => void} [onCancel]
 */

const DRAG_THRESHOLD_PIXELS = 5;

/** @type {Record<string, [number, number]>} */
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Translates pointer and keyboard events on a board into handler calls. */
export class BoardInput {
  /** @type {{ square: string, x: number, y: number, isDrawing: boolean, draggedElement: HTMLElement | null } | null} */
  #press = null;
  #pointerHandled = false;
  /** @type {string | null} */
  #hoveredSquare = null;

  /**
   * @param {Board} board
   * @param {BoardHandlers} handlers
   */
  constructor(board, handlers) {
    this.board = board;
    this.handlers = handlers;
    const { element } = board;
    element.addEventListener('pointerdown', (event) => this.#onPointerDown(event));
    element.addEventListener('pointermove', (event) => this.#onPointerMove(event));
    element.addEventListener('pointerup', (event) => this.#onPointerUp(event));
    element.addEventListener('pointercancel', () => this.#endPress());
    element.addEventListener('pointerleave', () => this.#setHoveredSquare(null));
    element.addEventListener('click', (event) => this.#onClick(event));
    element.addEventListener('keydown', (event) => this.#onKeyDown(event));
    element.addEventListener('focusin', (event) => this.#setHoveredSquare(getEventSquare(event)));
    element.addEventListener('contextmenu', (event) => event.preventDefault());
    // Suppress the click that follows a touch, which would hit any dialog that the touch has opened.
    element.addEventListener('touchend', (event) => event.cancelable && event.preventDefault());
    // A mouse press does not focus the board, so that the arrow keys still navigate the game.
    element.addEventListener('mousedown', (event) => event.preventDefault());
  }

  /** @param {PointerEvent} event */
  #onPointerDown(event) {
    const square = this.board.getSquareAtPointer(event);
    if (!square || !event.isPrimary) return;
    if (
      document.activeElement instanceof HTMLElement &&
      document.activeElement.matches('input, textarea, select, .square')
    ) {
      document.activeElement.blur();
    }
    this.#endPress();
    this.#pointerHandled = event.pointerType !== 'touch';
    const isDrawing = event.button !== 0 || this.board.annotations.brush !== null;
    this.#press = { square, x: event.clientX, y: event.clientY, isDrawing, draggedElement: null };
    this.board.element.setPointerCapture(event.pointerId);
    if (!isDrawing) this.#pressSquare(square);
  }

  /** @param {PointerEvent} event */
  #onPointerMove(event) {
    if (!event.isPrimary) return;
    this.#setHoveredSquare(this.board.getSquareAtPointer(event));
    const press = this.#press;
    if (!press || press.isDrawing || !this.board.isDraggable(press.square)) return;
    if (!press.draggedElement && Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG_THRESHOLD_PIXELS)
      return;
    press.draggedElement ??= this.board.layer.get(press.square)?.element ?? null;
    if (!press.draggedElement) return;
    const { left, top } = this.board.element.getBoundingClientRect();
    press.draggedElement.classList.add('dragged');
    press.draggedElement.style.transform = `translate(calc(${event.clientX - left}px - 50%), calc(${event.clientY - top}px - 50%))`;
  }

  /** @param {PointerEvent} event */
  #onPointerUp(event) {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    const square = this.board.getSquareAtPointer(event);
    this.#endPress();
    if (press.isDrawing) {
      if (square) this.#drawAnnotation(press.square, square, event);
    } else if (square === press.square) this.handlers.onTap?.(square);
    else if (press.draggedElement) this.handlers.onDrop?.(press.square, square);
  }

  /** @param {string} square */
  #pressSquare(square) {
    if (!this.board.annotations.onChange) this.board.annotations.show([]);
    this.handlers.onPress?.(square);
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {PointerEvent} event
   */
  #drawAnnotation(from, to, event) {
    const { annotations } = this.board;
    if (this.handlers.onRightClick?.(from)) return;
    if (from === to && event.button === 0 && annotations.brush) annotations.tap(to);
    else annotations.toggle({ from, to, brush: annotations.brush ?? getModifierBrush(event) });
  }

  #endPress() {
    const press = this.#press;
    this.#press = null;
    if (!press?.draggedElement) return;
    press.draggedElement.classList.remove('dragged');
    press.draggedElement.style.transform = this.board.geometry.getTransform(press.square);
  }

  /**
   * Screen readers may send a click with no pointer events before it.
   * @param {MouseEvent} event
   */
  #onClick(event) {
    const square = getEventSquare(event);
    if (square && (!this.#pointerHandled || event.detail === 0)) this.#activateSquare(square);
    this.#pointerHandled = false;
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    const square = getEventSquare(event);
    if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROW_KEYS) {
      const { column, row } = this.board.geometry.getCell(square);
      const [columnStep, rowStep] = ARROW_KEYS[event.key];
      this.board.focus(this.board.geometry.getSquare({ column: column + columnStep, row: row + rowStep }) ?? square);
    } else if (event.key === 'Enter' || event.key === ' ') this.#activateSquare(square);
    else if (event.key === 'Escape' && this.handlers.onCancel) this.handlers.onCancel();
    else return;
    event.preventDefault();
  }

  /** @param {string} square */
  #activateSquare(square) {
    if (this.board.annotations.brush) return this.board.annotations.tap(square);
    this.#pressSquare(square);
    this.handlers.onTap?.(square);
  }

  /** @param {string | null} square */
  #setHoveredSquare(square) {
    if (square === this.#hoveredSquare) return;
    this.#hoveredSquare = square;
    this.handlers.onHover?.(square);
  }
}

/** @param {Event} event */
function getEventSquare({ target }) {
  return target instanceof HTMLElement ? (target.dataset.square ?? null) : null;
}

/** @import { RulesInfo } from '../core/messages.js' */
/** @import { BoardHandlers } from '../board/input.js' */
import { Board, Marks } from '../board/board.js';
import { t } from '../i18n/index.js';
import { settings } from '../settings.js';
import { h, svg } from '../ui/dom.js';

/** The number of squares around the knight that stay visible on a scrolling board. */
const MARGIN = 2.5;
/** Boards with more files or ranks than this use the small-square style. */
const LARGE_BOARD_SIZE = 10;

/**
 * @typedef {object} TourState
 * @property {string[]} squares the path so far
 * @property {boolean} [closed] whether to draw the move back to the start
 * @property {string[]} [next] the squares that it can go to
 * @property {string} [hint] the square that it should go to
 * @property {number} [keep] how many squares come before the dead end
 */

/**
 * @param {string[]} first
 * @param {string[]} second
 */
export function getCommonPrefixLength(first, second) {
  const length = first.findIndex((square, index) => square !== second[index]);
  return length < 0 ? first.length : length;
}

/** A board of any size with one knight on it, and the numbered line of its path. */
export class TourBoard {
  /** @type {string[]} */
  #renderedSquares = [];
  #lines = svg('g');
  #discs = svg('g');
  #closing = svg('g.closing');

  /**
   * @param {RulesInfo} rules chaturanga's, for the knight's drawing and name
   * @param {{ files: number, ranks: number }} size
   * @param {{ label: string, handlers?: BoardHandlers }} options
   */
  constructor(rules, { files, ranks }, options) {
    this.area = files * ranks;
    const shape = /** @type {const} */ ({ files, ranks, pattern: 'checkered' });
    this.board = new Board({ ...rules, board: { ...rules.board, ...shape, marked: [] } }, options);
    const frame = { class: 'tour-trail', viewBox: `0 0 ${files} ${ranks}`, 'aria-hidden': true };
    this.board.layer.element.before(svg('svg', frame, this.#closing, this.#lines, this.#discs));
    this.element = h('div.tour-stage', this.board.element);
    this.element.classList.toggle('small-squares', Math.max(files, ranks) > LARGE_BOARD_SIZE);
    this.setNumbers(settings.tourNumbers);
  }

  /** @param {TourState} state */
  show({ squares, closed = false, next = [], hint, keep = squares.length }) {
    const [previous, knight] = [this.#renderedSquares.at(-1), squares.at(-1)];
    const isOneMove = Math.abs(squares.length - this.#renderedSquares.length) === 1;
    this.#renderTrail(squares, keep);
    this.#closing.replaceChildren(...(closed && knight ? [this.#renderLine(knight, squares[0])] : []));
    this.element.classList.toggle('complete', squares.length === this.area);
    const notes = new Map(squares.map((square, index) => [square, t('tour.step', { step: index + 1 })]));
    if (hint) notes.set(hint, t('play.hint'));
    this.board.show({
      pieces: knight ? [{ side: 'south', kind: 'ashva', square: knight }] : [],
      walk: isOneMove && previous && knight ? [previous, knight] : [],
      marks: new Marks().add('target', ...(knight ? next : [])),
      draggable: knight && next.length ? [knight] : [],
      shapes: hint ? [{ squares: knight ? [knight, hint] : [hint], kind: 'best' }] : [],
      notes,
    });
    this.scrollToSquare(knight ?? hint);
  }

  /**
   * Scrolls an overflowing board so that the moves from `square` are visible.
   * @param {string} [square] by default the knight's
   */
  scrollToSquare(square = this.#renderedSquares.at(-1)) {
    if (!square) return;
    const [stage, board] = [this.element, this.board.element].map((box) => box.getBoundingClientRect());
    const squareSize = board.width / this.board.geometry.files;
    const [x, y] = this.#getCentre(square);
    /** @type {(position: number, from: number, to: number) => number} */
    const getOverflow = (position, from, to) =>
      Math.min(0, position - MARGIN * squareSize - from) || Math.max(0, position + MARGIN * squareSize - to);
    this.element.scrollBy(
      getOverflow(board.left + x * squareSize, stage.left, stage.right),
      getOverflow(board.top + y * squareSize, stage.top, stage.bottom),
    );
  }

  /** @param {boolean} numbers */
  setNumbers(numbers) {
    this.element.classList.toggle('unnumbered', !numbers);
  }

  /** @param {string} square */
  #getCentre(square) {
    const { column, row } = this.board.geometry.getCell(square);
    return [column + 0.5, row + 0.5];
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #renderLine(from, to) {
    const [[x1, y1], [x2, y2]] = [this.#getCentre(from), this.#getCentre(to)];
    return svg('line', { x1, y1, x2, y2, pathLength: 1 });
  }

  /**
   * Renders only the changed suffix, since a path may have 676 squares.
   * @param {string[]} squares
   * @param {number} keep
   */
  #renderTrail(squares, keep) {
    const prefixLength = getCommonPrefixLength(squares, this.#renderedSquares);
    const layers = [this.#lines, this.#discs];
    for (const layer of layers) for (const stale of [...layer.children].slice(prefixLength)) stale.remove();
    for (let index = prefixLength; index < squares.length; index++) {
      const line = this.#renderLine(squares[Math.max(index - 1, 0)], squares[index]);
      line.classList.toggle('animated', squares.length === prefixLength + 1);
      this.#lines.append(line);
      // Browsers enforce a minimum font size, so each disc is scaled down from larger units.
      const transform = `translate(${this.#getCentre(squares[index])}) scale(0.01)`;
      this.#discs.append(svg('g.disc', { transform }, svg('circle'), svg('text', index + 1)));
    }
    for (const layer of layers)
      [...layer.children].forEach((step, index) => step.classList.toggle('lost', index >= keep));
    this.#renderedSquares = squares;
  }
}

/** @import { BoardShape, Seat } from '../core/messages.js' */

/** @typedef {{ column: number, row: number }} Cell counted from the top left of the displayed board */

/** Maps squares to screen cells for one orientation. */
export class Geometry {
  /**
   * @param {BoardShape} shape
   * @param {Seat} bottom west or east only on a square board
   */
  constructor(shape, bottom) {
    this.files = shape.files;
    this.ranks = shape.ranks;
    this.isFlipped = bottom === 'north' || bottom === 'east';
    /** Whether the board is rotated by a quarter turn. */
    this.isSideways = bottom === 'west' || bottom === 'east';
  }

  /**
   * @param {string} square
   * @returns {Cell}
   */
  getCell(square) {
    const file = square.charCodeAt(0) - 97;
    const rank = Number(square.slice(1)) - 1;
    const [x, y] = this.isSideways ? [this.ranks - 1 - rank, file] : [file, rank];
    return this.isFlipped ? { column: this.files - 1 - x, row: y } : { column: x, row: this.ranks - 1 - y };
  }

  /**
   * @param {Cell} cell
   * @returns {string | null} null off the board
   */
  getSquare({ column, row }) {
    if (column < 0 || row < 0 || column >= this.files || row >= this.ranks) return null;
    const x = this.isFlipped ? this.files - 1 - column : column;
    const y = this.isFlipped ? row : this.ranks - 1 - row;
    const [file, rank] = this.isSideways ? [y, this.ranks - 1 - x] : [x, y];
    return `${String.fromCharCode(97 + file)}${rank + 1}`;
  }

  /**
   * The CSS transform that puts a square-sized element on a square.
   * @param {string} square
   */
  getTransform(square) {
    const { column, row } = this.getCell(square);
    return `translate(${column * 100}%, ${row * 100}%)`;
  }
}

/** @param {string} square */
export function isDarkSquare(square) {
  return (square.charCodeAt(0) + Number(square.slice(1))) % 2 === 0;
}

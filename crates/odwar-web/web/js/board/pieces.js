/** @import { Piece, RulesInfo, Seat } from '../core/messages.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Geometry } from './geometry.js' */
import { settings, updateSettings } from '../settings.js';
import { h, svg } from '../ui/dom.js';

const ANIMATION_BASE_MS = 130;
const ANIMATION_MS_PER_STEP = 50;

/** @param {string} path */
async function addSprite(path) {
  const text = await (await fetch(path)).text();
  const sprite = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
  document.body.append(h('div.sprite', { 'aria-hidden': true }, sprite));
}

/** Inlines the piece sprite, so that pieces still render when the server is unreachable. */
export async function loadPieceSprite() {
  await Promise.all([addSprite('pieces.svg'), settings.figurines && loadFigurines()]);
}

/** The figurine sprite is loaded on demand. */
export async function loadFigurines() {
  if (!document.getElementById('figurine-raja')) await addSprite('figurines.svg');
}

/**
 * @param {string} symbol
 * @param {boolean} isFigurine
 */
function getSymbolHref(symbol, isFigurine) {
  return isFigurine ? `#figurine-${symbol}` : `#${symbol}`;
}

/**
 * Saves the setting, and updates the pieces that are displayed.
 * @param {boolean} figurines
 */
export async function setFigurinesEnabled(figurines) {
  updateSettings({ figurines });
  if (figurines) await loadFigurines();
  for (const use of document.querySelectorAll('use[data-symbol]'))
    use.setAttribute('href', getSymbolHref(use.getAttribute('data-symbol') ?? '', settings.figurines));
}

/**
 * The CSS class `seat-SEAT` gives the default colours, and `VARIANT-SEAT` a game's own.
 * @param {string} variant
 * @param {Seat} seat
 * @param {Child} content
 */
function renderFigure(variant, seat, content) {
  const className = `figure seat-${seat} ${variant}-${seat}`;
  return svg('svg', { class: className, viewBox: '0 0 100 100', 'aria-hidden': true }, content);
}

/**
 * Renders a sprite without loading any rules.
 * @param {string} variant
 * @param {Seat} seat
 * @param {string} symbol
 */
export function renderSymbol(variant, seat, symbol) {
  return renderFigure(variant, seat, svg('use', { href: `#${symbol}` }));
}

/**
 * With more than two seats, the piece stands on a tile that has its seat's colour and direction.
 * @param {RulesInfo} rules
 * @param {{ side: Seat, kind: string }} piece
 * @param {boolean} [isFigurine] overrides the user's setting
 */
export function renderPiece({ family, capabilities, pieces }, { side, kind }, isFigurine) {
  const symbol = pieces.find((piece) => piece.kind === kind)?.symbol ?? kind;
  if (!capabilities.twoPlayer)
    return renderFigure(family, side, [
      svg('path.tile', { d: 'M50 2L92 30V93H8V30Z' }),
      svg('use', { href: `#${symbol}`, x: 15, y: 15, width: 70, height: 70 }),
    ]);
  const followsSetting = capabilities.figurines && isFigurine === undefined;
  const href = getSymbolHref(symbol, followsSetting ? settings.figurines : Boolean(isFigurine));
  return renderFigure(family, side, svg('use', { href, 'data-symbol': followsSetting ? symbol : null }));
}

/**
 * Renders the seat's royal piece.
 * @param {RulesInfo} rules
 * @param {Seat} side
 */
export function renderSeatIcon(rules, side) {
  const { kind } = rules.pieces.find(({ role }) => role === 'royal') ?? rules.pieces[0];
  return renderPiece(rules, { side, kind });
}

/** The pieces on a board. Unchanged pieces keep their elements, and a moved piece is animated along its walk. */
export class PieceLayer {
  element = h('div.pieces', { 'aria-hidden': true });
  /** @type {Map<string, { piece: Piece, element: HTMLElement }>} */
  #piecesBySquare = new Map();

  /**
   * @param {RulesInfo} rules
   * @param {Geometry} geometry
   */
  constructor(rules, geometry) {
    this.rules = rules;
    this.geometry = geometry;
  }

  /** @param {string} square */
  get(square) {
    return this.#piecesBySquare.get(square);
  }

  get pieces() {
    return [...this.#piecesBySquare.values()].map(({ piece }) => piece);
  }

  /**
   * @param {Piece[]} pieces
   * @param {string[]} [walk] the squares along which to animate the moved piece
   */
  show(pieces, walk = []) {
    const previous = this.#piecesBySquare;
    this.#piecesBySquare = new Map();
    for (const piece of pieces) {
      const old = previous.get(piece.square);
      const isUnchanged = old?.piece.kind === piece.kind && old.piece.side === piece.side;
      if (isUnchanged) previous.delete(piece.square);
      const element = isUnchanged ? old.element : this.element.appendChild(this.#createElement(piece));
      element.style.transform = this.geometry.getTransform(piece.square);
      this.#piecesBySquare.set(piece.square, { piece, element });
      if (!isUnchanged && piece.square === walk.at(-1) && previous.has(walk[0])) this.#animateMove(element, walk);
    }
    for (const { element } of previous.values()) element.remove();
  }

  /** @param {Piece} piece */
  #createElement(piece) {
    const letter = this.rules.pieces.find(({ kind }) => kind === piece.kind)?.letter;
    return h('div.piece', renderPiece(this.rules, piece), h('span.letter', letter));
  }

  /**
   * @param {HTMLElement} element
   * @param {string[]} walk
   */
  #animateMove(element, walk) {
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const frames = walk.map((square) => ({ transform: this.geometry.getTransform(square) }));
    element.animate(frames, {
      duration: ANIMATION_BASE_MS + ANIMATION_MS_PER_STEP * (walk.length - 1),
      easing: 'ease-out',
    });
  }
}

/** @import { LineMove, RulesInfo } from '../core/messages.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { TreeNode } from './tree.js' */
import { renderPiece } from '../board/pieces.js';
import { isRoll, renderRoll } from '../chaturaji/dice.js';
import { t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { h, updateChildren } from '../ui/dom.js';
import { explainNotation, formatMove } from './format.js';

/** The glyphs of NAGs 1 to 6, which evaluate a move. */
export const MOVE_GLYPHS = ['', '!', '?', '!!', '??', '!?', '?!'];
/** @type {Record<number, string>} */
const POSITION_GLYPHS = { 7: '□', 10: '=', 13: '∞', 14: '+=', 15: '=+', 16: '±', 17: '∓', 18: '+−', 19: '−+' };

/**
 * The move number in inline notation, or '' if `previous` has the same number.
 * @param {Pick<LineMove, 'number' | 'seat'>} move
 * @param {Pick<LineMove, 'number'> | undefined} previous the preceding move, unless a comment or variation separates
 *   them
 */
export function formatMoveNumber({ number, seat }, previous) {
  return number === previous?.number ? '' : `${number}${seat === 'south' ? '.' : '…'}`;
}

/**
 * Centres `current` in `list`, or scrolls to the top if it is null.
 * @param {HTMLElement} list
 * @param {HTMLElement | null} current
 */
export function scrollToMove(list, current) {
  requestAnimationFrame(() => {
    list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
  });
}

/**
 * Removes embedded commands, such as `[%cal Ge2e4]`.
 * @param {string} comment
 */
function stripCommands(comment) {
  return comment.replace(/\[%\w+ [^[\]]*\]/g, '').trim();
}

/**
 * The main line, with comments and variations between its rows. A row is one move by each of two sides, or one turn of
 * a four-seat game.
 */
export class MoveList {
  element = h('div.moves', { role: 'group', 'aria-label': t('moves.title') });

  /** @type {HTMLElement | null} */
  #tabStop = null;
  /** @type {Map<string, string>} the `data-key` of each move, by its parent's key and its code */
  #keysByEdge = new Map();
  /** @type {WeakMap<TreeNode, string>} */
  #keysByNode = new WeakMap();
  #hadFocus = false;

  /**
   * @param {RulesInfo} rules
   * @param {{ showsVariations: boolean, onChoose: (node: TreeNode) => void }} options
   */
  constructor(rules, { showsVariations, onChoose }) {
    this.rules = rules;
    this.showsVariations = showsVariations;
    this.onChoose = onChoose;
  }

  /**
   * Call `setCurrent` afterwards.
   * @param {TreeNode} root
   * @param {{ placeholder: Child, header?: string, footer?: Child }} options
   */
  render(root, { placeholder, header = '', footer }) {
    this.#hadFocus = this.element.contains(document.activeElement);

    const mainLine = root.continuation;
    const renderAside = (/** @type {Child[]} */ parts) => parts.length > 0 && h('div.aside', parts);
    /** @type {TreeNode | undefined} */
    let previous;
    const cells = mainLine.map((node) => {
      const asides = [...this.#renderComments(node.preface, node.comment), ...this.#renderAlternatives(node)];
      const row = [this.#renderRowHeader(node, previous), this.#renderMoveButton(node, ''), renderAside(asides)];
      previous = asides.length ? undefined : node;
      return row;
    });
    const trailingVariations = this.#renderVariations((mainLine.at(-1) ?? root).children);
    updateChildren(
      this.element,
      renderAside(this.#renderComments(header, root.comment)),
      cells,
      mainLine.every(isRoll) && !trailingVariations.length && h('div.empty', placeholder),
      footer && h('div.aside.foot', footer),
      renderAside(trailingVariations),
    );
  }

  /**
   * Highlights the displayed move, and makes it the list's only tab stop.
   * @param {TreeNode} node
   */
  setCurrent(node) {
    const hadFocus = this.#hadFocus || this.element.contains(document.activeElement);
    const current = this.#findButton(node);
    this.#hadFocus = false;
    this.#tabStop?.removeAttribute('aria-current');
    this.#tabStop?.setAttribute('tabindex', '-1');
    this.#tabStop = current ?? this.#findButton(node.children[0]);
    this.#tabStop?.setAttribute('tabindex', '0');
    current?.setAttribute('aria-current', 'true');
    if (hadFocus) this.#tabStop?.focus({ preventScroll: true });
    scrollToMove(this.element, current);
  }

  /**
   * A short `data-key` that depends only on the node's path, so a move keeps its button when the tree is rebuilt.
   * @param {TreeNode} node
   * @returns {string}
   */
  #getKey(node) {
    let key = this.#keysByNode.get(node);
    if (key) return key;
    const edge = `${node.parent && this.#getKey(node.parent)} ${node.code}`;
    key = this.#keysByEdge.get(edge) ?? `move-${this.#keysByEdge.size}`;
    this.#keysByEdge.set(edge, key);
    this.#keysByNode.set(node, key);
    return key;
  }

  /**
   * @param {TreeNode | undefined} node
   * @returns {HTMLElement | null}
   */
  #findButton(node) {
    return node ? this.element.querySelector(`[data-key="${this.#getKey(node)}"]`) : null;
  }

  /**
   * Renders the first cells of a row, if the move starts one.
   * @param {TreeNode} node
   * @param {TreeNode | undefined} previous the move before it in the same row
   */
  #renderRowHeader({ number, seat }, previous) {
    const { family, seats, pieces } = this.rules;
    const isNewNumber = number !== previous?.number;
    const numberCell = h('span.number', isNewNumber && number);
    if (seats.length === 2) return isNewNumber && [numberCell, seat !== seats[0] && h('span.gap', '…')];
    if (!isNewNumber && seat === previous?.seat) return null;
    const seatIcon = renderPiece(this.rules, { side: seat, kind: pieces[0].kind });
    return [numberCell, h('span.army', { role: 'img', 'aria-label': getSeatName(family, seat) }, seatIcon)];
  }

  /** @param {...string} comments */
  #renderComments(...comments) {
    return comments.map(stripCommands).flatMap((text) => (text ? [h('p.comment', text)] : []));
  }

  /** @param {TreeNode} node */
  #renderAlternatives(node) {
    return node.parent?.next === node ? this.#renderVariations(node.parent.children.slice(1)) : [];
  }

  /**
   * @param {TreeNode[]} firstMoves
   * @returns {HTMLElement[]}
   */
  #renderVariations(firstMoves) {
    if (!this.showsVariations) return [];
    return firstMoves.map((first) => {
      /** @type {TreeNode | undefined} */
      let previous;
      const parts = [first, ...first.continuation].map((node) => {
        const move = this.#renderMoveButton(node, formatMoveNumber(node, previous));
        const annotations = [...this.#renderComments(node.comment), ...this.#renderAlternatives(node)];
        previous = annotations.length ? undefined : node;
        return [this.#renderComments(node.preface), move, annotations];
      });
      return h('div.variation', parts, this.#renderComments(first.afterword));
    });
  }

  /**
   * @param {TreeNode} node
   * @param {string} number
   */
  #renderMoveButton(node, number) {
    const glyphs = node.nags.map((nag) => MOVE_GLYPHS[nag] ?? ` ${POSITION_GLYPHS[nag] ?? `$${nag}`}`).join('');
    const attributes = { type: 'button', tabindex: -1, 'data-key': this.#getKey(node), 'data-nag': node.nags[0] };
    return h(
      'button.move',
      { ...attributes, title: explainNotation(this.rules, node) || null, onclick: () => this.onChoose(node) },
      number && h('span.number', number),
      isRoll(node) ? renderRoll(this.rules, node) : formatMove(node),
      glyphs,
    );
  }
}

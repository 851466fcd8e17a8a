/** @import { ExactMove, LineMove } from '../core/messages.js' */
import { formatMove } from '../game/format.js';
import { t } from '../i18n/index.js';
import { h, updateChildren } from '../ui/dom.js';

/** Shows the tablebase result of every move, grouped from best to worst. */
export class TablebasePanel {
  element = h('section.exact', { 'aria-label': t('exact.title'), hidden: true });
  /** @type {string | null} prevents a later update from collapsing the groups again */
  #renderedMover = null;

  /** @param {(move: LineMove) => void} onPlay */
  constructor(onPlay) {
    this.onPlay = onPlay;
  }

  clear() {
    this.#renderedMover = null;
    this.element.hidden = true;
    updateChildren(this.element);
  }

  /** @param {[number, number]} progress the finished and the total number of tables */
  showSolving([done, total]) {
    this.#renderedMover = null;
    this.element.hidden = false;
    updateChildren(this.element, h('p.muted', t('exact.solving', { table: done + 1, total })));
  }

  /**
   * @param {ExactMove[]} moves
   * @param {string} mover the name of the side to move
   */
  show(moves, mover) {
    if (!moves.length) return this.clear();
    if (this.#renderedMover === mover) return;
    this.#renderedMover = mover;
    this.element.hidden = false;
    const groups = [...new Set(moves.map(getResultGroup))].map((group, index) => {
      const members = moves.filter((move) => getResultGroup(move) === group);
      const title = `${t(`exact.${group}`)} (${members.length})`;
      const list = h(
        'div.exact-moves',
        members.map((move) => this.#renderMoveButton(move)),
      );
      return h('details', { class: `exact-${group}`, open: index === 0 }, h('summary', title), list);
    });
    const isLimited = moves.some(({ timing }) => timing !== 'in-time');
    updateChildren(
      this.element,
      h('h2', t('exact.heading', { side: mover })),
      groups,
      h('p.muted', t('exact.legend'), isLimited && `${t('space')}${t('exact.limits')}`),
    );
  }

  /** @param {ExactMove} move */
  #renderMoveButton({ played, moves }) {
    const text = formatMove(played);
    // The label starts with the visible text, so that voice control finds the button.
    const label = moves === null ? text : t('exact.move', { move: text, count: moves });
    const attributes = { type: 'button', 'aria-label': label, onclick: () => this.onPlay(played) };
    return h('button', attributes, text, moves !== null && h('b', ` ${moves}`));
  }
}

/** @param {ExactMove} move */
function getResultGroup({ result, timing }) {
  return result === 'draw' || timing === 'in-time' ? result : /** @type {const} */ (`${result}-${timing}`);
}

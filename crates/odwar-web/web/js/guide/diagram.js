/** @import { Piece, PieceKind, Reach, RulesInfo } from '../core/messages.js' */
/** @import { Child } from '../ui/dom.js' */
import { Board, Marks } from '../board/board.js';
import { createWalkShape } from '../board/position-board.js';
import { renderDiagramDialogButton } from '../game/diagram-buttons.js';
import { joinSentences, t } from '../i18n/index.js';
import { getPieceName } from '../i18n/names.js';
import { renderButton } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { TaskSlot } from '../ui/tasks.js';
import {
  buildMovesDiagram,
  fetchReaches,
  findDifferingSquares,
  findDistinguishingBlockers,
  getCentreSquare,
  getDefaultBlockers,
} from './blockers.js';

/**
 * @typedef {object} Figure one board of a diagram
 * @property {RulesInfo} rules
 * @property {string} [label] distinguishes it from the other boards
 * @property {Child} [heading]
 * @property {Child} [caption]
 */

/** @param {Reach} reach */
function describePath({ walk }) {
  return walk.length > 2 ? t('guide.by-way-of', { squares: walk.slice(1, -1).join(t('comma')) }) : '';
}

/**
 * One board per ruleset, all with the same pieces. A click cycles a square through friendly blocker, enemy blocker and
 * empty. Squares on which the rulesets differ are highlighted.
 */
export class InteractiveDiagram {
  /** @type {Piece[]} the initial blockers, restored by Reset */
  #initialBlockers = [];
  /** @type {Piece[]} */
  #blockers = [];
  #isEdited = false;
  #isSelected = false;
  #isTouchInput = false;
  /** @type {string | null} the square whose path was selected by touch */
  #previewSquare = null;
  /** @type {Reach[][]} */
  #reaches = [];
  #requestSlot;
  /** @type {Piece} */
  #initialPiece;
  /** @type {Piece} */
  #piece;
  #summary = h('span.muted.small', { role: 'status' });
  #resetContainer = h('span');

  /**
   * @param {PieceKind} kind
   * @param {Figure[]} figures
   * @param {{ signal: AbortSignal, marksDifferences?: boolean }} options
   */
  constructor(kind, figures, { signal, marksDifferences = true }) {
    this.rulesets = figures.map(({ rules }) => rules);
    this.marksDifferences = marksDifferences;
    this.#requestSlot = new TaskSlot(signal);
    this.#piece = this.#initialPiece = { square: getCentreSquare(this.rulesets[0]), side: 'south', kind };
    this.#blockers = this.#initialBlockers = getDefaultBlockers(this.rulesets[0], kind);
    const handlers = {
      onTap: (/** @type {string} */ square) => this.#onTap(square),
      onDrop: (/** @type {string} */ from, /** @type {string | null} */ to) => this.#movePiece(from, to),
      onHover: (/** @type {string | null} */ square) => this.#showPaths(square ?? this.#previewSquare),
    };
    this.boards = figures.map(
      ({ rules, label }) =>
        new Board(rules, { label: [getPieceName(kind), label].filter(Boolean).join(t('comma')), handlers }),
    );
    const boards = figures.map(({ heading, caption }, index) =>
      h(
        'figure',
        heading && h('figcaption', heading),
        this.boards[index].element,
        h('div.caption', caption, this.#renderExportButton(index)),
      ),
    );
    this.element = h(
      'div.diagram',
      { onpointerdown: (/** @type {PointerEvent} */ event) => (this.#isTouchInput = event.pointerType === 'touch') },
      h('div.diagram-boards', boards),
      h('div.diagram-foot', this.#summary, this.#resetContainer),
    );
    this.element.addEventListener('keydown', () => (this.#isTouchInput = false), { capture: true });
  }

  /**
   * Shows the piece under `rulesets`: one per board, and any further ones only to highlight differences. Unless the
   * user has edited the board, it gets the blockers that distinguish the `contrasted` rulesets.
   * @param {RulesInfo[]} [rulesets]
   * @param {RulesInfo[]} [contrasted]
   */
  async update(rulesets = this.rulesets, contrasted = rulesets) {
    this.rulesets = rulesets;
    if (!this.#isEdited && contrasted.length > 1) {
      const signal = this.#requestSlot.next();
      const blockers = await findDistinguishingBlockers(contrasted, this.#initialPiece, this.#initialBlockers, signal);
      this.#initialBlockers = blockers;
      if (!this.#isEdited) this.#blockers = blockers;
    }
    await this.#refresh();
    return this;
  }

  /** @param {number} index */
  #renderExportButton(index) {
    const figure = () => buildMovesDiagram(this.rulesets[index], [this.#piece, ...this.#blockers]);
    return renderDiagramDialogButton(figure, 'small quiet figure-button');
  }

  async #refresh() {
    const pieces = [this.#piece, ...this.#blockers];
    this.#previewSquare = null;
    for (const board of this.boards) board.show({ pieces, draggable: pieces.map(({ square }) => square), shapes: [] });
    const disabled = !this.#isEdited;
    updateChildren(
      this.#resetContainer,
      renderButton(t('guide.reset'), () => this.#reset(), { icon: 'undo', variant: 'small quiet', disabled }),
    );
    this.#reaches = await fetchReaches(this.rulesets, pieces, this.#requestSlot.next());
    this.#renderMarks();
  }

  #renderMarks() {
    const differing = this.marksDifferences ? findDifferingSquares(this.#reaches) : [];
    for (const [index, board] of this.boards.entries()) {
      const reaches = this.#reaches[index] ?? [];
      const marks = new Marks().add('differs', ...differing);
      for (const { to, escape } of reaches)
        marks.add(escape ? 'escape' : board.layer.get(to) ? 'capture' : 'target', to);
      if (this.#isSelected) marks.add('selected', this.#piece.square);
      board.show({ marks, notes: new Map(reaches.map((reach) => [reach.to, describePath(reach)])) });
    }
    this.#summary.textContent = this.#previewSquare ? t('guide.tap-again') : this.#describe(differing.length);
    this.#summary.classList.toggle('disputed', differing.length > 0 && !this.#previewSquare);
  }

  /** @param {number} differing */
  #describe(differing) {
    if (this.boards.length === 1) {
      const count = (this.#reaches[0] ?? []).filter(({ escape }) => !escape).length;
      const changed = differing > 0 && t('guide.changed', { count: differing });
      return joinSentences(t('guide.reaches', { count }), changed && '·', changed);
    }
    if (!this.marksDifferences) return '';
    return differing ? t('guide.differs', { count: differing }) : t('guide.agrees');
  }

  /** @param {string} square */
  #onTap(square) {
    if (this.#isSelected) return this.#movePiece(this.#piece.square, square);
    if (square === this.#piece.square) {
      this.#isSelected = true;
      return this.#renderMarks();
    }
    // Touch has no hover, so the first tap on a reachable square only shows its path.
    const visibleReaches = this.#reaches.slice(0, this.boards.length).flat();
    const isReached = visibleReaches.some(({ to }) => to === square);
    if (this.#isTouchInput && isReached && this.#previewSquare !== square) {
      this.#previewSquare = square;
      this.#showPaths(square);
      return this.#renderMarks();
    }
    const blocker = this.#blockers.find((piece) => piece.square === square);
    const [{ kind }] = this.rulesets[0].pieces;
    this.#blockers = this.#blockers.filter((piece) => piece !== blocker);
    if (blocker?.side !== 'north') this.#blockers.push({ square, kind, side: blocker ? 'north' : 'south' });
    this.#isEdited = true;
    this.#refresh();
  }

  /**
   * @param {string} from
   * @param {string | null} to
   */
  #movePiece(from, to) {
    const blocker = this.#blockers.find(({ square }) => square === from);
    this.#isSelected = false;
    if (to !== this.#piece.square) {
      this.#isEdited = true;
      this.#blockers = this.#blockers.filter(({ square }) => square !== from && square !== to);
      if (to && blocker) this.#blockers.push({ ...blocker, square: to });
      else if (to) this.#piece = { ...this.#piece, square: to };
    }
    this.#refresh();
  }

  /** @param {string | null} square */
  #showPaths(square) {
    for (const [index, board] of this.boards.entries()) {
      board.show({ shapes: (this.#reaches[index] ?? []).filter(({ to }) => to === square).map(createWalkShape) });
    }
  }

  #reset() {
    [this.#piece, this.#blockers] = [this.#initialPiece, this.#initialBlockers];
    this.#isEdited = this.#isSelected = false;
    this.update();
  }
}

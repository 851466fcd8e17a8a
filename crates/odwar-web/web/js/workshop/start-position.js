/** @import { Piece, Seat } from '../core/messages.js' */
/** @import { Design } from './design.js' */
/** @import { WorkshopContext } from './option-list.js' */
import { SetupBoard } from '../editor/setup-board.js';
import { describeEnding } from '../game/format.js';
import { joinSentences, t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { describeProblem } from '../i18n/problems.js';
import { renderButton, renderNote, renderRadioGroup } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { OptionList } from './option-list.js';
import { withHistoryEntry } from './url.js';

/** @param {Design} design */
function describeErrors({ report, rules }) {
  if (!report) return [];
  const endingErrors = report.ending ? [joinSentences(t('workshop.over'), describeEnding(rules, report.ending))] : [];
  return [...report.problems.map(describeProblem), ...endingErrors];
}

/** Edits the start position. */
export class StartPositionTab {
  #validation = h('div.stack.tight.verdict', { role: 'status' });
  #tools = h('div.stack');

  /** @param {WorkshopContext} context */
  constructor(context) {
    const { design } = context;
    this.design = design;
    this.board = new SetupBoard(design.rules, design.setup, { onChange: (setup) => design.setCustomStart(setup) });
    this.options = new OptionList(context, ['start']);
    this.content = h(
      'div.tab-layout',
      h('div.tab-view', this.board.stage),
      h(
        'div.tab-controls.stack',
        this.board.palette,
        this.#validation,
        this.#tools,
        this.options.element,
        h('p.muted.small', t('workshop.array-how')),
      ),
    );
  }

  update() {
    const { design } = this;
    const { rules, setup, report, customStart } = design;
    const errors = describeErrors(design);
    const seats = rules.seats.map((value) => ({ value, label: getSeatName(rules.family, value) }));
    /** @param {Piece[]} pieces */
    const replacePieces = (pieces) => withHistoryEntry(() => design.setCustomStart({ ...design.setup, pieces }));
    const copyLabel = t('workshop.copy', { from: seats[0].label, to: seats[1].label });
    this.board.update({ rules, setup, wrongSquares: report?.wrongSquares ?? [] });
    this.options.update();
    // These options select a built-in start position.
    this.options.element.hidden = customStart !== null;
    updateChildren(
      this.#validation,
      errors.map((error) => renderNote(error, 'danger')),
      !errors.length &&
        renderNote(t(customStart ? 'workshop.array-right' : 'workshop.array-usual'), customStart ? 'good' : 'info'),
    );
    const { twoPlayer } = rules.capabilities;
    const [isEmpty, variant] = [!setup.pieces.length, 'small'];
    const reset = () => withHistoryEntry(() => design.setCustomStart(null));
    const setTurn = (/** @type {Seat} */ turn) => design.setCustomStart({ ...design.setup, turn });
    const copyButtons = h(
      'div.stack.tight',
      { role: 'group', 'aria-label': copyLabel },
      h('p.label', { 'aria-hidden': true }, copyLabel),
      h(
        'div.row',
        renderButton(t('workshop.copy-turned'), () => replacePieces(this.#copySouthToNorth(true)), { variant }),
        renderButton(t('workshop.copy-mirrored'), () => replacePieces(this.#copySouthToNorth(false)), { variant }),
      ),
    );
    const promotesByFile = twoPlayer && rules.pieces.some(({ promotes }) => promotes?.kind === 'by-file');
    updateChildren(
      this.#tools,
      h(
        'div.row',
        renderButton(t('workshop.usual-array'), reset, { icon: 'undo', variant, disabled: !customStart }),
        renderButton(t('editor.clear'), () => replacePieces([]), { icon: 'trash', variant, disabled: isEmpty }),
      ),
      customStart && [
        twoPlayer && copyButtons,
        renderRadioGroup(t('workshop.first'), seats, setup.turn, setTurn),
        promotesByFile && renderNote(t('workshop.promotion-note')),
      ],
    );
  }

  /**
   * South's pieces, and a copy of each for North wherever the target square is free.
   * @param {boolean} isRotated whether the copy is rotated by 180°, rather than mirrored
   * @returns {Piece[]}
   */
  #copySouthToNorth(isRotated) {
    const { files, ranks } = this.design.rules.board;
    const southPieces = this.design.setup.pieces.filter(({ side }) => side === 'south');
    const copies = southPieces.map(({ square, kind }) => {
      const [file, rank] = [square.charCodeAt(0) - 97, Number(square.slice(1))];
      const target = String.fromCharCode(97 + (isRotated ? files - 1 - file : file)) + (ranks + 1 - rank);
      return { square: target, side: /** @type {const} */ ('north'), kind };
    });
    return [...southPieces, ...copies.filter(({ square }) => !southPieces.some((piece) => piece.square === square))];
  }
}

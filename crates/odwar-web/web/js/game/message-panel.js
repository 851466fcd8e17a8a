/** @import { Piece, PositionView, RulesInfo } from '../core/messages.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { TreeNode } from './tree.js' */
import { renderPiece } from '../board/pieces.js';
import { describeRoll, isRoll } from '../chaturaji/dice.js';
import { joinSentences, t } from '../i18n/index.js';
import { describeMovement, getOwnedPieceName, getPieceName, getSeatName } from '../i18n/names.js';
import { describePromotion } from '../rules/descriptions.js';
import { renderNote } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { announce } from '../ui/notices.js';
import { describeCountdown, describeMove, describePieceValue, explainNotation } from './format.js';

/** Shows warnings about the position, errors for illegal moves, and tips for the selected piece. */
export class MessagePanel {
  #warnings = h('div.stack.tight');
  #feedback = h('div', { role: 'alert' });
  #tip = h('div');
  element = h('div.messages', this.#feedback, this.#tip, this.#warnings);

  /** @param {RulesInfo} rules */
  constructor(rules) {
    this.rules = rules;
  }

  /**
   * Shows the warnings for a new position, and announces the move that led to it.
   * @param {PositionView} position
   * @param {TreeNode} node
   */
  showPosition({ last, dice, attacked, stranded, pieces, countdown, ending }, node) {
    const { family, capabilities } = this.rules;
    const threats = pieces
      .filter(({ square }) => !ending && attacked.includes(square))
      .map((piece) =>
        t(capabilities.check ? 'attacked.check' : 'attacked.threat', { piece: getOwnedPieceName(family, piece) }),
      );
    const countdownText = countdown !== null && !ending && describeCountdown(this.rules, countdown);
    const isStranded = last && stranded.includes(last.to);
    const lastMoveText = joinSentences(
      last?.escape && t('escape.news', { piece: getOwnedPieceName(family, last.piece) }),
      last?.promotion && explainNotation(this.rules, last),
      isStranded && t('tip.stranded'),
      isStranded && this.#describePromotion(last.piece),
    );
    updateChildren(this.#feedback);
    updateChildren(
      this.#warnings,
      threats.map((text) => renderNote(text, 'danger')),
      countdownText && renderNote(countdownText, 'warning'),
      lastMoveText && !ending && renderNote(lastMoveText),
    );
    if (!node.parent) return;
    const passText = node.code === 'pass' && t('say.pass', { side: getSeatName(family, node.seat) });
    const rollText = dice && isRoll(node) && describeRoll(this.rules, dice);
    announce(
      joinSentences(passText || rollText || (last && describeMove(this.rules, last)), ...threats, countdownText),
    );
  }

  /**
   * Shows a response to the user's action until the position changes.
   * @param {Child} text
   * @param {'info' | 'warning'} [tone]
   */
  showFeedback(text, tone = 'warning') {
    updateChildren(this.#tip);
    updateChildren(this.#feedback, renderNote(text, tone));
  }

  /**
   * @param {Piece | null} piece
   * @param {PositionView | null} position
   */
  showPieceTip(piece, position) {
    if (!piece || !position) return updateChildren(this.#tip);
    const { rules } = this;
    const canEscape = [...position.moves, ...position.reach].some(
      ({ from, escape }) => escape && from === piece.square,
    );
    const { letter = '', promotes } = rules.pieces.find(({ kind }) => kind === piece.kind) ?? {};
    const isStranded = position.stranded.includes(piece.square);
    // The `by-file` promotion rule is long, so it is shown only near the last rank.
    const isNearEdge = (/** @type {number} */ rank) => rank <= 2 || rank >= rules.board.ranks - 1;
    const nearsPromotion = [...position.moves, ...position.reach].some(
      ({ from, to }) => from === piece.square && rules.seats.length === 2 && isNearEdge(Number(to.slice(1))),
    );
    const text = joinSentences(
      isStranded ? t('tip.stranded') : describeMovement(rules, piece.kind),
      canEscape && t('escape.tip'),
      (promotes?.kind !== 'by-file' || isStranded || nearsPromotion) && this.#describePromotion(piece),
      describePieceValue(rules, piece.kind),
    );
    const name = t('legend.piece', { piece: getPieceName(piece.kind), letter });
    const description = h('span', h('strong', name), ' ', text);
    updateChildren(this.#feedback);
    updateChildren(this.#tip, h('p.note.tip', renderPiece(rules, piece), description));
  }

  /** @param {Piece} piece */
  #describePromotion(piece) {
    const promotes = this.rules.pieces.find(({ kind }) => kind === piece.kind)?.promotes;
    return promotes ? describePromotion(this.rules, promotes) : '';
  }
}

/** @import { Piece, PositionView, Seat } from '../core/messages.js' */
/** @import { GameModel } from './game-model.js' */
import { renderPiece, renderSeatIcon } from '../board/pieces.js';
import { renderScore, renderSeatStatus } from '../chaturaji/standings.js';
import { formatList, joinSentences, t } from '../i18n/index.js';
import { getPieceName, getSeatName } from '../i18n/names.js';
import { describePiece } from '../rules/descriptions.js';
import { showDialog } from '../ui/dialog.js';
import { h, joinClasses, updateChildren } from '../ui/dom.js';
import { renderIcon } from '../ui/icons.js';
import { getPlayerName } from './saved.js';

/** One player's name, escape status, captures, score and clock. */
export class PlayerBar {
  clock = h('div.clock', { role: 'timer', hidden: true });

  /**
   * @param {GameModel} game
   * @param {Seat} seat
   */
  constructor(game, seat) {
    this.game = game;
    this.seat = seat;
    const label = getSeatName(game.rules.family, seat);
    this.element = h('div.player', { 'data-side': seat, role: 'group', 'aria-label': label });
  }

  /** @param {PositionView} position */
  show(position) {
    const { seat } = this;
    const { rules, saved } = this.game;
    const name = getPlayerName(saved, rules, seat);
    const standing = position.armies.find((entry) => entry.seat === seat);
    const isOver = position.ending ?? (position.ply === this.game.end.ply && saved.record.ending);
    this.element.classList.toggle('to-move', position.turn === seat && !isOver);
    updateChildren(
      this.element,
      h('div.emblem', renderSeatIcon(rules, seat)),
      h(
        'div.player-title',
        h('strong.player-name', { title: name }, name),
        standing && renderSeatStatus(this.game, standing, position.ply, name),
      ),
      h(
        'div.player-facts',
        rules.hasEscape && this.#renderEscapeBadge(position.escapes.some((side) => side === seat)),
        this.#renderCaptures(position.captured.filter(({ by }) => by === seat)),
        !position.ending && this.#renderMaterialLead(position.pieces),
      ),
      standing && renderScore(standing),
      this.clock,
    );
  }

  /**
   * Shows whether the escape is available. A click opens its explanation.
   * @param {boolean} isReady
   */
  #renderEscapeBadge(isReady) {
    const label = t(isReady ? 'escape.ready' : 'escape.used');
    const { rules } = this.game;
    const { kind } = rules.pieces.find(({ escape }) => escape !== 'none') ?? rules.pieces[0];
    const texts = [joinSentences(t('escape.about'), t('notation.escape')), describePiece(rules, kind)];
    const onclick = () => showDialog(label, () => texts.map((text) => h('p', text)));
    const attributes = { type: 'button', title: t('escape.about'), 'data-key': 'escape', 'aria-haspopup': 'dialog' };
    const className = joinClasses('escape-badge', !isReady && 'used');
    return h('button', { ...attributes, class: className, onclick }, renderIcon('escape'), h('span', label));
  }

  /** @param {Piece[]} pieces */
  #renderMaterialLead(pieces) {
    const kinds = this.game.rules.pieces;
    /** @param {Piece} piece */
    const getSignedValue = ({ kind, side }) =>
      (kinds.find((info) => info.kind === kind)?.worth ?? 0) * (side === this.seat ? 1 : -1);
    const count = pieces.reduce((sum, piece) => sum + getSignedValue(piece), 0);
    const label = t('player.lead', { count, piece: getPieceName(kinds[0].kind) });
    return count > 0 && h('span.lead', { role: 'img', 'aria-label': label, title: label }, `+${count}`);
  }

  /**
   * Renders each captured kind with its count, the most valuable first.
   * @param {Piece[]} captures
   */
  #renderCaptures(captures) {
    const { rules } = this.game;
    const label = t('player.captured', { pieces: formatList(captures.map(({ kind }) => getPieceName(kind))) });
    const groups = rules.pieces.toReversed().map(({ kind }) => {
      const [first, ...others] = captures.filter((piece) => piece.kind === kind);
      return first && h('span', renderPiece(rules, first), others.length > 0 && others.length + 1);
    });
    return captures.length > 0 && h('span.captured', { role: 'img', 'aria-label': label, title: label }, groups);
  }
}

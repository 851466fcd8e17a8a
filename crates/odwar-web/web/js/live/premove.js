/** @import { GameView } from '../game/game-view.js' */
/** @import { LiveGame } from './game.js' */
import { core } from '../core/index.js';
import { t } from '../i18n/index.js';
import { announce } from '../ui/notices.js';

/** A move chosen during another seat's turn. It is played when the user's turn starts, if it is legal. */
export class Premove {
  /** @type {{ from: string, to: string } | null} */
  move = null;
  #ply = 0;

  /**
   * @param {GameView<LiveGame>} view
   * @param {() => void} onChange
   */
  constructor(view, onChange) {
    this.view = view;
    this.onChange = onChange;
  }

  /** Call this for each displayed position. */
  update() {
    const { view, move } = this;
    const { game, position } = view;
    const { you, room, end } = game;
    const mayChoose = you && room.status === 'playing' && !room.retired.includes(you.seat) && view.node === end;
    const isTakenBack = end.ply < this.#ply;
    this.#ply = end.ply;
    const hasPiece = position?.pieces.some(({ square, side }) => square === move?.from && side === you?.seat);
    if (!mayChoose || isTakenBack || !hasPiece || game.isUserTurn) this.move = null;
    this.#updateBoard(mayChoose && !game.isUserTurn);
    if (!move || !mayChoose || isTakenBack || !game.isUserTurn) return;
    const legalMove = position?.moves.find(({ from, to }) => from === move.from && to === move.to);
    if (legalMove) view.playMove(legalMove, false);
    else view.messages.showFeedback(t('live.premove-dropped', move), 'info');
  }

  cancel() {
    this.#setMove(null);
  }

  /** @param {Premove['move']} move */
  #setMove(move) {
    if (!move && !this.move) return;
    this.move = move;
    announce(move ? t('live.premove-set', move) : t('live.premove-cancelled'));
    this.#updateBoard(true);
    this.onChange();
  }

  /** @param {boolean | null} mayChoose */
  #updateBoard(mayChoose) {
    const { positionBoard, game, node } = this.view;
    const seat = mayChoose && game.you?.seat;
    positionBoard.setPremoveOptions(
      seat
        ? {
            seat,
            move: this.move,
            loadTargets: ({ square }) => core.call('premove-targets', { line: game.getLine(node), square }),
            onChoose: (move) => this.#setMove(move),
          }
        : null,
    );
  }
}

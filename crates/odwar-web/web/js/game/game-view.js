/** @import { BoardHandlers } from '../board/input.js' */
/** @import { LineMove, MoveView, PositionView } from '../core/messages.js' */
/** @import { IconName } from '../ui/icons.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { GameModel } from './game-model.js' */
/** @import { OpenGame } from './open-game.js' */
/** @import { TreeNode } from './tree.js' */
import { PositionBoard } from '../board/position-board.js';
import { isRoll, renderRollChoices, renderRolledDice } from '../chaturaji/dice.js';
import { core } from '../core/index.js';
import { joinSentences, t, usePieceNames } from '../i18n/index.js';
import { describeCause, describeError } from '../i18n/problems.js';
import { NO_AUTOCORRECT, renderButton, renderLinkButton } from '../ui/controls.js';
import { h, joinClasses, updateChildren } from '../ui/dom.js';
import { announce } from '../ui/notices.js';
import { bindShortcuts } from '../ui/shortcuts.js';
import { playSound } from '../ui/sound.js';
import { describeEnding, describeGoal, formatEndingTitle } from './format.js';
import { MessagePanel } from './message-panel.js';
import { MoveList } from './move-list.js';
import { confirmDrawingMove } from './outcome.js';
import { PlayerBar } from './player-bar.js';
import { getSeatsByKind } from './saved.js';
import { showShareDialog } from './share-dialog.js';

/**
 * A link with the appearance of `renderToolButton`.
 * @param {string} label
 * @param {IconName} icon
 * @param {string} href
 */
export function renderToolLink(label, icon, href) {
  return renderLinkButton(label, href, { icon, variant: 'tool' });
}

/**
 * @typedef {object} GameViewOptions
 * @property {'playing' | 'analysing'} mode
 * @property {string | null} [bottom] the seat at the bottom; by default the user's first
 * @property {BoardHandlers} [boardHandlers] replace the default selection and moving of pieces
 * @property {() => boolean} [mayMove] whether the user may move in the displayed position; by default never
 * @property {(move: MoveView) => Promise<boolean>} [confirm] is called before each move, and can cancel it
 * @property {() => unknown} [share] replaces the default share dialog
 * @property {(move: Omit<LineMove, 'walk'>) => void} [onMove]
 * @property {(position: PositionView) => void} [onShown] is also called after the board is rotated
 */

/**
 * The board, player bars, move list, messages and navigation of every screen that shows a game. It tracks the
 * displayed node, and each screen composes its panel from the parts that it needs.
 * @template {GameModel} [G=OpenGame]
 */
export class GameView {
  /** @type {PositionView | null} the position at `node`, or null while it loads */
  position = null;
  /** @type {PositionView | null} the position on the board, which stays while the next one loads */
  #displayedPosition = null;
  /** The last move and the ending at the previous `renderGame` call. */
  #lastRendered;
  #seats = { top: h('div.seat.top'), bottom: h('div.seat.bottom') };
  #input = h('input.code', {
    'aria-label': t('moves.type'),
    placeholder: t('moves.type-hint'),
    enterkeyhint: 'send',
    ...NO_AUTOCORRECT,
  });
  moveBox = h('form.move-box', { onsubmit: (/** @type {Event} */ event) => this.#submitTypedMove(event) }, this.#input);
  /** Holds the dice and the Pass button. */
  tray = h('div.tray');

  /**
   * @param {G} game
   * @param {AbortSignal} signal
   * @param {GameViewOptions} options
   */
  constructor(game, signal, options) {
    const { rules, saved } = game;
    usePieceNames(rules);
    const userSeats = getSeatsByKind(saved, 'person');
    this.game = game;
    this.options = options;
    this.signal = signal;
    this.node = game.end;
    this.#lastRendered = { end: game.end, ending: saved.record.ending };
    this.defaultBottom = rules.seats.find((seat) => userSeats.includes(seat)) ?? rules.seats[0];
    this.playerBars = rules.seats.map((seat) => new PlayerBar(game, seat));
    this.messages = new MessagePanel(rules);
    this.moveList = new MoveList(rules, {
      showsVariations: options.mode === 'analysing',
      onChoose: (node) => this.goTo(node),
    });
    const bottom = rules.seats.find((seat) => seat === options.bottom) ?? this.defaultBottom;
    this.positionBoard = new PositionBoard(rules, bottom, {
      onMove: (move, isDragged) => this.playMove(move, isDragged),
      onIllegalMove: (from, to) => this.#playMoveText(from + to, describeCause),
      onSelect: (piece) => this.messages.showPieceTip(piece, this.position),
      boardHandlers: options.boardHandlers,
    });
    this.board = this.positionBoard.board;
    this.element = h('div');
    this.#arrangePlayerBars();
  }

  get bottom() {
    return this.board.bottom;
  }

  get mayMove() {
    return this.options.mayMove?.() ?? false;
  }

  /** The URL parameters that restore the board's orientation. */
  get query() {
    return { bottom: this.bottom === this.defaultBottom ? null : this.bottom };
  }

  /**
   * @param {Child[]} panel
   * @param {{ title?: string, className?: string, hasPlayerBars?: boolean, besideBoard?: Child }} options `title` is a
   *   heading for screen readers, for a panel that has none
   */
  renderLayout(panel, { title, className, hasPlayerBars = true, besideBoard }) {
    const hasFourBars = hasPlayerBars && this.playerBars.length > 2;
    this.element.className = joinClasses('table', this.options.mode, hasFourBars && 'four', className);
    updateChildren(
      this.element,
      title && h('h1.visually-hidden', title),
      hasPlayerBars && this.#seats.top,
      h('div.stage', this.board.element, besideBoard),
      hasPlayerBars && this.#seats.bottom,
      h('div.panel', panel),
    );
    return this.element;
  }

  /** Renders a button that returns to the last move, unless that is displayed. */
  renderLatestMoveButton() {
    const goToEnd = () => this.goTo(this.game.end);
    return this.node !== this.game.end && renderButton(t('play.to-latest'), goToEnd, { variant: 'small' });
  }

  renderMoveSheet() {
    return h('div.sheet', this.moveList.element, this.messages.element);
  }

  /**
   * Renders the buttons that navigate, rotate the board and share the game, and binds their keys.
   * @param {{ middle?: Child, hasShareButton?: boolean, hasMoveBox?: boolean }} [options] `middle` goes between Back
   *   and Forward
   */
  renderToolbar({ middle, hasShareButton = true, hasMoveBox = false } = {}) {
    const variant = 'bare quiet';
    const isPlaying = this.options.mode === 'playing';
    const keys = {
      Home: () => void this.goTo(this.game.root),
      ArrowLeft: () => void this.goTo(this.node.parent),
      ArrowRight: () => void this.goTo(isPlaying ? this.node.next : this.node.children[0]),
      End: () => void this.goTo(this.node.continuation.at(-1)),
      f: () => this.#rotateBoard(),
      m: () => this.#input.focus(),
    };
    bindShortcuts(keys, this.signal);
    const share = () => showShareDialog(this.game, { node: this.node, bottom: this.bottom, invite: isPlaying });
    return h(
      'div.toolbar',
      renderButton(t(this.playerBars.length > 2 ? 'chaturaji.turn-board' : 'board.flip'), keys.f, {
        icon: 'flip',
        variant,
      }),
      renderButton(t('moves.first'), keys.Home, { icon: 'first', variant }),
      renderButton(t('moves.back'), keys.ArrowLeft, { icon: 'back', variant }),
      middle,
      renderButton(t('moves.forward'), keys.ArrowRight, { icon: 'forward', variant }),
      renderButton(t('moves.last'), keys.End, { icon: 'last', variant }),
      hasShareButton && renderButton(t('share.title'), this.options.share ?? share, { icon: 'share', variant }),
      hasMoveBox && this.moveBox,
    );
  }

  /**
   * Displays the position after `node`.
   * @param {TreeNode | null | undefined} node
   */
  async goTo(node) {
    if (!node) return;
    if (String(node.path) !== String(this.node.path)) this.position = null;
    this.node = node;
    this.moveList.setCurrent(node);
    const position = await this.game.loadPosition(node);
    if (node !== this.node || this.signal.aborted) return;
    const previous = this.#displayedPosition;
    this.position = this.#displayedPosition = position;
    const { mayMove } = this;
    this.positionBoard.show(position, mayMove);
    for (const bar of this.playerBars) bar.show(position);
    this.#renderTray(position, mayMove, position !== previous);
    if (position !== previous) this.messages.showPosition(position, node);
    if (position.last && previous?.ply === position.ply - 1)
      playSound(position.last.captured.length ? 'capture' : 'move');
    this.options.onShown?.(position);
  }

  /**
   * Renders a game in progress, and announces its ending. If the last move was displayed, goes to the new last move.
   */
  renderGame() {
    const { rules, saved, root, end } = this.game;
    const { ending } = saved.record;
    const sameNode = root.findDeepestNode(this.node.path);
    const isFollowing = this.node === this.#lastRendered.end || !sameNode.isMainLine;
    const tip = getSeatsByKind(saved, 'person').length > 0 && t(rules.dice ? 'chaturaji.first-tip' : 'play.first-tip');
    this.moveList.render(root, { placeholder: [h('p', describeGoal(rules)), tip && h('p', tip)] });
    if (ending && !this.#lastRendered.ending) {
      announce(joinSentences(formatEndingTitle(saved, rules), describeEnding(rules, ending)));
      playSound('end');
    }
    this.#lastRendered = { end, ending };
    return this.goTo(isFollowing ? end : sameNode);
  }

  #rotateBoard() {
    this.board.setOrientation(this.#getPlayerBar(1).seat);
    this.#arrangePlayerBars();
    if (this.position) this.options.onShown?.(this.position);
  }

  /** @param {number} offset clockwise from the bottom seat */
  #getPlayerBar(offset) {
    const { playerBars } = this;
    return playerBars[(playerBars.findIndex(({ seat }) => seat === this.bottom) + offset) % playerBars.length];
  }

  /** Puts each player's bar next to that player's pieces. */
  #arrangePlayerBars() {
    const isFourSeat = this.playerBars.length > 2;
    const getElement = (/** @type {number} */ offset) => this.#getPlayerBar(offset).element;
    updateChildren(this.#seats.top, (isFourSeat ? [1, 2] : [1]).map(getElement));
    updateChildren(this.#seats.bottom, (isFourSeat ? [0, 3] : [0]).map(getElement));
    this.element.dataset.bottom = this.bottom;
  }

  /**
   * @param {PositionView} position
   * @param {boolean} mayMove
   * @param {boolean} isNew
   */
  #renderTray({ dice, mustThrow, throws, mayPass, ending }, mayMove, isNew) {
    const { rules } = this.game;
    const play = (/** @type {string} */ code) => this.#playMoveText(code, describeError);
    this.tray.classList.toggle('rolling', isNew);
    this.tray.classList.toggle('held', !ending && (dice !== null || mustThrow));
    if (ending) return updateChildren(this.tray);
    if (mustThrow && mayMove) return updateChildren(this.tray, renderRollChoices(rules, throws, play));
    updateChildren(
      this.tray,
      dice && renderRolledDice(rules, dice, { isNewRoll: isRoll(this.node) }),
      mayMove && mayPass && renderButton(t('moves.pass'), () => play('pass'), { variant: 'small' }),
    );
  }

  /**
   * Plays a legal move of the displayed position, after any confirmation.
   * @param {MoveView} move
   * @param {boolean} isDragged
   */
  async playMove(move, isDragged) {
    const { position } = this;
    const reason = this.options.mode === 'playing' && move.draws;
    if (reason && !(await confirmDrawingMove(this.game.rules, move.text, reason, this.signal))) return;
    if (this.options.confirm && !(await this.options.confirm(move))) return;
    if (!position || position !== this.position || !this.mayMove) return;
    this.positionBoard.showOptimisticMove(move, isDragged);
    this.messages.showPieceTip(null, position);
    this.options.onMove?.({ code: move.code, text: move.text, seat: position.turn, number: position.moveNumber });
  }

  /** @param {Event} event */
  async #submitTypedMove(event) {
    event.preventDefault();
    const text = this.#input.value.trim();
    if (!text) return;
    this.#input.value = '';
    // The user may type a move before the core has applied the previous one.
    await this.game.refresh();
    await this.goTo(this.node);
    if (!this.position?.ending && !this.mayMove) this.messages.showFeedback(t('moves.not-now'));
    else if (await this.#playMoveText(text, describeError)) return;
    if (this.#input.value) return;
    this.#input.value = text;
    this.#input.select();
  }

  /**
   * Parses and plays a move, or shows the error. Resolves with whether the move is legal.
   * @param {string} text
   * @param {(error: unknown) => string} formatError
   */
  async #playMoveText(text, formatError) {
    const { position, signal } = this;
    try {
      // A move that is typed exactly as listed needs no request, so it also works without a connection.
      const listedMove = position?.moves.find((move) => move.code === text || move.text === text);
      if (listedMove) {
        this.playMove(listedMove, false);
        return true;
      }
      const move = await core.call('move', { line: this.game.getLine(this.node), text }, { signal });
      if (position !== this.position) return false;
      const boardMove = position?.moves.find(({ code }) => code === move.code);
      if (boardMove) this.playMove(boardMove, false);
      else if (this.mayMove) this.options.onMove?.(move);
      return true;
    } catch (error) {
      if (position === this.position && !signal.aborted) this.messages.showFeedback(formatError(error));
      return false;
    }
  }
}

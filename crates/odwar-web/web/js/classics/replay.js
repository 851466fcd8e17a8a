/** @import { GameState, Line, PositionView, RulesInfo, Seat } from '../core/messages.js' */
/** @import { TreeNode } from '../game/tree.js' */
/** @import { RouteContext } from '../router.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Step } from './data.js' */
import { core, loadRules } from '../core/index.js';
import { renderDiagramDialogButton } from '../game/diagram-buttons.js';
import { GameModel, loadGameState } from '../game/game-model.js';
import { GameView, renderToolLink } from '../game/game-view.js';
import { formatMoveNumber, scrollToMove } from '../game/move-list.js';
import { createGame } from '../game/saved.js';
import { t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { seatUserAgainstEngine, startGame } from '../play/start.js';
import { buildUrl, replaceUrl } from '../router.js';
import { settings } from '../settings.js';
import { renderButton, renderToolButton } from '../ui/controls.js';
import { h, joinClasses, updateChildren } from '../ui/dom.js';
import { sleep, TaskSlot } from '../ui/tasks.js';

/**
 * @typedef {object} ReplayOptions
 * @property {string} path the route
 * @property {string} title
 * @property {string} rules
 * @property {Step[]} steps
 * @property {(index: number) => Child} [renderCommentary]
 * @property {(index: number) => { className: string, text: string }} [getStepLabel]
 * @property {Child} about is shown below the commentary
 * @property {number} [intervalMs] enables autoplay
 * @property {() => void} [onEnd]
 */

/** A main line with one node for each step. A step with a FEN starts a new line. */
class ReplayGame extends GameModel {
  /**
   * @param {GameState} state
   * @param {RulesInfo} rules
   * @param {Line[]} lines one for each step
   * @param {PositionView[]} positions one for each step
   */
  constructor(state, rules, lines, positions) {
    super(state, rules);
    this.lines = lines;
    const moves = positions.slice(1).map(({ last, fen }, index) => ({
      code: last?.code ?? fen,
      text: last?.text ?? '',
      seat: positions[index].turn,
      number: positions[index].moveNumber,
    }));
    this.applyOptimisticMoves(this.root, moves, { isPlayed: true });
    this.steps = [this.root, ...this.root.continuation];
    this.positions = positions;
  }

  /** @type {GameModel['getLine']} */
  getLine(node) {
    return this.lines[node.ply];
  }

  /** @type {GameModel['loadPosition']} */
  async loadPosition(node) {
    return this.positions[node.ply];
  }
}

/** A read-only game. From any of its positions, the user can play either side against the engine. */
export class Replay {
  #index = -1;
  /** @type {TreeNode | null} the node that autoplay last went to, or null while autoplay is off */
  #autoplayNode = null;
  #autoplayTask;
  #autoplayButton = h('span.autoplay');
  #commentary = h('div.commentary', { 'aria-live': 'polite' });
  #tools = h('div.tools');
  #stepButtons;

  /**
   * @param {ReplayOptions} options
   * @param {RouteContext} context
   */
  static async open(options, { query, signal }) {
    const { rules, steps } = options;
    /** @type {Line[]} */
    const lines = [];
    for (const { move, fen = null } of steps) {
      const previous = lines[lines.length - 1];
      lines.push(move ? { ...previous, moves: [...previous.moves, move] } : { rules, fen, moves: [] });
    }
    const [state, info, ...positions] = await Promise.all([
      createGame({ rules }).then(loadGameState),
      loadRules(rules),
      ...lines.map((line) => core.call('position', line, { signal })),
    ]);
    const replay = new Replay(options, new ReplayGame(state, info, lines, positions), signal);
    await replay.view.goTo(replay.game.steps[Number(query.get('at'))] ?? replay.game.root);
    return replay;
  }

  /**
   * @param {ReplayOptions} options
   * @param {ReplayGame} game
   * @param {AbortSignal} signal
   */
  constructor(options, game, signal) {
    this.options = options;
    this.game = game;
    this.#autoplayTask = new TaskSlot(signal);
    this.view = new GameView(game, signal, {
      mode: 'playing',
      bottom: options.steps[0].fen ? game.positions[0].turn : 'south',
      onShown: (position) => this.#onShown(position),
    });
    this.#stepButtons = game.steps.map((node) => this.#renderStepButton(node));
    const stepList = h('div.steps', { role: 'group', 'aria-label': t('moves.title') }, this.#stepButtons);
    const toolbar = this.view.renderToolbar({ middle: this.#autoplayButton, hasShareButton: false });
    const attributes = { class: 'replay-text', tabindex: 0, role: 'region', 'aria-label': options.title };
    const panel = [
      renderClassicHeader(options.title),
      h('div', attributes, this.#commentary, options.about),
      game.steps.length > 1 && [stepList, toolbar],
      this.#tools,
    ];
    this.element = this.view.renderLayout(panel, { className: 'replay', hasPlayerBars: false });
    this.#stopAutoplay();
  }

  async #startAutoplay() {
    const { view, game } = this;
    const signal = this.#autoplayTask.next();
    /** @type {TreeNode | undefined} */
    let node = view.node === game.end ? game.root : view.node;
    for (this.#renderAutoplayButton(true); node; node = node.next) {
      await view.goTo((this.#autoplayNode = node));
      if (node.next) await sleep(this.options.intervalMs ?? 0, signal);
    }
    this.#stopAutoplay();
  }

  #stopAutoplay() {
    this.#autoplayTask.cancel();
    this.#autoplayNode = null;
    this.#renderAutoplayButton(false);
  }

  /** @param {boolean} isRunning */
  #renderAutoplayButton(isRunning) {
    const toggle = () => (isRunning ? this.#stopAutoplay() : this.#startAutoplay());
    const button = renderButton(t(isRunning ? 'classics.pause' : 'classics.run'), toggle, {
      icon: isRunning ? 'pause' : 'play',
      variant: 'bare quiet',
      key: 'run',
      repeatable: true,
    });
    updateChildren(this.#autoplayButton, Boolean(this.options.intervalMs) && button);
  }

  /** @param {PositionView} position */
  #onShown(position) {
    const { node } = this.view;
    if (node.ply === this.#index) return;
    if (node !== this.#autoplayNode) this.#stopAutoplay();
    this.#index = node.ply;
    updateChildren(this.#commentary, this.options.renderCommentary?.(node.ply));
    this.#commentary.parentElement?.scrollTo(0, 0);
    this.#highlightStep(node.ply);
    this.#renderTools(position);
    if (!this.element.isConnected) return;
    replaceUrl(buildUrl(this.options.path, { at: node.ply || null }));
    if (node === this.game.end) this.options.onEnd?.();
  }

  /** @param {number} currentIndex */
  #highlightStep(currentIndex) {
    const hadFocus = this.#stepButtons.some((button) => button === document.activeElement);
    for (const [index, button] of this.#stepButtons.entries()) {
      button.tabIndex = index === currentIndex ? 0 : -1;
      button.setAttribute('aria-current', String(index === currentIndex));
    }
    const current = this.#stepButtons[currentIndex];
    if (hadFocus) current.focus({ preventScroll: true });
    if (current.parentElement) scrollToMove(current.parentElement, current);
  }

  /** @param {TreeNode} node */
  #renderStepButton(node) {
    const { positions } = this.game;
    const { last } = positions[node.ply];
    const label = this.options.getStepLabel?.(node.ply);
    const isNumbered = last && (node.seat === 'south' || !positions[node.ply - 1].last);
    const onclick = () => this.view.goTo(node);
    return h(
      'button',
      { type: 'button', class: joinClasses('step', label?.className), title: label?.text, onclick },
      isNumbered && h('span.number', formatMoveNumber(node, undefined)),
      last?.text ?? t(node.parent ? 'classics.duel' : 'classics.start'),
      label && h('span.visually-hidden', t('comma'), label.text),
    );
  }

  /** @param {PositionView} position */
  #renderTools({ fen, trail, ending }) {
    const { view, game } = this;
    const { family, seats, text: rules } = game.rules;
    const line = game.getLine(view.node);
    const fullLine = game.lines.findLast((later) => later.fen === line.fen) ?? line;
    const getSource = () => ({
      rules,
      fen,
      bottom: view.bottom,
      lastMove: trail,
      shapes: view.board.annotations.drawn,
      caption: this.options.title,
    });
    /** @param {Seat} seat */
    const renderPlayButton = (seat) =>
      renderToolButton(
        t('classics.play-as', { side: getSeatName(family, seat) }),
        'play',
        () => this.#playAs(seat, fen),
        ending !== null,
      );
    updateChildren(
      this.#tools,
      seats.map(renderPlayButton),
      renderToolLink(t('editor.analyse'), 'analyse', buildAnalysisUrl(fullLine, line.moves.length)),
      renderDiagramDialogButton(getSource, 'tool'),
    );
  }

  /**
   * @param {Seat} seat
   * @param {string} fen
   */
  #playAs(seat, fen) {
    const { rules } = this.game;
    this.#stopAutoplay();
    return startGame({ rules: rules.text, fen, seats: seatUserAgainstEngine(rules, seat, settings.level) });
  }
}

/**
 * @param {Line} line
 * @param {number} at the ply to show
 */
export function buildAnalysisUrl({ rules, fen, moves }, at) {
  return buildUrl('analysis', { rules, fen, moves: moves.join(' ') || null, at });
}

/**
 * A classic's title, with a link to the list.
 * @param {string} title
 */
export function renderClassicHeader(title) {
  return h('div.classic-head', h('h1', title), h('a', { href: buildUrl('classics') }, t('classics.title')));
}

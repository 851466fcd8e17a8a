/** @import { GameState, Line, RulesInfo, Seat } from '../core/messages.js' */
/** @import { GameViewOptions } from '../game/game-view.js' */
/** @import { TreeNode } from '../game/tree.js' */
import { renderSeatIcon } from '../board/pieces.js';
import { core, loadRules } from '../core/index.js';
import { GameModel, loadGameState } from '../game/game-model.js';
import { GameView } from '../game/game-view.js';
import { createGame } from '../game/saved.js';
import { t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { renderButton } from '../ui/controls.js';
import { showDialog } from '../ui/dialog.js';
import { h, updateChildren } from '../ui/dom.js';
import { renderCopyField } from '../ui/files.js';
import { renderIcon } from '../ui/icons.js';
import { bindShortcuts } from '../ui/shortcuts.js';

/** @typedef {'turn' | 'right' | 'wrong' | 'solved' | 'shown'} FeedbackKind */

const FEEDBACK_ICONS = /** @type {const} */ ({ right: 'check', wrong: 'close', solved: 'check', shown: 'watch' });
/** Repetitions are detected in the full line, but only its last moves are listed. */
const LISTED_PLIES = 6;

/** An unsaved game whose main line has the correct moves, and whose variations have the other attempts. */
export class ExerciseGame extends GameModel {
  /**
   * @param {Line} line
   * @param {AbortSignal} signal
   */
  static async open(line, signal) {
    const prefix = { ...line, moves: line.moves.slice(0, -LISTED_PLIES) };
    const [rules, { fen }, { turn: solver }] = await Promise.all([
      loadRules(line.rules),
      core.call('position', prefix, { signal }),
      core.call('position', line, { signal }),
    ]);
    /** @param {Seat} seat */
    const getName = (seat, side = getSeatName(rules.family, seat)) =>
      seat === solver ? t('player.with-side', { name: t('player.you'), side }) : side;
    const names = Object.fromEntries(rules.seats.map((seat) => [seat, getName(seat)]));
    const seats = Object.fromEntries(rules.seats.map((seat) => [seat, { kind: 'person' }]));
    const state = await loadGameState(await createGame({ rules: line.rules, fen, seats, names }));
    const game = new ExerciseGame(state, rules, prefix, solver);
    for (const code of line.moves.slice(-LISTED_PLIES)) game.extendMainLine(await game.addVariation(game.end, code));
    return game;
  }

  /**
   * @param {GameState} state
   * @param {RulesInfo} rules
   * @param {Line} prefix the moves that are not listed
   * @param {Seat} solver
   */
  constructor(state, rules, prefix, solver) {
    super(state, rules);
    this.prefix = prefix;
    this.solver = solver;
  }

  /**
   * @override
   * @param {TreeNode} node
   */
  getLine(node) {
    return { ...this.prefix, moves: [...this.prefix.moves, ...node.path] };
  }

  /**
   * @param {TreeNode} parent
   * @param {string} text
   */
  async addVariation(parent, text) {
    const move = await core.call('move', { line: this.getLine(parent), text });
    const node = this.applyOptimisticMoves(parent, [move], { isPlayed: false });
    await this.loadPosition(node);
    return node;
  }

  /** @param {TreeNode} node a child of the main line's last node */
  extendMainLine(node) {
    this.applyOptimisticMoves(this.end, [node], { isPlayed: true });
  }
}

/**
 * The commands of a lesson step that has no opponent. Its view has no player bars, move list or toolbar.
 * @typedef {{ onHint: () => unknown, onRestart: () => unknown }} SoloCommands
 */

/**
 * A `GameView` whose panel shows feedback instead of a game's status.
 * @extends {GameView<ExerciseGame>}
 */
export class ExerciseView extends GameView {
  /** For the screen's heading. */
  header = h('div.exercise-head');
  /** The buttons below the feedback. The screen replaces them when the exercise ends. */
  actions = h('div.exercise-actions');
  footer = h('div.exercise-foot');
  /** For a solo step's count of moves or points. */
  counters = h('div.step-counters');
  #feedback = h('div.verdict', { role: 'status' });

  /**
   * @param {ExerciseGame} game
   * @param {AbortSignal} signal
   * @param {Partial<GameViewOptions> & { solo?: SoloCommands }} options
   */
  constructor(game, signal, { solo, ...options }) {
    super(game, signal, { mode: 'playing', bottom: game.solver, share: () => this.#showShareDialog(), ...options });
    this.turnIcon = renderSeatIcon(game.rules, game.solver);
    this.moveList.showsVariations = true;
    const status = h('div.status.exercise-status', this.#feedback, solo && this.counters, this.actions);
    const body = solo ? this.messages.element : [this.renderMoveSheet(), this.renderToolbar({ hasMoveBox: true })];
    const layout = { className: solo ? 'exercise solo' : 'exercise', hasPlayerBars: !solo };
    this.renderLayout([this.header, status, body, this.footer], layout);
    if (!solo) return;
    updateChildren(
      this.actions,
      renderButton(t('play.hint'), solo.onHint, { icon: 'hint', variant: 'small' }),
      renderButton(t('learn.restart'), solo.onRestart, { icon: 'undo', variant: 'small' }),
    );
    bindShortcuts({ h: solo.onHint }, signal);
  }

  get feedbackKind() {
    return this.element.dataset.feedback;
  }

  /** @returns {Promise<unknown>} */
  #showShareDialog() {
    const link = renderCopyField(t('share.link'), location.href);
    const fen = renderCopyField('FEN', this.position?.fen ?? '');
    return showDialog(t('share.title'), () => h('div.stack', link, fen));
  }

  /**
   * Renders the move list, and displays the position after `node`.
   * @param {TreeNode} node
   */
  async showNode(node) {
    this.moveList.render(this.game.root, { placeholder: h('p.small', t('play.first-tip')) });
    await this.goTo(node);
    this.signal.throwIfAborted();
  }

  /**
   * @param {FeedbackKind} kind
   * @param {string} title
   * @param {string} text
   */
  showFeedback(kind, title, text) {
    const icon = kind === 'turn' ? this.turnIcon : renderIcon(FEEDBACK_ICONS[kind]);
    this.element.dataset.feedback = kind;
    updateChildren(this.#feedback, h('span.sign', icon), h('h2', title), text && h('p', text));
  }
}

/** @import { GameCommand, LineMove, PositionView } from '../core/messages.js' */
/** @import { RouteContext } from '../router.js' */
import { renderFinalStandings } from '../chaturaji/standings.js';
import { core } from '../core/index.js';
import { saveGame } from '../game/command-queue.js';
import { describeEnding, formatMove, formatResult } from '../game/format.js';
import { GameView, renderToolLink } from '../game/game-view.js';
import { showImportDialog } from '../game/import-dialog.js';
import { OpenGame, requireGame } from '../game/open-game.js';
import { createDiceSeed, createGame, createId, getTag, isInProgress } from '../game/saved.js';
import { t } from '../i18n/index.js';
import { getPreservedFen } from '../play/start.js';
import { buildUrl, navigate, replaceUrl } from '../router.js';
import { loadPreferredRules, renderRulesLink } from '../rules/chooser.js';
import { pickDesign } from '../rules/picker.js';
import { renderButton, renderLinkButton, renderToolButton } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { notify } from '../ui/notices.js';
import { bindShortcuts } from '../ui/shortcuts.js';
import { showCommentDialog } from './comment-dialog.js';
import { EnginePanel } from './engine-panel.js';
import { ReviewPanel } from './review.js';

const MAX_NAME_LENGTH = 120;

/** @param {RouteContext} context */
export async function openAnalysisScreen(context) {
  const { id, query, signal } = context;
  const saved = await (id ? requireGame(id) : createAnalysis(query));
  const game = await OpenGame.open(saved, signal);
  const screen = new AnalysisScreen(game, context);
  await screen.render((query.has('at') && game.nodes[Number(query.get('at'))]) || game.end);
  if (query.has('review') && screen.review.isDue) screen.review.start();
  return screen.view.element;
}

/**
 * The analysis is not saved until it is changed. `query` may list its first moves.
 * @param {URLSearchParams} query
 */
async function createAnalysis(query) {
  const game = await createGame({ rules: (await loadPreferredRules(query)).text, fen: query.get('fen') });
  const moves = query.get('moves')?.match(/[^\s,]+/g);
  if (!moves) return game;
  return (await core.call('game', { game, command: { kind: 'add-line', path: [], moves }, at: [], now: Date.now() }))
    .game;
}

class AnalysisScreen {
  #annotationTools = h('div.sketching-panel');
  #tools = h('div.tools');
  /** @type {HTMLInputElement} */
  #name = h('input.analysis-name', {
    maxlength: MAX_NAME_LENGTH,
    'aria-label': t('analysis.name'),
    placeholder: t('analysis.name'),
    oninput: () => this.game.send({ kind: 'tag', name: 'Event', value: this.#name.value.trim() }),
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === 'Enter' && !event.isComposing && this.#name.blur(),
  });

  /**
   * @param {OpenGame} game
   * @param {RouteContext} context
   */
  constructor(game, context) {
    this.game = game;
    /** The FEN from the URL, even if it equals the start position. */
    this.fen = context.query.get('fen') ?? game.saved.record.fen;
    /** @type {GameView} */
    const view = (this.view = new GameView(game, context.signal, {
      bottom: context.query.get('bottom'),
      mode: 'analysing',
      mayMove: () => !view.position?.ending,
      onMove: (move) => this.#playMoves([move]),
      onShown: (position) => this.#onShown(position),
    }));
    this.engine = new EnginePanel(view, (moves) => this.#playMoves(moves));
    this.review = new ReviewPanel(view, (busy) => this.engine.setSuspended(busy));
    const link = renderRulesLink(game.rules, { fen: game.saved.record.fen });
    const title = h('div.panel-title', this.#name, link, this.#renderImportButton('bare quiet small'));
    const panel = [
      title,
      this.engine.element,
      view.tray,
      view.renderMoveSheet(),
      this.review.element,
      this.#annotationTools,
      view.renderToolbar({ hasMoveBox: true }),
      this.#tools,
    ];
    view.renderLayout(panel, { title: t('nav.analysis'), besideBoard: this.engine.bar?.element });
    this.#annotations.onChange = (change) => game.send({ kind: 'draw', path: view.node.path, ...change });
    game.addEventListener('change', () => this.render(game.root.findDeepestNode(view.node.path)), {
      signal: context.signal,
    });
    bindShortcuts(
      {
        ArrowUp: () => this.#goToSibling(-1),
        ArrowDown: () => this.#goToSibling(1),
        a: () => this.#toggleBrush(),
        c: () => this.#editComment(),
        l: () => this.engine.toggle(),
      },
      context.signal,
    );
  }

  /** @param {GameView['node']} node the move to show */
  render(node) {
    const { saved, rules, root } = this.game;
    const { ending } = saved.record;
    const otherRules = renderButton(t('analysis.other-rules'), () => this.#changeRules(), {
      icon: 'book',
      variant: 'small',
    });
    const placeholder = [h('p', t('analysis.empty')), h('div.row', this.#renderImportButton('small'), otherRules)];
    const footer = ending
      ? [renderFinalStandings(saved, rules) || h('strong', formatResult(ending)), ' ', describeEnding(rules, ending)]
      : isInProgress(saved) &&
        renderLinkButton(t('analysis.to-game'), buildUrl(`game/${saved.id}`), { icon: 'play', variant: 'small' });
    if (document.activeElement !== this.#name) this.#name.value = getTag(saved.record, 'Event');
    this.view.moveList.render(root, { placeholder, header: getTag(saved.record, 'Site'), footer });
    const navigation = this.view.goTo(node);
    this.review.render();
    this.#updateUrl();
    return navigation;
  }

  get #annotations() {
    return this.view.board.annotations;
  }

  #toggleBrush() {
    this.#annotations.setBrush(this.#annotations.brush ? null : 'green');
    updateChildren(this.#annotationTools, this.#annotations.brush && this.#annotations.renderTools());
    this.#tools.querySelector('[aria-pressed]')?.setAttribute('aria-pressed', String(this.#annotations.brush !== null));
    if (this.#annotations.brush) this.view.board.element.scrollIntoView({ block: 'nearest' });
  }

  /** @param {string} variant */
  #renderImportButton(variant) {
    return renderButton(t('import.title'), () => showImportDialog(this.game.rules.text), { icon: 'upload', variant });
  }

  /** @param {PositionView} position */
  #onShown(position) {
    const { node } = this.view;
    const start = { rules: this.game.rules.text, fen: position.fen };
    const arrows = renderToolButton(t('sketch.title'), 'arrow', () => this.#toggleBrush());
    arrows.setAttribute('aria-pressed', String(this.#annotations.brush !== null));
    this.#annotations.show(node.shapes);
    updateChildren(
      this.#tools,
      renderToolButton(t('comment.title'), 'comment', () => this.#editComment()),
      arrows,
      renderToolButton(t('analysis.promote'), 'promote', () => this.#promoteVariation(), node.isMainLine),
      renderToolButton(t('analysis.delete'), 'trash', () => this.#deleteMove(), !node.parent),
      renderToolLink(t('nav.editor'), 'edit', buildUrl('editor', start)),
      renderToolButton(t('analysis.play-on'), 'play', () => this.#playFromPosition(start), position.ending !== null),
    );
    this.engine.setPosition(position);
    this.review.updateCursor();
    this.#updateUrl();
  }

  #updateUrl() {
    const { saved, rules } = this.game;
    const { node, query, element } = this.view;
    if (!element.isConnected) return;
    if (this.game.isStored) replaceUrl(buildUrl(`analysis/${saved.id}`, { ...query, at: node.index }));
    else if (node.index !== null) {
      const moves = this.game.end.path.join(' ');
      replaceUrl(
        buildUrl('analysis', { rules: rules.text, fen: this.fen, ...(moves && { moves, at: node.index }), ...query }),
      );
    }
  }

  /** @param {Omit<LineMove, 'walk'>[]} moves */
  #playMoves(moves) {
    const { game, view } = this;
    const codes = moves.map(({ code }) => code);
    const existing = view.node.findDeepestNode(codes);
    this.engine.setPosition(null);
    if (existing.ply === view.node.ply + moves.length) return void view.goTo(existing);
    game.send({ kind: 'add-line', path: view.node.path, moves: codes });
    this.render(game.applyOptimisticMoves(view.node, moves, { isPlayed: false }));
  }

  #promoteVariation() {
    const command = /** @type {const} */ ({ kind: 'promote', path: this.view.node.path });
    return this.game.saved.record.played === null ? this.game.send(command) : this.#editCopy(command);
  }

  async #deleteMove() {
    const { game, view } = this;
    const { node } = view;
    const command = /** @type {const} */ ({ kind: 'delete', path: node.path });
    if (node.isPlayed) return this.#editCopy(command);
    view.goTo(node.parent);
    const { undo } = await game.send(command);
    if (!undo) return;
    const run = async () => {
      await game.send(undo);
      await view.goTo(game.root.findDeepestNode(command.path));
    };
    notify(t('analysis.deleted', { move: formatMove(node) }), { action: { label: t('undo'), run } });
  }

  /**
   * Played moves are immutable, so the edit is applied to a copy of the game.
   * @param {GameCommand & { path: string[] }} edit
   */
  async #editCopy(edit) {
    /** @type {(game: OpenGame['saved'], command: GameCommand) => Promise<OpenGame['state']>} */
    const apply = (game, command) => core.call('game', { game, command, at: edit.path, now: Date.now() });
    const { game: original } = await this.game.refresh();
    const { game: analysis } = await apply({ ...original, id: createId(), revision: 0 }, { kind: 'as-analysis' });
    const { game: copy, at } = await apply(analysis, edit);
    await saveGame(copy);
    notify(t('analysis.copied'));
    navigate(buildUrl(`analysis/${copy.id}`, { ...this.view.query, at }));
  }

  /**
   * Resumes an unfinished game from its last position. From any other position, starts a new game.
   * @param {{ rules: string, fen: string }} start
   */
  async #playFromPosition(start) {
    const { game, view } = this;
    const { id, record, play } = game.saved;
    const hasPlayers = play !== null || Object.values(record.names).some(Boolean);
    if (view.node !== game.end || record.ending || !hasPlayers) return navigate(buildUrl('new', start));
    if (!play) await game.send({ kind: 'play-on', seed: createDiceSeed() });
    navigate(buildUrl(`game/${id}`));
  }

  #editComment() {
    showCommentDialog(this.game, this.view.node);
  }

  /**
   * Goes to another variation at the nearest branch point.
   * @param {number} step
   */
  #goToSibling(step) {
    const branchNode = this.view.node.line.findLast(({ parent }) => (parent?.children.length ?? 0) > 1);
    const siblings = branchNode?.parent?.children ?? [];
    if (branchNode) this.view.goTo(siblings.at((siblings.indexOf(branchNode) + step) % siblings.length));
  }

  async #changeRules() {
    const chosen = await pickDesign(this.game.rules, { withStartPositions: true, fen: this.fen });
    if (!chosen) return;
    const fen = chosen.fen ?? (await getPreservedFen(this.game.rules, this.fen, chosen.rules));
    navigate(buildUrl('analysis', { rules: chosen.rules, fen }));
  }
}

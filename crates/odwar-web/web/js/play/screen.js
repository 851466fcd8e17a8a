/** @import { LineMove } from '../core/messages.js' */
/** @import { RouteContext } from '../router.js' */
import { formatMove } from '../game/format.js';
import { GameView } from '../game/game-view.js';
import { OpenGame, requireGame } from '../game/open-game.js';
import { renderOutcome } from '../game/outcome.js';
import { getSeatsByKind, getUserSeat } from '../game/saved.js';
import { t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { buildUrl, replaceUrl } from '../router.js';
import { renderRulesLink } from '../rules/chooser.js';
import { settings } from '../settings.js';
import { renderButton, renderLinkButton } from '../ui/controls.js';
import { h, joinClasses, updateChildren } from '../ui/dom.js';
import { notify } from '../ui/notices.js';
import { bindShortcuts } from '../ui/shortcuts.js';
import { PlayerActions } from './actions.js';
import { startAutomaticTurns } from './automatic-turns.js';
import { Clocks } from './clocks.js';
import { Coach } from './coach.js';
import { CorrespondencePanel } from './correspondence-panel.js';
import { startRematch } from './start.js';
import { recordResult, renderEndingSuggestions, renderLevelButton, renderOpeningSuggestions } from './suggestions.js';

/** @param {RouteContext} context */
export async function openPlayScreen(context) {
  const saved = await requireGame(context.id);
  if (!saved.play) return buildUrl(`analysis/${context.id}`);
  const screen = new PlayScreen(await OpenGame.open(saved, context.signal), context);
  await screen.start();
  return screen.view.element;
}

/**
 * Redirects the old `#/chaturaji` routes.
 * @param {RouteContext} context
 */
export async function redirectChaturajiRoute({ id, query }) {
  return id
    ? buildUrl(`game/${id}`)
    : buildUrl('new', { rules: settings.chaturajiRules, ...Object.fromEntries(query) });
}

class PlayScreen {
  #status = h('div.status');
  #tools = h('div.tools');
  #suggestions = h('div.offers');
  #wasOver;

  /**
   * @param {OpenGame} game
   * @param {RouteContext} context
   */
  constructor(game, context) {
    this.game = game;
    /** @type {GameView} */
    const view = (this.view = new GameView(game, context.signal, {
      bottom: context.query.get('bottom'),
      mode: 'playing',
      mayMove: () => view.node === game.end && game.state.waitingFor === 'person',
      confirm: (move) => this.coach.confirmMove(move),
      onMove: (move) => this.#playMove(move),
      onShown: () => this.#onShown(),
    }));
    this.clocks = new Clocks(game, view.playerBars, context.signal);
    this.actions = new PlayerActions(view, this.clocks);
    this.correspondence = new CorrespondencePanel(game, this.actions);
    /** @type {Coach} */
    this.coach = new Coach(view);
    this.#wasOver = game.saved.record.ending !== null;
    const showLegend = async () => (await import('../game/legend.js')).showLegend(game.rules);
    const legend = renderButton(t('legend.title'), showLegend, { icon: 'info', variant: 'small quiet' });
    this.hasUserSeat = getSeatsByKind(game.saved, 'person').length > 0;
    const footer = [this.hasUserSeat && view.moveBox, renderRulesLink(game.rules, { fen: game.saved.record.fen })];
    const panel = [
      h('div.turn', this.#status, view.tray),
      this.correspondence.element,
      this.#suggestions,
      view.renderMoveSheet(),
      view.renderToolbar(),
      this.#tools,
      h('div.coach', this.coach.switches, legend),
      h('div.panel-foot', footer),
    ];
    view.renderLayout(panel, { title: t('nav.play') });
    bindShortcuts({ h: () => this.actions.showHint() }, context.signal);
  }

  async start() {
    const { game, view } = this;
    await this.clocks.resume();
    game.addEventListener('change', () => this.#render(), { signal: view.signal });
    startAutomaticTurns(game, this.clocks, view.signal);
    await this.#render();
  }

  /** @param {Omit<LineMove, 'walk'>} move */
  async #playMove(move) {
    const { game } = this;
    const { path } = game.end;
    const accepted = this.actions.send({ kind: 'move', path, text: move.code });
    game.applyOptimisticMoves(game.end, [move], { isPlayed: true });
    this.#render();
    if (await accepted) return;
    const { changed } = await game.send({ kind: 'add-line', path, moves: [move.code] });
    if (changed) notify(t('play.overtaken', { move: formatMove(move) }));
  }

  #render() {
    const [wasOver, isOver] = [this.#wasOver, this.game.saved.record.ending !== null];
    this.#wasOver = isOver;
    this.clocks.render();
    this.correspondence.render();
    // A separate promise, so that a storage error does not prevent the result from being rendered.
    if (isOver && !wasOver) Promise.resolve(this.game).then(recordResult);
    return this.view.renderGame();
  }

  #onShown() {
    const { game, view } = this;
    if (view.element.isConnected) replaceUrl(buildUrl(`game/${game.saved.id}`, view.query));
    this.coach.update();
    // The turn is unknown until the core has confirmed an optimistic move.
    if (game.end.index === null) return;
    const { waitingFor } = game.state;
    const { ending } = game.saved.record;
    this.#status.className = joinClasses('status', ending && 'over', waitingFor === 'engine' && 'thinking');
    updateChildren(this.#status, ending ? this.#renderResult(ending) : this.#renderTurn());
    this.#renderSuggestions();
    updateChildren(this.#tools, this.actions.renderButtons());
  }

  async #renderSuggestions() {
    const { game } = this;
    const { ending } = game.saved.record;
    const suggestions = ending ? await renderEndingSuggestions(game, ending) : renderOpeningSuggestions(game);
    if (ending !== game.saved.record.ending) return;
    this.#suggestions.classList.toggle('after', ending !== null);
    updateChildren(this.#suggestions, suggestions);
  }

  #renderTurn() {
    const { game, view } = this;
    const { waitingFor, turn } = game.state;
    const side = getSeatName(game.rules.family, turn);
    const hasOneOpponent = getUserSeat(game.saved) !== null && game.rules.seats.length === 2;
    const texts = {
      person: getUserSeat(game.saved) ? t('play.your-move') : t('play.to-move', { side }),
      engine: hasOneOpponent ? t('play.thinking') : t('play.to-move', { side }),
      remote: hasOneOpponent ? t('play.waiting') : t('play.to-move', { side }),
      throw: t('chaturaji.to-throw', { side }),
    };
    return [h('h2', waitingFor ? texts[waitingFor] : t('play.paused')), view.renderLatestMoveButton()];
  }

  /** @param {import('../core/messages.js').Ending} ending */
  #renderResult(ending) {
    const { saved, rules, end } = this.game;
    const review = buildUrl(`analysis/${saved.id}`, { ...this.view.query, review: 1 });
    const harder = renderLevelButton(this.game, 1);
    const rematch = () => startRematch(this.game, { fen: saved.record.fen, swapsSeats: true });
    return renderOutcome(
      this.game,
      ending,
      harder,
      renderButton(t('play.rematch'), rematch, { variant: harder ? '' : 'primary' }),
      rules.seats.length === 2 && end.ply > 0 && renderLinkButton(t('review.start'), review),
    );
  }
}

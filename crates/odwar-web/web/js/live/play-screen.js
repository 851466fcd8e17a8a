/** @import { RouteContext } from '../router.js' */
/** @import { IconName } from '../ui/icons.js' */
/** @import { LiveGame } from './game.js' */
/** @import { SeatCommand } from './protocol.js' */
import { formatEndingTitle, formatMove, getDistinctName } from '../game/format.js';
import { GameView, renderToolLink } from '../game/game-view.js';
import { renderOutcome } from '../game/outcome.js';
import { showShareDialog } from '../game/share-dialog.js';
import { formatList, joinSentences, t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { renderClock } from '../play/clocks.js';
import { buildUrl, navigate } from '../router.js';
import { renderRulesLink } from '../rules/chooser.js';
import { renderButton, renderLinkButton, renderNote, renderToolButton } from '../ui/controls.js';
import { showConfirmDialog } from '../ui/dialog.js';
import { h, joinClasses, updateChildren } from '../ui/dom.js';
import { renderIcon } from '../ui/icons.js';
import { playSound } from '../ui/sound.js';
import { Countdowns } from './countdowns.js';
import { describeClock } from './format.js';
import { showLinks } from './links.js';
import { OfferPanel } from './offers.js';
import { Premove } from './premove.js';
import { getPresence, renderConnectionNote } from './presence.js';
import { saveToLibrary } from './user-games.js';

const TICK_MS = 100;
const LOW_TIME_MS = 10_000;
const UNKNOWN_TIME = '–:––';

/** A started live game, for a player or a spectator. Hints and analysis are unavailable until it is over. */
export class LivePlayScreen {
  #status = h('div.status', { tabindex: -1 });
  #notes = h('div.post.live-notes', { role: 'status' });
  #tools = h('div.tools');
  #watchers = h('span.watchers.muted.small');
  #wasLowOnTime = false;

  /**
   * @param {LiveGame} game
   * @param {RouteContext} context
   * @param {() => void} onShown
   */
  constructor(game, context, onShown) {
    this.game = game;
    /** @type {GameView<LiveGame>} */
    const view = (this.view = new GameView(game, context.signal, {
      bottom: context.query.get('bottom'),
      mode: 'playing',
      mayMove: () => view.node === game.end && game.isUserTurn,
      onMove: (move) => game.playMove(move),
      onShown: () => {
        this.premove.update();
        this.#renderPanel();
        onShown();
      },
      share: () => (game.room.status === 'over' ? this.#showExportDialog() : showLinks(game)),
    }));
    /** @type {Premove} */
    this.premove = new Premove(view, () => this.#renderPanel());
    this.offers = new OfferPanel(game);
    this.countdowns = new Countdowns(game);
    const footer = [game.you && view.moveBox, renderRulesLink(game.rules, { fen: game.room.fen }), this.#watchers];
    const panel = [
      h('div.turn', this.#status, view.tray),
      this.countdowns.timer,
      this.#notes,
      this.countdowns.claims,
      this.offers.element,
      view.renderMoveSheet(),
      view.renderToolbar(),
      this.#tools,
      h('div.panel-foot', footer),
    ];
    this.element = view.renderLayout(panel, { title: t('live.game'), className: 'live' });
    for (const { clock } of view.playerBars) clock.title = describeClock(game.room.clock);
    const timer = setInterval(() => this.#renderClocks(), TICK_MS);
    context.signal.addEventListener('abort', () => clearInterval(timer));
  }

  get title() {
    const { game } = this;
    const { room, rules, saved, state, you } = game;
    if (room.status === 'aborted') return t('live.aborted');
    if (room.status === 'over') return formatEndingTitle(saved, rules);
    if (game.delayedMove) return t('live.sending');
    if (game.isUserTurn) return t('play.your-move');
    if (room.hold) return t('play.paused');
    const side = getSeatName(rules.family, state.turn);
    return you && rules.seats.length === 2 && state.waitingFor !== 'engine'
      ? t('play.waiting')
      : t('play.to-move', { side });
  }

  render() {
    this.renderPresence();
    return this.view.renderGame();
  }

  renderPresence() {
    const { game, view } = this;
    const { room, rules, saved, presence, delayedMove } = game;
    this.#renderClocks();
    this.element.classList.toggle('move-pending', delayedMove !== null);
    for (const { seat, element } of view.playerBars) {
      const state = getPresence(game, seat);
      element.dataset.presence = state ?? '';
      element.title = state ? t(`live.${state}`) : '';
    }
    const watchers = presence?.watchers ?? 0;
    const label = t('live.watchers', { count: watchers });
    updateChildren(
      this.#watchers,
      watchers > 0 && h('span', { role: 'img', 'aria-label': label, title: label }, renderIcon('watch'), watchers),
    );
    // Players of a correspondence game are usually disconnected.
    const expectsPresence = room.status === 'playing' && room.clock?.kind !== 'days';
    const absentNames = (expectsPresence ? game.absentOpponents : []).map((seat) =>
      getDistinctName(saved, rules, seat),
    );
    const notes = [
      renderConnectionNote(game),
      delayedMove && renderNote(t('live.move-pending', { move: formatMove(delayedMove) }), 'warning'),
      absentNames.length > 0 &&
        renderNote(t('live.missing', { names: formatList(absentNames), count: absentNames.length })),
    ].filter((element) => element instanceof HTMLElement);
    if (notes.map((element) => element.textContent).join('') !== this.#notes.textContent)
      updateChildren(this.#notes, notes);
    this.#renderPanel();
  }

  #renderClocks() {
    const { game } = this;
    for (const { seat, clock } of this.view.playerBars) {
      const leftMs = game.getRemainingMs(seat);
      if (leftMs === undefined) continue;
      renderClock(clock, leftMs, game.isSynced && seat === game.runningSeat);
      // Without a connection the time is unknown: the clocks run if the host is up, and are paused if it is down.
      if (game.isSynced || game.room.status !== 'playing') continue;
      clock.className = 'clock';
      clock.textContent = UNKNOWN_TIME;
    }
    this.countdowns.render();
    const isLowOnTime = Boolean(game.you) && (game.getRemainingMs(game.you?.seat ?? 'south') ?? Infinity) < LOW_TIME_MS;
    if (isLowOnTime && !this.#wasLowOnTime && game.isSynced && game.isUserTurn) playSound('hurry');
    this.#wasLowOnTime = isLowOnTime;
  }

  #renderPanel() {
    const { status } = this.game.room;
    const hadFocus = this.element.contains(document.activeElement);
    this.offers.render();
    this.#status.className = joinClasses('status', status !== 'playing' && 'over', this.game.isUserTurn && 'due');
    updateChildren(this.#status, status === 'playing' ? this.#renderTurn() : this.#renderResult());
    updateChildren(this.#tools, status === 'playing' ? this.#renderGameTools() : this.#renderEndTools());
    // The focused button may have been removed with its offer.
    if (hadFocus && document.activeElement === document.body) this.#status.focus({ preventScroll: true });
  }

  #renderTurn() {
    const { game, view, premove } = this;
    const { move } = premove;
    return [
      h('h2', this.title),
      view.renderLatestMoveButton(),
      move &&
        renderButton(t('live.cancel-premove', move), () => premove.cancel(), {
          icon: 'close',
          variant: 'small',
          key: 'premove',
        }),
      !game.you && view.node === game.end && h('span.badge', t('live.watching')),
    ];
  }

  #renderResult() {
    const { game } = this;
    const { room, saved, rules, you } = game;
    const rematch = room.next
      ? renderLinkButton(t('live.to-rematch'), buildUrl(`live/${room.next}`), { variant: 'primary' })
      : game.isAllowed('offer-rematch') &&
        !room.rematch.length &&
        this.#renderCommandButton(t('play.rematch'), 'offer-rematch', { variant: 'primary' });
    const { ending } = saved.record;
    if (!ending || room.status === 'aborted') return [h('h2', this.title), h('div.row', rematch)];
    const review =
      rules.seats.length === 2 &&
      room.ply > 0 &&
      renderButton(t('review.start'), () => this.#openAnalysis({ review: 1 }));
    return [renderOutcome(game, ending, rematch, review), you && h('p.muted.small', t('live.filed'))];
  }

  #renderGameTools() {
    const { game } = this;
    const variant = 'tool';
    const links = renderToolButton(t('live.links'), 'link', () => showLinks(game));
    if (!game.you) return [links, renderToolLink(t('live.lobby'), 'live', buildUrl('live'))];
    const mayResign = game.isAllowed('resign') && game.isSynced;
    return [
      this.#renderCommandButton(t('play.take-back'), 'offer-take-back', { icon: 'undo', variant }),
      game.rules.seats.length === 2 &&
        this.#renderCommandButton(t('play.offer-draw'), 'offer-draw', { icon: 'draw', variant }),
      game.isAllowed('abort')
        ? this.#renderCommandButton(t('live.abort'), 'abort', { icon: 'close', variant })
        : renderToolButton(t('play.resign'), 'flag', () => this.#resign(), !mayResign),
      links,
    ];
  }

  #renderEndTools() {
    const { room } = this.game;
    const pgn = renderToolLink(t('share.pgn'), 'download', `live/games/${room.id}/pgn`);
    pgn.download = `odwar-${room.id}.pgn`;
    return [
      room.status === 'over' && [renderToolButton(t('nav.analysis'), 'analyse', () => this.#openAnalysis()), pgn],
      renderToolButton(t('live.links'), 'link', () => showLinks(this.game)),
      renderToolLink(t('new.title'), 'plus', buildUrl('live/new', { rules: room.rules, fen: room.fen })),
    ];
  }

  /**
   * @param {string} label
   * @param {SeatCommand} command
   * @param {{ icon?: IconName, variant: string }} options
   */
  #renderCommandButton(label, command, options) {
    const { game } = this;
    return renderButton(label, () => game.sendCommand(command), {
      ...options,
      disabled: !game.isAllowed(command) || !game.isSynced,
    });
  }

  async #resign() {
    const { game, view } = this;
    const text = joinSentences(t('live.resign-question'), game.rules.seats.length > 2 && t('chaturaji.resign-note'));
    const labels = { title: t('play.resign'), text, yes: t('play.resign'), no: t('play.play-on') };
    if (await showConfirmDialog({ ...labels, signal: view.signal })) await game.sendCommand('resign');
  }

  /** @returns {Promise<unknown>} */
  #showExportDialog() {
    const { node, bottom } = this.view;
    return showShareDialog(this.game, { node, bottom, invite: false });
  }

  /**
   * Analysis needs a library game, so this also saves a spectator's game.
   * @param {{ review?: number }} [query]
   */
  async #openAnalysis(query) {
    const { saved } = this.game;
    await saveToLibrary(saved);
    navigate(buildUrl(`analysis/${saved.id}`, { ...this.view.query, ...query }));
  }
}

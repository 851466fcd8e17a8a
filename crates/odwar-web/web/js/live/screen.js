/** @import { RouteContext } from '../router.js' */
import { ProblemError } from '../core/client.js';
import { isHosted } from '../core/index.js';
import { t } from '../i18n/index.js';
import { buildUrl, navigate, replaceUrl } from '../router.js';
import { h } from '../ui/dom.js';
import { announce, notify } from '../ui/notices.js';
import { playSound } from '../ui/sound.js';
import { deleteLivePosition, saveLivePosition } from './advice.js';
import { Connection } from './connection.js';
import { openInvitationScreen } from './form.js';
import { hasStarted } from './format.js';
import { LiveGame } from './game.js';
import { openLobbyScreen } from './lobby.js';
import { renderNoHostScreen } from './no-host.js';
import { LivePlayScreen } from './play-screen.js';
import { readSeat, saveSeat } from './seats.js';
import { recordGameEnd, saveToLibrary } from './user-games.js';
import { WaitingRoom } from './waiting-room.js';

/**
 * `#/live` is the lobby and `#/live/new` the form. `#/live/GAME` shows a game, from the user's seat if they have one.
 * `#/live/GAME/INVITE` offers a seat, and `?token=` transfers one from another device.
 * @param {RouteContext} context
 */
export async function openLiveScreen(context) {
  const { query, signal } = context;
  const [id, invite] = context.id.split('/');
  if (!isHosted) return renderNoHostScreen(query);
  if (!id) return openLobbyScreen(signal);
  if (id === 'new') return openInvitationScreen(context);
  const token = query.get('token') ?? readSeat(id)?.token;
  const connection = new Connection(signal);
  const game = await connection.rejectOnClose(LiveGame.open(connection, id, token)).catch((error) => {
    throw error instanceof ProblemError && error.problem.kind === 'bad-request'
      ? ProblemError.fromKind('broken-link')
      : error;
  });
  const screen = new LiveGameScreen(game, context, invite || null);
  await screen.render();
  if (invite && !game.you && hasStarted(game.room)) notify(t('live.full'));
  // Runs after the router has set the route's default title.
  setTimeout(() => screen.updateTitleAndUrl());
  return screen.element;
}

/** Switches between a live game's waiting room and its board. */
class LiveGameScreen {
  element = h('div.live-game');
  /** @type {WaitingRoom | LivePlayScreen | null} */
  #content = null;
  #hadRematch;

  /**
   * @param {LiveGame} game
   * @param {RouteContext} context
   * @param {string | null} invite
   */
  constructor(game, context, invite) {
    this.game = game;
    this.context = context;
    this.invite = invite;
    this.#hadRematch = game.room.next !== null;
    game.addEventListener('change', () => this.render());
    game.addEventListener('presence', () => {
      if (this.#content instanceof LivePlayScreen) this.#content.renderPresence();
      else this.#content?.render();
      this.updateTitleAndUrl();
    });
  }

  /** False for a second seat from a `?token=` link, which lasts only for this tab. */
  get #isSeatStored() {
    const { room, token } = this.game;
    return (readSeat(room.id)?.token ?? token) === token;
  }

  async render() {
    const { game } = this;
    this.#syncStoredSeat();
    this.#savePosition();
    if (!hasStarted(game.room) && !this.#content) {
      const start = await game.loadPosition(game.root);
      if (!this.#content) this.#setContent(new WaitingRoom(game, start, this.invite));
    } else if (hasStarted(game.room) && !(this.#content instanceof LivePlayScreen)) this.#showPlayScreen();
    const rendering = this.#content?.render();
    this.updateTitleAndUrl();
    await rendering;
  }

  #showPlayScreen() {
    const wasWaiting = this.#content !== null;
    this.#setContent(new LivePlayScreen(this.game, this.context, () => this.updateTitleAndUrl()));
    if (!wasWaiting) return;
    scrollTo(0, 0);
    this.element.closest('main')?.focus({ preventScroll: true });
    announce(t('live.begun'));
    playSound('start');
  }

  /** @param {WaitingRoom | LivePlayScreen} content */
  #setContent(content) {
    this.#content = content;
    this.element.replaceChildren(content.element);
  }

  #syncStoredSeat() {
    const { room, you, token, saved } = this.game;
    if (!you || !token) return;
    const isSeatStored = this.#isSeatStored;
    if (isSeatStored) saveSeat(room.id, { token, seat: you.seat });
    const storedSeat = readSeat(room.id);
    if (isSeatStored && storedSeat) recordGameEnd(room, storedSeat, async () => saved);
    else if (room.status === 'over') saveToLibrary(saved);
    if (!room.next || this.#hadRematch) return;
    this.#hadRematch = true;
    navigate(buildUrl(`live/${room.next}`, { token: isSeatStored ? null : token }));
  }

  /** Records the position on which the engine's advice is withheld. The start position is common to all games. */
  async #savePosition() {
    const { game } = this;
    const { room, you } = game;
    if (!you) return;
    if (room.status !== 'playing' || (room.ply === 0 && !room.fen)) return deleteLivePosition(room.id);
    const position = await game.loadConfirmedPosition();
    if (room === game.room) saveLivePosition(room.id, position);
  }

  /** While seats are open, the URL is the invitation, because users copy it from the address bar. */
  updateTitleAndUrl() {
    const { room, you, token } = this.game;
    if (!this.element.isConnected || !this.#content) return;
    document.title = `${this.#content.title} · Odwar`;
    const invite = room.status === 'waiting' && (you?.invite ?? this.invite);
    const query = this.#content instanceof LivePlayScreen ? this.#content.view.query : {};
    replaceUrl(
      buildUrl(`live/${room.id}${invite ? `/${invite}` : ''}`, { ...query, token: this.#isSeatStored ? null : token }),
    );
  }
}

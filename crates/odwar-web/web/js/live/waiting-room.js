/** @import { PositionView, Seat } from '../core/messages.js' */
/** @import { LiveGame } from './game.js' */
import { renderSeatIcon } from '../board/pieces.js';
import { t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { renderStartPreview } from '../play/game-form.js';
import { buildUrl, navigate } from '../router.js';
import { renderRulesLink } from '../rules/chooser.js';
import { settings, updateSettings } from '../settings.js';
import { guardAction } from '../ui/actions.js';
import { renderButton, renderField, renderLinkButton, renderNote } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { renderIcon } from '../ui/icons.js';
import { describeClock, getNameInputAttributes, getOccupantName, getSeatsByOccupant } from './format.js';
import { renderLinkPanel, showLinks } from './links.js';
import { getPresence, renderConnectionNote } from './presence.js';
import { deleteSeat } from './seats.js';

/** A game with open seats. It shows the invitation link to players, and the join form to invited users. */
export class WaitingRoom {
  #heading = h('h1');
  #notes = h('div.stack.tight', { role: 'status' });
  #link = h('div.stack');
  #joinPanel = h('div.stack');
  #seats = h('ul.live-seats', { 'aria-label': t('new.players') });
  #actions = h('div.row');
  #preview = h('div.preview');
  #name = h('input', { ...getNameInputAttributes(), value: settings.liveName });
  /** The role-specific parts are rendered once for each role, which keeps the name input attached. */
  #renderedRole = '';

  /**
   * @param {LiveGame} game
   * @param {PositionView} start
   * @param {string | null} invite from the link that was opened
   */
  constructor(game, start, invite) {
    const { room, rules } = game;
    this.game = game;
    this.start = start;
    this.invite = invite;
    const details = h(
      'div.row.live-terms',
      renderRulesLink(rules, { fen: room.fen }),
      h('span.row.tight.small', renderIcon('clock'), describeClock(room.clock)),
    );
    const card = h(
      'div.card.stack.roomy',
      this.#notes,
      details,
      this.#link,
      this.#seats,
      this.#joinPanel,
      this.#actions,
    );
    this.element = h('div.page.new-game.waiting-room', this.#heading, h('div.split', card, this.#preview));
  }

  get #role() {
    const { room, you } = this.game;
    if (room.status === 'aborted') return 'cancelled';
    return you ? 'seated' : this.invite ? 'invited' : 'watching';
  }

  get title() {
    return t(this.#role === 'seated' || this.#role === 'watching' ? 'live.waiting' : `live.${this.#role}`);
  }

  render() {
    const { game } = this;
    const { room, rules, you } = game;
    const role = this.#role;
    updateChildren(this.#heading, this.title);
    updateChildren(this.#notes, renderConnectionNote(game));
    updateChildren(this.#seats, role !== 'cancelled' && rules.seats.map((seat) => this.#renderSeatRow(seat)));
    updateChildren(
      this.#actions,
      role === 'seated' && renderButton(t('live.more-links'), () => showLinks(game), { icon: 'link' }),
      game.isAllowed('abort') && renderButton(t('live.cancel'), () => this.#leave('abort'), { icon: 'close' }),
      game.isAllowed('leave') &&
        !game.isAllowed('abort') &&
        renderButton(t('live.leave'), () => this.#leave('leave'), { icon: 'close' }),
    );
    if (role === this.#renderedRole) return;
    this.#renderedRole = role;
    updateChildren(this.#link, role === 'seated' && this.#renderInvitation());
    updateChildren(this.#joinPanel, this.#renderJoinPanel(role));
    const bottom = you?.seat ?? getSeatsByOccupant(room, rules, 'open')[0];
    updateChildren(this.#preview, renderStartPreview(rules, this.start, bottom, room.fen));
  }

  /** @param {string} role */
  #renderJoinPanel(role) {
    if (role === 'seated') return null;
    if (role === 'cancelled')
      return renderLinkButton(t('live.to-lobby'), buildUrl('live'), { variant: 'primary large' });
    if (role === 'watching') return renderNote(t('live.not-begun'));
    const join = () => this.#join();
    return h(
      'form.stack',
      { onsubmit: guardAction(join) },
      renderField(t('live.name'), this.#name),
      renderButton(t('live.join'), join, { icon: 'play', variant: 'primary large' }),
    );
  }

  #renderInvitation() {
    const { connection, room, you } = this.game;
    const hash = buildUrl(`live/${room.id}/${you?.invite}`);
    return [
      renderLinkPanel(connection, { label: t('live.invite-link'), hash, description: t('live.invite-note') }),
      room.isPublic && renderNote(t(room.clock?.kind === 'real-time' ? 'live.listed-while-here' : 'live.listed')),
    ];
  }

  /** @param {Seat} seat */
  #renderSeatRow(seat) {
    const { game } = this;
    const { room, rules, you } = game;
    const occupant = room.seats[seat];
    const side = getSeatName(rules.family, seat);
    const name = seat === you?.seat ? t('player.you') : getOccupantName(room, rules, seat);
    const isSelectable = occupant?.kind === 'open' && rules.seats.length > 2;
    const level = Math.min(Math.floor(settings.level), rules.levels);
    const seatComputer = () => game.connection.call('seat-computer', { seat, level });
    const presence = getPresence(game, seat);
    return h(
      'li',
      { 'data-seat': seat, 'data-presence': presence },
      renderSeatIcon(rules, seat),
      h(
        'div.player-title',
        h(occupant?.kind === 'open' ? 'em' : 'strong', { class: 'player-name' }, name),
        h('span.muted.small', [side !== name && side, presence && t(`live.${presence}`)].filter(Boolean).join(' · ')),
      ),
      isSelectable &&
        this.#role === 'invited' &&
        renderButton(t('live.sit'), () => this.#join(seat), { variant: 'small', key: `sit ${seat}` }),
      isSelectable &&
        game.isAllowed('seat-computer') &&
        renderButton(t('live.seat-computer'), seatComputer, {
          icon: 'engine',
          variant: 'small',
          key: `computer ${seat}`,
        }),
    );
  }

  /** @param {Seat} [seat] */
  async #join(seat) {
    const name = this.#name.value.trim();
    await this.game.join({ invite: this.invite ?? '', name, seat });
    updateSettings({ liveName: name });
  }

  /** @param {'abort' | 'leave'} command */
  async #leave(command) {
    const { game } = this;
    await game.sendCommand(command);
    // The game may have started before the host received the command.
    if (game.you && game.room.status !== 'aborted') return;
    deleteSeat(game.room.id);
    navigate(buildUrl('live'));
  }
}

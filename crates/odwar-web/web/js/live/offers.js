/** @import { Seat } from '../core/messages.js' */
/** @import { LiveGame } from './game.js' */
/** @import { Room, SeatCommand } from './protocol.js' */
import { getDistinctName } from '../game/format.js';
import { formatList, t } from '../i18n/index.js';
import { renderButton, renderNote } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { notify } from '../ui/notices.js';
import { playSound } from '../ui/sound.js';

export const OFFER_KINDS = /** @type {const} */ (['draw', 'take-back', 'rematch']);

/**
 * For each kind of offer, the proposer and then the seats that have accepted.
 * @param {Room} room
 * @returns {Record<(typeof OFFER_KINDS)[number], Seat[]>}
 */
export function getOfferSeats({ drawOffer, takeBack, rematch, next }) {
  return { draw: drawOffer ? [drawOffer] : [], 'take-back': takeBack, rematch: next ? [] : rematch };
}

/** The pending offers, with the buttons that answer them. */
export class OfferPanel {
  element = h('div.post.offers', { role: 'status' });
  #previousRoom;
  #renderedKey = '';
  /** Whether the user has just withdrawn or declined an offer. */
  #hasWithdrawn = false;

  /** @param {LiveGame} game */
  constructor(game) {
    this.game = game;
    this.#previousRoom = game.room;
  }

  render() {
    const { room, you, isSynced } = this.game;
    const [previous, current] = [getOfferSeats(this.#previousRoom), getOfferSeats(room)];
    const isSameGame = room.ply === this.#previousRoom.ply && room.status === this.#previousRoom.status && !room.next;
    this.#previousRoom = room;
    for (const kind of OFFER_KINDS) {
      const [previousSeat, offeringSeat] = [previous[kind][0], current[kind][0]];
      if (you && offeringSeat && !previousSeat && offeringSeat !== you.seat) playSound('start');
      if (previousSeat && previousSeat === you?.seat && !offeringSeat && isSameGame && !this.#hasWithdrawn)
        notify(t(`live.${kind}.declined`));
    }
    // Render only after a change, or a screen reader would announce the offers again.
    const key = JSON.stringify([current, isSynced, OFFER_KINDS.map((kind) => this.game.isAllowed(`decline-${kind}`))]);
    if (key === this.#renderedKey) return;
    this.#renderedKey = key;
    this.#hasWithdrawn = false;
    updateChildren(
      this.element,
      OFFER_KINDS.map((kind) => current[kind].length > 0 && this.#renderOffer(kind, current[kind])),
    );
    // On a small screen the panel can be below the board.
    if (this.element.querySelector('.primary')) this.element.scrollIntoView({ block: 'nearest' });
  }

  /**
   * @param {(typeof OFFER_KINDS)[number]} kind
   * @param {Seat[]} seats
   */
  #renderOffer(kind, seats) {
    const { game } = this;
    const { you, saved, rules } = game;
    const disabled = !game.isSynced;
    /** @type {(label: string, command: SeatCommand, variant?: string) => HTMLElement | false} */
    const renderAnswerButton = (label, command, variant = '') => {
      const sendAnswer = () => {
        this.#hasWithdrawn = command.startsWith('decline');
        return game.sendCommand(command);
      };
      return (
        game.isAllowed(command) &&
        renderButton(label, sendAnswer, { variant: `small ${variant}`, key: command, disabled })
      );
    };
    const [proposer, ...agreed] = seats.map((seat) => getDistinctName(saved, rules, seat));
    const hasUserAgreed = you !== null && seats.includes(you.seat);
    const accept = kind === 'rematch' ? 'offer-rematch' : /** @type {const} */ (`accept-${kind}`);
    return h(
      'div.live-offer',
      { 'data-offer': kind },
      renderNote([
        seats[0] === you?.seat ? t(`live.${kind}.sent`) : t(`live.${kind}.offered`, { name: proposer }),
        agreed.length > 0 && [t('space'), t('live.agreed', { names: formatList(agreed) })],
      ]),
      !hasUserAgreed && renderAnswerButton(t('live.accept'), accept, 'primary'),
      renderAnswerButton(t(hasUserAgreed ? 'cancel' : 'live.decline'), `decline-${kind}`),
    );
  }
}

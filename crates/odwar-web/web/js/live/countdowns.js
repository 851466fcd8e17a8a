/** @import { LiveGame } from './game.js' */
import { getDistinctName } from '../game/format.js';
import { language, t } from '../i18n/index.js';
import { renderButton, renderNote } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { playSound } from '../ui/sound.js';

const UNIT_MS = /** @type {const} */ ([
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
]);
const CLAIMS = /** @type {const} */ (['claim-win', 'claim-draw']);

/**
 * Formats a delay as "in 25 seconds", in the largest unit of which it has at least two. It rounds down, so that it
 * never promises more time than is left.
 * @param {number} delayMs
 */
function formatDelay(delayMs) {
  const [unit, unitMs] = UNIT_MS.find(([, ms]) => delayMs >= 2 * ms) ?? ['second', 1000];
  return new Intl.RelativeTimeFormat(language).format(Math.floor(delayMs / unitMs), unit);
}

/**
 * Describes the next deadline that concerns the user, or returns '' if there is none.
 * @param {LiveGame} game
 */
function describeDeadline(game) {
  const { room, you, rules, saved, abortInMs, claimInMs } = game;
  if (room.status !== 'playing') return '';
  if (!game.isSynced) {
    // The page cannot tell a lost network from a stopped host, whose clocks are paused, so the text is conditional.
    if (!game.runningSeat) return '';
    if (game.runningSeat !== you?.seat) return t('live.offline.clocks');
    const leftMs = game.getRemainingMs(you.seat);
    return leftMs ? t('live.offline.own-clock', { when: formatDelay(leftMs) }) : t('live.offline.out-of-time');
  }
  if (room.hold) return '';
  const name = getDistinctName(saved, rules, room.turn);
  if (abortInMs !== null)
    return t(room.turn === you?.seat ? 'live.abort-in.own' : 'live.abort-in', { name, when: formatDelay(abortInMs) });
  const isPlayer = you !== null && !room.retired.includes(you.seat);
  if (!isPlayer || claimInMs === null || CLAIMS.some((claim) => game.isAllowed(claim))) return '';
  return t(rules.seats.length > 2 ? 'live.retire-in' : 'live.claim-in', { name, when: formatDelay(claimInMs) });
}

/** The time until the next deadline, and the buttons for a claim against a player who has left. */
export class Countdowns {
  /** Its role keeps a screen reader from announcing every tick. */
  timer = h('p.post.live-countdown.small', { role: 'timer' });
  claims = h('div.post.offers.live-claims', { role: 'status' });
  #renderedClaimsKey = '';

  /** @param {LiveGame} game */
  constructor(game) {
    this.game = game;
  }

  render() {
    const text = describeDeadline(this.game);
    if (text !== this.timer.textContent) this.timer.textContent = text;
    this.#renderClaims();
  }

  #renderClaims() {
    const { game } = this;
    const claims = CLAIMS.filter((claim) => game.isSynced && game.isAllowed(claim));
    const claimsKey = claims.length ? `${claims} ${game.room.turn}` : '';
    if (claimsKey === this.#renderedClaimsKey) return;
    this.#renderedClaimsKey = claimsKey;
    // Among four players, `claim-win` retires the absent seat and the game goes on.
    const hasFourSeats = game.rules.seats.length > 2;
    const buttons = claims.map((claim, index) =>
      renderButton(t(hasFourSeats ? 'live.retire' : `live.${claim}`), () => game.sendCommand(claim), {
        variant: index ? 'small' : 'small primary',
        key: claim,
      }),
    );
    const name = getDistinctName(game.saved, game.rules, game.room.turn);
    const text = t(hasFourSeats ? 'live.may-retire' : 'live.may-claim', { name });
    updateChildren(this.claims, claims.length > 0 && h('div.live-offer', renderNote(text), buttons));
    if (!claims.length) return;
    playSound('start');
    // On a small screen the buttons can be below the board.
    this.claims.scrollIntoView({ block: 'nearest' });
  }
}

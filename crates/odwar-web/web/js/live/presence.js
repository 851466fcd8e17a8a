/** @import { Seat } from '../core/messages.js' */
/** @import { LiveGame } from './game.js' */
import { joinSentences, t } from '../i18n/index.js';
import { describeProblem } from '../i18n/problems.js';
import { renderNote } from '../ui/controls.js';

/**
 * Returns null for an engine, and for the other seats while this client is disconnected.
 * @param {LiveGame} game
 * @param {Seat} seat
 */
export function getPresence({ room, you, presence, isSynced }, seat) {
  if (seat === you?.seat) return isSynced ? 'connected' : 'away';
  if (room.seats[seat]?.kind !== 'person' || !presence) return null;
  return presence.connected.includes(seat) ? 'connected' : 'away';
}

/**
 * Explains why the game is suspended, if it is.
 * @param {LiveGame} game
 */
export function renderConnectionNote({ connection: { closeReason }, isSynced, room: { hold } }) {
  if (!isSynced)
    return renderNote(joinSentences(closeReason && describeProblem(closeReason), t('live.reconnecting')), 'danger');
  return hold && renderNote(t(`live.hold.${hold}`), 'warning');
}

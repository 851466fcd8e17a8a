/** @import { RulesInfo, Seat } from '../core/messages.js' */
/** @import { Clock, Room } from './protocol.js' */
import { t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';

/** The host's limit. */
const MAX_NAME_LENGTH = 40;

export function getNameInputAttributes() {
  return { maxlength: MAX_NAME_LENGTH, placeholder: t('new.optional'), autocomplete: 'nickname' };
}

/** @param {Room} room */
export function hasStarted({ seats }) {
  return Object.values(seats).every(({ kind }) => kind !== 'open');
}

/** @param {Clock | null} clock */
export function describeClock(clock) {
  if (!clock) return t('new.no-clock');
  if (clock.kind === 'days') return t('live.days', { count: clock.days });
  const { initialMs, incrementMs } = clock;
  const time =
    initialMs % 60_000
      ? t('live.seconds', { count: initialMs / 1000 })
      : t('new.minutes', { count: initialMs / 60_000 });
  return incrementMs ? t('live.with-increment', { time, seconds: incrementMs / 1000 }) : time;
}

/**
 * @param {Room} room
 * @param {RulesInfo} rules
 * @param {Seat} seat
 */
export function getOccupantName({ seats }, { family }, seat) {
  const occupant = seats[seat];
  if (occupant?.kind === 'engine') return t('engine.named', { level: occupant.level });
  return occupant?.kind === 'person' ? occupant.name || getSeatName(family, seat) : t('live.open-seat');
}

/**
 * @param {Room} room
 * @param {RulesInfo} rules
 * @param {'open' | 'person' | 'engine'} kind
 */
export function getSeatsByOccupant(room, { seats }, kind) {
  return seats.filter((seat) => room.seats[seat]?.kind === kind);
}

/** @import { RulesInfo, Seat } from '../core/messages.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Invitation, Room } from './protocol.js' */
/** @import { UserGame } from './user-games.js' */
import { renderSeatIcon } from '../board/pieces.js';
import { loadRules } from '../core/index.js';
import { formatList, t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { buildUrl } from '../router.js';
import { getFullTitle } from '../rules/titles.js';
import { renderLinkButton, renderNote } from '../ui/controls.js';
import { h, joinClasses, updateChildren } from '../ui/dom.js';
import { loadStyles } from '../ui/styles.js';
import { TaskSlot } from '../ui/tasks.js';
import { Connection } from './connection.js';
import { describeClock, getOccupantName, getSeatsByOccupant } from './format.js';
import { getOfferSeats, OFFER_KINDS } from './offers.js';
import { readPendingMove } from './pending-move.js';
import { listActiveGameIds, readSeat } from './seats.js';
import { fetchUserGames } from './user-games.js';

const MIN_POLL_INTERVAL_MS = 3000;
/** Each game costs one request, so a long list is polled less often. */
const POLL_INTERVAL_PER_GAME_MS = 500;

/**
 * @param {Room} room
 * @param {RulesInfo} rules
 * @param {{ seat: Seat, title: string, path: string, badge: Child }} entry
 */
function renderGameRow(room, rules, { seat, title, path, badge }) {
  const details = [getFullTitle(rules, { fen: room.fen }), room.fen && t('live.own-start'), describeClock(room.clock)];
  return h(
    'li.card.live-row',
    renderSeatIcon(rules, seat),
    h(
      'div.game-card-text',
      h('a.game-card-title', { href: buildUrl(path), 'data-key': room.id }, title),
      h('span.muted.small', details.filter(Boolean).join(' · ')),
      badge,
    ),
  );
}

/** @param {Invitation} invitation */
async function renderInvitationRow({ room, invite }) {
  const rules = await loadRules(room.rules);
  const openSeats = getSeatsByOccupant(room, rules, 'open');
  const names = getSeatsByOccupant(room, rules, 'person').map((seat) => getOccupantName(room, rules, seat));
  const sides = formatList(
    openSeats.map((seat) => getSeatName(rules.family, seat)),
    'disjunction',
  );
  const badge = h('span.badge', readSeat(room.id) ? t('live.yours') : t('live.you-play', { side: sides }));
  return renderGameRow(room, rules, {
    seat: openSeats[0],
    title: formatList(names),
    path: `live/${room.id}/${invite}`,
    badge,
  });
}

/**
 * Describes a game's pending offers.
 * @param {UserGame} game
 * @param {RulesInfo} rules
 */
function describeOffers({ room, storedSeat }, rules) {
  const offerSeats = getOfferSeats(room);
  return OFFER_KINDS.filter((kind) => offerSeats[kind].length > 0).map((kind) => {
    const [seats, isRetired] = [
      offerSeats[kind],
      kind !== 'rematch' && room.retired.some((seat) => seat === storedSeat.seat),
    ];
    const name = getOccupantName(room, rules, seats[0]);
    return {
      text: seats[0] === storedSeat.seat ? t(`live.${kind}.sent`) : t(`live.${kind}.offered`, { name }),
      isDue: !isRetired && !seats.some((seat) => seat === storedSeat.seat),
    };
  });
}

/**
 * Describes whose turn it is, or how the game has ended.
 * @param {UserGame} game
 * @param {RulesInfo} rules
 */
function describeStatus({ room, storedSeat: { seat } }, rules) {
  const { status, turn, retired } = room;
  if (status === 'waiting') return { text: t('live.waiting'), isDue: false };
  if (status !== 'playing') return { text: t(status === 'over' ? 'live.over' : 'live.aborted'), isDue: false };
  if (turn !== seat || retired.includes(seat))
    return { text: t('play.to-move', { side: getSeatName(rules.family, turn) }), isDue: false };
  return { text: t(readPendingMove(room.id, seat) ? 'live.sending' : 'play.your-move'), isDue: true };
}

/**
 * Renders the user's games. Those that wait for the user's move or answer come first.
 * @param {UserGame[]} games
 */
async function renderUserGameRows(games) {
  const entries = games.map(async (game) => {
    const { room, storedSeat } = game;
    const [rules, seat] = [await loadRules(room.rules), storedSeat.seat ?? room.turn];
    const names = rules.seats.map((other) => (other === seat ? t('player.you') : getOccupantName(room, rules, other)));
    const labels = [describeStatus(game, rules), ...describeOffers(game, rules)];
    const badges = labels.map(({ text, isDue }) => h('span', { class: joinClasses('badge', isDue && 'due') }, text));
    const badge = h('div.live-badges', badges);
    const element = renderGameRow(room, rules, { seat, title: names.join(' – '), path: `live/${room.id}`, badge });
    return { element, isDue: labels.some(({ isDue }) => isDue) };
  });
  return (await Promise.all(entries))
    .sort((first, second) => Number(second.isDue) - Number(first.isDue))
    .map(({ element }) => element);
}

/**
 * @param {string} title
 * @param {Child} content
 */
function renderSection(title, content) {
  return [h('h2.label', title), content];
}

/**
 * The list of the user's games. It polls the host while the tab is visible.
 * @param {AbortSignal} signal
 */
export async function renderUserGames(signal) {
  const element = h('section.stack.tight.live-own');
  /** @type {UserGame[]} */
  let listedGames = [];

  let isRefreshing = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pollTimer;

  const render = async () => {
    const { games, failedIds } = await fetchUserGames();
    listedGames = [...games, ...listedGames.filter(({ room }) => failedIds.includes(room.id))];
    listedGames.sort((first, second) => first.room.id.localeCompare(second.room.id));
    const rows = await renderUserGameRows(listedGames);
    const isStale = failedIds.some((id) => !readSeat(id)?.endedAt);

    const content = [
      isStale && renderNote(t('live.list-stale'), 'warning'),
      rows.length > 0 && h('ul.game-cards', rows),
    ];
    updateChildren(element, content.some(Boolean) && renderSection(t('live.your-games'), content));
  };

  const refresh = async () => {
    if (isRefreshing || signal.aborted) return;
    clearTimeout(pollTimer);
    isRefreshing = true;
    try {
      await render();
    } finally {
      isRefreshing = false;
      const delayMs = Math.max(MIN_POLL_INTERVAL_MS, listActiveGameIds().length * POLL_INTERVAL_PER_GAME_MS);
      pollTimer = setTimeout(refreshIfVisible, delayMs);
    }
  };
  const refreshIfVisible = () => document.hidden || refresh();

  for (const type of ['visibilitychange', 'online']) addEventListener(type, refreshIfVisible, { signal });
  await Promise.all([refresh(), loadStyles('live')]);
  return element;
}

/** @param {AbortSignal} signal */
export async function openLobbyScreen(signal) {
  const connection = new Connection(signal);
  const renderTask = new TaskSlot(signal);
  const list = h('section.stack.tight.live-open');
  connection.on('lobby', async ({ invitations }) => {
    const task = renderTask.next();
    const rows = await Promise.all(invitations.map(renderInvitationRow));
    if (task.aborted) return;
    const placeholder = h('p.card.nothing.muted', t('live.no-invitations'));
    updateChildren(list, renderSection(t('live.invitations'), rows.length ? h('ul.game-cards', rows) : placeholder));
  });
  connection.addEventListener('connection', () => connection.online && connection.call('lobby', {}));
  return h(
    'div.page.lobby',
    h(
      'div.row.spread',
      h('div.stack.tight', h('h1', t('live.title')), h('p.muted', t('live.lead'))),
      renderLinkButton(t('live.invite'), buildUrl('live/new'), { icon: 'plus', variant: 'primary large' }),
    ),
    await renderUserGames(signal),
    list,
  );
}

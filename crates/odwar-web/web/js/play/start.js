/** @import { Player, RulesInfo, Seat } from '../core/messages.js' */
/** @import { OpenGame } from '../game/open-game.js' */
/** @import { GameOptions } from '../game/saved.js' */
/** @import { FeaturedGame } from './featured.js' */
import { loadRules } from '../core/index.js';
import { saveGame } from '../game/command-queue.js';
import { createGame } from '../game/saved.js';
import { buildUrl, navigate } from '../router.js';
import { findMatchingDesign } from '../rules/designs.js';
import { settings, updateSettings } from '../settings.js';
import { findFeaturedGame } from './featured.js';
import { getExactLevel, LEVEL_TAG } from './levels.js';

/** Release 1 stored this in `settings.rules` whether or not the user had chosen it. */
const LEGACY_DEFAULT_RULES = 'jetan';

/**
 * Saves a new game and navigates to it. An engine's level may be fractional.
 * @param {GameOptions} options
 */
export async function startGame(options) {
  const players = Object.entries(options.seats ?? {});
  const fractionalLevels = players.flatMap(([, player]) =>
    player.kind === 'engine' && player.level % 1 ? [player.level] : [],
  );
  /** @type {(player: Player) => Player} */
  const roundLevel = (player) => (player.kind === 'engine' ? { ...player, level: Math.floor(player.level) } : player);
  const seats = options.seats && Object.fromEntries(players.map(([seat, player]) => [seat, roundLevel(player)]));
  const game = await createGame({ ...options, seats });
  if (fractionalLevels.length) game.record.tags.push([LEVEL_TAG, String(fractionalLevels[0])]);
  await saveGame(game);
  navigate(buildUrl(`game/${game.id}`));
}

/**
 * @template T
 * @param {RulesInfo} rules
 * @param {(seat: Seat, index: number) => T} createValue
 * @returns {Partial<Record<Seat, T>>}
 */
export function mapSeats({ seats }, createValue) {
  return Object.fromEntries(seats.map((seat, index) => [seat, createValue(seat, index)]));
}

/**
 * The FEN to use after a change of rules: null for another game, or if it was a saved design's start position.
 * @param {RulesInfo} previous
 * @param {string | null} fen
 * @param {string} nextRules
 */
export async function getPreservedFen(previous, fen, nextRules) {
  return (await loadRules(nextRules)).family === previous.family && !findMatchingDesign(previous, fen) ? fen : null;
}

/**
 * Saves the rules as the default for the forms and for their game's card on the home page.
 * @param {RulesInfo} rules
 */
export function savePreferredRules({ family, capabilities, text }) {
  const setting = findFeaturedGame(family)?.setting;
  updateSettings({ ...(setting && { [setting]: text }), ...(capabilities.twoPlayer && { rules: text }) });
}

/**
 * Loads the rules that the home page offers for a game.
 * @param {FeaturedGame} game
 */
export async function loadFeaturedRules({ variant, setting, rules: defaultRules }) {
  const savedRules = settings[setting] || (settings.rules !== LEGACY_DEFAULT_RULES && settings.rules);
  const rules = savedRules ? await loadRules(savedRules).catch(() => null) : null;
  return rules?.family === variant ? rules : loadRules(defaultRules);
}

/**
 * @param {RulesInfo} rules
 * @param {Seat} userSeat
 * @param {number} level of the engine in every other seat
 * @returns {Partial<Record<Seat, Player>>}
 */
export function seatUserAgainstEngine(rules, userSeat, level) {
  return mapSeats(rules, (seat) => (seat === userSeat ? { kind: 'person' } : { kind: 'engine', level }));
}

/**
 * Starts a game with the players and the clock of another.
 * @param {OpenGame} game
 * @param {{ rules?: string, fen?: string | null, level?: number, swapsSeats?: boolean }} changes
 *   `swapsSeats` rotates the players by one seat
 */
export function startRematch({ rules: info, saved }, { rules = info.text, fen = null, level, swapsSeats = false }) {
  const { play, record } = saved;
  const getPreviousSeat = (/** @type {number} */ index) => info.seats.at(index - Number(swapsSeats)) ?? 'south';
  /** @type {(player?: Player) => Player} */
  const copyPlayer = (player = { kind: 'person' }) =>
    player.kind === 'engine' ? { ...player, level: level ?? getExactLevel(saved, player.level) } : player;
  const isEngine = (/** @type {Seat} */ seat) => play?.seats[seat]?.kind === 'engine';
  return startGame({
    rules,
    fen,
    clock: play?.clock && { initialMs: play.clock.initialMs, incrementMs: play.clock.incrementMs },
    seats: mapSeats(info, (_, index) => copyPlayer(play?.seats[getPreviousSeat(index)])),
    names: mapSeats(
      info,
      (_, index) => (!isEngine(getPreviousSeat(index)) && record.names[getPreviousSeat(index)]) || '',
    ),
  });
}

/**
 * Starts a game against the engine at `settings.level`. The user moves first.
 * @param {RulesInfo} rules
 */
export function startEngineGame(rules) {
  const level = rules.capabilities.twoPlayer ? settings.level : Math.floor(settings.level);
  return startGame({ rules: rules.text, seats: seatUserAgainstEngine(rules, rules.start.turn, level) });
}

/** @import { Catalog, RulesInfo, SavedGame } from './messages.js' */
import { CoreClient, MAX_MESSAGE_BYTES } from './client.js';
import { createSocketTransport } from './socket.js';
import { createWorkerTransport } from './workers.js';

/** Small enough that a batch fits a message in any writing system, and does not delay other requests. */
const MAX_BATCH_LENGTH = MAX_MESSAGE_BYTES / 256;

/** Only the static site links a WebAssembly engine. */
const engineUrl = document.querySelector('link#engine')?.getAttribute('href');
export const isStaticSite = Boolean(engineUrl);

/** Only `odwar host` adds this tag. Its message size limit is lower than the local server's. */
const hostTag = document.querySelector('meta[name=odwar-host]');
export const isHosted = hostTag !== null;

/**
 * The pages' only interface to the rules and the engine.
 * @type {CoreClient}
 */
export const core = engineUrl
  ? new CoreClient(createWorkerTransport(engineUrl))
  : new CoreClient(createSocketTransport('socket'), Number(hostTag?.getAttribute('data-most-bytes')) || undefined);

/** @type {Promise<Catalog> | undefined} */
let catalog;
/** @type {Map<string, RulesInfo>} */
const rulesCache = new Map();

/** Every variant, preset, option and menu entry. */
export function loadCatalog() {
  return (catalog ??= core.call('catalog', {}));
}

/** @param {string} rules a rule string */
export async function loadRules(rules) {
  const info = rulesCache.get(rules) ?? (await core.call('rules', { rules }));
  rulesCache.set(rules, info);
  return info;
}

/**
 * The setup of `fen`, or the default start position if `fen` is null.
 * @param {RulesInfo} rules
 * @param {string | null} fen
 */
export async function loadSetup(rules, fen) {
  return fen === null ? rules.start : (await core.call('read-fen', { rules: rules.text, fen, anyGame: false })).setup;
}

/**
 * Converts a saved game of version 1 to the current format.
 * @param {any} stored
 * @param {number} [spentMs] the time used on the current move
 */
export function upgradeGame(stored, spentMs = 0) {
  /**
   * Version 1 stored every field of every move, which can exceed the message size limit.
   * @param {Record<string, any>} move
   * @param {number} index
   */
  const omitDefaults = (move, index) => {
    /** @param {[string, any]} field */
    const isNeeded = ([name, value]) =>
      name === 'parent' ? value !== index - 1 : name !== 'text' && value !== null && value.length !== 0;
    return Object.fromEntries(Object.entries(move).filter(isNeeded));
  };
  const record = { ...stored.record, moves: stored.record.moves?.map(omitDefaults) };
  return core.call('upgrade-game', { game: { ...stored, record }, spentMs: Math.round(spentMs) });
}

/**
 * Exports `games` in batches that fit the message size limit.
 * @param {SavedGame[]} games
 * @param {AbortSignal} [signal]
 */
export async function exportPgn(games, signal) {
  /** @type {SavedGame['record'][][]} */
  const batches = [];
  let remainingLength = 0;
  for (const { record } of games) {
    const size = JSON.stringify(record).length;
    if (size > remainingLength) {
      batches.push([]);
      remainingLength = MAX_BATCH_LENGTH;
    }
    batches.at(-1)?.push(record);
    remainingLength -= size;
  }
  const parts = [];
  for (const records of batches) parts.push(await core.call('export-pgn', { records }, { signal }));
  return parts.join('');
}

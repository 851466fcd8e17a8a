/** @import { LinkNews, SavedGame } from '../core/messages.js' */
import { ProblemError } from '../core/client.js';
import { core } from '../core/index.js';
import { buildUrl } from '../router.js';
import { replayLogs, saveGame } from './command-queue.js';
import { createDiceSeed, createId } from './saved.js';
import { listGames } from './store.js';

const MAX_DECOMPRESSED_BYTES = 1024 * 1024;

/**
 * The result of the last opened link, by game id. The game's screen displays and removes it.
 * @type {Map<string, LinkNews>}
 */
export const linkUpdates = new Map();

/**
 * Returns a URL that contains the game.
 * @param {SavedGame} game
 * @param {{ invite: boolean }} options `invite` asks the recipient to continue a game between people
 */
export async function createGameLink(game, { invite }) {
  const { version, content } = await core.call('write-link', { game, invite });
  return new URL(buildUrl(`link/${version}.${await compressJson(content)}`), location.href).href;
}

/** @param {object} content */
async function compressJson(content) {
  const text = new Blob([JSON.stringify(content)]);
  const stream = text.stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}

/** @param {string} compressed */
async function decompressJson(compressed) {
  const bytes = Uint8Array.from(atob(compressed.replaceAll('-', '+').replaceAll('_', '/')), (character) =>
    character.charCodeAt(0),
  );
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_DECOMPRESSED_BYTES)
        controller.error(new RangeError('the decompressed link exceeds MAX_DECOMPRESSED_BYTES'));
      else controller.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit),
  ).json();
}

/**
 * @param {(saved: SavedGame) => boolean} filter
 * @returns {Promise<SavedGame[]>} empty if storage is unavailable
 */
async function findStoredGames(filter) {
  return (await listGames({ filter }).catch(() => null))?.games ?? [];
}

/**
 * Adds or updates a link's game in the library, and returns the URL of its screen.
 * @param {string} token what follows `#/link/`
 * @returns {Promise<string>}
 */
export async function openLink(token) {
  const [, version, compressed] = /^(\d{1,6})\.([\w-]*)/.exec(token) ?? [];
  if (!version) throw ProblemError.fromKind('broken-link');
  // If decompression fails, the core reports whether the link is damaged or has a newer version.
  const content = await decompressJson(compressed).catch(() => null);
  await replayLogs();
  const linkId = content?.invitation?.id;
  const known = linkId ? await findStoredGames(({ play }) => play?.linkId === linkId) : [];
  const request = { version: Number(version), content, known, id: createId(), seed: createDiceSeed(), now: Date.now() };
  const { game, news } = await core.call('read-link', request).catch((error) => {
    const kinds = [error.problem?.kind, error.problem?.causes[0]?.kind];
    throw kinds.includes('bad-request') ? ProblemError.fromKind('broken-link') : error;
  });
  const isShared = news.kind === 'shared';
  const [duplicate] = isShared ? await findStoredGames(({ summary }) => summary.digest === game.summary.digest) : [];
  const isNew = !duplicate && news.kind !== 'same' && news.kind !== 'stale';
  if (isNew && !(await saveGame(game))) return openLink(token);
  linkUpdates.set(game.id, news);
  return buildUrl(`${isShared ? 'analysis' : 'game'}/${(duplicate ?? game).id}`);
}

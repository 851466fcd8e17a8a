/** @import { EncodingPreview, ImportRequest, Problem, SavedGame } from '../core/messages.js' */
import { ProblemError } from '../core/client.js';
import { core } from '../core/index.js';
import { createId } from './saved.js';
import { addGames, listGames } from './store.js';

/**
 * @typedef {object} ImportReport
 * @property {string[]} ids of every game read, in the file's order
 * @property {Pick<SavedGame, 'id' | 'revision'>[]} added those that were new to the library
 * @property {Problem[]} problems one for each game that could not be read
 * @property {Problem[]} remarks warnings about what the parser had to guess
 * @property {EncodingPreview[]} encodingPreviews the encodings that fit a file that could not be decoded
 */

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function readAsBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split('base64,')[1] ?? '');
    reader.onerror = () => reject(ProblemError.fromKind('unreadable-file', { cause: String(reader.error) }));
    reader.readAsDataURL(file);
  });
}

/**
 * Adds the games of a PGN file to the library, except those that it has already.
 * @param {Blob} file
 * @param {Pick<ImportRequest, 'encoding' | 'retry'>} options
 * @param {(count: number) => void} onProgress
 * @returns {Promise<ImportReport>}
 */
export async function importPgn(file, options, onProgress) {
  // Base64 encodes three bytes as four.
  core.checkSize((file.size / 3) * 4);
  const idsByDigest = new Map((await listGames()).games.map(({ id, summary }) => [summary.digest, id]));
  const now = Date.now();
  /** @type {Pick<ImportReport, 'ids' | 'added'>} */
  const { ids, added } = { ids: [], added: [] };
  /** @type {Promise<void>[]} */
  const writes = [];
  /** @param {SavedGame[]} games */
  const onUpdate = (games) => {
    const newGames = games.flatMap((game) => {
      const oldId = idsByDigest.get(game.summary.digest);
      // The timestamps are 0.001 ms apart, so that the library preserves the file's order.
      const saved = { ...game, id: oldId ?? createId(), revision: 1, updated: now + ids.length / 1000 };
      idsByDigest.set(game.summary.digest, saved.id);
      ids.push(saved.id);
      return oldId ? [] : [saved];
    });
    added.push(...newGames.map(({ id, revision }) => ({ id, revision })));
    writes.push(addGames(newGames));
    onProgress(ids.length);
  };
  const report = await core.call('import-pgn', { base64: await readAsBase64(file), ...options, now }, { onUpdate });
  await Promise.all(writes);
  if (!ids.length && !report.problems.length) throw ProblemError.fromKind('no-games');
  return { ...report, ids, added };
}

/** @param {string} pgn */
export function createPgnBlob(pgn) {
  return new Blob([pgn], { type: 'application/x-chess-pgn' });
}

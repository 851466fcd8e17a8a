// Plans the merge of a backup's games into the library, without loss or duplicates.

/** @import { SavedGame } from '../core/messages.js' */
/** @import { StoredGame } from '../game/store.js' */

/** @typedef {{ stored: StoredGame, game: SavedGame | null }} GameCopy `game` is the current format, if readable */

/** The id of a diverged copy ends with its save time, in this many hexadecimal digits. */
const TIME_DIGITS = 11;

/**
 * @param {unknown} first
 * @param {unknown} second
 */
function isEqual(first, second) {
  return JSON.stringify(first) === JSON.stringify(second);
}

/**
 * Whether each truthy field of `subset` is equal in `superset`.
 * @param {Record<string, unknown>} superset
 * @param {Record<string, unknown>} subset
 */
function hasFields(superset, subset) {
  return Object.entries(subset).every(([name, value]) => !value || isEqual(value, superset[name]));
}

/**
 * The annotations of each move, keyed by an id of the move's path.
 * @param {SavedGame} game
 * @param {Map<string, number>} paths shared by the trees that are compared
 */
function indexAnnotations({ record }, paths) {
  /** @type {[number, Record<string, unknown>][]} */
  const nodes = [];
  for (const [index, move] of record.moves.entries()) {
    const { code, parent = index - 1, ...annotations } = typeof move === 'string' ? { code: move } : move;
    const key = `${nodes[parent]?.[0]} ${code}`;
    const path = paths.get(key) ?? paths.size;
    paths.set(key, path);
    nodes.push([path, annotations]);
  }
  return new Map(nodes);
}

/**
 * Whether `superset` has every move, annotation, tag, result and review of `subset`.
 * @param {SavedGame} superset
 * @param {SavedGame} subset
 */
function containsGame(superset, subset) {
  const paths = new Map();
  const [supersetMoves, subsetMoves] = [superset, subset].map((game) => indexAnnotations(game, paths));
  const [allPaths, played] = [[...supersetMoves.keys()], subset.record.played ?? 0];
  const { rules, fen, comment, start, seed, ending, names, tags } = subset.record;
  return (
    hasFields(superset.record, { rules, fen, comment, start, ending }) &&
    // A correspondence game gets a new seed with each incoming link.
    (Boolean(superset.play && subset.play) || hasFields(superset.record, { seed })) &&
    hasFields(superset.record.names, names) &&
    hasFields(Object.fromEntries(superset.record.tags), Object.fromEntries(tags)) &&
    Boolean(superset.play || !subset.play) &&
    (subset.review?.path ?? []).every((code, ply) => superset.review?.path[ply] === code) &&
    (superset.record.played ?? 0) >= played &&
    [...subsetMoves.keys()].slice(0, played).every((path, ply) => allPaths[ply] === path) &&
    [...subsetMoves].every(
      ([path, annotations]) => supersetMoves.has(path) && hasFields(supersetMoves.get(path) ?? {}, annotations),
    )
  );
}

/**
 * @param {GameCopy[]} library
 * @param {GameCopy[]} backup
 */
export function planMerge(library, backup) {
  const plan = {
    /** @type {StoredGame[]} */
    put: [],
    /** @type {string[]} games imported from PGN that the backup's complete copies replace */
    remove: [],
    counts: { added: 0, updated: 0, known: 0, duplicated: 0 },
  };
  const byId = new Map(library.map((copy) => [copy.stored.id, copy]));
  const backedUp = new Set(backup.map(({ stored }) => stored.id));
  const imports = new Map(
    library.flatMap(({ game }) =>
      game && !game.play && !game.review && !backedUp.has(game.id) ? [[game.summary.digest, game.id]] : [],
    ),
  );
  /**
   * @param {StoredGame} stored
   * @param {keyof typeof plan.counts} outcome
   */
  const put = (stored, outcome) => {
    plan.put.push(stored);
    plan.counts[outcome]++;
  };

  /**
   * @param {GameCopy} copy
   * @param {boolean} isDiverged whether it has diverged from the library's game with its id
   */
  const merge = ({ stored, game }, isDiverged) => {
    const existing = byId.get(stored.id);
    if (!existing) {
      const imported = game && !stored.deleted && imports.get(game.summary.digest);
      if (imported && imports.delete(game.summary.digest)) plan.remove.push(imported);
      byId.set(stored.id, { stored, game });
      return put(stored, imported ? 'updated' : isDiverged ? 'duplicated' : 'added');
    }
    const [existingHasAll, backupHasAll] =
      game && existing.game
        ? [containsGame(existing.game, game), containsGame(game, existing.game)]
        : [isEqual({ ...stored, deleted: 0 }, { ...existing.stored, deleted: 0 }), false];
    // A game stays deleted only if both copies are deleted.
    const deleted = Boolean(stored.deleted && existing.stored.deleted);
    if (backupHasAll && (!existingHasAll || stored.updated > existing.stored.updated))
      return put({ ...stored, deleted, revision: Math.max(stored.revision, existing.stored.revision + 1) }, 'updated');
    if (existingHasAll && existing.stored.deleted && !deleted) return put({ ...existing.stored, deleted }, 'updated');
    if (existingHasAll) return plan.counts.known++;
    // The id is deterministic, so that a repeated restore adds nothing.
    const time = (isDiverged ? parseInt(stored.id.slice(-TIME_DIGITS), 16) + 1 : Math.floor(stored.updated)).toString(
      16,
    );
    const id = stored.id.slice(0, -TIME_DIGITS) + time.padStart(TIME_DIGITS, '0').slice(-TIME_DIGITS);
    merge({ stored: { ...stored, id }, game }, true);
  };
  for (const copy of backup) merge(copy, false);
  return plan;
}

/** @import { LocalizedText } from '../learn/courses.js' */
import { ProblemError } from '../core/client.js';

/**
 * The source of a step in the game at Manator: stated by Burroughs, implied by his last position, our reconstruction,
 * or a story event that is not a legal move.
 * @typedef {'his' | 'implied' | 'ours' | 'story'} Provenance
 */

/**
 * @typedef {object} Step the start, a move, or a jump to a new position
 * @property {string} [move]
 * @property {string} [fen]
 */

/**
 * @typedef {object} Manator
 * @property {string} id
 * @property {string} rules
 * @property {LocalizedText} title
 * @property {LocalizedText} summary
 * @property {LocalizedText} method
 * @property {LocalizedText} source
 * @property {(Step & { authority: Provenance, note: LocalizedText, quotes: LocalizedText[] })[]} steps in a quotation, square brackets
 *   mark the words that describe the move
 */

/**
 * @typedef {object} ClassicProblem
 * @property {string} id
 * @property {string} rules
 * @property {string} fen
 * @property {string[]} solution empty for an opening position
 * @property {boolean} [hasTable] whether the file `ID.json` has its `WinTable`
 * @property {LocalizedText} title
 * @property {LocalizedText} goal
 * @property {LocalizedText} story
 * @property {LocalizedText} proof
 * @property {LocalizedText} source
 */

/**
 * Every winning move of each position that best play can reach, by the first field of its FEN. `moves` is the distance
 * to the win, including this move. Only the fastest moves have a `reply`.
 * @typedef {Record<string, Record<string, { moves: number, reply?: string }>>} WinTable
 */

/** @param {string} name */
async function fetchJson(name) {
  const response = await fetch(`classics/${name}.json`).catch(() => null);
  if (!response?.ok) throw ProblemError.fromKind('classics-not-loaded');
  return response.json();
}

/** @returns {Promise<Manator>} */
export function loadManator() {
  return fetchJson('manator');
}

/** @returns {Promise<ClassicProblem[]>} */
export function loadProblems() {
  return fetchJson('problems');
}

/**
 * @param {ClassicProblem} problem
 * @returns {Promise<WinTable | null>}
 */
export async function loadWinTable({ id, hasTable }) {
  return hasTable ? fetchJson(id) : null;
}

// The built-in puzzles: the lines of `odwar puzzles list --json`, in one file for each game.

import { ProblemError } from '../core/client.js';

/**
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string} rules
 * @property {string} fen
 * @property {string[]} moves
 * @property {string[]} themes
 * @property {number} difficulty the weakest level that solves it
 * @property {{ fen: string, move: string }} [lead] the preceding move
 */

/** @typedef {'jetan' | 'chaturanga'} PuzzleVariant */

/** @type {PuzzleVariant[]} */
export const PUZZLE_VARIANTS = ['jetan', 'chaturanga'];

/** The themes by heading, in display order. */
export const THEME_GROUPS = {
  goal: ['win', 'advantage', 'defence'],
  finish: ['princess-hunt', 'chief-trap', 'chief-takes-chief', 'escape', 'checkmate', 'baring', 'stalemate'],
  tactic: [
    'fork',
    'hanging-piece',
    'trapped-piece',
    'pin',
    'skewer',
    'discovered-attack',
    'remove-defender',
    'sacrifice',
    'quiet-move',
    'promotion',
  ],
  length: ['one-move', 'short', 'long', 'opening', 'endgame'],
};

const MS_PER_DAY = 24 * 60 * 60 * 1000;

/** @type {Map<PuzzleVariant, Puzzle[]>} */
const puzzleCache = new Map();

/**
 * @param {PuzzleVariant} game
 * @returns {Promise<Puzzle[]>}
 */
export async function loadPuzzles(game) {
  const existing = puzzleCache.get(game);
  if (existing) return existing;
  const response = await fetch(`puzzles/${game}.jsonl`).catch(() => null);
  if (!response?.ok) throw ProblemError.fromKind('puzzles-missing');
  const lines = (await response.text()).trim().split('\n');
  const puzzles = lines.map((line) => JSON.parse(line));
  puzzleCache.set(game, puzzles);
  return puzzles;
}

/**
 * @param {string} id
 * @param {PuzzleVariant} preferredGame the game whose file is tried first
 */
export async function findPuzzle(id, preferredGame) {
  for (const game of new Set([preferredGame, ...PUZZLE_VARIANTS])) {
    const puzzle = (await loadPuzzles(game)).find((existing) => existing.id === id);
    if (puzzle) return { game, puzzle };
  }
  throw ProblemError.fromKind('no-puzzle', { id });
}

/** @param {Puzzle} puzzle */
export function countSolverMoves({ moves }) {
  return (moves.length + 1) / 2;
}

/**
 * Depends only on the date. The files are sorted by id, which is a hash, so the order is pseudorandom.
 * @param {Puzzle[]} puzzles
 */
export function getDailyPuzzle(puzzles) {
  const now = new Date();
  const day = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / MS_PER_DAY;
  const candidates = puzzles.filter((puzzle) => countSolverMoves(puzzle) > 1 && puzzle.difficulty > 2);
  return candidates.at(day % candidates.length) ?? puzzles[0];
}

// Puzzle results. The rating is derived from them and not stored, so that tabs and backups merge without loss.

/** @import { Puzzle, PuzzleVariant } from './collection.js' */
import { readProgressArea, recordProgress } from '../progress.js';
import { countSolverMoves, PUZZLE_VARIANTS } from './collection.js';

/**
 * @typedef {object} PuzzleResult
 * @property {PuzzleVariant} game
 * @property {number} rating the puzzle's rating
 * @property {number} triedAt the Unix time of the first attempt, in milliseconds
 * @property {number | null} score of the first attempt: 1, 0, or null if it started with a hint
 * @property {number} lastAt the time of the latest attempt
 * @property {boolean} solved whether the latest attempt had no hint and no mistake
 */

const PROGRESS_AREA = 'puzzle';
const INITIAL_RATING = 900;
/** The Elo K factor decays from `INITIAL_K` to `MIN_K`, so that the rating converges quickly and then is stable. */
const [INITIAL_K, MIN_K] = [200, 32];
/** With fewer rated puzzles, the rating is provisional. */
const PROVISIONAL_COUNT = 10;
/** The next puzzle is chosen from those within this many points of the closest match. */
const RATING_TOLERANCE = 250;

/** The pseudo-theme that selects the failed puzzles. */
export const FAILED_THEME = 'failed';

/**
 * Estimated from the engine's levels and the solution's length, and not from users' results.
 * @param {Puzzle} puzzle
 */
export function getPuzzleRating(puzzle) {
  return 400 + 200 * puzzle.difficulty + 100 * (countSolverMoves(puzzle) - 1);
}

/**
 * @param {any} value
 * @returns {value is PuzzleResult}
 */
function isResult(value) {
  const hasNumbers = [value?.rating, value?.triedAt, value?.lastAt].every(Number.isFinite);
  return hasNumbers && PUZZLE_VARIANTS.includes(value.game) && [0, 1, null].includes(value.score);
}

/**
 * Merges two results of one puzzle. It takes the earlier first attempt and the later latest attempt.
 * @param {unknown} earlier the value that was written first
 * @param {unknown} later
 */
export function mergePuzzleResults(earlier, later) {
  if (!isResult(later)) return earlier;
  if (!isResult(earlier) || later.triedAt <= earlier.triedAt) return later;
  return { ...later, rating: earlier.rating, triedAt: earlier.triedAt, score: earlier.score };
}

/** Every result by its puzzle's id, the earliest first. */
function readResults() {
  const results = [...readProgressArea(PROGRESS_AREA)].flatMap(([id, value]) =>
    isResult(value) ? [{ ...value, id }] : [],
  );
  return new Map(results.sort((a, b) => a.triedAt - b.triedAt).map((result) => [result.id, result]));
}

/** The game of the most recently attempted puzzle. */
export function getLatestGame() {
  return [...readResults().values()].sort((a, b) => a.lastAt - b.lastAt).at(-1)?.game ?? PUZZLE_VARIANTS[0];
}

/**
 * Only the first attempt at a puzzle is rated.
 * @param {PuzzleVariant} game
 * @param {Puzzle} puzzle
 * @param {PuzzleResult['score']} score
 */
export function recordAttempt(game, puzzle, score) {
  const results = readResults();
  // Results keep their order even if the clock is set back.
  const now = Math.max(Date.now(), ...[...results.values()].map(({ lastAt }) => lastAt + 1));
  /** @type {PuzzleResult} */
  const attempt = { game, rating: getPuzzleRating(puzzle), triedAt: now, score, lastAt: now, solved: score === 1 };
  recordProgress(PROGRESS_AREA, puzzle.id, mergePuzzleResults(results.get(puzzle.id), attempt));
}

/** A snapshot of the user's results in one game. */
export class SolverStats {
  /** The rating at the start, and after each rated puzzle. */
  ratings = [INITIAL_RATING];

  /**
   * @param {PuzzleVariant} game
   * @param {Puzzle[]} puzzles
   */
  constructor(game, puzzles) {
    this.puzzles = puzzles;
    this.results = new Map([...readResults()].filter(([, result]) => result.game === game));
    for (const { score, rating } of this.results.values()) {
      if (score === null) continue;
      const expected = 1 / (1 + 10 ** ((rating - this.rating) / 400));
      const k = Math.max(MIN_K, (INITIAL_K * 5) / (4 + this.ratings.length));
      this.ratings.push(Math.round(this.rating + k * (score - expected)));
    }
  }

  get rating() {
    return this.ratings[this.ratings.length - 1];
  }

  get isProvisional() {
    return this.ratings.length <= PROVISIONAL_COUNT;
  }

  /** The attempted puzzles, the least recent first. */
  get attempted() {
    const getLastAt = (/** @type {Puzzle} */ { id }) => this.results.get(id)?.lastAt ?? 0;
    return this.puzzles.filter(getLastAt).sort((a, b) => getLastAt(a) - getLastAt(b));
  }

  get failed() {
    return this.attempted.filter((puzzle) => !this.isSolved(puzzle));
  }

  /** @param {Puzzle} puzzle */
  isSolved({ id }) {
    return this.results.get(id)?.solved === true;
  }

  /**
   * Chooses a new puzzle near the user's rating or, if none is left, the least recently attempted one.
   * @param {string | null} theme
   * @param {number} offset is added to the target rating
   * @returns {Puzzle | undefined}
   */
  choosePuzzle(theme, offset) {
    if (theme === FAILED_THEME) return this.failed[0];
    const matchesTheme = (/** @type {Puzzle} */ puzzle) => !theme || puzzle.themes.includes(theme);
    const distances = this.puzzles
      .filter((puzzle) => matchesTheme(puzzle) && !this.results.has(puzzle.id))
      .map((puzzle) => ({ puzzle, distance: Math.abs(getPuzzleRating(puzzle) - this.rating - offset) }));
    const nearest = Math.min(...distances.map(({ distance }) => distance));
    const candidates = distances.filter(({ distance }) => distance <= nearest + RATING_TOLERANCE);
    return candidates[Math.floor(Math.random() * candidates.length)]?.puzzle ?? this.attempted.find(matchesTheme);
  }
}

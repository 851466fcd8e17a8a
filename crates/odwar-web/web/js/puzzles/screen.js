/** @import { RouteContext } from '../router.js' */
import { ProblemError } from '../core/client.js';
import { loadRules } from '../core/index.js';
import { t } from '../i18n/index.js';
import { settings } from '../settings.js';
import { notify } from '../ui/notices.js';
import { findPuzzle, getDailyPuzzle, loadPuzzles, PUZZLE_VARIANTS, THEME_GROUPS } from './collection.js';
import { buildPuzzlesUrl } from './components.js';
import { renderPuzzleOverview } from './overview.js';
import { FAILED_THEME, getLatestGame, SolverStats } from './results.js';
import { Trainer } from './trainer.js';

/**
 * Each puzzle has its own URL, so it can be shared, and Back returns to the previous one.
 * @param {RouteContext} context
 */
export async function openPuzzlesScreen({ id, query, signal }) {
  const [preset, theme] = [query.get('game'), query.get('theme')];
  // `game` may be any preset of the game, such as `shatranj`.
  const rules = preset ? await loadRules(preset).catch(() => null) : null;
  const game = PUZZLE_VARIANTS.find((variant) => variant === rules?.family) ?? getLatestGame();
  if (theme && ![FAILED_THEME, ...Object.values(THEME_GROUPS).flat()].includes(theme))
    throw ProblemError.fromKind('no-theme', { theme });
  if (id === 'themes') return renderPuzzleOverview(game, await loadPuzzles(game), signal);
  if (id === 'daily') return buildPuzzlesUrl(game, { at: getDailyPuzzle(await loadPuzzles(game)).id });
  if (id) {
    const found = await findPuzzle(id, game);
    return new Trainer(found.game, await loadPuzzles(found.game), found.puzzle, theme).open(signal);
  }
  const next = new SolverStats(game, await loadPuzzles(game)).choosePuzzle(theme, settings.puzzleOffset);
  if (next) return buildPuzzlesUrl(game, { at: next.id, theme });
  notify(t(theme === FAILED_THEME ? 'puzzles.none-failed' : 'puzzles.none'));
  return buildPuzzlesUrl(game, { at: 'themes' });
}

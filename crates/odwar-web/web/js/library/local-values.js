// Backs up every `localStorage` value that has no section of its own in a backup, so a new key is included by default.

import { ProblemError } from '../core/client.js';
import { PROGRESS_KEY } from '../progress.js';
import { DESIGN_PREFIX } from '../rules/designs.js';
import { listLocalKeys, SETTINGS_KEY } from '../settings.js';
import { TOUR_PREFIX } from '../tour/store.js';

const APP_PREFIX = 'odwar.';
const EXCLUDED_KEYS = [PROGRESS_KEY, SETTINGS_KEY];
/** The last two hold the transient state of a live game, which the host supersedes. */
const EXCLUDED_PREFIXES = [DESIGN_PREFIX, TOUR_PREFIX, 'odwar.live-move.', 'odwar.live-position.'];

/** @param {string} key */
function isIncluded(key) {
  const isExcluded = EXCLUDED_KEYS.includes(key) || EXCLUDED_PREFIXES.some((prefix) => key.startsWith(prefix));
  return key.startsWith(APP_PREFIX) && !isExcluded;
}

/** @returns {Record<string, string | null>} */
export function exportLocalValues() {
  const keys = listLocalKeys(APP_PREFIX).filter(isIncluded);
  return Object.fromEntries(keys.map((key) => [key, localStorage.getItem(key)]));
}

/**
 * Adds the values whose keys are absent here.
 * @param {Record<string, unknown>} values
 * @returns {number} how many were added
 */
export function importLocalValues(values) {
  try {
    const missing = Object.entries(values).filter(
      ([key, value]) => isIncluded(key) && typeof value === 'string' && localStorage.getItem(key) === null,
    );
    for (const [key, value] of missing) localStorage.setItem(key, String(value));
    return missing.length;
  } catch (error) {
    throw ProblemError.fromKind('storage', { cause: String(error) });
  }
}

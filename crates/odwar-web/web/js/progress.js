// Learning progress: lessons, puzzle attempts and ratings. Each is a separate entry, so that two tabs, or a backup and
// this browser, can be merged entry by entry.

import { ProblemError } from './core/client.js';

export const PROGRESS_KEY = 'odwar.progress';
const VERSION = 1;

/** @typedef {{ at: number, value: unknown }} Entry `at` is the write time, in Unix milliseconds */
/** @typedef {{ version: number, entries: Record<string, Entry> }} Progress names begin with their area, as in `lesson/` */

/**
 * @param {any} data
 * @returns {Progress}
 */
export function validateProgress(data) {
  if (data?.version > VERSION) throw ProblemError.fromKind('newer-progress', { version: data.version });
  const isValid = data?.version === VERSION && data.entries instanceof Object && !Array.isArray(data.entries);
  if (!isValid || Object.values(data.entries).some((entry) => !Number.isFinite(entry?.at))) {
    throw ProblemError.fromKind('damaged-progress', {});
  }
  return data;
}

/**
 * Throws if the stored progress is newer or corrupt, which prevents it from being overwritten.
 * @returns {Progress}
 */
export function readProgress() {
  let data;
  try {
    data = JSON.parse(localStorage.getItem(PROGRESS_KEY) ?? 'null') ?? { version: VERSION, entries: {} };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw ProblemError.fromKind('progress-not-kept', { cause: String(error) });
  }
  return validateProgress(data);
}

/**
 * The values of one area, keyed by name without the area prefix. Empty if the progress is unreadable.
 * @param {string} area
 * @returns {Map<string, unknown>}
 */
export function readProgressArea(area) {
  try {
    const areaEntries = Object.entries(readProgress().entries).filter(([name]) => name.startsWith(`${area}/`));
    return new Map(areaEntries.map(([name, { value }]) => [name.slice(area.length + 1), value]));
  } catch {
    return new Map();
  }
}

/**
 * Merges `entries` into the stored progress. Of two entries with one name, the later wins, unless `mergers` has a
 * function for their area.
 * @param {Record<string, Entry>} entries
 * @param {Record<string, (earlierValue: unknown, laterValue: unknown) => unknown>} [mergers] by area
 * @returns {number} how many stored entries were added or changed
 */
export function mergeProgress(entries, mergers = {}) {
  const stored = readProgress();
  const changed = Object.entries(entries).flatMap(([name, added]) => {
    const existing = stored.entries[name];
    if (!existing) return [[name, added]];
    const [earlier, later] = added.at > existing.at ? [existing, added] : [added, existing];
    const mergeValues = mergers[name.split('/')[0]];
    const merged = mergeValues ? { ...later, value: mergeValues(earlier.value, later.value) } : later;
    return JSON.stringify(merged) === JSON.stringify(existing) ? [] : [[name, merged]];
  });
  try {
    localStorage.setItem(
      PROGRESS_KEY,
      JSON.stringify({ ...stored, entries: { ...stored.entries, ...Object.fromEntries(changed) } }),
    );
  } catch (error) {
    throw ProblemError.fromKind('progress-not-kept', { cause: String(error) });
  }
  return changed.length;
}

/**
 * @param {string} area
 * @param {string} name
 * @param {unknown} value
 */
export function recordProgress(area, name, value) {
  const key = `${area}/${name}`;
  // Supersede the previous entry even if the system clock was set back.
  const timestamp = Math.max(Date.now(), (readProgress().entries[key]?.at ?? 0) + 1);
  mergeProgress({ [key]: { at: timestamp, value } });
}

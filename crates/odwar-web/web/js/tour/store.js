// The tour paths and finished tours in `localStorage`.

import { readLocal, writeLocal } from '../settings.js';

export const TOUR_PREFIX = 'odwar.tour.';
export const TOUR_VERSION = 1;

/**
 * Does not overwrite a value in a newer format.
 * @param {string} key
 * @param {object} value
 */
export function writeTourValue(key, value) {
  if ((readLocal(key).version ?? TOUR_VERSION) === TOUR_VERSION) writeLocal(key, { version: TOUR_VERSION, ...value });
}

/** All stored values, keyed without the prefix. */
export function exportTours() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(TOUR_PREFIX));
  return Object.fromEntries(keys.map((key) => [key.slice(TOUR_PREFIX.length), readLocal(key)]));
}

/**
 * Merges finished tours from a backup, or imports a path if its board has none.
 * @param {string} name
 * @param {any} imported
 */
export function mergeTour(name, imported) {
  const key = TOUR_PREFIX + name;
  const stored = readLocal(key);
  const [importedItems, storedItems] = [imported, stored].map((value) =>
    name.endsWith('.finished') ? value?.tours : value?.line,
  );
  if (
    imported?.version !== TOUR_VERSION ||
    (stored.version ?? TOUR_VERSION) !== TOUR_VERSION ||
    !Array.isArray(importedItems)
  )
    return 'unreadable';
  const known = Array.isArray(storedItems) ? storedItems : [];
  if (name.endsWith('.finished')) writeTourValue(key, { tours: [...new Set([...known, ...importedItems])] });
  else if (!known.length) writeTourValue(key, imported);
  return JSON.stringify(readLocal(key)) === JSON.stringify(stored) ? 'known' : 'changed';
}

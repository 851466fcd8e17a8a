export const SETTINGS_KEY = 'odwar.settings';

export const DEFAULT_RULES = 'jetan';

const DEFAULTS = {
  version: 1,
  /** Empty selects the browser's language. */
  language: '',
  theme: 'system',
  letters: false,
  figurines: false,
  printDiagrams: false,
  sound: true,
  rules: DEFAULT_RULES,
  /** The rules that each card of the home page starts. Empty until the user has chosen. */
  jetanRules: '',
  chaturangaRules: '',
  chaturajiRules: 'chaturaji',
  level: 1,
  /** `on`, `off`, or `auto` for the low levels only. */
  coach: 'auto',
  showsHanging: false,
  engineOn: true,
  engineLines: 3,
  liveName: '',
  puzzleOffset: 0,
  tourBoard: '8x8',
  tourClosed: false,
  tourNumbers: true,
};

/** @typedef {typeof DEFAULTS} Settings */

/**
 * Reads a JSON value from `localStorage`, or `{}` if it is missing or unreadable.
 * @param {string} key
 * @returns {Record<string, unknown>}
 */
export function readLocal(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? '{}') ?? {};
  } catch {
    return {};
  }
}

/**
 * The `localStorage` keys that begin with `prefix`; none if storage is disabled.
 * @param {string} prefix
 */
export function listLocalKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @param {object | null} value null removes the key
 */
export function writeLocal(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
  } catch {
    // Storage is disabled, so the value lasts only in memory. The library reports the storage error.
  }
}

/** @returns {Settings} */
function loadSettings() {
  const stored = readLocal(SETTINGS_KEY);
  const entries = Object.entries(DEFAULTS).map(([name, value]) => [
    name,
    typeof stored[name] === typeof value ? stored[name] : value,
  ]);
  return Object.fromEntries(entries);
}

/** The user's preferences. Change them with `updateSettings`. */
export const settings = loadSettings();

/** @param {Partial<Settings>} changes */
export function updateSettings(changes) {
  Object.assign(settings, changes);
  writeLocal(SETTINGS_KEY, { ...loadSettings(), ...changes });
}

/**
 * Takes the values of `backedUp` for the settings that still have their default here.
 * @param {Record<string, unknown>} backedUp
 * @returns {boolean} whether any setting has changed
 */
export function restoreSettings(backedUp) {
  const stored = /** @type {Record<string, unknown>} */ (loadSettings());
  const changes = Object.entries(DEFAULTS)
    .filter(([name, value]) => name !== 'version' && stored[name] === value)
    .filter(([name, value]) => typeof backedUp[name] === typeof value && backedUp[name] !== value)
    .map(([name]) => [name, backedUp[name]]);
  if (changes.length) updateSettings(Object.fromEntries(changes));
  return changes.length > 0;
}

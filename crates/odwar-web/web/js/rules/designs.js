// Saved designs. Each has its own storage key, and only its name ever changes: an edited design gets a new id. So no
// tab can overwrite another tab's design.

import { ProblemError } from '../core/client.js';
import { listLocalKeys, readLocal, writeLocal } from '../settings.js';

export const DESIGN_PREFIX = 'odwar.design.';
/** Names of unsaved designs: those used directly from the workshop or a link, and replaced versions. */
const NAME_PREFIX = 'odwar.design-name.';
const VERSION = 1;
export const MAX_NAME_LENGTH = 60;

/**
 * @typedef {object} SavedDesign
 * @property {number} version
 * @property {string} id
 * @property {string} name unique among saved designs
 * @property {string} rules a rule string
 * @property {string | null} fen a custom start position
 * @property {number} keptAt the save time, in Unix milliseconds; a stored field name
 */

const designEvents = new EventTarget();

/**
 * @param {any} data
 * @returns {SavedDesign | null} null if it is corrupt or in a newer format
 */
export function parseDesign(data) {
  const { version, id, name, rules, fen, keptAt: savedAt } = data ?? {};
  const isValid = [id, name, rules, fen ?? ''].every((text) => typeof text === 'string') && Number.isFinite(savedAt);
  return version === VERSION && isValid ? { version, id, name, rules, fen: fen ?? null, keptAt: savedAt } : null;
}

/** @param {string} id */
export function findDesign(id) {
  try {
    return parseDesign({ ...JSON.parse(localStorage.getItem(DESIGN_PREFIX + id) ?? ''), id });
  } catch {
    return null;
  }
}

function listStoredIds() {
  return listLocalKeys(DESIGN_PREFIX).map((key) => key.slice(DESIGN_PREFIX.length));
}

/** The newest first. */
export function listDesigns() {
  return listStoredIds()
    .flatMap((id) => findDesign(id) ?? [])
    .sort((first, other) => other.keptAt - first.keptAt);
}

/**
 * The saved design with these rules and this start position. An unchanged preset has none.
 * @param {{ text: string, overrides: string[] }} rules
 * @param {string | null} fen
 */
export function findMatchingDesign({ text, overrides }, fen) {
  if (!overrides.length && fen === null) return null;
  return listDesigns().find((design) => design.rules === text && design.fen === fen) ?? null;
}

/** @param {Pick<SavedDesign, 'rules' | 'fen'>} design */
function getNameKey({ rules, fen }) {
  return `${NAME_PREFIX}${rules} ${fen ?? ''}`;
}

/**
 * Records the display name for a rule string and start position, whether or not the design is saved.
 * @param {Pick<SavedDesign, 'name' | 'rules' | 'fen'>} design an empty `name` removes the record
 */
export function recordDesignName(design) {
  writeLocal(getNameKey(design), design.name ? { version: VERSION, name: design.name } : null);
}

/**
 * The name last given to exactly this rule string and start position. An unchanged preset has none.
 * @param {string} rules a canonical rule string
 * @param {string | null} fen null for the default start position
 * @param {SavedDesign[]} [designs] the result of `listDesigns`, for a caller that looks up many names
 * @returns {string | undefined}
 */
export function findExactDesignName(rules, fen, designs) {
  if (fen === null && !rules.includes(',')) return undefined;
  const { version, name } = readLocal(getNameKey({ rules, fen }));
  if (version === VERSION && typeof name === 'string') return name;
  return (designs ?? listDesigns()).find((design) => design.rules === rules && design.fen === fen)?.name;
}

/**
 * Like `findExactDesignName`, but falls back to the design with the same rules and no custom start position.
 * @type {typeof findExactDesignName}
 */
export function findDesignName(rules, fen, designs) {
  return findExactDesignName(rules, fen, designs) ?? (fen ? findExactDesignName(rules, null, designs) : undefined);
}

/** How many stored designs are corrupt or in a newer format. They are never modified. */
export function countUnreadableDesigns() {
  return listStoredIds().length - listDesigns().length;
}

/**
 * Stores a design, appending a number to its name if that is taken.
 * @param {SavedDesign} design
 * @param {string} [replacedId] the id of the design to replace
 */
export function putDesign(design, replacedId) {
  const others = listDesigns().filter(({ id }) => id !== design.id && id !== replacedId);
  let { name } = design;
  for (let number = 2; others.some((other) => other.name === name); number++) name = `${design.name} (${number})`;
  const stored = { ...design, name };
  try {
    localStorage.setItem(DESIGN_PREFIX + design.id, JSON.stringify(stored));
  } catch {
    throw ProblemError.fromKind('design-not-kept');
  }
  const previous = replacedId && deleteDesign(replacedId);
  // Games and comparisons that used the previous version keep its name.
  if (previous) recordDesignName(previous);
  recordDesignName({ ...stored, name: '' });
  designEvents.dispatchEvent(new Event('change'));
  return stored;
}

/**
 * @param {Pick<SavedDesign, 'name' | 'rules' | 'fen'>} design
 * @param {string} [replacedId] as for `putDesign`
 */
export function createDesign({ name, rules, fen }, replacedId) {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
  return putDesign({ version: VERSION, id, name, rules, fen, keptAt: Date.now() }, replacedId);
}

/**
 * Stores a design from a backup, unless its id, or a design with the same content, is stored already.
 * @param {SavedDesign} design
 */
export function importDesign(design) {
  /** @param {SavedDesign} other */
  const isDuplicate = ({ name, rules, fen }) => name === design.name && rules === design.rules && fen === design.fen;
  const isNew = !listStoredIds().includes(design.id) && !listDesigns().some(isDuplicate);
  if (isNew) putDesign(design);
  return isNew;
}

/**
 * @param {string} id
 * @param {string} name
 */
export function renameDesign(id, name) {
  const design = findDesign(id);
  if (!design) throw ProblemError.fromKind('design-gone');
  return putDesign({ ...design, name });
}

/**
 * @param {string} id
 * @returns {SavedDesign | null} the deleted design, which `putDesign` can restore
 */
export function deleteDesign(id) {
  const design = findDesign(id);
  localStorage.removeItem(DESIGN_PREFIX + id);
  if (design) recordDesignName({ ...design, name: '' });
  designEvents.dispatchEvent(new Event('change'));
  return design;
}

/**
 * Calls `onChange` when any tab changes the saved designs.
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function watchDesigns(onChange, signal) {
  designEvents.addEventListener('change', onChange, { signal });
  addEventListener('storage', ({ key }) => (key === null || key.startsWith(DESIGN_PREFIX)) && onChange(), { signal });
}

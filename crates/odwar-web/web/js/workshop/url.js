// The workshop stores the entire design in its URL, which is also the share link.

import { ProblemError } from '../core/client.js';
import { buildUrl } from '../router.js';
import { readLocal, writeLocal } from '../settings.js';

const LINK_VERSION = '1';
const LAST_DESIGN_KEY = 'odwar.workshop';

/**
 * @typedef {object} WorkshopQuery
 * @property {string} rules a rule string
 * @property {string | null} [fen] a custom start position
 * @property {string} [name]
 * @property {string | null} [from] the id of the saved design that it was opened from
 * @property {string} [part] the active tab
 * @property {string | null} [piece] the selected piece kind
 */

/** @param {WorkshopQuery} query */
export function buildWorkshopUrl({ rules, fen, name, from, part, piece }) {
  return buildUrl(`workshop/${LINK_VERSION}`, { rules, fen, name: name || null, from, part, piece });
}

/** @param {string} version the path after `#/workshop/`; empty means version 1 */
export function checkLinkVersion(version) {
  if (!version || version === LINK_VERSION) return;
  throw /^\d+$/.test(version) ? ProblemError.fromKind('newer-link', { version }) : ProblemError.fromKind('broken-link');
}

/** @param {string} hash the URL to restore when the workshop is opened without a query */
export function saveLastDesignUrl(hash) {
  writeLocal(LAST_DESIGN_KEY, { version: LINK_VERSION, query: hash.slice(hash.indexOf('?')) });
}

export function readLastDesignQuery() {
  const { version, query } = readLocal(LAST_DESIGN_KEY);
  return new URLSearchParams(version === LINK_VERSION && typeof query === 'string' ? query : '');
}

/**
 * Adds a history entry before a destructive change, so that Back restores the design.
 * @param {() => unknown} change
 */
export function withHistoryEntry(change) {
  history.pushState(null, '', location.hash);
  return change();
}

/** @import { Figure } from '../core/messages.js' */
import { language, t } from '../i18n/index.js';
import { buildUrl } from '../router.js';
import { h } from '../ui/dom.js';

/** The metrics that the app shows, by their names in the report. */
export const MAIN_METRICS = /** @type {const} */ ([
  'draw_rate',
  'first_mover_score',
  'skill_score',
  'mean_plies',
  'lead_changes',
]);

/** @typedef {(typeof MAIN_METRICS)[number]} MainMetricName */

/** @typedef {{ games: number, figures: (Omit<Figure, 'differs'> & { differs?: boolean })[] }} RulesetMetrics */

/**
 * @typedef {object} Study
 * @property {number} games the minimum over the rulesets
 * @property {number} nodes
 * @property {Map<string, RulesetMetrics>} metricsByRules keyed by rule string
 */

/** @type {Promise<Study> | undefined} */
let study;

async function fetchStudy() {
  const summary = await (await fetch('lab/summary.json')).json();
  return { ...summary, metricsByRules: new Map(Object.entries(summary.readings)) };
}

/** The published study. It is null while it cannot be fetched, since no page needs it to work. */
export async function loadStudy() {
  try {
    return await (study ??= fetchStudy());
  } catch {
    study = undefined;
    return null;
  }
}

/** @param {Study} published */
export function describeStudySize({ games, nodes }) {
  return t('lab.size', { games: games.toLocaleString(language), nodes: nodes.toLocaleString(language) });
}

export function renderReportLink() {
  return h('a', { href: buildUrl('report') }, t('lab.report'));
}

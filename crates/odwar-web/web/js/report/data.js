// The published study's report, as `odwar lab report --json` writes it. Only the fields that the screen reads are named.

/** @import { RulesInfo } from '../core/messages.js' */
/** @import { MetricName, Estimate } from '../lab/metrics.js' */
/** @import { RulesetMetrics } from '../lab/published.js' */
import { loadRules } from '../core/index.js';
import { getRulesTitle } from '../i18n/names.js';
import { buildUrl } from '../router.js';
import { h } from '../ui/dom.js';

/**
 * @typedef {Record<MetricName, number | null> & {
 *   rules: string, games: number, intervals: Record<MetricName, [number, number | null] | null>
 * }} Row
 * @typedef {{ kind: string } & Record<'value' | 'move_share' | 'captures', Estimate | null>} PieceUse
 * @typedef {Row & {
 *   game: string, not_told_from: string[], pieces: PieceUse[],
 *   draws: Record<string, Estimate>, wins: Record<string, Estimate>
 * }} RulesetRow
 * @typedef {{ rules: string, marks: Record<string, number>, merit: Estimate, may_be_first: boolean }} RankedRuleset
 * @typedef {{ game: RulesInfo['family'], weights: Record<string, number>, order: RankedRuleset[] }} Ranking
 * @typedef {{ option: string, value: string, usual: string }
 *   & Partial<Record<MetricName, (Estimate & { clear: boolean }) | null>>} Effect
 */

/**
 * @typedef {object} Report
 * @property {number} games
 * @property {number} nodes
 * @property {RulesetRow[]} readings
 * @property {Ranking[]} rankings
 * @property {{ game: string, games: number, nodes: number, effects: Effect[] }[]} sweeps
 * @property {{ cells: (Row & { nodes: number, contempt: number })[] }} robustness
 */

export const REPORT_FILE = 'lab/report.json';

/** One variant's part of the report. */
export class VariantReport {
  /**
   * @param {Report} report
   * @param {Ranking} ranking
   * @param {Map<string, RulesInfo>} rules by rule string
   */
  constructor(report, ranking, rules) {
    this.report = report;
    this.ranking = ranking;
    this.rules = rules;
    /** The best first. */
    this.rulesets = ranking.order.flatMap((entry) => report.readings.find((row) => row.rules === entry.rules) ?? []);
  }

  /** @param {string | null} game a variant id; an unknown one selects the report's first variant */
  static async load(game) {
    /** @type {Report} */
    const report = await (await fetch(REPORT_FILE)).json();
    const ranking = report.rankings.find((candidate) => candidate.game === game) ?? report.rankings[0];
    const entries = ranking.order.map(async ({ rules }) => /** @type {const} */ ([rules, await loadRules(rules)]));
    return new VariantReport(report, ranking, new Map(await Promise.all(entries)));
  }

  /** @param {string} text a rule string */
  getTitle(text) {
    const rules = this.rules.get(text);
    return rules ? getRulesTitle(rules) : text;
  }

  /**
   * A link to a ruleset's guide, followed by its rule string.
   * @param {string} rules
   */
  renderName(rules) {
    return [h('a', { href: buildUrl('rules', { rules }) }, this.getTitle(rules)), ' ', h('code', rules)];
  }
}

/**
 * @param {Row} row
 * @param {MetricName} metric
 * @returns {Estimate | null}
 */
export function getEstimate(row, metric) {
  const [value, interval] = [row[metric], row.intervals[metric]];
  return value === null || interval === null ? null : { value, low: interval[0], high: interval[1] };
}

/**
 * @param {Row} row
 * @returns {RulesetMetrics}
 */
export function toRulesetMetrics(row) {
  const metricNames = /** @type {MetricName[]} */ (Object.keys(row.intervals));
  const figures = metricNames.flatMap((metric) => {
    const estimate = getEstimate(row, metric);
    return estimate ? [{ measure: metric, ...estimate }] : [];
  });
  return { games: row.games, figures };
}

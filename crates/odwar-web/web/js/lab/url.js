/** @import { ComparisonPlan } from '../core/messages.js' */
import { buildUrl } from '../router.js';

/**
 * The URL of a comparison. Each ruleset has a `fen`, which is empty for the default start position.
 * @param {{ rules: string, fen?: string | null }[]} rulesets the first is the baseline
 * @param {Partial<ComparisonPlan>} [size]
 */
export function buildLabUrl(rulesets, { games, nodes } = {}) {
  const starts = rulesets.some(({ fen }) => fen)
    ? rulesets.map(({ fen }) => new URLSearchParams({ fen: fen ?? '' }))
    : [];
  return [buildUrl('lab', { rules: rulesets.map(({ rules }) => rules).join(' '), games, nodes }), ...starts].join('&');
}

/** @param {ComparisonPlan} plan */
export function buildPlanUrl(plan) {
  return buildLabUrl(plan.readings, plan);
}

/** @import { VariantReport, RankedRuleset } from './data.js' */
import { formatList, t, translate } from '../i18n/index.js';
import { formatEstimate, PERCENT, renderMetricGlossary, renderRulesetRow } from '../lab/metrics.js';
import { MAIN_METRICS } from '../lab/published.js';
import { renderButton, renderNote } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { toRulesetMetrics } from './data.js';

const MAX_WEIGHT = 5;
const CRITERIA = ['decisive', 'fair', 'skill', 'drama', 'suspense', 'variety', 'brevity'];
const MERIT_UNIT = { ...PERCENT, suffix: '' };

/**
 * The rulesets in order of merit, under adjustable weights.
 * @param {VariantReport} report
 * @param {{ weights: string | null, onWeightsChange: (weights: string | null) => void }} view
 *   `weights` has one digit per criterion, or is null for the defaults
 */
export function renderRanking(report, view) {
  const defaultWeights = CRITERIA.map((criterion) => report.ranking.weights[criterion]);
  const requestedWeights = [...(view.weights ?? '')].map(Number);
  const isValid =
    requestedWeights.length === CRITERIA.length && requestedWeights.every((weight) => weight <= MAX_WEIGHT);
  let weights = isValid ? requestedWeights : [...defaultWeights];
  const isDefault = () => weights.join() === defaultWeights.join();
  const [list, footer] = [h('div'), h('div')];

  /** @param {number[]} newWeights */
  const setWeights = (newWeights) => {
    weights = newWeights;
    view.onWeightsChange(isDefault() ? null : weights.join(''));
    render();
  };
  const sliders = CRITERIA.map((criterion, index) => {
    const oninput = () => setWeights(weights.with(index, input.valueAsNumber));
    const input = h('input', { type: 'range', min: 0, max: MAX_WEIGHT, oninput });
    const valueLabel = h('span.muted', { 'aria-hidden': true });
    const label = h('span', translate(`report.mark.${criterion}`), ' ', valueLabel);
    return { input, valueLabel, element: h('label', label, input) };
  });

  function render() {
    for (const [index, { input, valueLabel }] of sliders.entries())
      input.value = valueLabel.textContent = String(weights[index]);
    const reset = () => setWeights([...defaultWeights]);
    updateChildren(footer, renderButton(t('report.usual-weights'), reset, { variant: 'small', disabled: isDefault() }));
    updateChildren(
      list,
      weights.some(Boolean) ? renderRankedList(report, weights, isDefault()) : renderNote(t('report.no-weights')),
    );
  }

  render();
  return [
    h(
      'section.card.stack',
      h('h2', t('report.weights')),
      h('p.muted', t('report.weights-note')),
      h('div.report-weights', ...sliders.map(({ element }) => element)),
      footer,
    ),
    h('section.card.stack.report-ranking', h('h2', t('report.part.ranking')), list),
    renderMetricGlossary(MAIN_METRICS),
  ];
}

/**
 * @param {VariantReport} report
 * @param {number[]} weights
 * @param {boolean} isDefault the merit intervals and possible leaders exist only for the default weights
 */
function renderRankedList(report, weights, isDefault) {
  const total = weights.reduce((sum, weight) => sum + weight);
  /** @param {RankedRuleset} entry */
  const computeMerit = ({ marks }) =>
    CRITERIA.reduce((sum, criterion, index) => sum + marks[criterion] * weights[index], 0) / total;
  const entries = report.ranking.order.map((entry, index) => ({ entry, ruleset: report.rulesets[index] }));
  const rows = entries
    .toSorted((a, b) => computeMerit(b.entry) - computeMerit(a.entry))
    .map(({ entry, ruleset }, rankIndex) => {
      const { value, range } = formatEstimate(MERIT_UNIT, { ...entry.merit, value: computeMerit(entry) });
      const indistinguishable = ruleset.not_told_from.map((rules) => report.getTitle(rules));
      const name = [
        report.renderName(entry.rules),
        h(
          'span.small',
          t('report.merit', { rank: rankIndex + 1, value }),
          isDefault && [' ', h('span.muted', range), ' '],
          isDefault && entry.may_be_first && h('span.badge.live', t('report.may-be-first')),
        ),
        indistinguishable.length > 0 &&
          h(
            'details.small.muted',
            h('summary', t('report.alike', { count: indistinguishable.length })),
            formatList(indistinguishable),
          ),
      ];
      return renderRulesetRow(name, toRulesetMetrics(ruleset));
    });
  return h('ol.measured-list', rows);
}

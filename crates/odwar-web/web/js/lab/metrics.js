/** @import { Child } from '../ui/dom.js' */
/** @import { MainMetricName, RulesetMetrics } from './published.js' */
import { t } from '../i18n/index.js';
import { h, joinClasses, svg } from '../ui/dom.js';
import { MAIN_METRICS } from './published.js';

/** @typedef {RulesetMetrics['figures'][number]} Figure */

/** @typedef {{ value: number, low: number, high: number | null }} Estimate */
/** @typedef {{ scale: number, decimals: number, suffix: string, signed?: boolean }} Unit */
/** @typedef {keyof typeof UNITS} MetricName */

export const PERCENT = { scale: 100, decimals: 0, suffix: '%' };
export const TENTHS = { scale: 1, decimals: 1, suffix: '' };
const INTEGER = { ...TENTHS, decimals: 0 };
/** A move is two plies. */
const MOVES = { ...INTEGER, scale: 0.5 };

/** The display unit of each metric. The main metrics come first. */
export const UNITS = {
  draw_rate: PERCENT,
  first_mover_score: PERCENT,
  skill_score: PERCENT,
  mean_plies: MOVES,
  lead_changes: TENTHS,
  comeback_rate: PERCENT,
  settled_at: PERCENT,
  first_mover_wins: PERCENT,
  branching: INTEGER,
  ordinary_branching: INTEGER,
  opening_choices: TENTHS,
  captures: TENTHS,
  escape_rate: PERCENT,
  escape_ply: MOVES,
  escape_under_attack: PERCENT,
};

/**
 * The value at the right end of each bar.
 * @type {Record<MainMetricName, number>}
 */
const BAR_MAXIMUMS = { draw_rate: 1, first_mover_score: 1, skill_score: 1, mean_plies: 500, lead_changes: 5 };

/**
 * @param {Unit} unit
 * @param {Estimate} estimate
 */
export function formatEstimate({ scale, decimals, suffix, signed }, { value, low, high }) {
  /** @param {number} number */
  const formatNumber = (number) => {
    const size = Math.abs(number * scale).toFixed(decimals);
    return Number(size) === 0 ? size : (number < 0 ? '−' : signed ? '+' : '') + size;
  };
  const dash = signed || low < 0 ? ' … ' : '–';
  return {
    value: formatNumber(value) + suffix,
    range: formatNumber(low) + dash + (high === null ? '∞' : formatNumber(high)),
  };
}

/**
 * @param {MainMetricName} metric
 * @param {Figure} [figure]
 */
function renderBar(metric, figure) {
  /** @param {number} number */
  const toPercent = (number) => `${Math.min(100, (100 * number) / BAR_MAXIMUMS[metric])}%`;
  return svg(
    'svg.figure-bar',
    { 'aria-hidden': true },
    svg('line.track', { x2: '100%', y1: 5, y2: 5 }),
    figure && [
      svg('line.range', { x1: toPercent(figure.low), x2: toPercent(figure.high ?? Infinity), y1: 5, y2: 5 }),
      svg('circle', { cx: toPercent(figure.value), cy: 5, r: 4 }),
    ],
  );
}

/**
 * @param {RulesetMetrics | undefined} metrics
 * @param {MainMetricName} metric
 */
function findMetric(metrics, metric) {
  return metrics?.figures.find((figure) => figure.measure === metric);
}

/**
 * The main metrics, with their confidence intervals.
 * @param {RulesetMetrics} [metrics]
 */
export function renderMetricCells(metrics) {
  return MAIN_METRICS.map((metric) => {
    const figure = findMetric(metrics, metric);
    const { value, range } = figure ? formatEstimate(UNITS[metric], figure) : { value: '–', range: '' };
    return h(
      'div',
      { class: joinClasses(figure?.differs && 'differs'), 'data-measure': metric },
      h('dt', t(`lab.measure.${metric}`)),
      h('dd', h('strong', value), ' ', h('span.muted', range), renderBar(metric, figure)),
    );
  });
}

/**
 * @param {Child} name
 * @param {RulesetMetrics} [metrics]
 */
export function renderRulesetRow(name, metrics) {
  return h('li.measured', h('div.measured-name', name), h('dl', renderMetricCells(metrics)));
}

/**
 * Draws, length and balance in one line, for a card in the rule picker.
 * @param {RulesetMetrics} [metrics]
 */
export function renderMetricSummary(metrics) {
  const parts = /** @type {const} */ (['draw_rate', 'mean_plies', 'first_mover_score']).map((metric) => {
    const figure = findMetric(metrics, metric);
    if (!figure) return null;
    const { value, range } = formatEstimate(UNITS[metric], figure);
    return h('span', { title: t('lab.interval', { range }) }, t(`lab.short.${metric}`, { value }), ' ');
  });
  return metrics && h('span.metric-summary', parts);
}

/** @param {readonly MetricName[]} metricNames */
export function renderMetricGlossary(metricNames) {
  const entries = metricNames.map((metric) =>
    h('div', h('dt', t(`lab.measure.${metric}`)), h('dd.muted', t(`lab.meaning.${metric}`))),
  );
  return h('section.card.stack', h('h2', t('lab.meanings')), h('p', t('lab.ranges')), h('dl.lab-meanings', entries));
}

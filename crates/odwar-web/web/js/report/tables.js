// The report's tabs after the ranking.

/** @import { MetricName, Estimate, Unit } from '../lab/metrics.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { VariantReport, RulesetRow } from './data.js' */
import { language, t, translate } from '../i18n/index.js';
import { getOverrideText, getPieceName } from '../i18n/names.js';
import { formatEstimate, PERCENT, renderMetricGlossary, renderRulesetRow, TENTHS, UNITS } from '../lab/metrics.js';
import { MAIN_METRICS } from '../lab/published.js';
import { h, joinClasses } from '../ui/dom.js';
import { getEstimate, toRulesetMetrics } from './data.js';

/**
 * @param {string} title
 * @param {string} description
 * @param {...Child} content
 */
function renderCard(title, description, ...content) {
  return h('section.card.stack', h('h2', title), h('p.muted', description), content);
}

/**
 * @param {Unit} unit
 * @param {(Estimate & { clear?: boolean }) | null} [estimate]
 */
function renderCell(unit, estimate) {
  if (!estimate) return h('td.muted', '–');
  const { value, range } = formatEstimate(unit, estimate);
  return h(
    'td',
    { class: joinClasses(estimate.clear && 'clear', estimate.clear === false && 'muted') },
    h('strong', value, estimate.clear && ' ★'),
    ' ',
    h('span.muted', range),
  );
}

/**
 * On a narrow screen each row becomes a block, and each cell shows its column's title.
 * @param {string} label
 * @param {string[]} head
 * @param {[name: Child, cells: HTMLElement[]][]} rows
 */
function renderTable(label, head, rows) {
  const titles = head.map((title) => h('th', { scope: 'col' }, title));
  for (const [, cells] of rows) cells.forEach((cell, column) => (cell.dataset.title = head[column + 1]));
  const lines = rows.map(([name, cells]) => h('tr', h('th', { scope: 'row' }, name), cells));
  return h('div.report-table', h('table', { 'aria-label': label }, h('thead', h('tr', titles)), h('tbody', lines)));
}

/**
 * One row per ruleset. Empty columns are omitted.
 * @param {VariantReport} game
 * @param {string} label
 * @param {{ title: string, unit: Unit, getValue: (ruleset: RulesetRow) => Estimate | null | undefined }[]} columns
 */
function renderRulesetTable(game, label, columns) {
  const nonEmptyColumns = columns.filter(({ getValue }) => game.rulesets.some(getValue));
  return renderTable(
    label,
    [t('rules.label'), ...nonEmptyColumns.map(({ title }) => title)],
    game.rulesets.map((ruleset) => [
      game.renderName(ruleset.rules),
      nonEmptyColumns.map(({ unit, getValue }) => renderCell(unit, getValue(ruleset))),
    ]),
  );
}

/** @param {VariantReport} game */
export function renderRobustness(game) {
  const sections = game.rulesets.map(({ rules }) => {
    const cells = game.report.robustness.cells.filter((row) => row.rules === rules);
    const rows = cells
      .toSorted((a, b) => a.nodes - b.nodes || b.contempt - a.contempt)
      .map((row) => {
        const [nodes, games] = [row.nodes, row.games].map((count) => count.toLocaleString(language));
        const contemptLabel = t(row.contempt > 0 ? 'report.fights' : 'report.content');
        const name = [contemptLabel, h('span.muted.small', t('report.cell', { nodes, games }))];
        return renderRulesetRow(name, toRulesetMetrics(row));
      });
    return rows.length > 0 && [h('h3', game.renderName(rules)), h('ul.measured-list', rows)];
  });
  return [renderCard(t('report.part.players'), t('report.players-note'), sections), renderMetricGlossary(MAIN_METRICS)];
}

/** @param {VariantReport} game */
export function renderOptionEffects({ report, ranking: { game: family } }) {
  const sweeps = report.sweeps.filter(({ game }) => game === family);
  return sweeps.map(({ games, nodes, effects }) => {
    const metricNames = /** @type {MetricName[]} */ (Object.keys(UNITS)).filter((metric) => metric in effects[0]);
    /** @type {[Child, HTMLElement[]][]} */
    const rows = effects.map((effect) => {
      /** @param {string} value */
      const getText = (value) => getOverrideText({ family, settings: { [effect.option]: value } }, effect.option);
      const [defaultText, other] = [getText(effect.usual), getText(effect.value)];
      const name = [h('span.muted.small', defaultText.option), ' ', `${defaultText.value} → ${other.value}`];
      const cells = metricNames.map((metric) =>
        renderCell({ ...UNITS[metric], suffix: '', signed: true }, effect[metric]),
      );
      return [name, cells];
    });
    const head = [t('report.change'), ...metricNames.map((metric) => t(`lab.measure.${metric}`))];
    const size = { games: games.toLocaleString(language), nodes: nodes.toLocaleString(language) };
    const [title, description] = [t('report.part.options'), t('report.options-note', size)];
    return renderCard(title, description, renderTable(title, head, rows));
  });
}

/** @param {VariantReport} game */
export function renderEndings(game) {
  return /** @type {const} */ (['wins', 'draws']).map((result) => {
    const reasons = new Set(game.rulesets.flatMap((ruleset) => Object.keys(ruleset[result])));
    const columns = [...reasons].map((reason) => ({
      title: translate(`report.ending.${reason}`, {}, reason),
      unit: PERCENT,
      getValue: (/** @type {RulesetRow} */ ruleset) => ruleset[result][reason],
    }));
    const title = t(`report.${result}`);
    return renderCard(title, t('report.endings-note'), renderRulesetTable(game, title, columns));
  });
}

/** @param {VariantReport} game */
export function renderPieceUsage(game) {
  const parts = /** @type {const} */ ([
    ['value', TENTHS],
    ['move_share', PERCENT],
    ['captures', TENTHS],
  ]);
  return parts.map(([figure, unit]) => {
    const columns = game.rulesets[0].pieces.map(({ kind }, index) => ({
      title: getPieceName(kind),
      unit,
      getValue: (/** @type {RulesetRow} */ ruleset) => ruleset.pieces[index][figure],
    }));
    const title = t(`report.pieces.${figure}`);
    return renderCard(title, t(`report.pieces.${figure}-note`), renderRulesetTable(game, title, columns));
  });
}

/** @param {VariantReport} game */
export function renderPlayMetrics(game) {
  const secondaryMetrics = /** @type {MetricName[]} */ (Object.keys(UNITS)).slice(MAIN_METRICS.length);
  // Without escapes, the two branching factors are equal.
  const hasEscapes = game.rulesets.some((ruleset) => ruleset.escape_rate !== null);
  const metricNames = secondaryMetrics.filter((metric) => hasEscapes || !/escape|ordinary/.test(metric));
  const columns = metricNames.map((metric) => ({
    title: t(`lab.measure.${metric}`),
    unit: UNITS[metric],
    getValue: (/** @type {RulesetRow} */ ruleset) => getEstimate(ruleset, metric),
  }));
  const title = t('report.part.play');
  return [
    renderCard(title, t('report.play-note'), renderRulesetTable(game, title, columns)),
    renderMetricGlossary(metricNames),
  ];
}

// The results of a comparison: metrics, verdicts, downloads, and the equivalent command line.

/** @import { ComparisonPlan, ExportPart, MeasuredReading, RulesInfo } from '../core/messages.js' */
/** @import { SavedComparison, ComparisonGame } from './store.js' */
import { core } from '../core/index.js';
import { formatList, joinSentences, t } from '../i18n/index.js';
import { buildUrl } from '../router.js';
import { getFullTitle } from '../rules/titles.js';
import { renderButton, renderLinkButton } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { downloadFile, renderCopyField } from '../ui/files.js';
import { renderMetricCells, renderRulesetRow } from './metrics.js';

/** Games per export request, well below the message size limit. */
const EXPORT_BATCH_SIZE = 100;

/**
 * @param {MeasuredReading} ruleset
 * @param {number} index
 */
function describeVerdict({ verdict, favours }, index) {
  const findings = formatList(verdict.map((finding) => t(`lab.finding.${finding}`)));
  return joinSentences(
    index > 0 && (findings ? t('lab.verdict', { findings }) : t('lab.alike')),
    favours ? t(`lab.favours.${favours}`) : index === 0 && t('lab.favours.neither'),
  );
}

/** @type {(plan: ComparisonPlan, comparedWith: RulesInfo[], index: number) => string} */
const formatTitle = ({ readings: rulesets }, comparedWith, index) =>
  `${index + 1}. ${getFullTitle(comparedWith[index], { comparedWith, fen: rulesets[index].fen })}`;

/**
 * @param {SavedComparison} saved
 * @param {RulesInfo[]} rules
 */
export function renderVerdict({ plan, comparison: { played, planned, readings: rulesets } }, rules) {
  const renderItem = (/** @type {MeasuredReading} */ ruleset, /** @type {number} */ index) =>
    h('li', h('strong', formatTitle(plan, rules, index)), h('p', describeVerdict(ruleset, index)));
  return h(
    'section.lab-verdict.stack',
    h('h3', t(played < planned ? 'lab.verdict-so-far' : 'lab.verdict-title')),
    h('ul', rulesets.map(renderItem)),
    h('p.muted.small', t('lab.verdict-caveat')),
  );
}

/**
 * One row per ruleset, which `updateMetrics` fills in.
 * @param {ComparisonPlan} plan
 * @param {RulesInfo[]} rules
 */
export function renderRulesetRows(plan, rules) {
  return plan.readings.map((ruleset, index) => {
    const play = renderLinkButton(t('lab.play'), buildUrl('new', ruleset), { icon: 'play' });
    play.dataset.key = `play-${index}`;
    const title = h('strong', formatTitle(plan, rules, index));
    return renderRulesetRow([title, h('code', ruleset.rules), h('span.small.sample-note'), play]);
  });
}

/**
 * @param {Element} list
 * @param {SavedComparison} saved
 */
export function updateMetrics(list, { plan, comparison }) {
  const [notes, metricLists] = [list.querySelectorAll('.sample-note'), list.querySelectorAll('dl')];
  for (const [index, ruleset] of comparison.readings.entries()) {
    notes[index].textContent = joinSentences(
      plan.readings[index].fen && t('lab.from-own-start'),
      t('lab.even-games', { count: ruleset.games }),
      ruleset.repeatedGames > 0 && t('lab.repeated', { count: ruleset.repeatedGames }),
    );
    updateChildren(metricLists[index], renderMetricCells(ruleset));
  }
}

/** @type {Record<'figures' | 'csv' | 'pgn', { name: string, type: string, parts: ExportPart[] }>} */
const EXPORTS = {
  figures: { name: 'odwar-lab-figures.csv', type: 'text/csv', parts: ['figures'] },
  csv: { name: 'odwar-lab-games.csv', type: 'text/csv', parts: ['csv-head', 'csv-rows'] },
  pgn: { name: 'odwar-lab-games.pgn', type: 'application/x-chess-pgn', parts: ['pgn'] },
};

/**
 * @param {(typeof EXPORTS)['pgn']} file
 * @param {{ saved: SavedComparison, games: ComparisonGame[] }} state
 */
async function downloadExport({ name, type, parts }, { saved: { plan, comparison }, games }) {
  const texts = [];
  for (const part of parts) {
    const lines = ['pgn', 'csv-rows'].includes(part) ? games.slice(0, comparison.played).map(({ game }) => game) : [];
    do {
      const batch = lines.splice(0, EXPORT_BATCH_SIZE);
      texts.push(await core.call('comparison-export', { plan, comparison, part, games: batch }));
    } while (lines.length);
  }
  downloadFile(name, new Blob(texts, { type }));
}

/** @param {() => { saved: SavedComparison, games: ComparisonGame[] }} getState */
export function renderDownloadButtons(getState) {
  return /** @type {const} */ (['figures', 'csv', 'pgn']).map((id) =>
    renderButton(t(`lab.download.${id}`), () => downloadExport(EXPORTS[id], getState()), { icon: 'download' }),
  );
}

/**
 * A study has one start position, so each start position needs its own command.
 * @param {ComparisonPlan} plan
 */
export function renderCommandLines({ readings: rulesets, games, nodes, seed }) {
  return [...Map.groupBy(rulesets, ({ fen }) => fen)].map(([fen, group], index) => {
    const start = fen ? ` --start "${fen}"` : '';
    const size = `--games ${games} --nodes ${nodes} --seed ${seed}`;
    const rules = group.map((ruleset) => ruleset.rules).join(' ');
    const command = `odwar lab run --rules ${rules}${start} ${size} --out study${index ? index + 1 : ''}`;
    return renderCopyField(t(index ? 'lab.command-more' : 'lab.command'), command);
  });
}

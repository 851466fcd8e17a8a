/** @import { RouteContext } from '../router.js' */
import { joinSentences, language, t } from '../i18n/index.js';
import { getVariantName } from '../i18n/names.js';
import { buildUrl, replaceUrl } from '../router.js';
import { renderTab } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { REPORT_FILE, VariantReport } from './data.js';
import { renderRanking } from './ranking.js';
import { renderEndings, renderOptionEffects, renderPieceUsage, renderPlayMetrics, renderRobustness } from './tables.js';

const TABS = {
  ranking: renderRanking,
  players: renderRobustness,
  options: renderOptionEffects,
  endings: renderEndings,
  pieces: renderPieceUsage,
  play: renderPlayMetrics,
};
const TAB_NAMES = /** @type {(keyof typeof TABS)[]} */ (Object.keys(TABS));

/** @param {RouteContext} context */
export async function openReportScreen({ id, query }) {
  const variantReport = await VariantReport.load(query.get('game'));
  const [{ report }, { game }] = [variantReport, variantReport.ranking];
  const tabName = TAB_NAMES.find((name) => name === id) ?? TAB_NAMES[0];
  /** @param {string | null} weights */
  const onWeightsChange = (weights) => replaceUrl(buildUrl('report/ranking', { game, weights }));
  const games = report.rankings.map(({ game: other }) =>
    renderTab(getVariantName(other), buildUrl(`report/${tabName}`, { game: other }), other === game),
  );
  const tabLinks = TAB_NAMES.map((name) =>
    renderTab(t(`report.part.${name}`), buildUrl(`report/${name}`, { game }), name === tabName),
  );
  const size = { games: report.games.toLocaleString(language), nodes: report.nodes.toLocaleString(language) };
  return h(
    'div.page.lab.report',
    h('div.row.spread', h('h1', t('report.title')), h('nav.strip', { 'aria-label': t('rules.game') }, games)),
    h(
      'p',
      joinSentences(t('report.size', size), t('lab.caveat')),
      ' ',
      h('a', { href: REPORT_FILE, download: 'odwar-report.json' }, t('report.download')),
    ),
    h('nav.tabs', { 'aria-label': t('report.parts') }, tabLinks),
    TABS[tabName](variantReport, { weights: query.get('weights'), onWeightsChange }),
  );
}

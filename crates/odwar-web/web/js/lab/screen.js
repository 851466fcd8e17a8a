/** @import { Catalog, RulesInfo } from '../core/messages.js' */
/** @import { RouteContext } from '../router.js' */
/** @import { Study } from './published.js' */
import { loadCatalog, loadRules } from '../core/index.js';
import { joinSentences, t } from '../i18n/index.js';
import { getPresetText, getVariantName } from '../i18n/names.js';
import { buildUrl } from '../router.js';
import { DEFAULT_RULES } from '../settings.js';
import { renderLinkButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { notify } from '../ui/notices.js';
import { ComparisonPanel } from './comparison.js';
import { GAME_COUNTS, MAX_RULESETS, NODE_LIMITS } from './form.js';
import { renderMetricGlossary, renderMetricSummary, renderRulesetRow } from './metrics.js';
import { describeStudySize, loadStudy, MAIN_METRICS, renderReportLink } from './published.js';
import { DEFAULT_COMPARISONS, RECOMMENDED } from './recommended.js';
import { listComparisons } from './store.js';
import { buildPlanUrl } from './url.js';

/**
 * The plan in `query`. A single ruleset is compared with its variant's default rules and start position.
 * @param {URLSearchParams} query
 * @param {Catalog} catalog
 */
async function parsePlan(query, catalog) {
  const games = catalog.games.filter(({ capabilities }) => capabilities.twoPlayer);
  const ruleStrings = query.get('rules')?.split(' ').filter(Boolean) ?? [];
  /** @type {(rules: string, fen?: string) => Promise<{ rules: RulesInfo, fen: string }>} */
  const loadRuleset = async (rules, fen = '') => ({ rules: await loadRules(rules), fen });
  const requested = ruleStrings
    .slice(0, MAX_RULESETS)
    .map((rules, index) => loadRuleset(rules, query.getAll('fen')[index]));
  const rulesets = (await Promise.all(requested)).filter(({ rules }) => rules.capabilities.twoPlayer);
  if (rulesets.length < requested.length) notify(t('lab.two-only'));
  if (!rulesets.length) rulesets.push(await loadRuleset(DEFAULT_RULES));
  if (rulesets.length === 1 && !query.has('games')) {
    const [{ rules, fen }] = rulesets;
    const baseline = games.find(({ family }) => family === rules.family)?.defaultPreset ?? rules.preset;
    if (rules.text !== baseline || fen) rulesets.unshift(await loadRuleset(baseline));
    else if (DEFAULT_COMPARISONS[baseline]) rulesets.push(await loadRuleset(DEFAULT_COMPARISONS[baseline]));
  }
  /** @type {(name: string, allowed: readonly number[], fallback: number) => number} */
  const parseChoice = (name, allowed, fallback) =>
    allowed.find((value) => String(value) === query.get(name)) ?? fallback;
  return {
    readings: rulesets,
    variants: games.map(({ family }) => family),
    games: parseChoice('games', GAME_COUNTS, GAME_COUNTS[0]),
    nodes: parseChoice('nodes', NODE_LIMITS, NODE_LIMITS[1]),
  };
}

/**
 * @param {Catalog} catalog
 * @param {Study} study
 */
function renderPresetMetrics({ presets }, study) {
  const measured = presets.filter(({ name }) => study.metricsByRules.has(name));
  const games = [...Map.groupBy(measured, ({ family }) => family)].map(([family, variantPresets]) => {
    const rows = variantPresets.map((preset) => {
      const link = h('a', { href: buildUrl('rules', { rules: preset.name }) }, getPresetText(preset).title);
      return renderRulesetRow([link, h('code', preset.name)], study.metricsByRules.get(preset.name));
    });
    return [h('h3', getVariantName(family)), h('ul.measured-list', rows)];
  });
  return h(
    'section.card.stack.lab-published',
    h('h2', t('lab.presets')),
    h('p.muted', describeStudySize(study)),
    games,
  );
}

/** @param {Study | null} study */
function renderRecommendations(study) {
  const cards = /** @type {(keyof typeof RECOMMENDED)[]} */ (Object.keys(RECOMMENDED)).map((purpose) => {
    const rules = RECOMMENDED[purpose];
    const variant = purpose === 'best' ? 'primary' : '';
    const playButton = renderLinkButton(t('lab.play'), buildUrl('new', { rules }), { icon: 'play', variant });
    const sheetButton = renderLinkButton(t('sheet.title'), buildUrl('sheet', { rules }), {
      icon: 'print',
      variant: 'quiet',
    });
    return h(
      'li.stack.tight',
      { 'data-rules': rules },
      h('p.label', t(`lab.for.${purpose}`)),
      h('h3', t(`lab.name.${purpose}`)),
      h('p', t(`lab.why.${purpose}`)),
      renderMetricSummary(study?.metricsByRules.get(rules)),
      h('div.row', playButton, sheetButton),
    );
  });
  return h('section.card.stack.lab-recommended', h('h2', t('lab.recommended')), h('ul', cards));
}

/** @param {RouteContext} context */
export async function openLabScreen({ query, signal }) {
  const [latest] = query.size ? [] : await listComparisons().catch(() => []);
  if (latest) return buildPlanUrl(latest.plan);
  const [catalog, study] = await Promise.all([loadCatalog(), loadStudy()]);
  const panel = new ComparisonPanel(await parsePlan(query, catalog), signal);
  await panel.form.settled;
  return h(
    'div.page.lab',
    h('h1', t('lab.title')),
    h('p', joinSentences(t('lab.intro'), t('lab.caveat')), ' ', renderReportLink()),
    // With a query, the comparison comes before the recommendations.
    !query.size && renderRecommendations(study),
    h('section.card.stack.lab-own', h('h2', t('lab.own')), h('p.muted', t('lab.own-note')), panel.element),
    query.size > 0 && renderRecommendations(study),
    study && renderPresetMetrics(catalog, study),
    renderMetricGlossary(MAIN_METRICS),
  );
}

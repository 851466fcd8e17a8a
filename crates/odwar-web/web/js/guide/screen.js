/** @import { RouteContext } from '../router.js' */
import { loadCatalog, loadRules } from '../core/index.js';
import { t, translate, usePieceNames } from '../i18n/index.js';
import { getVariantName } from '../i18n/names.js';
import { buildUrl, navigate } from '../router.js';
import { loadPreferredRules, renderRulesChooser } from '../rules/chooser.js';
import { findDesignName } from '../rules/designs.js';
import { pickDesign } from '../rules/picker.js';
import { renderButton, renderLinkButton, renderTab } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { buildWorkshopUrl } from '../workshop/url.js';
import { CHAPTERS } from './chapters.js';

/** @param {RouteContext} context */
export async function openGuideScreen({ id, query, signal }) {
  const comparedRuleString = query.get('compare');
  const [catalog, rules, comparedRules] = await Promise.all([
    loadCatalog(),
    loadPreferredRules(query),
    comparedRuleString === null ? null : loadRules(comparedRuleString),
  ]);
  const other = comparedRules?.family === rules.family ? comparedRules : null;
  const chapters = CHAPTERS.filter(({ isAvailable }) => isAvailable?.(rules) ?? true);
  const chapter = chapters.find(({ name }) => name === id) ?? chapters[0];

  // The history chapter covers several variants, so it uses the default piece names.
  usePieceNames(chapter.name === 'history' ? null : rules);
  const game = translate(`guide.game.${rules.preset}`, {}, getVariantName(rules.family));

  /** `fen` is the start position of the design that the guide was opened for. */
  const design = { rules: rules.text, fen: query.get('fen') || null };
  const designName = findDesignName(design.rules, design.fen);
  /** @param {{ name?: string, rules?: string, fen?: string | null, compare?: string | null }} changes */
  const buildGuideUrl = ({ name = chapter.name, ...changes }) =>
    buildUrl(`rules/${name}`, { ...design, compare: other?.text, ...changes });
  const startComparing = async () => {
    const compare = (await pickDesign(rules, { sameVariant: true }))?.rules;
    if (compare) navigate(buildGuideUrl({ name: chapter.name === 'points' ? 'points' : 'pieces', compare }));
  };
  const games = catalog.games.map(({ family, defaultPreset }) => {
    const isCurrent = family === rules.family;
    const url = buildGuideUrl({ ...(!isCurrent && { rules: defaultPreset, fen: null }), compare: null });
    return renderTab(getVariantName(family), url, isCurrent);
  });
  const rulesets = other ? [rules, other] : [rules];
  const options = { comparedWith: rulesets, fen: design.fen };
  const compareOptions = { comparedWith: rulesets, label: t('guide.compared'), sameVariant: true };
  const chapterTabs = chapters.map(({ name }) =>
    renderTab(translate(`guide.chapter.${name}`), buildGuideUrl({ name }), name === chapter.name),
  );
  const choosers = h(
    'div.guide-rules',
    renderRulesChooser(rules, (text, fen) => navigate(buildGuideUrl({ rules: text, fen })), options),
    other && renderRulesChooser(other, (compare) => navigate(buildGuideUrl({ compare })), compareOptions),
    h(
      'div.row',
      other
        ? renderLinkButton(t('guide.stop-comparing'), buildGuideUrl({ compare: null }), { icon: 'close' })
        : renderButton(t('guide.compare'), startComparing, { icon: 'plus' }),
      renderLinkButton(t('guide.to-workshop'), buildWorkshopUrl({ ...design, name: designName }), { icon: 'wrench' }),
      renderLinkButton(t('sheet.title'), buildUrl('sheet', design), { icon: 'print' }),
      renderLinkButton(t('guide.play'), buildUrl('new', design), { icon: 'play', variant: 'primary' }),
    ),
  );
  return h(
    'div.page.guide',
    h('div.row.spread', h('h1', t('guide.title', { game })), h('nav.strip', { 'aria-label': t('rules.game') }, games)),
    choosers,
    h('nav.tabs', { 'aria-label': t('guide.chapters') }, chapterTabs),
    await chapter.render({ catalog, rulesets, signal }),
  );
}

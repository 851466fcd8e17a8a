/** @import { RulesInfo } from '../core/messages.js' */
/** @import { PickerOptions } from './picker.js' */
/** @import { TitleContext } from './titles.js' */
import { loadRules } from '../core/index.js';
import { t } from '../i18n/index.js';
import { buildUrl } from '../router.js';
import { DEFAULT_RULES, settings } from '../settings.js';
import { h } from '../ui/dom.js';
import { renderIcon } from '../ui/icons.js';
import { findExactDesignName } from './designs.js';
import { pickDesign } from './picker.js';
import { getFullTitle } from './titles.js';

/**
 * The rules in `query`, or else the last played rules.
 * @param {URLSearchParams} query
 */
export function loadPreferredRules(query) {
  const ruleString = query.get('rules');
  return ruleString === null ? loadRules(settings.rules).catch(() => loadRules(DEFAULT_RULES)) : loadRules(ruleString);
}

/**
 * A link to the guide, labelled with the rules' title.
 * @param {RulesInfo} rules
 * @param {TitleContext} [context]
 */
export function renderRulesLink(rules, context) {
  const title = getFullTitle(rules, context);
  // A start position is passed on only if it belongs to a design.
  const fen = context?.fen && findExactDesignName(rules.text, context.fen) ? context.fen : null;
  const attributes = { class: 'rules-link', href: buildUrl('rules', { rules: rules.text, fen }), title };
  return h('a', attributes, renderIcon('book'), h('span', title));
}

/**
 * A button that shows the rules' title and opens the picker.
 * @param {RulesInfo} rules
 * @param {(rules: string, fen: string | null) => unknown} onChange `fen` is a saved design's start position
 * @param {PickerOptions & TitleContext & { label?: string, showsRuleString?: boolean }} [options]
 */
export function renderRulesChooser(rules, onChange, options = {}) {
  const { label = t('rules.label'), showsRuleString = false } = options;
  const openPicker = async () => {
    const result = await pickDesign(rules, options);
    if (result) await onChange(result.rules, result.fen);
  };
  return h(
    'button.rules-chooser',
    {
      type: 'button',
      'data-key': label,
      'data-rules': rules.text,
      'aria-haspopup': 'dialog',
      onclick: openPicker,
    },
    h(
      'span.rules-chooser-text',
      h('span.label', label),
      h('strong', getFullTitle(rules, options)),
      showsRuleString && h('code', rules.text),
    ),
    h('span.rules-chooser-action', t('rules.change')),
  );
}

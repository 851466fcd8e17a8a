/** @import { RulesInfo } from '../core/messages.js' */
import { getRulesTitle, getVariantName } from '../i18n/names.js';
import { findDesignName } from './designs.js';

/**
 * @typedef {object} TitleContext
 * @property {string | null} [fen] the start position
 * @property {RulesInfo[]} [comparedWith] rulesets that the title must distinguish it from
 */

/**
 * The name of the design with these rules, or else the preset's title with the overrides.
 * @param {RulesInfo} rules
 * @param {TitleContext} [context]
 */
export function getRulesetTitle(rules, { fen = null, comparedWith } = {}) {
  return findDesignName(rules.text, fen) ?? getRulesTitle(rules, comparedWith);
}

/**
 * @param {RulesInfo} rules
 * @param {TitleContext} [context]
 */
export function getFullTitle(rules, context) {
  return `${getVariantName(rules.family)} · ${getRulesetTitle(rules, context)}`;
}

/** @import { SavedGame } from '../core/messages.js' */
import { getVariantName } from '../i18n/names.js';
import { findDesignName, listDesigns } from '../rules/designs.js';

/** @type {Record<string, string>} letters that NFKD does not decompose */
const PLAIN_LETTERS = { ø: 'o', ł: 'l', đ: 'd', ð: 'd', ħ: 'h', ı: 'i', ß: 'ss', æ: 'ae', œ: 'oe' };

/**
 * Text without case, width, accents or apostrophes, so that “adli” finds “al-ʿAdlī”.
 * @param {string} text
 */
function normaliseText(text) {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|['‘’ʻʼʾʿ]/g, '')
    .replace(/[øłđðħıßæœ]/g, (letter) => PLAIN_LETTERS[letter])
    .normalize('NFC');
}

/**
 * Matches games whose names, rules, design name and tags contain every word of `query`, in any order.
 * @param {string} query
 * @returns {(saved: SavedGame) => boolean}
 */
export function createSearchPredicate(query) {
  const words = normaliseText(query)
    .split(/[\s,、]+/)
    .filter(Boolean);
  if (!words.length) return () => true;
  const designs = listDesigns();
  return ({ record: { names, rules, fen, tags }, summary }) => {
    const ruleNames = [rules, getVariantName(summary.variant), findDesignName(rules, fen, designs)];
    const fields = [...Object.values(names), ...ruleNames, ...tags.map(([, value]) => value)];
    const text = normaliseText(fields.join(' '));
    return words.every((word) => text.includes(word));
  };
}

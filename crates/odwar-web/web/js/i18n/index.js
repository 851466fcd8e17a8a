/** @import { PieceInfo } from '../core/messages.js' */
import * as en from './en/index.js';

/** @typedef {keyof typeof en.translations} Key */
/** @typedef {Record<string, string | number>} Values */
/** @typedef {{ translations: Record<string, string> }} Dictionary */
/** @typedef {{ preset: string, pieces?: PieceInfo[] }} PieceNames a `RulesInfo`, or only a preset's name */

/**
 * By language tag. A translation is loaded on first use.
 * @type {Record<string, { name: string, load?: () => Promise<Dictionary> } & Dictionary>}
 */
export const LANGUAGES = {
  en: { name: 'English', translations: en.translations },
  ja: { name: '日本語', translations: {}, load: () => import('./ja/index.js') },
  'zh-Hant': { name: '繁體中文', translations: {}, load: () => import('./zh-hant/index.js') },
};

/** @param {string} tag */
export async function loadLanguage(tag) {
  const { load } = LANGUAGES[tag];
  if (load) Object.assign(LANGUAGES[tag], { translations: (await load()).translations, load: undefined });
}

/** The tag of the current language. */
export let language = 'en';
/** `language` with the browser's region, if it has one, for formatting dates. */
export let locale = language;
let pluralRules = new Intl.PluralRules(language);

const PLURAL_ORDER = ['zero', 'one', 'two', 'few', 'many', 'other'];

/** @param {string} requestedTag empty for the browser's language */
export async function setLanguage(requestedTag) {
  const matches = [requestedTag, ...navigator.languages].map((tag) =>
    Object.keys(LANGUAGES).find((code) => code.split('-')[0] === tag.split('-')[0]),
  );
  const chosen = matches.find(Boolean) ?? 'en';
  if (LANGUAGES[chosen].load) await loadLanguage(chosen);
  language = chosen;
  locale = navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;
  pluralRules = new Intl.PluralRules(language);
  document.documentElement.lang = language;
}

/**
 * @param {string[]} forms one for each of the language's plural categories, in Unicode's order
 * @param {number} count
 */
function selectPluralForm(forms, count) {
  /** @type {string[]} */
  const used = pluralRules.resolvedOptions().pluralCategories;
  return forms[PLURAL_ORDER.filter((category) => used.includes(category)).indexOf(pluralRules.select(count))];
}

/** @type {PieceNames | null} */
let pieceNames = null;

/**
 * Selects the rules whose piece names `translate` uses, until the next navigation.
 * @param {PieceNames | null} rules
 * @returns {PieceNames | null} the previous selection
 */
export function usePieceNames(rules) {
  const previous = pieceNames;
  pieceNames = rules;
  return previous;
}

/**
 * Calls `render` with the piece names of `rules`, and then restores the previous selection.
 * @template T
 * @param {PieceNames} rules
 * @param {() => T} render
 */
export function withPieceNames(rules, render) {
  const previous = usePieceNames(rules);
  try {
    return render();
  } finally {
    usePieceNames(previous);
  }
}

/**
 * A piece's name under the rules of `usePieceNames`.
 * @param {string} id a piece kind, or the role `royal` or `pawn`
 */
export function findPieceName(id) {
  const piece = pieceNames?.pieces?.find(({ kind, role }) => kind === id || role === id);
  return findTemplate(piece?.nameKey ?? `piece.${id}`) ?? piece?.name;
}

/**
 * `KEY.as.PRESET` overrides `KEY` under that preset.
 * @param {string} key
 * @returns {string | undefined}
 */
function findTemplate(key) {
  const { translations } = LANGUAGES[language];
  return translations[`${key}.as.${pieceNames?.preset}`] ?? translations[key];
}

/**
 * Translates a key that is built from the core's ids. In a template, `{name}` is replaced by `values[name]`, or else by
 * `findPieceName(name)`, and `|` separates the plural forms, of which `values.count` selects one.
 * @param {string} key
 * @param {Values} [values]
 * @param {string} [fallback] the template for a missing key, such as the core's English text
 */
export function translate(key, values = {}, fallback = key) {
  const forms = findTemplate(key)?.split('|') ?? [fallback];
  const form = forms.length > 1 ? selectPluralForm(forms, Number(values.count)) : forms[0];
  return form.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? findPieceName(name) ?? placeholder));
}

/**
 * `translate` for a key that the type checker has found in every language.
 * @param {Key} key
 * @param {Values} [values]
 */
export function t(key, values) {
  return translate(key, values);
}

/**
 * The remainder of each key that starts with `prefix`.
 * @param {string} prefix
 */
export function listKeySuffixes(prefix) {
  return Object.keys(en.translations).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
}

/**
 * @param {string[]} items
 * @param {'conjunction' | 'disjunction'} [type]
 */
export function formatList(items, type = 'conjunction') {
  return new Intl.ListFormat(language, { type }).format(items);
}

/** @param {...(string | false | null | undefined)} parts */
export function joinSentences(...parts) {
  return parts.filter(Boolean).join(t('space'));
}

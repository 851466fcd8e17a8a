/** @import { Preset, RuleOption, RulesInfo, Seat } from '../core/messages.js' */
import { findPieceName, joinSentences, t, translate, withPieceNames } from './index.js';

// The catalog's English descriptions come from the core, and are the fallbacks of their translations.

const MAX_TITLE_OVERRIDES = 2;

/** @param {string} family */
export function getVariantName(family) {
  return translate(`family.${family}`);
}

/**
 * @param {string} family
 * @param {Seat} side
 */
export function getSeatName(family, side) {
  return translate(`side.${family}.${side}`);
}

/** @param {string} kind */
export function getPieceName(kind) {
  return findPieceName(kind) ?? kind;
}

/**
 * @param {string} family
 * @param {{ side: Seat, kind: string }} piece
 */
export function getOwnedPieceName(family, { side, kind }) {
  return t('piece-of', { side: getSeatName(family, side), piece: getPieceName(kind) });
}

/**
 * @param {RulesInfo} rules
 * @param {string} kind
 */
export function describeMovement({ family, pieces }, kind) {
  const movement = pieces.find((piece) => piece.kind === kind)?.movement;
  if (!movement) return '';
  const jumping = 'jumps' in movement && t(movement.jumps ? 'way.jumps' : 'way.no-jump');
  switch (movement.kind) {
    case 'walk': {
      const { directions, turns, steps: count, mayStopShort } = movement;
      const steps = t(mayStopShort ? 'steps.up-to' : 'steps.exactly', { count });
      const line = directions === 'orthogonal' || directions === 'diagonal' ? directions : 'any';
      return joinSentences(t(turns ? `way.${directions}` : `way.line-${line}`, { steps }), jumping);
    }
    case 'thoat': {
      const order = t(movement.eitherOrder ? 'way.thoat-either' : 'way.thoat-ordered');
      return joinSentences(order, movement.mayStopShort && t('way.thoat-short'), jumping);
    }
    case 'panthan':
      return t(movement.backwardDiagonals ? 'way.panthan-seven' : 'way.panthan-five');
    default:
      return translate(`way.${movement.kind}.${family}`, {}, translate(`way.${movement.kind}`));
  }
}

/** @param {Preset} preset */
export function getPresetText({ name, summary, source }) {
  return {
    title: getPresetTitle(name),
    summary: translate(`preset.${name}.summary`, {}, summary),
    source: translate(`preset.${name}.source`, {}, source),
  };
}

/** @param {string} name */
export function getPresetTitle(name) {
  return translate(`preset.${name}`, {}, name);
}

/**
 * An option's title, and the title of its value under `rules`.
 * @param {Pick<RulesInfo, 'family' | 'settings'>} rules
 * @param {string} name
 */
export function getOverrideText({ family, settings }, name) {
  const value = settings[name] ?? '';
  const key = `value.${family}.${name}.${/^\d+$/.test(value) ? 'number' : value}`;
  return {
    option: translate(`option.${family}.${name}`, {}, name),
    value: translate(key, { count: Number(value) }, value),
  };
}

/**
 * The preset's title and the first few overrides.
 * @param {Pick<RulesInfo, 'family' | 'settings' | 'preset' | 'overrides'>} rules
 * @param {RulesInfo[]} [comparedWith] an override that distinguishes `rules` from each of these is listed first
 */
export function getRulesTitle(rules, comparedWith = []) {
  const { preset, overrides, settings } = rules;
  if (!overrides.length) return getPresetTitle(preset);
  const distinguishing = comparedWith
    .filter((other) => other.preset === preset)
    .flatMap((other) => overrides.find((name) => other.settings[name] !== settings[name]) ?? []);
  const count = Math.max(MAX_TITLE_OVERRIDES, new Set(distinguishing).size);
  const listed = [...new Set([...distinguishing, ...overrides])].slice(0, count);
  const changes = withPieceNames(rules, () =>
    listed.map((name) => t('rules.one-change', getOverrideText(rules, name))),
  );
  if (listed.length < overrides.length)
    changes.push(t('rules.more-changes', { count: overrides.length - listed.length }));
  return t('rules.changed', { preset: getPresetTitle(preset), changes: changes.join(t('comma')) });
}

/** @param {RuleOption} option */
export function getOptionText({ family, name, summary, source }) {
  const key = `option.${family}.${name}`;
  return {
    title: translate(key, {}, name),
    summary: translate(`${key}.summary`, {}, summary),
    source: translate(`${key}.source`, {}, source),
  };
}

/**
 * @param {RuleOption} option
 * @param {string} value
 */
export function getOptionValueText({ family, name, values }, value) {
  const listed = values.find((candidate) => candidate.name === value);
  const key = `value.${family}.${name}.${listed ? value : 'number'}`;
  const count = Number(value);
  return { title: translate(key, { count }, value), meaning: translate(`${key}.meaning`, { count }, listed?.meaning) };
}

/**
 * A heading or an entry of the Museum's list or the Zillions menu.
 * @param {string} english
 */
export function getMenuText(english) {
  return { title: translate(`menu.${english}`, {}, english), museum: translate(`museum.${english}`) };
}

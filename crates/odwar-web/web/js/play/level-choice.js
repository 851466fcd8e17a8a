import { t, translate } from '../i18n/index.js';
import { settings, updateSettings } from '../settings.js';
import { renderButton, renderRadioGroup } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { formatLevel, LEVEL_STEP } from './levels.js';

/** @param {number} level */
function describeLevel(level) {
  const [below, above] = [Math.floor(level), Math.ceil(level)];
  return below === above
    ? translate(`level.${level}`)
    : t('level.between', { level: formatLevel(level), below, above });
}

/**
 * @param {string} legend
 * @param {number} levelCount
 * @param {number} current
 * @param {(level: number) => void} onChange
 * @param {{ hasFractions?: boolean }} [options] `hasFractions` adds buttons for fractional levels
 */
export function renderLevelChoice(legend, levelCount, current, onChange, { hasFractions = false } = {}) {
  const [strip, steps] = [h('div'), h('div.row.tight')];
  const caption = h('p.muted.small', { 'aria-live': 'polite' });
  /** @param {number} level */
  const selectLevel = (level) => {
    render(level);
    onChange(level);
  };
  /** @param {number} level */
  const render = (level) => {
    const values = Array.from({ length: levelCount }, (_, index) =>
      index + 1 === Math.floor(level) ? level : index + 1,
    );
    const items = values.map((value) => ({ value, label: formatLevel(value) }));
    /** @type {(key: 'level.easier' | 'level.harder', next: number) => HTMLElement} */
    const renderStepButton = (key, next) =>
      renderButton(t(key), () => selectLevel(next), {
        variant: 'small',
        repeatable: true,
        disabled: next < 1 || next > levelCount,
      });
    updateChildren(strip, renderRadioGroup(legend, items, level, selectLevel));
    updateChildren(caption, describeLevel(level));
    updateChildren(
      steps,
      renderStepButton('level.easier', level - LEVEL_STEP),
      renderStepButton('level.harder', level + LEVEL_STEP),
    );
  };
  render(current);
  return h('div.stack.tight.levels', strip, h('div.level-foot', caption, hasFractions && steps));
}

/**
 * Edits `settings.level`.
 * @param {number} levelCount
 */
export function renderDefaultLevelChoice(levelCount) {
  return renderLevelChoice(t('new.level'), levelCount, settings.level, (level) => updateSettings({ level }), {
    hasFractions: true,
  });
}

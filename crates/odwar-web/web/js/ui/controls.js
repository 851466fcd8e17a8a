/** @import { Attributes, Child } from './dom.js' */
/** @import { IconName } from './icons.js' */
import { guardAction } from './actions.js';
import { h, joinClasses } from './dom.js';
import { renderIcon } from './icons.js';

let lastId = 0;

export function createUniqueId() {
  return `id-${++lastId}`;
}

/**
 * A disabled button stays focusable, so that the keyboard focus survives state changes.
 * @param {string} label
 * @param {(event: Event) => unknown} action if it returns a promise, clicks are ignored until that settles
 * @param {{ icon?: IconName, variant?: string, disabled?: boolean, key?: string, repeatable?: boolean }} [options]
 *   the variant `bare` shows only the icon; `repeatable` turns off the double-click guard
 */
export function renderButton(label, action, options = {}) {
  const { icon: iconName, variant = '', disabled = false, key = label } = options;
  const { repeatable = iconName === 'back' || iconName === 'forward' } = options;
  const isIconOnly = variant.includes('bare');
  return h(
    'button',
    {
      type: 'button',
      class: joinClasses('button', variant),
      'data-key': key,
      'aria-disabled': disabled || null,
      'aria-label': isIconOnly ? label : null,
      title: isIconOnly ? label : null,
      onclick: disabled ? null : repeatable ? action : guardAction(action),
    },
    iconName && renderIcon(iconName),
    !isIconOnly && h('span', label),
  );
}

/**
 * A toolbar button, with its label under its icon.
 * @param {string} label
 * @param {IconName} icon
 * @param {() => unknown} action
 */
export function renderToolButton(label, icon, action, disabled = false) {
  return renderButton(label, action, { icon, variant: 'tool', disabled });
}

/**
 * @param {string} label
 * @param {string} href
 * @param {{ icon?: IconName, variant?: string }} [options]
 */
export function renderLinkButton(label, href, { icon: iconName, variant } = {}) {
  return h('a.button', { class: variant, href, 'data-key': label }, iconName && renderIcon(iconName), h('span', label));
}

/**
 * @param {string} label
 * @param {string} href
 * @param {boolean} isCurrent
 */
export function renderTab(label, href, isCurrent) {
  return h('a', { href, 'aria-current': isCurrent ? 'true' : null }, label);
}

/**
 * Radio buttons, styled as one strip unless `variant` names another style.
 * @template {string | number} V
 * @param {string} legend
 * @param {{ value: V, label: Child, lang?: string }[]} items
 * @param {V | null} current
 * @param {(value: V) => unknown} onChange
 * @param {{ variant?: string, hideLegend?: boolean }} [options]
 */
export function renderRadioGroup(legend, items, current, onChange, { variant = 'strip', hideLegend = false } = {}) {
  const name = createUniqueId();
  const radios = items.map(({ value, label, lang }) => {
    const attributes = { type: 'radio', name, value, checked: value === current, 'data-key': `${legend}:${value}` };
    return h('label', { lang }, h('input', { ...attributes, onchange: () => onChange(value) }), h('span.face', label));
  });
  return h(
    'fieldset.choice',
    h('legend', { class: hideLegend ? 'visually-hidden' : 'label' }, legend),
    h('div', { class: variant }, radios),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function renderSwitch(label, checked, onChange) {
  /** @type {Attributes[string]} */
  const onchange = (event) => onChange(event.currentTarget.checked);
  const input = h('input', { type: 'checkbox', role: 'switch', checked, 'data-key': label, onchange });
  return h('label.toggle', input, h('span', label));
}

/**
 * @param {string} label
 * @param {{ value: string, label: string }[]} items
 * @param {string} current
 * @param {(value: string) => unknown} onChange
 */
export function renderSelect(label, items, current, onChange) {
  const options = items.map((item) => h('option', { value: item.value, selected: item.value === current }, item.label));
  /** @type {Attributes[string]} */
  const onchange = (event) => onChange(event.currentTarget.value);
  return h('select', { 'aria-label': label, 'data-key': label, onchange }, options);
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 * @param {...Child} accessories
 */
export function renderField(label, input, ...accessories) {
  input.id ||= createUniqueId();
  return h('div.field', h('label.label', { for: input.id }, label), h('div.row.tight', input, accessories));
}

/** @param {Parameters<typeof renderSelect>} parameters */
export function renderSelectField(...parameters) {
  return renderField(parameters[0], renderSelect(...parameters));
}

/** Attributes for a notation input. */
export const NO_AUTOCORRECT = { autocomplete: 'off', autocapitalize: 'off', autocorrect: 'off', spellcheck: 'false' };

/**
 * @param {Child} text
 * @param {'info' | 'good' | 'warning' | 'danger'} [tone]
 */
export function renderNote(text, tone = 'info') {
  const iconName = /** @type {const} */ ({ info: 'info', good: 'check', warning: 'warning', danger: 'warning' })[tone];
  return h('p', { class: `note ${tone}` }, renderIcon(iconName), h('span', text));
}

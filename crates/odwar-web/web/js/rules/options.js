/** @import { Catalog, Origin, RuleOption, RulesInfo } from '../core/messages.js' */
/** @import { RulesDraft } from './draft.js' */
import { t } from '../i18n/index.js';
import { getOptionText, getOptionValueText } from '../i18n/names.js';
import { createUniqueId, renderRadioGroup } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';

/** The radio value that selects the number input. */
const NUMERIC_VALUE = 'number';

/** @param {Origin} provenance */
export function renderProvenanceBadge(provenance) {
  return h('span', { class: `badge ${provenance}` }, t(`provenance.${provenance}`));
}

export const renderDiffersBadge = () => h('span.badge.differs', t('mark.differs'));

/**
 * The options of a topic or a piece kind. An option that affects several pieces belongs to the first.
 * @param {Catalog} catalog
 * @param {RulesInfo} rules
 * @param {string} subject
 */
export function filterOptions({ options }, rules, subject) {
  return options.filter(
    ({ family, topic, pieces }) => family === rules.family && (topic === 'piece' ? pieces[0] : topic) === subject,
  );
}

/**
 * Checks the radio button with `value`, and unchecks the others.
 * @param {Element} group
 * @param {string | null} value
 */
export function checkRadio(group, value) {
  for (const input of group.querySelectorAll('input')) {
    if (input.type === 'radio') input.checked = input.value === value;
  }
}

/** The control for one option of a draft. */
export class OptionControl {
  #description = h('p.meaning.small', { id: createUniqueId() });
  /** @type {Map<string, HTMLElement>} */
  #captions = new Map();
  #numberInput;

  /**
   * @param {RuleOption} option
   * @param {RulesDraft} draft
   */
  constructor(option, draft) {
    this.option = option;
    this.draft = draft;
    const { title, summary } = getOptionText(option);
    const { name, numbers } = option;
    /** @type {HTMLInputElement} */
    const numberInput = h('input', {
      type: 'number',
      min: numbers?.min,
      max: numbers?.max,
      value: numbers?.default,
      required: true,
      'aria-label': title,
      'aria-describedby': this.#description.id,
      // A valid number applies on input; an invalid one is rejected only on change.
      oninput: () => numberInput.validity.valid && draft.setOption(name, String(numberInput.valueAsNumber)),
      onchange: () => numberInput.validity.valid || draft.setOption(name, numberInput.value),
    });
    this.#numberInput = numberInput;
    /** @param {string} value */
    const createItem = (value) => {
      const caption = h('small');
      this.#captions.set(value, caption);
      return { value, label: [h('span', getOptionValueText(option, value).title), ' ', caption] };
    };
    const items = [
      ...option.values.map((value) => createItem(value.name)),
      ...(numbers ? [{ value: NUMERIC_VALUE, label: t('rules.limited') }] : []),
    ];
    /** @param {string} value */
    const selectValue = (value) => {
      if (!numberInput.validity.valid) numberInput.value = String(numbers?.default ?? '');
      draft.setOption(name, value === NUMERIC_VALUE ? numberInput.value : value);
    };
    const radios =
      items.length > 1 && renderRadioGroup(title, items, null, selectValue, { variant: 'values', hideLegend: true });
    if (radios) radios.setAttribute('aria-describedby', this.#description.id);
    this.element = h(
      'div.option',
      { 'data-option': name },
      h('h3', title, ' ', option.provenance !== 'source' && renderProvenanceBadge(option.provenance)),
      h('p.muted.small', summary),
      h('div.row', radios, numbers && numberInput),
      this.#description,
    );
    this.update();
  }

  update() {
    const value = this.draft.rules.settings[this.option.name] ?? '';
    const isNumber = !this.#captions.has(value);
    checkRadio(this.element, isNumber ? NUMERIC_VALUE : value);
    this.#numberInput.hidden = !isNumber;
    if (isNumber && !this.draft.error && document.activeElement !== this.#numberInput) this.#numberInput.value = value;
    this.#description.textContent = getOptionValueText(this.option, value).meaning;
  }

  /**
   * Sets the caption under a value's name.
   * @param {string} value
   * @param {string} text
   */
  setCaption(value, text) {
    const caption = this.#captions.get(value);
    if (caption && caption.textContent !== text) updateChildren(caption, text);
  }
}

/** @import { Catalog, RulesInfo } from '../core/messages.js' */
/** @import { Design } from './design.js' */
import { describeError } from '../i18n/problems.js';
import { filterOptions, OptionControl } from '../rules/options.js';
import { renderNote } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';

/** @typedef {{ catalog: Catalog, design: Design, signal: AbortSignal }} WorkshopContext */

/**
 * @typedef {object} WorkshopTab
 * @property {Element | Element[]} content
 * @property {(previousRules: RulesInfo) => unknown} update
 */

/** The design's options for `subjects`. Those that differ from the preset's are highlighted. */
export class OptionList {
  #errorMessage = h('div', { role: 'alert' });

  /**
   * @param {WorkshopContext} context
   * @param {string[]} subjects
   */
  constructor({ catalog, design: { draft } }, subjects) {
    const options = subjects.flatMap((subject) => filterOptions(catalog, draft.rules, subject));
    this.draft = draft;
    this.controls = options.map((option) => new OptionControl(option, draft));
    // Only a typed number can be invalid here.
    this.controls.find(({ option }) => option.numbers)?.element.append(this.#errorMessage);
    this.element = h('div.options', ...this.controls.map(({ element }) => element));
  }

  get isChanged() {
    return this.controls.some(({ option }) => this.draft.rules.overrides.includes(option.name));
  }

  update() {
    const { error, rules } = this.draft;
    for (const control of this.controls) {
      control.update();
      control.element.classList.toggle('changed', rules.overrides.includes(control.option.name));
    }
    updateChildren(this.#errorMessage, error !== null && renderNote(describeError(error), 'danger'));
  }
}

/** @import { WorkshopContext } from './option-list.js' */
import { t } from '../i18n/index.js';
import { describeTurn, renderEndingList } from '../rules/descriptions.js';
import { h, updateChildren } from '../ui/dom.js';
import { OptionList } from './option-list.js';

/** Edits the ending options, and describes the resulting endings. */
export class EndingsTab {
  #description = h('div.stack');

  /** @param {WorkshopContext} context */
  constructor(context) {
    this.design = context.design;
    this.options = new OptionList(context, ['ending', 'turn']);
    this.content = h(
      'div.tab-layout',
      h('div.tab-view.ending-summary', this.#description),
      h('div.tab-controls', this.options.element),
    );
  }

  update() {
    const { rules, base } = this.design;
    const turn = describeTurn(rules);
    this.options.update();
    updateChildren(
      this.#description,
      h('h2', t('guide.endings')),
      renderEndingList(rules, base),
      h('p.muted.small', t('workshop.endings-note')),
      turn !== '' && [h('h2', t('rules.topic.turn')), h('p', turn)],
    );
  }
}

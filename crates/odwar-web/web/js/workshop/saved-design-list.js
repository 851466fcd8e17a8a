/** @import { SavedDesign } from '../rules/designs.js' */
import { renderStaticBoard } from '../board/board.js';
import { loadRules, loadSetup } from '../core/index.js';
import { t } from '../i18n/index.js';
import { getRulesTitle, getVariantName } from '../i18n/names.js';
import { describeError } from '../i18n/problems.js';
import {
  countUnreadableDesigns,
  deleteDesign,
  listDesigns,
  MAX_NAME_LENGTH,
  putDesign,
  renameDesign,
} from '../rules/designs.js';
import { renderButton, renderField, renderNote } from '../ui/controls.js';
import { showDialog } from '../ui/dialog.js';
import { h, updateChildren } from '../ui/dom.js';
import { notify } from '../ui/notices.js';
import { buildWorkshopUrl } from './url.js';

/**
 * @param {SavedDesign} design
 * @returns {Promise<string | null>}
 */
function promptForName({ name }) {
  const input = h('input', {
    value: name,
    maxlength: MAX_NAME_LENGTH,
    required: true,
    pattern: '.*\\S.*',
    autofocus: true,
    autocomplete: 'off',
    onfocus: () => input.select(),
  });
  return showDialog(t('workshop.rename', { name }), (close) => {
    /** @param {SubmitEvent} event */
    const submit = (event) => {
      event.preventDefault();
      close(input.value.trim());
    };
    const done = h('button.button.primary', { type: 'submit' }, t('done'));
    return h('form', { onsubmit: submit }, renderField(t('workshop.name'), input, done));
  });
}

/**
 * A design's picture and description, or the error that its rules or FEN cause.
 * @param {SavedDesign} design
 */
async function loadPreview({ rules: text, fen }) {
  try {
    const rules = await loadRules(text);
    const { pieces } = await loadSetup(rules, fen || null);
    const labels = [getVariantName(rules.family), getRulesTitle(rules), fen && t('rules.own-array')];
    const picture = renderStaticBoard(rules, pieces, { label: t('workshop.part.array') });
    return { picture, description: labels.filter(Boolean).join(' · ') };
  } catch (error) {
    return { picture: h('span'), description: describeError(error) };
  }
}

export class SavedDesignList {
  #title = h('h2', { tabindex: -1 }, t('rules.designs'));
  #list = h('div.stack');
  #updateCount = 0;
  element = h('section.stack.saved-design-list', this.#title, this.#list);

  /** @param {(design: SavedDesign) => unknown} onRename */
  constructor(onRename) {
    this.onRename = onRename;
  }

  async update() {
    const updateId = ++this.#updateCount;
    const cards = await Promise.all(listDesigns().map((design) => this.#renderCard(design)));
    const unreadableCount = countUnreadableDesigns();
    if (updateId !== this.#updateCount) return;
    updateChildren(
      this.#list,
      h('p.muted.small', t(cards.length ? 'workshop.designs-note' : 'workshop.designs-empty')),
      cards.length > 0 && h('ul.saved-designs', cards),
      unreadableCount > 0 && renderNote(t('workshop.unreadable', { count: unreadableCount }), 'warning'),
    );
  }

  /** @param {SavedDesign} design */
  async #renderCard(design) {
    const { id, name } = design;
    const { picture, description } = await loadPreview(design);
    const rename = async () => {
      const newName = await promptForName(design);
      if (newName !== null) this.onRename(renameDesign(id, newName));
    };
    const remove = () => {
      const deleted = deleteDesign(id);
      this.#title.focus({ preventScroll: true });
      if (!deleted) return;
      notify(t('workshop.deleted', { name }), { action: { label: t('undo'), run: () => putDesign(deleted) } });
    };
    const variant = 'bare quiet small';
    return h(
      'li.card.saved-design',
      picture,
      h(
        'div',
        h('h3', h('a', { href: buildWorkshopUrl({ ...design, from: id }), 'data-key': `open:${id}` }, name)),
        h('p.muted.small', description),
      ),
      h(
        'div.saved-design-actions',
        renderButton(t('workshop.rename', { name }), rename, { icon: 'edit', variant, key: `rename:${id}` }),
        renderButton(t('workshop.delete', { name }), remove, { icon: 'trash', variant, key: `delete:${id}` }),
      ),
    );
  }
}

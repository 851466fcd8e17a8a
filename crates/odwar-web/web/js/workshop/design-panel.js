/** @import { Design } from './design.js' */
import { renderStaticBoard } from '../board/board.js';
import { t } from '../i18n/index.js';
import { getOverrideText, getPresetTitle } from '../i18n/names.js';
import { describeError } from '../i18n/problems.js';
import { buildLabUrl } from '../lab/url.js';
import { requestPersistentStorage } from '../persistence.js';
import { buildUrl, navigate } from '../router.js';
import { createDesign, findDesign, MAX_NAME_LENGTH, putDesign, recordDesignName } from '../rules/designs.js';
import { renderButton, renderField, renderNote } from '../ui/controls.js';
import { showDialog } from '../ui/dialog.js';
import { focusByKey, h, updateChildren } from '../ui/dom.js';
import { renderCopyField } from '../ui/files.js';
import { notify, notifyError } from '../ui/notices.js';
import { buildWorkshopUrl, withHistoryEntry } from './url.js';

/** The design's list of changes, its name and its actions. */
export class DesignPanel {
  #changes = h('div.stack.tight');
  #actions = h('div.stack.tight');
  #saveButtons = h('div.stack.tight');
  #title = h('h2', { tabindex: -1 }, t('workshop.design'));
  #nameInput;

  /**
   * @param {Design} design
   * @param {() => void} onChange called when the name or the saved design changes
   */
  constructor(design, onChange) {
    this.design = design;
    this.onChange = onChange;
    const name = h('input', {
      value: design.name,
      maxlength: MAX_NAME_LENGTH,
      autocomplete: 'off',
      placeholder: t('workshop.unnamed'),
      oninput: () => {
        design.name = name.value;
        onChange();
      },
    });
    this.#nameInput = name;
    /** @param {SubmitEvent} event */
    const submit = (event) => {
      event.preventDefault();
      return this.#save(true).catch(notifyError);
    };
    this.element = h(
      'aside.card.stack.design-panel',
      { 'aria-label': t('workshop.design') },
      this.#title,
      this.#changes,
      this.#actions,
      h('form.stack.tight.save-form', { onsubmit: submit }, renderField(t('workshop.name'), name), this.#saveButtons),
    );
  }

  update() {
    const { design } = this;
    const { rules, draft } = design;
    const getQuery = () => ({ rules: design.rules.text, fen: design.fen });
    /**
     * @param {'play' | 'compare' | 'send' | 'print'} name
     * @param {import('../ui/icons.js').IconName} icon
     * @param {() => unknown} action
     */
    const renderAction = (name, icon, action) =>
      renderButton(t(`workshop.${name}`), () => this.#useDesign(action), {
        icon,
        variant: name === 'play' ? 'primary' : '',
        disabled: !design.isPlayable,
      });
    const compare = () =>
      navigate(buildLabUrl(design.isChanged ? [{ rules: rules.preset }, getQuery()] : [getQuery()]));
    this.#renderChanges();
    updateChildren(
      this.#actions,
      draft.error !== null && renderNote(describeError(draft.error), 'danger'),
      design.hasInvalidStart && renderNote(t('workshop.array-wrong'), 'danger'),
      renderAction('play', 'play', () => navigate(buildUrl('new', getQuery()))),
      rules.capabilities.twoPlayer && renderAction('compare', 'flask', compare),
      renderAction('send', 'link', () => void this.#showShareDialog()),
      renderAction('print', 'print', () => navigate(buildUrl('sheet', getQuery()))),
    );
    this.#renderSaveButtons();
  }

  /**
   * Runs `action` if the design is playable. Its name is recorded first, so the next screen shows it.
   * @param {() => unknown} action
   */
  async #useDesign(action) {
    const { design } = this;
    if (!(await design.waitUntilSettled())) return;
    const name = design.name.trim();
    if (name && design.isChanged) recordDesignName({ name, rules: design.rules.text, fen: design.fen });
    return action();
  }

  #renderChanges() {
    const { design } = this;
    const { rules, base, draft } = design;
    /**
     * @param {{ option: string, value: string }} change
     * @param {() => unknown} revert
     */
    const renderChange = ({ option, value }, revert) => {
      const undo = () => {
        this.#title.focus({ preventScroll: true });
        return withHistoryEntry(revert);
      };
      return h(
        'li',
        h('span', h('span.muted.small', option), ' ', h('strong', value)),
        renderButton(t('workshop.revert', { change: option }), undo, { icon: 'undo', variant: 'bare quiet small' }),
      );
    };
    const startChange = { option: t('workshop.part.array'), value: t('workshop.own-array') };
    const preset = getPresetTitle(rules.preset);
    updateChildren(
      this.#changes,
      h('p.muted.small', t(design.isChanged ? 'workshop.differs' : 'workshop.unchanged', { preset })),
      design.isChanged &&
        h(
          'ul.changes',
          rules.overrides.map((name) =>
            renderChange(getOverrideText(rules, name), () => draft.setOption(name, base.settings[name] ?? '')),
          ),
          design.fen !== null && renderChange(startChange, () => design.setCustomStart(null)),
        ),
    );
  }

  /** The saved design that this one was opened from, if it still exists, and whether the two are equal. */
  get #origin() {
    const { from, rules, fen, name } = this.design;
    const saved = from === null ? null : findDesign(from);
    return { saved, isUnchanged: saved?.rules === rules.text && saved.fen === fen && saved.name === name.trim() };
  }

  #renderSaveButtons() {
    const { saved, isUnchanged } = this.#origin;
    const disabled = !this.design.isPlayable || isUnchanged;
    const label = t(isUnchanged ? 'workshop.kept' : saved ? 'workshop.keep-changes' : 'workshop.keep');
    const saveAsNew = () => {
      focusByKey(this.#saveButtons, 'keep');
      return this.#save(false).catch(notifyError);
    };
    updateChildren(
      this.#saveButtons,
      renderButton(label, () => this.#save(true).catch(notifyError), {
        icon: isUnchanged ? 'check' : 'download',
        disabled,
        key: 'keep',
      }),
      saved && !isUnchanged && renderButton(t('workshop.keep-new'), saveAsNew, { icon: 'plus', disabled }),
    );
  }

  /** @param {boolean} replaces whether to replace the saved design that it was opened from */
  async #save(replaces) {
    const { design } = this;
    if (!(await design.waitUntilSettled()) || this.#origin.isUnchanged) return;
    const previous = replaces ? this.#origin.saved : null;
    const name = design.name.trim() || t('workshop.unnamed');
    const saved = createDesign({ name, rules: design.rules.text, fen: design.fen }, previous?.id);
    requestPersistentStorage();
    design.from = saved.id;
    this.rename(saved.name);
    const undo = previous && {
      label: t('undo'),
      run: () => {
        if (design.from === saved.id) design.from = previous.id;
        putDesign(previous, saved.id);
        this.onChange();
      },
    };
    notify(t('workshop.is-kept', { name: saved.name }), { tone: 'good', action: undo ?? undefined });
  }

  /** @param {string} name */
  rename(name) {
    this.design.name = this.#nameInput.value = name;
    this.onChange();
  }

  #showShareDialog() {
    const { rules, fen, name, setup } = this.design;
    const link = new URL(buildWorkshopUrl({ rules: rules.text, fen, name: name.trim() }), location.href).href;
    return showDialog(t('workshop.send'), () => [
      h(
        'div.design-link',
        renderStaticBoard(rules, setup.pieces, { label: t('workshop.part.array') }),
        h('p', t('workshop.link-note')),
      ),
      renderCopyField(t('share.link'), link),
      h(
        'details.secondary-section',
        h('summary', t('workshop.as-text')),
        h(
          'div.stack',
          h('p.muted.small', t('workshop.as-text-note')),
          renderCopyField(t('rules.string'), rules.text),
          fen && renderCopyField('FEN', fen),
        ),
      ),
    ]);
  }
}

/** @import { Catalog, MenuEntry, Preset, RulesInfo } from '../core/messages.js' */
/** @import { Study } from '../lab/published.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { SavedDesign } from './designs.js' */
import { loadCatalog, loadRules } from '../core/index.js';
import { joinSentences, t, usePieceNames } from '../i18n/index.js';
import { getMenuText, getPieceName, getPresetText, getRulesTitle, getVariantName } from '../i18n/names.js';
import { describeError } from '../i18n/problems.js';
import { renderMetricSummary } from '../lab/metrics.js';
import { loadStudy, renderReportLink } from '../lab/published.js';
import { buildLabUrl } from '../lab/url.js';
import { buildUrl, navigate } from '../router.js';
import {
  NO_AUTOCORRECT,
  renderButton,
  renderField,
  renderNote,
  renderRadioGroup,
  renderSelectField,
} from '../ui/controls.js';
import { showDialog } from '../ui/dialog.js';
import { h, updateChildren } from '../ui/dom.js';
import { renderIcon } from '../ui/icons.js';
import { buildWorkshopUrl } from '../workshop/url.js';
import { findMatchingDesign, listDesigns, recordDesignName } from './designs.js';
import { RulesDraft } from './draft.js';
import { checkRadio, filterOptions, OptionControl } from './options.js';
import { getFullTitle } from './titles.js';

/**
 * @typedef {object} PickerOptions
 * @property {boolean} [sameVariant] allows only the variant of the current rules
 * @property {string[]} [variants] allows only these variants
 * @property {boolean} [withStartPositions] whether the caller uses a saved design's start position
 * @property {string | null} [fen] the current start position
 */

/** @typedef {{ rules: string, fen: string | null }} PickerResult */
/** @typedef {{ design: SavedDesign, rules: RulesInfo }} LoadedDesign */

/**
 * Opens the rules picker.
 * @param {RulesInfo} current
 * @param {PickerOptions} [options]
 * @returns {Promise<PickerResult | null>} null if it was dismissed
 */
export async function pickDesign(current, options = {}) {
  // Designs whose rules are rejected are omitted. The workshop shows their errors.
  const loading = listDesigns().map(async (design) => ({ design, rules: await loadRules(design.rules) }));
  const [catalog, study, loaded] = await Promise.all([loadCatalog(), loadStudy(), Promise.allSettled(loading)]);
  const designs = loaded.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  // A double click has already opened the dialog.
  if (document.querySelector('dialog.picker')) return null;
  const sources = { catalog, study, designs };
  const [screenNames, hash] = [usePieceNames(current), location.hash];
  const dialog = showDialog(t('rules.choose'), (close) => new Picker(sources, current, options, close).element, {
    variant: 'picker',
  });
  // If navigation closed the dialog, the next screen has chosen its own names.
  return dialog.finally(() => location.hash === hash && usePieceNames(screenNames));
}

/**
 * A collapsible section of the picker.
 * @param {'options' | 'museum' | 'zillions' | 'text'} name
 * @param {...Child} content
 */
function renderSection(name, ...content) {
  const summary = [h('strong', t(`rules.more.${name}`)), ' ', h('span', t(`rules.more.${name}.about`))];
  const heading = h('summary', renderIcon('forward'), h('span', summary));
  return h('details.more', { 'data-more': name }, heading, h('div.stack', content));
}

/** @param {Preset} preset */
function getPresetCard(preset) {
  return { ruleString: preset.name, ...getPresetText(preset) };
}

class Picker {
  /** @type {SavedDesign | null} the last chosen design, whose start position survives option changes */
  #design;
  /** @type {OptionControl[]} */
  #controls = [];
  #variantRadios;
  #rulesetList = h('div.stack');
  /** Rebuilt when the preset changes, since the preset decides the piece names. */
  #optionsPanel = h('div.stack');
  #ruleStringInput = h('input.code', {
    ...NO_AUTOCORRECT,
    onchange: () => this.#selectRules(this.#ruleStringInput.value),
  });
  #errorMessage = h('div', { role: 'alert' });
  #selectionTitle = h('p.picker-chosen', { role: 'status' });
  #workshopLink = h('a', t('rules.to-workshop'));
  #labLink = h('a', t('rules.to-lab'));

  /**
   * @param {{ catalog: Catalog, study: Study | null, designs: LoadedDesign[] }} sources
   * @param {RulesInfo} rules
   * @param {PickerOptions} options
   * @param {(picked: PickerResult) => void} close
   */
  constructor({ catalog, study, designs }, rules, options, close) {
    const { sameVariant, variants, withStartPositions = false, fen = null } = options;
    this.catalog = catalog;
    this.study = study;
    this.designs = designs;
    this.withStartPositions = withStartPositions;
    const allowed = sameVariant ? [rules.family] : (variants ?? catalog.families);
    this.draft = new RulesDraft(rules, allowed, (previousRules) => this.#update(previousRules));
    this.#design = findMatchingDesign(rules, fen);

    const games = catalog.games.filter(({ family }) => allowed.includes(family));
    const items = games.map(({ family }) => ({ value: family, label: getVariantName(family) }));
    /** @param {string} variantId */
    const selectVariant = (variantId) =>
      this.#selectRules(games.find(({ family }) => family === variantId)?.defaultPreset ?? variantId);
    this.#variantRadios = renderRadioGroup(t('rules.game'), items, null, selectVariant, { hideLegend: true });
    /** @param {SubmitEvent} event */
    const submit = async (event) => {
      event.preventDefault();
      // Blurring an input fires its `change` event.
      const focused = /** @type {HTMLElement} */ (document.activeElement);
      focused.blur();
      focused.focus();
      if (await this.draft.waitUntilSettled()) close({ rules: this.draft.rules.text, fen: this.#fen });
    };
    const textField = renderField(t('rules.string'), this.#ruleStringInput);
    const textSection = renderSection('text', textField, h('p.muted.small', t('rules.string-note')));
    const submitButton = h('button.button.primary', { type: 'submit' }, t('rules.use'));
    this.element = h(
      'form.picker-form',
      { novalidate: true, onsubmit: submit },
      h('div.picker-body', games.length > 1 && this.#variantRadios, this.#rulesetList, textSection),
      h('div.picker-foot', this.#errorMessage, this.#selectionTitle, submitButton),
    );
    this.#update(null);
  }

  get #fen() {
    return this.withStartPositions ? (this.#design?.fen ?? null) : null;
  }

  /**
   * @param {string} text
   * @param {SavedDesign | null} [design]
   */
  #selectRules(text, design = null) {
    this.#design = design;
    if (design) recordDesignName(design);
    this.draft.set(text);
  }

  /** @param {RulesInfo | null} previousRules */
  #update(previousRules) {
    const { rules, error } = this.draft;
    if (this.element.isConnected) usePieceNames(rules);
    if (rules.family !== previousRules?.family) this.#renderRulesets();
    else if (rules.preset !== previousRules.preset) this.#renderOptionsPanel();
    // After an error no card is checked, so that choosing any card fires `change`.
    const card = error ? null : this.#design?.rules === rules.text ? this.#design.id : rules.text;
    for (const cards of this.#rulesetList.querySelectorAll('.cards')) checkRadio(cards, card);
    for (const entry of this.#rulesetList.querySelectorAll('[data-entry]')) {
      entry.setAttribute('aria-pressed', String(entry.getAttribute('data-entry') === card));
    }
    checkRadio(this.#variantRadios, rules.family);
    for (const control of this.#controls) control.update();
    if (!error) this.#ruleStringInput.value = rules.text;
    updateChildren(this.#errorMessage, error !== null && renderNote(describeError(error), 'danger'));
    this.#selectionTitle.textContent = getFullTitle(rules, { fen: this.#fen });
    this.#selectionTitle.dataset.rules = rules.text;
    const design = { rules: rules.text, fen: this.#design?.fen };
    this.#workshopLink.href = buildWorkshopUrl({ ...design, name: this.#design?.name, from: this.#design?.id });
    this.#labLink.href = buildLabUrl([design]);
  }

  #renderRulesets() {
    const { family } = this.draft.rules;
    const presets = this.catalog.presets.filter((preset) => preset.family === family);
    const zillionsPresets = presets.filter(({ name }) => this.catalog.zillions.some(({ rules }) => rules === name));
    const mainPresets = presets.filter((preset) => !zillionsPresets.includes(preset));
    const isMeasured = mainPresets.some(({ name }) => this.study?.metricsByRules.has(name));
    this.#renderOptionsPanel();
    // Rebuilt, so that the sections of another variant start collapsed.
    this.#rulesetList.replaceChildren();
    updateChildren(
      this.#rulesetList,
      this.#renderCards(t('rules.presets'), mainPresets.map(getPresetCard)),
      isMeasured && this.#renderStudyNote(mainPresets),
      this.#renderDesigns(),
      h('p.to-workshop', renderIcon('wrench'), h('span', this.#workshopLink, ' ', t('rules.workshop-note'))),
      this.#controls.length > 0 && renderSection('options', this.#optionsPanel),
      zillionsPresets.length > 0 && [
        renderSection('museum', this.#renderMuseumMenu()),
        renderSection('zillions', this.#renderZillionsMenu(zillionsPresets)),
      ],
    );
  }

  /**
   * @param {string} legend
   * @param {{ ruleString: string, title: string, summary: string }[]} cards
   */
  #renderCards(legend, cards) {
    const items = cards.map(({ ruleString, title, summary }) => ({
      value: ruleString,
      label: [
        h('strong', title),
        h('span.small', summary),
        renderMetricSummary(this.study?.metricsByRules.get(ruleString)),
      ],
    }));
    const options = { variant: 'cards', hideLegend: true };
    return renderRadioGroup(legend, items, null, (text) => this.#selectRules(text), options);
  }

  /**
   * The source of the metrics on the cards, with links to the report and the lab.
   * @param {Preset[]} presets
   */
  #renderStudyNote(presets) {
    const games = Math.min(...presets.flatMap(({ name }) => this.study?.metricsByRules.get(name)?.games ?? []));
    const text = joinSentences(t('rules.measured', { games }), t('lab.caveat'));
    return h('p.picker-study.muted.small', text, ' ', renderReportLink(), ' ', this.#labLink);
  }

  #renderDesigns() {
    const designs = this.designs.filter(({ rules }) => rules.family === this.draft.rules.family);
    const items = designs.map(({ design, rules }) => ({
      value: design.id,
      label: [
        h('strong', design.name),
        h('span.small', getRulesTitle(rules)),
        design.fen && h('span.muted.small', t(this.withStartPositions ? 'rules.own-array' : 'rules.array-unused')),
      ],
    }));
    /** @param {string} id */
    const choose = (id) => {
      for (const { design } of designs) if (design.id === id) this.#selectRules(design.rules, design);
    };
    return designs.length > 0 && renderRadioGroup(t('rules.designs'), items, null, choose, { variant: 'cards' });
  }

  /** The options of one subject at a time. */
  #renderOptionsPanel() {
    const { catalog, draft } = this;
    const topics = /** @type {const} */ (['ending', 'start', 'turn', 'movement']);
    const subjects = [
      ...topics.map((value) => ({ value, label: t(`rules.topic.${value}`) })),
      ...draft.rules.pieces.map(({ kind }) => ({ value: kind, label: getPieceName(kind) })),
    ].filter(({ value }) => filterOptions(catalog, draft.rules, value).length > 0);
    this.#controls = [];
    if (!subjects.length) return;
    const list = h('div.options');
    /** @param {string} subject */
    const showSubject = (subject) => {
      this.#controls = filterOptions(catalog, draft.rules, subject).map((option) => new OptionControl(option, draft));
      list.replaceChildren(...this.#controls.map(({ element }) => element));
    };
    /** @param {string} subject */
    const changeSubject = (subject) => {
      draft.clearError();
      showSubject(subject);
    };
    showSubject(subjects[0].value);
    const field = renderSelectField(t('rules.subject'), subjects, subjects[0].value, changeSubject);
    this.#optionsPanel.replaceChildren(field, list);
  }

  #renderMuseumMenu() {
    const items = this.catalog.museum.map((entry) => {
      const [group, title] = [getMenuText(entry.group), getMenuText(entry.title)];
      const summary = joinSentences(group.museum, title.museum);
      return { ruleString: entry.rules, title: `${group.title} · ${title.title}`, summary };
    });
    return [h('p.muted.small', t('rules.museum-note')), this.#renderCards(t('rules.more.museum'), items)];
  }

  /** @param {Preset[]} presets */
  #renderZillionsMenu(presets) {
    /** @param {MenuEntry} entry */
    const renderEntryButton = ({ group, title, rules, emptyBoard }) => {
      const choose = () => (emptyBoard ? navigate(buildUrl('editor', { rules, empty: 1 })) : this.#selectRules(rules));
      const icon = emptyBoard ? 'edit' : undefined;
      const element = renderButton(getMenuText(title).title, choose, { variant: 'small', icon, key: group + title });
      if (!emptyBoard) element.dataset.entry = rules;
      return element;
    };
    const groups = [...Map.groupBy(this.catalog.zillions, ({ group }) => group)].map(([group, entries]) => {
      const preset = presets.find(({ name }) => name === entries[0].rules);
      return h(
        'div.menu-group',
        { role: 'group', 'aria-label': getMenuText(group).title },
        h('h3', getMenuText(group).title),
        preset && [
          h('p.small', getPresetText(preset).summary),
          renderMetricSummary(this.study?.metricsByRules.get(preset.name)),
        ],
        h('div.row', entries.map(renderEntryButton)),
      );
    });
    return [h('p.muted.small', t('rules.zillions-note')), groups];
  }
}

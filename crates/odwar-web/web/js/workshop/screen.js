/** @import { Catalog, PieceKind } from '../core/messages.js' */
/** @import { RouteContext } from '../router.js' */
/** @import { WorkshopTab } from './option-list.js' */
import { loadCatalog } from '../core/index.js';
import { t, usePieceNames } from '../i18n/index.js';
import { navigate, replaceUrl } from '../router.js';
import { renderRulesChooser } from '../rules/chooser.js';
import { watchDesigns } from '../rules/designs.js';
import { renderRadioGroup } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { DesignPanel } from './design-panel.js';
import { Design } from './design.js';
import { EndingsTab } from './endings.js';
import { PiecesTab } from './pieces.js';
import { SavedDesignList } from './saved-design-list.js';
import { StartPositionTab } from './start-position.js';
import { buildWorkshopUrl, checkLinkVersion, readLastDesignQuery, saveLastDesignUrl } from './url.js';

const TAB_NAMES = /** @type {const} */ (['pieces', 'endings', 'array']);

/** @param {RouteContext} context */
export async function openWorkshopScreen({ id, query, signal }) {
  checkLinkVersion(id);
  if (!query.size) return getResumeUrl();
  const [catalog, design] = await Promise.all([loadCatalog(), Design.open(query)]);
  usePieceNames(design.rules);
  const workshop = new Workshop(catalog, design, query, signal);
  await workshop.ready;
  return workshop.element;
}

/** The URL of the last edited design, or of the default rules if that design is unreadable. */
async function getResumeUrl() {
  const { rules, fen, name, from } = await Design.open(readLastDesignQuery()).catch(() =>
    Design.open(new URLSearchParams()),
  );
  return buildWorkshopUrl({ rules: rules.text, fen, name, from });
}

class Workshop {
  #tabName;
  /** @type {WorkshopTab | undefined} */
  #tab;
  #pieceKind;
  #tabContainer = h('div.stack.part');
  #designPanel;

  /**
   * @param {Catalog} catalog
   * @param {Design} design
   * @param {URLSearchParams} query
   * @param {AbortSignal} signal
   */
  constructor(catalog, design, query, signal) {
    this.context = { catalog, design, signal };
    this.#tabName = TAB_NAMES.find((name) => name === query.get('part')) ?? TAB_NAMES[0];
    this.#pieceKind = query.get('piece');
    this.#designPanel = new DesignPanel(design, () => this.#updateDesignPanel());
    const savedDesigns = new SavedDesignList(({ id, name }) => id === design.from && this.#designPanel.rename(name));
    design.onChange = (previousRules) => {
      this.#updateDesignPanel();
      this.#tab?.update(previousRules);
    };
    watchDesigns(() => [this.#designPanel.update(), savedDesigns.update()], signal);

    const tabs = TAB_NAMES.map((value) => ({ value, label: t(`workshop.part.${value}`) }));
    /** @type {(rules: string, fen: string | null) => void} */
    const startFrom = (rules, fen) => navigate(buildWorkshopUrl({ rules, fen, part: this.#tabName }));
    this.element = h(
      'div.page.workshop',
      h(
        'header.workshop-head',
        h('div', h('h1', t('nav.workshop')), h('p.muted', t('workshop.intro'))),
        renderRulesChooser(design.base, startFrom, { label: t('workshop.base'), withStartPositions: true }),
      ),
      h(
        'div.card.stack.workshop-editor',
        renderRadioGroup(t('workshop.parts'), tabs, this.#tabName, (name) => this.#selectTab(name), {
          variant: 'tabs',
          hideLegend: true,
        }),
        this.#tabContainer,
      ),
      this.#designPanel.element,
      savedDesigns.element,
    );
    this.#designPanel.update();
    this.ready = Promise.all([this.#selectTab(this.#tabName), savedDesigns.update()]);
  }

  /** @param {typeof TAB_NAMES[number]} name */
  #selectTab(name) {
    /** @param {PieceKind} kind */
    const onSelect = (kind) => {
      this.#pieceKind = kind;
      this.#saveUrl();
    };
    const tabFactories = {
      pieces: () => new PiecesTab(this.context, this.#pieceKind, onSelect),
      endings: () => new EndingsTab(this.context),
      array: () => new StartPositionTab(this.context),
    };
    this.context.design.draft.clearError();
    this.#tabName = name;
    /** @type {WorkshopTab} */
    const tab = (this.#tab = tabFactories[name]());
    this.#tabContainer.replaceChildren(...[tab.content].flat());
    this.#saveUrl();
    return tab.update(this.context.design.base);
  }

  #updateDesignPanel() {
    this.#designPanel.update();
    this.#saveUrl();
  }

  #saveUrl() {
    const { rules, fen, name, from } = this.context.design;
    const view = { part: this.#tabName, piece: this.#pieceKind };
    const hash = buildWorkshopUrl({ rules: rules.text, fen, name, from, ...view });
    if (this.context.signal.aborted) return;
    saveLastDesignUrl(hash);
    if (this.element.isConnected) replaceUrl(hash);
  }
}

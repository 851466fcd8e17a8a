/** @import { PieceKind, RulesInfo } from '../core/messages.js' */
/** @import { WorkshopContext } from './option-list.js' */
import { renderPiece } from '../board/pieces.js';
import { loadRules } from '../core/index.js';
import { InteractiveDiagram } from '../guide/diagram.js';
import { joinSentences, t, translate } from '../i18n/index.js';
import { getPieceName } from '../i18n/names.js';
import { describePiece } from '../rules/descriptions.js';
import { filterOptions } from '../rules/options.js';
import { getSmithNames, renderSmithNames } from '../rules/smith.js';
import { renderRadioGroup } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { OptionList } from './option-list.js';

/** Selects a piece kind and edits its movement. */
export class PiecesTab {
  #editorContainer = h('div.tab-layout');
  #changeMarkers;
  #pieceEditor;

  /**
   * @param {WorkshopContext} context
   * @param {string | null} requestedKind the piece kind to select first
   * @param {(kind: PieceKind) => void} onSelect
   */
  constructor(context, requestedKind, onSelect) {
    const { catalog, design } = context;
    const { pieces } = design.rules;
    this.design = design;
    const kinds = pieces.map(({ kind }) => kind);
    const initialKind =
      kinds.find((kind) => kind === requestedKind) ??
      kinds.find((kind) => this.#isChanged(kind)) ??
      kinds.find((kind) => filterOptions(catalog, design.rules, kind).length > 0) ??
      kinds[0];
    const renderMarker = () => h('span.changed-dot', h('span.visually-hidden', t('workshop.changed')));
    this.#changeMarkers = new Map(kinds.map((kind) => [kind, renderMarker()]));
    const items = kinds.map((kind) => ({
      value: kind,
      label: [
        renderPiece(design.rules, { side: 'south', kind }),
        h('span.piece-name', getPieceName(kind)),
        this.#changeMarkers.get(kind),
      ],
    }));
    /** @param {PieceKind} kind */
    const selectKind = (kind) => {
      this.#pieceEditor = new PieceEditor(context, kind);
      this.#editorContainer.replaceChildren(...this.#pieceEditor.content);
      onSelect(kind);
      return this.update(design.base);
    };
    const strip = renderRadioGroup(t('workshop.piece'), items, initialKind, selectKind, {
      variant: 'piece-strip',
      hideLegend: true,
    });
    this.#pieceEditor = new PieceEditor(context, initialKind);
    this.#editorContainer.replaceChildren(...this.#pieceEditor.content);
    this.content = [strip, this.#editorContainer];
  }

  /** @param {RulesInfo} previousRules */
  update(previousRules) {
    for (const [kind, marker] of this.#changeMarkers) marker.hidden = !this.#isChanged(kind);
    return this.#pieceEditor.update(previousRules);
  }

  /** @param {PieceKind} kind */
  #isChanged(kind) {
    return describePiece(this.design.rules, kind) !== describePiece(this.design.base, kind);
  }
}

/** One piece kind's diagram, description and options. */
class PieceEditor {
  #smithNames = h('div');
  #description = h('p.piece-description', { role: 'status' });

  /**
   * @param {WorkshopContext} context
   * @param {PieceKind} kind
   */
  constructor(context, kind) {
    const { design, signal } = context;
    this.design = design;
    this.kind = kind;
    this.diagram = new InteractiveDiagram(kind, [{ rules: design.rules }], { signal });
    this.pieceOptions = new OptionList(context, [kind]);
    this.sharedOptions = new OptionList(context, ['movement']);
    const sharedSection = h(
      'details.secondary-section',
      { open: this.sharedOptions.isChanged },
      h('summary', t('rules.topic.movement')),
      this.sharedOptions.element,
    );
    this.content = [
      h('div.tab-view.pinned', this.diagram.element),
      h(
        'div.tab-controls.stack',
        h(
          'div.stack.tight',
          h('h2', getPieceName(kind), ' ', h('span.muted.small', translate(`insignia.${kind}`, {}, ''))),
          this.#description,
          this.#smithNames,
        ),
        this.pieceOptions.controls.length > 0 ? this.pieceOptions.element : h('p.muted', t('workshop.no-options')),
        this.sharedOptions.controls.length > 0 && sharedSection,
        h('p.muted.small', joinSentences(t('workshop.violet'), t('guide.how'))),
      ),
    ];
  }

  /** @param {RulesInfo} previousRules */
  async update(previousRules) {
    const { rules, base } = this.design;
    const description = describePiece(rules, this.kind);
    if (this.#description.textContent !== description) this.#description.textContent = description;
    updateChildren(this.#smithNames, renderSmithNames(rules, this.kind));
    this.pieceOptions.update();
    this.sharedOptions.update();
    await Promise.all([this.diagram.update([rules, base], [rules, previousRules]), this.#updateCaptions(rules)]);
  }

  /**
   * Captions each option value with Smith's name for the resulting piece.
   * @param {RulesInfo} rules
   */
  async #updateCaptions(rules) {
    const updates = this.pieceOptions.controls.map(async (control) => {
      const { name, values } = control.option;
      const rulesets = await Promise.all(values.map((value) => loadRules(`${rules.text},${name}=${value.name}`)));
      if (rules !== this.design.rules) return;
      const names = rulesets.map((ruleset) => getSmithNames(ruleset, this.kind));
      for (const [index, value] of values.entries()) {
        const distinctNames = names[index].filter((smithName) => !names.every((others) => others.includes(smithName)));
        control.setCaption(value.name, distinctNames.join(t('comma')));
      }
    });
    await Promise.all(updates);
  }
}

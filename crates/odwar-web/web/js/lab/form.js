/** @import { ComparisonPlan, RulesInfo} from '../core/messages.js' */
import { renderStaticBoard } from '../board/board.js';
import { core, loadRules } from '../core/index.js';
import { language, t } from '../i18n/index.js';
import { describeError } from '../i18n/problems.js';
import { renderRulesChooser } from '../rules/chooser.js';
import { NO_AUTOCORRECT, renderButton, renderField, renderNote, renderRadioGroup } from '../ui/controls.js';
import { focusByKey, h, updateChildren } from '../ui/dom.js';

export const MAX_RULESETS = 4;
export const GAME_COUNTS = [20, 100, 400];
export const NODE_LIMITS = /** @type {const} */ ([300, 1000, 3000]);
const SEED = 1;

/** One ruleset in the form, with its start position. */
class RulesetField {
  /** @type {string | null} null for the default start position */
  fen = null;
  isValid = true;
  input = h('input.code', NO_AUTOCORRECT);
  chooser = h('div.row.tight');
  #title = h('summary');
  #preview = h('div', { 'aria-live': 'polite' });

  /**
   * @param {RulesInfo} rules
   * @param {string} fen
   */
  constructor(rules, fen) {
    this.rules = rules;
    this.input.value = fen;
    const field = renderField(t('lab.fen'), this.input);
    this.start = h('details.lab-start', { open: Boolean(fen) }, this.#title, field, this.#preview);
    this.element = h('div', { role: 'group' }, this.chooser, this.start);
  }

  async validate() {
    const [rules, fen] = [this.rules, this.input.value.trim()];
    this.input.placeholder = rules.startFen;
    this.fen = null;
    let [errorText, picture] = ['', /** @type {Element | null} */ (null)];
    try {
      const position = fen ? await core.call('position', { rules: rules.text, fen, moves: [] }) : null;
      if (position?.ending) errorText = t('lab.start-is-over');
      if (position && position.fen !== rules.startFen) this.fen = position.fen;
      picture = position && renderStaticBoard(rules, position.pieces, { label: t('lab.own-start') });
    } catch (error) {
      errorText = describeError(error);
    }
    this.isValid = !errorText;
    this.start.open ||= !this.isValid;
    this.input.setAttribute('aria-invalid', String(!this.isValid));
    updateChildren(this.#title, t(fen ? 'lab.own-start' : 'lab.usual-start'));
    updateChildren(this.#preview, errorText ? renderNote(errorText, 'danger') : picture);
  }
}

/** The form for a `ComparisonPlan`. */
export class PlanForm {
  #choosers = h('div.lab-choosers');
  #settings = h('div.row.lab-settings');
  element = h('div.stack', this.#choosers, this.#settings);
  /** Settles once the last change has been read and passed on. */
  settled = Promise.resolve();

  /**
   * @param {{ readings: { rules: RulesInfo, fen: string }[], games: number, nodes: number, variants: string[] }} initialPlan
   * @param {(plan: ComparisonPlan | null) => Promise<void>} onChange `plan` is null while a position is invalid
   */
  constructor({ readings: rulesets, games, nodes, variants }, onChange) {
    this.variants = variants;
    this.fields = rulesets.map(({ rules, fen }) => this.#createField(rules, fen));
    this.size = { games, nodes };
    this.onChange = onChange;
    this.#applyChange();
  }

  focusInvalidInput() {
    this.fields.find(({ isValid }) => !isValid)?.input.focus();
  }

  /**
   * @param {RulesInfo} rules
   * @param {string} fen
   */
  #createField(rules, fen) {
    const field = new RulesetField(rules, fen);
    field.input.addEventListener('input', () => this.#validate());
    return field;
  }

  #validate() {
    const validate = async () => {
      const fields = [...this.fields];
      await Promise.all(fields.map((field) => field.validate()));
      const plan = { readings: fields.map(({ rules, fen }) => ({ rules: rules.text, fen })), ...this.size, seed: SEED };
      await this.onChange(fields.every(({ isValid }) => isValid) ? plan : null);
    };
    this.settled = this.settled.then(validate, validate);
  }

  /** @param {() => unknown} [apply] */
  #applyChange(apply) {
    apply?.();
    const { fields, size } = this;
    const last = fields[fields.length - 1];
    const add = () => this.#applyChange(() => fields.push(this.#createField(last.rules, last.input.value)));
    const games = GAME_COUNTS.map((value) => ({ value, label: value.toLocaleString(language) }));
    const nodes = NODE_LIMITS.map((value) => ({ value: Number(value), label: t(`lab.effort.${value}`) }));
    updateChildren(this.#choosers, ...fields.map((field, index) => this.#renderChooser(field, index)));
    updateChildren(
      this.#settings,
      renderButton(t('lab.add'), add, { icon: 'plus', disabled: fields.length === MAX_RULESETS }),
      renderRadioGroup(t('lab.games'), games, size.games, (value) => this.#applyChange(() => (size.games = value))),
      renderRadioGroup(t('lab.effort'), nodes, size.nodes, (value) => this.#applyChange(() => (size.nodes = value))),
    );
    this.#validate();
  }

  /**
   * @param {RulesetField} field
   * @param {number} index
   */
  #renderChooser(field, index) {
    const number = index + 1;
    /** @type {(text: string, fen: string | null) => Promise<void>} */
    const replace = async (text, fen) => {
      const rules = await loadRules(text);
      if (fen || rules.family !== field.rules.family) field.input.value = fen ?? '';
      this.#applyChange(() => (field.rules = rules));
    };
    const [comparedWith, fen] = [this.fields.map(({ rules }) => rules), field.input.value || null];
    const remove = () => {
      this.#applyChange(() => this.fields.splice(index, 1));
      focusByKey(this.element, t('lab.add'));
    };
    const label = (field.element.ariaLabel = t('lab.rules', { number }));
    const options = { variants: this.variants, withStartPositions: true, showsRuleString: true };
    updateChildren(
      field.chooser,
      renderRulesChooser(field.rules, replace, { label, comparedWith, fen, ...options }),
      this.fields.length > 1 &&
        renderButton(t('lab.remove', { number }), remove, { icon: 'close', variant: 'bare quiet' }),
    );
    return field.element;
  }
}

/** @import { RulesInfo, Setup, SetupReport } from '../core/messages.js' */
import { core, loadRules, loadSetup } from '../core/index.js';
import { loadPreferredRules } from '../rules/chooser.js';
import { MAX_NAME_LENGTH } from '../rules/designs.js';
import { RulesDraft } from '../rules/draft.js';

/** @typedef {Pick<Setup, 'pieces' | 'turn'>} CustomStart */

/** The design under edit: its rules, start position and name. */
export class Design {
  name = '';
  /** @type {string | null} the id of the saved design that it was opened from */
  from = null;
  /** @type {CustomStart | null} null for the rules' default start position */
  customStart = null;
  /** @type {SetupReport | null} the core's validation of `customStart` */
  report = null;
  /** @type {(previousRules: RulesInfo) => void} */
  onChange = () => {};
  /** @type {Promise<unknown>} */
  #validationQueue = Promise.resolve();

  /**
   * @param {RulesInfo} rules
   * @param {RulesInfo} base the rules' preset
   */
  constructor(rules, base) {
    this.base = base;
    this.draft = new RulesDraft(rules, [rules.family], (previousRules) => {
      const { turn } = this.rules.start;
      if (this.customStart && turn !== previousRules.start.turn) this.customStart = { ...this.customStart, turn };
      return this.#validate(previousRules);
    });
  }

  /** @param {URLSearchParams} query */
  static async open(query) {
    const rules = await loadPreferredRules(query);
    const design = new Design(rules, await loadRules(rules.preset));
    const fen = query.get('fen');
    // A saved name may have a numeric suffix.
    design.name = (query.get('name') ?? '').slice(0, 2 * MAX_NAME_LENGTH);
    design.from = query.get('from');
    if (fen) await design.setCustomStart(await loadSetup(rules, fen));
    return design;
  }

  get rules() {
    return this.draft.rules;
  }

  /** A design starts a game, so the escapes and counters always have their initial values. */
  get setup() {
    return { ...this.rules.start, ...this.customStart };
  }

  get fen() {
    return this.report?.fen ?? null;
  }

  get isChanged() {
    return this.rules.overrides.length > 0 || this.fen !== null;
  }

  get hasInvalidStart() {
    return this.report !== null && (this.report.problems.length > 0 || this.report.ending !== null);
  }

  get isPlayable() {
    return this.draft.error === null && !this.hasInvalidStart;
  }

  /** @param {CustomStart | null} customStart */
  setCustomStart(customStart) {
    this.customStart = customStart && { pieces: customStart.pieces, turn: customStart.turn };
    return this.#validate(this.rules);
  }

  /** Waits for pending changes, and returns whether the design is playable. */
  async waitUntilSettled() {
    await this.draft.waitUntilSettled();
    await this.#validationQueue;
    return this.isPlayable;
  }

  /** @param {RulesInfo} previousRules */
  #validate(previousRules) {
    const validate = async () => {
      const { customStart, rules, setup } = this;
      const report = customStart && (await core.call('check-setup', { rules: rules.text, setup }));
      const isDefault = report?.fen === rules.startFen;
      this.report = isDefault ? null : report;
      if (isDefault && this.customStart === customStart) this.customStart = null;
      this.onChange(previousRules);
    };
    return (this.#validationQueue = this.#validationQueue.then(validate, validate));
  }
}

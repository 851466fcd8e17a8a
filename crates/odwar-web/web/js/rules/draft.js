/** @import { RulesInfo } from '../core/messages.js' */
import { ProblemError } from '../core/client.js';
import { loadRules } from '../core/index.js';

/** Rules under edit. Changes are applied in order, each to the result of the previous one. */
export class RulesDraft {
  /** @type {unknown} the error of the last change, or null */
  error = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {RulesInfo} rules
   * @param {string[]} variants the allowed variant ids
   * @param {(previousRules: RulesInfo) => unknown} onChange also called after a rejected change
   */
  constructor(rules, variants, onChange) {
    this.rules = rules;
    this.variants = variants;
    this.onChange = onChange;
  }

  /** @param {string} text a rule string */
  set(text) {
    this.#enqueueChange(() => text);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  setOption(name, value) {
    this.#enqueueChange(() => `${this.rules.text},${name}=${value}`);
  }

  /** Call this when the input that holds the rejected value is hidden. */
  clearError() {
    if (this.error !== null) this.#enqueueChange(() => this.rules.text);
  }

  /** Waits for pending changes, and returns whether the last one was accepted. */
  async waitUntilSettled() {
    await this.#queue;
    return this.error === null;
  }

  /** @param {() => string} getRuleString */
  #enqueueChange(getRuleString) {
    const apply = async () => {
      const previousRules = this.rules;
      try {
        const rules = await loadRules(getRuleString());
        if (!this.variants.includes(rules.family)) throw ProblemError.fromKind('other-game', { family: rules.family });
        [this.rules, this.error] = [rules, null];
      } catch (error) {
        this.error = error;
      }
      await this.onChange(previousRules);
    };
    this.#queue = this.#queue.then(apply, apply);
  }
}

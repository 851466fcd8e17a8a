/** @import { ComparisonPlan, ComparisonUpdate, RulesInfo } from '../core/messages.js' */
/** @import { SavedComparison, ComparisonGame } from './store.js' */
import { core, loadRules } from '../core/index.js';
import { language, t } from '../i18n/index.js';
import { replaceUrl } from '../router.js';
import { findDesignName } from '../rules/designs.js';
import { renderButton, renderNote } from '../ui/controls.js';
import { showConfirmDialog } from '../ui/dialog.js';
import { focusByKey, h, updateChildren } from '../ui/dom.js';

import { announce } from '../ui/notices.js';
import { isAbortError, TaskSlot } from '../ui/tasks.js';
import { PlanForm } from './form.js';
import {
  renderCommandLines,
  renderDownloadButtons,
  renderRulesetRows,
  renderVerdict,
  updateMetrics,
} from './results.js';
import { deleteComparison, findComparison, listComparisons, saveComparison } from './store.js';
import { buildPlanUrl } from './url.js';

/**
 * @typedef {object} ComparisonState
 * @property {ComparisonPlan} plan
 * @property {RulesInfo[]} rules
 * @property {SavedComparison | undefined} saved absent until a game has been played
 * @property {ComparisonGame[]} games
 * @property {boolean} [isRunning]
 * @property {boolean} [isOutdated] whether another version of the engine began it
 */

/**
 * Runs and shows a comparison. Each game is saved as it ends, so leaving the screen or changing the plan only pauses
 * it.
 */
export class ComparisonPanel {
  #controls = h('div.row.lab-progress');
  #progress = h('progress', { 'aria-label': t('lab.progress') });
  #status = h('span.muted.small');
  #warning = h('div');
  #verdict = h('div');
  #results = h('ul.measured-list');
  #actions = h('div.stack');
  #history = h('div.lab-earlier');
  /** @type {ComparisonState | null} */
  #state = null;
  #runSlot;

  /**
   * @param {ConstructorParameters<typeof PlanForm>[0]} initialPlan
   * @param {AbortSignal} signal
   */
  constructor(initialPlan, signal) {
    this.signal = signal;
    this.#runSlot = new TaskSlot(signal);
    this.form = new PlanForm(initialPlan, (plan) => this.#open(plan));
    const parts = [this.#controls, this.#warning, this.#verdict, this.#results, this.#actions, this.#history];
    this.element = h('div.stack.roomy', this.form.element, parts);
  }

  /** @param {ComparisonPlan | null} plan */
  async #open(plan) {
    if (plan && this.#state && buildPlanUrl(plan) === buildPlanUrl(this.#state.plan)) return;
    this.#runSlot.cancel();
    this.#state = plan && {
      plan,
      rules: await Promise.all(plan.readings.map(({ rules }) => loadRules(rules))),
      ...(await findComparison(plan).catch(() => ({ saved: undefined, games: [] }))),
    };
    const comparisons = await listComparisons().catch(() => []);
    if (this.signal.aborted) return;
    if (plan) replaceUrl(buildPlanUrl(plan));
    this.#renderHistory(comparisons.filter((other) => !plan || buildPlanUrl(other.plan) !== buildPlanUrl(plan)));
    if (this.#state?.saved?.isRunning) this.#run(this.#state);
    else this.#render();
  }

  async #start() {
    await this.form.settled;
    if (!this.#state) this.form.focusInvalidInput();
    else if (!this.#state.isRunning) this.#run(this.#state);
  }

  /** @param {ComparisonState} state */
  async #run(state) {
    const { plan, saved, games } = state;
    const request = { plan, engine: saved?.comparison.engine ?? null, earlier: games.map(({ measures }) => measures) };
    const [startTime, signal] = [performance.now(), this.#runSlot.next()];
    /** @param {ComparisonUpdate} update */
    const onUpdate = ({ comparison, measures, game }) => {
      // After a reconnection, the core repeats the games of this request from its start.
      if (comparison.played <= games.length) return;
      games.push({ measures, game });
      state.saved = { plan, comparison, isRunning: comparison.played < comparison.planned, updated: Date.now() };
      this.#save(state);
      if (games.length === 1) this.#render();
      this.#renderProgress((performance.now() - startTime) / (games.length - request.earlier.length));
    };
    this.#setRunning(state, true);
    try {
      const { engine } = await core.call('compare', request, { signal, onUpdate });
      state.isOutdated = engine !== state.saved?.comparison.engine;
      this.#setRunning(state, false);
      if (!state.isOutdated) announce(`${t('lab.finished')} ${this.#verdict.querySelector('ul')?.innerText ?? ''}`);
    } catch (error) {
      if (!isAbortError(error)) this.#setRunning(state, false);
      throw error;
    }
  }

  /**
   * @param {ComparisonState} state
   * @param {boolean} isRunning
   */
  #setRunning(state, isRunning) {
    if (!isRunning) this.#runSlot.cancel();
    state.isRunning = isRunning;
    state.saved &&= { ...state.saved, isRunning };
    this.#save(state);
    this.#render();
  }

  /** @param {ComparisonState} state */
  #save({ saved, games }) {
    if (saved)
      saveComparison(saved, games).catch(() => updateChildren(this.#warning, renderNote(t('lab.not-kept'), 'warning')));
  }

  /** @param {ComparisonState} state */
  async #delete(state) {
    const title = t('lab.delete');
    if (!(await showConfirmDialog({ title, text: t('lab.delete-question'), yes: title, signal: this.signal }))) return;
    Object.assign(state, { saved: undefined, games: [], isOutdated: false });
    this.#setRunning(state, false);
    focusByKey(this.#controls, 'run');
    await deleteComparison(state.plan);
  }

  #render() {
    const state = this.#state;
    const saved = state?.saved;
    const isFinished = saved && saved.comparison.played === saved.comparison.planned;
    const label = t(isFinished ? 'lab.done' : saved ? 'lab.continue' : 'lab.start');
    const [icon, disabled] = /** @type {const} */ ([isFinished ? 'check' : 'play', isFinished || state?.isOutdated]);
    const run = state?.isRunning
      ? renderButton(t('lab.stop'), () => this.#setRunning(state, false), { icon: 'pause', key: 'run' })
      : renderButton(label, () => this.#start(), { icon, variant: 'primary', key: 'run', disabled });
    updateChildren(this.#controls, run, this.#progress, this.#status);
    updateChildren(this.#warning, state?.isOutdated && renderNote(t('lab.outdated'), 'warning'));
    updateChildren(this.#verdict, state && saved && !state.isRunning && renderVerdict(saved, state.rules));
    updateChildren(this.#results, state && saved && renderRulesetRows(state.plan, state.rules));
    updateChildren(this.#actions, state && saved && this.#renderActions(state, saved));
    this.#renderProgress();
  }

  /**
   * @param {ComparisonState} state
   * @param {SavedComparison} saved
   */
  #renderActions(state, saved) {
    const downloadButtons = renderDownloadButtons(() => ({ saved: state.saved ?? saved, games: state.games }));
    const deleteButton = renderButton(t('lab.delete'), () => this.#delete(state), { icon: 'trash', variant: 'quiet' });
    return [h('div.row', downloadButtons, deleteButton), renderCommandLines(state.plan)];
  }

  /** @param {number} [msPerGame] while it runs */
  #renderProgress(msPerGame) {
    const state = this.#state;
    const { played = 0, planned = 1 } = state?.saved?.comparison ?? {};
    Object.assign(this.#progress, { hidden: !played && !state?.isRunning, max: planned, value: played });
    const seconds = Math.ceil(((msPerGame ?? 0) * (planned - played)) / 1000);
    const eta = seconds > 90 ? t('lab.minutes', { count: Math.round(seconds / 60) }) : t('lab.seconds', { seconds });
    updateChildren(this.#status, played > 0 && t('lab.played', { played, planned }), seconds > 0 && ` · ${eta}`);
    if (state?.saved) updateMetrics(this.#results, state.saved);
  }

  /** @param {SavedComparison[]} others */
  #renderHistory(others) {
    const items = others.map(({ plan, comparison: { played, planned }, updated }) => {
      const names = plan.readings.map(
        ({ rules, fen }) => findDesignName(rules, fen) ?? (fen ? t('lab.named-with-start', { rules }) : rules),
      );
      const date = new Date(updated).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
      return h(
        'li',
        h('a', { href: buildPlanUrl(plan) }, names.join(' · ')),
        h('div.muted.small', `${date} · ${t('lab.played', { played, planned })}`),
      );
    });
    updateChildren(this.#history, items.length > 0 && [h('h3', t('lab.earlier')), h('ul', items)]);
  }
}

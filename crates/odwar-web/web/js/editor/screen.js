/** @import { Problem, RulesInfo, Seat, Setup, SetupReport } from '../core/messages.js' */
/** @import { RouteContext } from '../router.js' */
import { ProblemError } from '../core/client.js';
import { core, loadRules, loadSetup } from '../core/index.js';
import { renderDiagramButtons } from '../game/diagram-buttons.js';
import { describeEnding } from '../game/format.js';
import { t, usePieceNames } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { describeProblem } from '../i18n/problems.js';
import { buildUrl, navigate, replaceUrl } from '../router.js';
import { loadPreferredRules, renderRulesChooser } from '../rules/chooser.js';
import {
  NO_AUTOCORRECT,
  renderButton,
  renderField,
  renderNote,
  renderRadioGroup,
  renderSwitch,
  renderToolButton,
} from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { renderCopyButton } from '../ui/files.js';
import { TaskSlot } from '../ui/tasks.js';
import { SetupBoard } from './setup-board.js';

/** The largest values that a FEN can hold. */
const COUNTER_LIMITS = { scores: 999, kingsTaken: 3 };

/** @param {RouteContext} context */
export async function openEditorScreen({ query, signal }) {
  const rules = await loadPreferredRules(query);
  const fen = query.get('fen');
  const setup = fen === null && query.has('empty') ? createEmptySetup(rules) : await loadSetup(rules, fen);
  const editor = new Editor(rules, setup, query.get('invitation'), signal);
  await editor.settled;
  return editor.element;
}

/**
 * Also resets the counters, because a stale quiet count could end the game before a checkmate.
 * @param {RulesInfo} rules
 * @returns {Setup}
 */
function createEmptySetup({ start }) {
  return { ...start, pieces: [] };
}

/** The position editor, with validation. */
class Editor {
  /** @type {SetupReport | null} null while the FEN input is invalid */
  #report = null;
  /** @type {{ rules: RulesInfo, setup: Setup }[]} */
  #undoStack = [];
  #requestSlot;
  #board;
  #toolbar = h('div.tools');
  #stateControls = h('div.stack');
  #counters = h('div.stack');
  #validation = h('div.stack.tight', { role: 'status' });
  #actions = h('div.pair');
  #exportButtons = h('div.pair');
  // Parsed on input. Parsing on blur would move the button that is being clicked.
  #fenInput = h('input.code', {
    ...NO_AUTOCORRECT,
    oninput: () => (this.settled = this.#readFen()),
    onchange: () => this.settled.then(() => this.#report && (this.#fenInput.value = this.#report.fen)),
  });

  /**
   * @param {RulesInfo} rules
   * @param {Setup} setup
   * @param {string | null} invitation the query string of the live game's form, if that form opened the editor
   * @param {AbortSignal} signal
   */
  constructor(rules, setup, invitation, signal) {
    this.invitation = invitation;
    this.rules = rules;
    this.setup = setup;
    this.#requestSlot = new TaskSlot(signal);
    this.#board = new SetupBoard(rules, setup, { onChange: (changed) => this.#change(changed) });
    const panel = h(
      'div.card.stack',
      this.#board.palette,
      this.#toolbar,
      this.#actions,
      renderField('FEN', this.#fenInput, renderCopyButton()),
      this.#validation,
      this.#stateControls,
      this.#counters,
      this.#exportButtons,
    );
    const title = h('h1.visually-hidden', t('nav.editor'));
    this.element = h('div.editor', title, this.#board.stage, panel);
    /** Resolves when the core has validated the last change. */
    this.settled = this.#update({ rules, setup });
  }

  /** @param {Partial<Setup>} changes */
  #change(changes) {
    this.#replaceSetup({ ...this.setup, ...changes });
  }

  /**
   * @param {Setup} setup
   * @param {RulesInfo} [rules]
   * @param {Problem[]} [warnings] set while a FEN is being typed
   */
  #replaceSetup(setup, rules = this.rules, warnings) {
    const previous = { rules: this.rules, setup: this.setup };
    if (JSON.stringify(previous) !== JSON.stringify({ rules, setup })) this.#undoStack.push(previous);
    this.settled = this.#update({ rules, setup }, warnings);
  }

  #undo() {
    const state = this.#undoStack.pop();
    if (state) this.settled = this.#update(state);
  }

  /** @param {string} text */
  async #setRules(text) {
    const rules = await loadRules(text);
    const isReset = rules.family !== this.rules.family || this.#report?.fen === this.rules.startFen;
    this.#replaceSetup(isReset ? rules.start : { ...this.setup, dice: [] }, rules);
  }

  async #readFen() {
    const signal = this.#requestSlot.next();
    try {
      const request = { rules: this.rules.text, fen: this.#fenInput.value, anyGame: true };
      const parsed = await core.call('read-fen', request, { signal });
      const rules = await loadRules(parsed.rules);
      signal.throwIfAborted();
      this.#replaceSetup(parsed.setup, rules, parsed.remarks);
      await this.settled;
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      this.#report = null;
      this.#renderValidation([error.problem], []);
    }
  }

  /**
   * @param {{ rules: RulesInfo, setup: Setup }} state
   * @param {Problem[]} [warnings]
   */
  async #update({ rules, setup }, warnings) {
    usePieceNames(rules);
    [this.rules, this.setup] = [rules, setup];
    this.#board.update({ rules, setup });
    this.#renderControls();
    const report = await core.call('check-setup', { rules: rules.text, setup }, { signal: this.#requestSlot.next() });
    this.#report = report;
    if (!warnings) this.#fenInput.value = report.fen;
    this.#board.update({ wrongSquares: report.wrongSquares });
    this.#renderValidation(report.problems, warnings ?? []);
    if (this.element.isConnected)
      replaceUrl(buildUrl('editor', { rules: rules.text, fen: report.fen, invitation: this.invitation }));
  }

  /** @param {'new' | 'analysis'} screen */
  async #openScreen(screen) {
    await this.settled;
    const report = this.#report;
    if (!report || report.problems.length || (screen === 'new' && report.ending)) return;
    const query = { rules: this.rules.text, fen: report.fen };
    if (screen !== 'new' || this.invitation === null) return navigate(buildUrl(screen, query));
    navigate(buildUrl('live/new', { ...Object.fromEntries(new URLSearchParams(this.invitation)), ...query }));
  }

  /**
   * @param {Problem[]} problems
   * @param {Problem[]} warnings
   */
  #renderValidation(problems, warnings) {
    const [report, isInvalid] = [this.#report, problems.length > 0];
    const ending = report?.ending;
    this.#fenInput.setAttribute('aria-invalid', String(!report));
    updateChildren(
      this.#validation,
      problems.map((problem) => renderNote(describeProblem(problem), 'danger')),
      ending && renderNote(`${t('editor.over')} ${describeEnding(this.rules, ending)}`, 'warning'),
      !isInvalid && !ending && renderNote(t('editor.valid'), 'good'),
      warnings.map((warning) => renderNote(describeProblem(warning))),
    );
    updateChildren(
      this.#actions,
      renderButton(t('analysis.play-on'), () => this.#openScreen('new'), {
        icon: 'play',
        variant: 'primary',
        disabled: isInvalid || Boolean(ending),
      }),
      renderButton(t('editor.analyse'), () => this.#openScreen('analysis'), { icon: 'analyse', disabled: isInvalid }),
    );
    const getSource = () => ({ rules: this.rules.text, fen: report?.fen ?? '', bottom: this.#board.board.bottom });
    updateChildren(this.#exportButtons, report && renderDiagramButtons(getSource));
  }

  #renderControls() {
    const { rules, setup } = this;
    const sides = rules.seats.map((value) => ({ value, label: getSeatName(rules.family, value) }));
    /** @param {{ value: Seat, label: string }} side */
    const renderEscapeSwitch = ({ value, label }) =>
      renderSwitch(t('editor.escape', { side: label }), setup.escapes.includes(value), (hasEscape) => {
        const escapes = rules.seats.filter((other) => (other === value ? hasEscape : setup.escapes.includes(other)));
        this.#change({ escapes });
      });
    updateChildren(
      this.#toolbar,
      renderToolButton(t('editor.start'), 'first', () => this.#replaceSetup(rules.start)),
      renderToolButton(t('editor.clear'), 'trash', () => this.#replaceSetup(createEmptySetup(rules))),
      renderToolButton(t('undo'), 'undo', () => this.#undo(), !this.#undoStack.length),
      renderToolButton(t('board.flip'), 'flip', () => this.#board.rotate()),
    );
    updateChildren(
      this.#stateControls,
      setup.quietPlies > 0 &&
        h(
          'div.row.spread',
          h('span.small', t('editor.quiet', { count: setup.quietPlies })),
          renderButton(t('editor.quiet-reset'), () => this.#change({ quietPlies: 0 }), { variant: 'small' }),
        ),
      renderRadioGroup(t('editor.turn'), sides, setup.turn, (turn) => this.#change({ turn, dice: [] })),
      rules.hasEscape && h('div.row', sides.map(renderEscapeSwitch)),
      renderRulesChooser(rules, (text) => this.#setRules(text)),
    );

    updateChildren(this.#counters, this.#renderCounters('scores'), this.#renderCounters('kingsTaken'));
  }

  /**
   * One number input per seat, in a variant that has this counter.
   * @param {'scores' | 'kingsTaken'} name
   */
  #renderCounters(name) {
    const { rules, setup } = this;
    const inputs = setup[name].map((value, index) => {
      /** @param {{ target: HTMLInputElement }} event */
      const change = ({ target: input }) => {
        const count = Math.min(Math.max(Math.trunc(Number(input.value)), 0), COUNTER_LIMITS[name]);
        if (input.value && !input.validity.valid) input.value = String(count);
        this.#change({ [name]: this.setup[name].with(index, count) });
      };
      const attributes = { type: 'number', min: 0, max: COUNTER_LIMITS[name], value, 'data-key': `${name}:${index}` };
      return renderField(getSeatName(rules.family, rules.seats[index]), h('input', { ...attributes, oninput: change }));
    });
    return inputs.length > 0 && h('fieldset.seat-counters', h('legend.label', t(`editor.${name}`)), inputs);
  }
}

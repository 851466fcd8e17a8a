/** @import { PositionView, RulesInfo, Seat } from '../core/messages.js' */
/** @import { Attributes, Child } from '../ui/dom.js' */
import { renderStaticBoard } from '../board/board.js';
import { renderSeatIcon } from '../board/pieces.js';
import { core, loadRules } from '../core/index.js';
import { describeEnding } from '../game/format.js';
import { t, usePieceNames } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { buildUrl, replaceUrl } from '../router.js';
import { loadPreferredRules, renderRulesChooser } from '../rules/chooser.js';
import { renderButton, renderNote, renderRadioGroup, renderSelect, renderSelectField } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { getPreservedFen } from './start.js';

/**
 * The parts in which the local and the live form differ.
 * @typedef {object} GameFormOptions
 * @property {string} path the form's route
 * @property {string} title
 * @property {string} submitLabel
 * @property {() => Child} renderFields the fields between the rules and the submit button
 * @property {() => Seat | undefined} getBottomSeat
 * @property {() => unknown} onSubmit
 */

const MINUTES = ['1', '3', '5', '10', '15', '30', '60'];
const INCREMENTS = ['0', '1', '2', '3', '5', '10', '30'];

/**
 * @param {RulesInfo} rules
 * @param {PositionView} position
 * @param {Seat | undefined} bottom
 * @param {string | null} fen null for the default start position
 */
export function renderStartPreview(rules, { pieces }, bottom, fen) {
  return [renderStaticBoard(rules, pieces, { bottom }), fen && h('p.muted.small', t('new.from-position'))];
}

/** A form that starts a game. Its entries are stored in the URL, so a reload or Back restores them. */
export class GameForm {
  #preview = h('div.preview');
  #form = h('div.card.stack.roomy');
  #error = h('div.stack', { role: 'alert' });
  /** @type {GameFormOptions | undefined} */
  #options;

  /**
   * @param {Record<string, string | null>} entries
   * @param {RulesInfo} rules
   * @param {PositionView} position
   */
  constructor(entries, rules, position) {
    this.entries = entries;
    this.rules = rules;
    this.position = position;
  }

  /** @param {URLSearchParams} query */
  static async open(query) {
    const rules = await loadPreferredRules(query);
    const position = await core.call('position', { rules: rules.text, fen: query.get('fen'), moves: [] });
    return new GameForm(Object.fromEntries(query), rules, position);
  }

  /** @param {GameFormOptions} options */
  renderPage(options) {
    this.#options = options;
    this.#render();
    const parts = h('div.split', this.#form, this.#preview);
    return h('div.page.new-game', h('h1', options.title), parts);
  }

  get levels() {
    return Array.from({ length: this.rules.levels }, (_, index) => String(index + 1));
  }

  /**
   * @template {string} V
   * @param {string} name
   * @param {V[]} allowedValues
   * @param {V} defaultValue
   */
  getEntry(name, allowedValues, defaultValue) {
    return allowedValues.find((value) => value === this.entries[name]) ?? defaultValue;
  }

  /** @param {Record<string, string | null>} changes */
  saveEntries(changes) {
    Object.assign(this.entries, changes, { rules: this.rules.text });
    if (this.#options) replaceUrl(buildUrl(this.#options.path, this.entries));
  }

  /**
   * Saves entries that other fields depend on, and renders the form again.
   * @param {Record<string, string | null>} changes
   */
  updateEntries(changes) {
    this.saveEntries(changes);
    this.#render();
  }

  /** @param {string} message */
  showError(message) {
    updateChildren(this.#error, renderNote(message, 'danger'));
  }

  /**
   * @param {string} name
   * @param {Attributes} attributes
   */
  renderInput(name, attributes) {
    const oninput = (/** @type {{ currentTarget: HTMLInputElement }} */ { currentTarget }) =>
      this.saveEntries({ [name]: currentTarget.value });
    return h('input', { ...attributes, value: this.entries[name], 'data-key': name, oninput });
  }

  /**
   * @param {string} current
   * @param {{ orRandom: boolean }} options
   */
  renderSideChoice(current, { orRandom }) {
    const { rules } = this;
    /** @type {{ value: string, label: Child }[]} */
    const sides = rules.seats.map((seat) => ({
      value: seat,
      label: [renderSeatIcon(rules, seat), getSeatName(rules.family, seat)],
    }));
    if (orRandom) sides.push({ value: 'random', label: t('new.random') });
    return renderRadioGroup(t('new.side'), sides, current, (side) => this.updateEntries({ side }));
  }

  /**
   * Renders a player selector for each of four seats.
   * @param {{ value: string, label: string }[]} humanOptions listed before the engine's levels
   * @param {(seat: Seat) => { playerCode: string, beside?: Child } | null} getRow null omits the seat
   */
  renderSeatChoices(humanOptions, getRow) {
    const { rules } = this;
    const playerOptions = [
      ...humanOptions,
      ...this.levels.map((level) => ({ value: level, label: t('engine.named', { level }) })),
    ];
    const rows = rules.seats.map((seat) => {
      const [side, row] = [getSeatName(rules.family, seat), getRow(seat)];
      return (
        row &&
        h(
          'div.seat-choice',
          h('strong', renderSeatIcon(rules, seat), side),
          renderSelect(side, playerOptions, row.playerCode, (value) => this.updateEntries({ [seat]: value })),
          row.beside,
        )
      );
    });
    return h('div.stack.tight', h('p.label', t('new.players')), rows);
  }

  /** The selected clock, or null unless it is a real-time one. */
  get timeControl() {
    const initialMs = Number(this.getEntry('minutes', MINUTES, '0')) * 60_000;
    return initialMs ? { initialMs, incrementMs: Number(this.getEntry('increment', INCREMENTS, '5')) * 1000 } : null;
  }

  /** @param {{ value: string, label: string }[]} [extraOptions] further clocks, which have no increment */
  renderClockFields(extraOptions = []) {
    const times = [
      { value: '0', label: t('new.no-clock') },
      ...MINUTES.map((value) => ({ value, label: t('new.minutes', { count: Number(value) }) })),
      ...extraOptions,
    ];
    const minutes = this.getEntry(
      'minutes',
      times.map(({ value }) => value),
      '0',
    );
    const increments = INCREMENTS.map((value) => ({ value, label: t('new.seconds', { count: Number(value) }) }));
    const [clock, incrementLabel] = [
      t('new.clock'),
      t(this.rules.seats.length > 2 ? 'new.increment-turn' : 'new.increment'),
    ];
    const setIncrement = (/** @type {string} */ increment) => this.saveEntries({ increment });
    return h(
      'div.pair',
      renderSelectField(clock, times, minutes, (value) => this.updateEntries({ minutes: value })),
      this.timeControl &&
        renderSelectField(incrementLabel, increments, this.getEntry('increment', INCREMENTS, '5'), setIncrement),
    );
  }

  #render() {
    const { rules, position } = this;
    usePieceNames(rules);
    const options = this.#options;
    const fen = this.entries.fen ?? null;
    if (!options) return;
    updateChildren(this.#preview, renderStartPreview(rules, position, options.getBottomSeat(), fen));
    updateChildren(this.#error, position.ending && renderNote(describeEnding(rules, position.ending), 'warning'));
    updateChildren(
      this.#form,
      renderRulesChooser(rules, (text, startFen) => this.#setRules(text, startFen), { withStartPositions: true, fen }),
      options.renderFields(),
      this.#error,
      renderButton(options.submitLabel, options.onSubmit, {
        icon: 'play',
        variant: 'primary large',
        disabled: position.ending !== null,
      }),
    );
  }

  /**
   * @param {string} text
   * @param {string | null} startFen a workshop design's start position
   */
  async #setRules(text, startFen) {
    const rules = await loadRules(text);
    const fen = startFen ?? (await getPreservedFen(this.rules, this.entries.fen ?? null, text));
    this.position = await core.call('position', { rules: rules.text, fen, moves: [] });
    this.rules = rules;
    this.updateEntries({ fen });
  }
}

/** @import { Player, Seat } from '../core/messages.js' */
/** @import { RouteContext } from '../router.js' */

import { t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { buildUrl } from '../router.js';
import { settings } from '../settings.js';
import { NO_AUTOCORRECT, renderField, renderLinkButton, renderNote, renderRadioGroup } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { renderIcon } from '../ui/icons.js';
import { GameForm } from './game-form.js';
import { renderDefaultLevelChoice, renderLevelChoice } from './level-choice.js';
import { mapSeats, savePreferredRules, startGame } from './start.js';

/** Each mode is also the name of its icon. */
export const MODES = /** @type {const} */ (['engine', 'people', 'link', 'watch']);
const MAX_NAME_LENGTH = 60;

/** @param {RouteContext} context */
export async function openNewGameScreen({ query }) {
  return new NewGameForm(await GameForm.open(query)).element;
}

/** The form for a local game. */
class NewGameForm {
  /** @param {GameForm} form */
  constructor(form) {
    this.form = form;
    this.element = form.renderPage({
      path: 'new',
      title: t('new.title'),
      submitLabel: t('new.start'),
      renderFields: () => [
        form.rules.seats.length > 2 ? this.#renderSeatFields() : this.#renderTwoPlayerFields(),
        this.#isByLink ? renderNote(t('new.link-note')) : form.renderClockFields(),
        form.rules.dice && this.#renderSeedField(),
      ],
      getBottomSeat: () => form.rules.seats.find((seat) => this.#getPlayerCode(seat) === 'person'),
      onSubmit: () => this.#start(),
    });
  }

  get #mode() {
    return this.form.getEntry('mode', [...MODES], 'engine');
  }

  get #side() {
    const { form } = this;
    const { seats } = form.rules;
    return form.getEntry('side', this.#mode === 'engine' ? [...seats, 'random'] : seats, form.position.turn);
  }

  /**
   * Returns `person`, `remote` or a level. With four seats, the form can override each seat.
   * @param {Seat} seat
   * @param {string} userSeat
   */
  #getPlayerCode(seat, userSeat = this.#side) {
    const { form } = this;
    const isAgainstOneEngine = this.#mode === 'engine' && form.rules.seats.length === 2;
    const level = String(isAgainstOneEngine ? settings.level : Math.floor(settings.level));
    const opponentCode = { engine: level, people: 'person', link: 'remote', watch: level }[this.#mode];
    const defaultCode = seat === userSeat && this.#mode !== 'watch' ? 'person' : opponentCode;
    if (form.rules.seats.length > 2) return form.getEntry(seat, ['person', 'remote', ...form.levels], defaultCode);
    return this.#mode === 'watch' ? form.getEntry(seat, form.levels, defaultCode) : defaultCode;
  }

  get #isByLink() {
    return this.form.rules.seats.some((seat) => this.#getPlayerCode(seat) === 'remote');
  }

  #renderTwoPlayerFields() {
    const { form } = this;
    const { rules, levels } = form;
    const mode = this.#mode;
    const getSideName = (/** @type {Seat} */ seat) => getSeatName(rules.family, seat);
    const modes = MODES.map((value) => ({ value, label: [renderIcon(value), t(`mode.${value}`)] }));
    const side = form.renderSideChoice(this.#side, { orRandom: mode === 'engine' });
    const names = rules.seats.map((seat) =>
      renderField(t('new.name-of', { side: getSideName(seat) }), this.#renderNameInput(seat)),
    );
    const fields = {
      engine: [renderDefaultLevelChoice(levels.length), side],
      people: h('div.pair', names),
      watch: rules.seats.map((seat) =>
        renderLevelChoice(
          t('new.level-of', { side: getSideName(seat) }),
          levels.length,
          Number(this.#getPlayerCode(seat)),
          (level) => form.saveEntries({ [seat]: String(level) }),
        ),
      ),
    };
    const tiles = renderRadioGroup(t('new.players'), modes, mode, (value) => form.updateEntries({ mode: value }), {
      variant: 'tiles',
    });
    return [this.#appendLiveLink(tiles), mode === 'link' ? [side, fields.people] : fields[mode]];
  }

  #renderSeatFields() {
    const { form } = this;
    const people = [
      { value: 'person', label: t('new.person') },
      { value: 'remote', label: t('mode.link') },
    ];
    const rows = form.renderSeatChoices(people, (seat) => {
      const [side, playerCode] = [getSeatName(form.rules.family, seat), this.#getPlayerCode(seat)];
      return { playerCode, beside: !Number(playerCode) && this.#renderNameInput(seat, t('new.name-of', { side })) };
    });
    return this.#appendLiveLink(rows);
  }

  /**
   * Adds a link to the live game form, with the same rules and position.
   * @param {HTMLElement} players
   */
  #appendLiveLink(players) {
    const href = buildUrl('live/new', { rules: this.form.rules.text, fen: this.form.entries.fen });
    return h('div.stack.tight', players, renderLinkButton(t('live.title'), href, { icon: 'live' }));
  }

  /**
   * @param {Seat} seat
   * @param {string} [label] for an input without a visible label
   */
  #renderNameInput(seat, label) {
    const placeholder = t(label ? 'new.name' : 'new.optional');
    return this.form.renderInput(`${seat}-name`, { maxlength: MAX_NAME_LENGTH, placeholder, 'aria-label': label });
  }

  #renderSeedField() {
    const input = this.form.renderInput('seed', {
      class: 'code',
      inputmode: 'numeric',
      placeholder: t('new.optional'),
      ...NO_AUTOCORRECT,
    });
    return h(
      'details',
      { open: Boolean(this.form.entries.seed) },
      h('summary', t('new.advanced')),
      renderField(t('chaturaji.seed'), input),
      h('p.muted.small', t('chaturaji.seed-note')),
    );
  }

  #start() {
    const { form } = this;
    const { rules, entries } = form;
    const seed = (rules.dice && entries.seed?.normalize('NFKC').trim()) || undefined;
    if (seed && (!/^\d+$/.test(seed) || BigInt(seed) >= 2n ** 64n)) return form.showError(t('chaturaji.bad-seed'));
    const userSeat = this.#side === 'random' ? rules.seats[Math.floor(Math.random() * rules.seats.length)] : this.#side;
    /** @type {(taker: string) => Player} */
    const parsePlayer = (playerCode) =>
      playerCode === 'person' || playerCode === 'remote'
        ? { kind: playerCode }
        : { kind: 'engine', level: Number(playerCode) };
    const seats = mapSeats(rules, (seat) => parsePlayer(this.#getPlayerCode(seat, userSeat)));
    const kinds = Object.values(seats).map(({ kind }) => kind);
    if (kinds.includes('remote') && !kinds.includes('person')) return form.showError(t('new.no-person'));
    const isNamed = (/** @type {Seat} */ seat) =>
      seats[seat]?.kind !== 'engine' && (rules.seats.length > 2 || this.#mode !== 'engine');
    savePreferredRules(rules);
    return startGame({
      rules: rules.text,
      fen: entries.fen,
      seats,
      names: mapSeats(
        rules,
        (seat) => (isNamed(seat) && entries[`${seat}-name`]?.trim().slice(0, MAX_NAME_LENGTH)) || '',
      ),
      clock: this.#isByLink ? null : form.timeControl,
      seed,
    });
  }
}

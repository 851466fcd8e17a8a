/** @import { Seat } from '../core/messages.js' */
/** @import { RouteContext } from '../router.js' */
/** @import { GameOptions } from './protocol.js' */
import { ProblemError } from '../core/client.js';
import { t } from '../i18n/index.js';
import { describeError } from '../i18n/problems.js';
import { GameForm } from '../play/game-form.js';
import { savePreferredRules } from '../play/start.js';
import { buildUrl, navigate } from '../router.js';
import { settings, updateSettings } from '../settings.js';
import { renderButton, renderField, renderSwitch } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { Connection } from './connection.js';
import { getNameInputAttributes } from './format.js';
import { createToken, saveSeat } from './seats.js';

const DAYS = [1, 2, 3, 5, 7, 14];

/** @param {RouteContext} context */
export async function openInvitationScreen({ query, signal }) {
  return new InvitationForm(await GameForm.open(query), signal).element;
}

class InvitationForm {
  /**
   * @param {GameForm} form
   * @param {AbortSignal} signal
   */
  constructor(form, signal) {
    this.form = form;
    this.signal = signal;
    form.entries.minutes ??= '10';
    form.entries.name ??= settings.liveName;
    this.element = form.renderPage({
      path: 'live/new',
      title: t('live.invite'),
      submitLabel: t('live.create'),
      renderFields: () => this.#renderFields(),
      getBottomSeat: () => this.#seat,
      onSubmit: () => this.#create(),
    });
  }

  /** The creator's seat, or undefined if it is random. */
  get #seat() {
    const { rules, entries } = this.form;
    return rules.seats.find((seat) => seat === entries.side);
  }

  /**
   * Returns `open` for a person, or an engine level.
   * @param {Seat} seat
   */
  #getPlayerCode(seat) {
    const { form } = this;
    return form.rules.seats.length > 2 && seat !== this.#seat ? form.getEntry(seat, form.levels, 'open') : 'open';
  }

  #renderFields() {
    const { form } = this;
    const { rules, entries } = form;
    const days = DAYS.map((count) => ({ value: `${count}d`, label: t('live.days', { count }) }));
    const name = form.renderInput('name', getNameInputAttributes());
    const people = [{ value: 'open', label: t('live.a-friend') }];
    return [
      form.renderSideChoice(this.#seat ?? 'random', { orRandom: true }),
      rules.seats.length > 2 &&
        form.renderSeatChoices(people, (seat) =>
          seat === this.#seat ? null : { playerCode: this.#getPlayerCode(seat) },
        ),
      form.renderClockFields(days),
      renderField(t('live.name'), name),
      renderSwitch(t('live.public'), entries.public === '1', (isPublic) =>
        form.saveEntries({ public: isPublic ? '1' : null }),
      ),
      h(
        'div.row',
        renderButton(t('live.set-up'), () => this.#openEditor(), { icon: 'edit', variant: 'small' }),
      ),
    ];
  }

  /** The editor's URL carries the other entries, and its "Play on" returns to this form with them. */
  #openEditor() {
    const { rules, entries } = this.form;
    const [, invitation] = buildUrl('', { ...entries, rules: null, fen: null }).split('?');
    navigate(buildUrl('editor', { rules: rules.text, fen: entries.fen, invitation }));
  }

  /** @returns {GameOptions} */
  get #gameOptions() {
    const { rules, entries, timeControl } = this.form;
    const days = DAYS.find((count) => `${count}d` === entries.minutes);
    const levels = rules.seats.map((seat) => [seat, Number(this.#getPlayerCode(seat))]);
    return {
      rules: rules.text,
      fen: entries.fen ?? null,
      name: entries.name?.trim() ?? '',
      seat: this.#seat,
      computers: Object.fromEntries(levels.filter(([, level]) => level)),
      clock: days ? { kind: 'days', days } : timeControl && { kind: 'real-time', ...timeControl },
      isPublic: entries.public === '1',
    };
  }

  async #create() {
    const { form } = this;
    const [options, token] = [this.#gameOptions, createToken()];
    if (Object.keys(options.computers).length === form.rules.seats.length) return form.showError(t('live.no-seat'));
    const controller = new AbortController();
    const connection = new Connection(AbortSignal.any([this.signal, controller.signal]));
    try {
      const { game, seat } = await connection.rejectOnClose(connection.call('create', { ...options, token }));
      saveSeat(game, { token, seat });
      savePreferredRules(form.rules);
      updateSettings({ liveName: options.name });
      navigate(buildUrl(`live/${game}`));
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      form.showError(describeError(error));
    } finally {
      controller.abort();
    }
  }
}

/** @import { RulesInfo, TourHint } from '../core/messages.js' */

import { joinSentences, t } from '../i18n/index.js';
import { describeError } from '../i18n/problems.js';
import { buildUrl, replaceUrl } from '../router.js';
import { settings, updateSettings } from '../settings.js';
import {
  NO_AUTOCORRECT,
  renderButton,
  renderField,
  renderNote,
  renderRadioGroup,
  renderSelectField,
  renderToolButton,
} from '../ui/controls.js';
import { h, joinClasses, updateChildren } from '../ui/dom.js';
import { renderCopyButton } from '../ui/files.js';
import { announce, notify } from '../ui/notices.js';
import { bindShortcuts } from '../ui/shortcuts.js';
import { playSound } from '../ui/sound.js';
import { isAbortError } from '../ui/tasks.js';
import { Attempt } from './attempt.js';
import { TourBoard } from './board.js';
import { describeHint, describeObstacle, describeProgress } from './descriptions.js';
import { renderPictureControls } from './picture.js';

const BOARD_SIZES = Array.from({ length: 26 }, (_, index) => ({ value: String(index + 1), label: String(index + 1) }));

/** The knight's tour as a puzzle, with undo and hints. */
export class Puzzle {
  /** @type {TourHint | null} the current hint */
  #hint = null;
  #errorText = '';
  #queue = Promise.resolve();
  #status = h('div');
  #messages = h('div.messages');
  #tools = h('div.tools');
  #finished = h('div.stack.tight');
  #moveInput = h('input.code', {
    ...NO_AUTOCORRECT,
    'aria-label': t('tour.type'),
    placeholder: t('tour.type-hint'),
  });
  #pathInput = h('textarea.code', { ...NO_AUTOCORRECT, rows: 2, placeholder: t('tour.paste') });
  stage = h('div.tour-container');

  /**
   * @param {RulesInfo} rules
   * @param {Attempt} attempt
   * @param {AbortSignal} signal
   */
  constructor(rules, attempt, signal) {
    this.rules = rules;
    this.attempt = attempt;
    this.signal = signal;
    this.board = this.#createBoard();
    this.panel = h('div.panel', this.#status, this.#tools, this.#messages, this.#renderOptions());
    this.#pathInput.addEventListener('focus', () => this.#pathInput.select());
    bindShortcuts(
      {
        ArrowLeft: () => this.#step(-1),
        ArrowRight: () => this.#step(1),
        Home: () => this.#step(-Infinity),
        End: () => this.#step(Infinity),
        h: () => this.#requestHint(),
        m: () => this.#moveInput.focus(),
      },
      signal,
    );
    addEventListener('storage', ({ key }) => key?.startsWith(this.attempt.key) && this.restore(), { signal });
  }

  restore() {
    return this.#enqueue(() => this.attempt.restore());
  }

  /**
   * Runs actions in order, regardless of the core's response times.
   * @param {() => Promise<unknown>} action
   */
  #enqueue(action) {
    return (this.#queue = this.#queue.then(async () => {
      [this.#hint, this.#errorText] = [null, ''];
      try {
        await action();
      } catch (error) {
        if (isAbortError(error)) return;
        this.#errorText = describeError(error);
      }
      this.#render();
    }));
  }

  /** @param {string} text */
  #move(text) {
    this.#enqueue(async () => {
      const { attempt } = this;
      if (text === attempt.squares.at(-1)) return;
      if (attempt.squares.length) await attempt.extend(text);
      else await this.#replacePath(text, t('tour.begun'));
      if (this.#moveInput.value === text) this.#moveInput.value = '';
      playSound(attempt.view.solved ? 'end' : 'move');
    });
  }

  /** @param {number} moves */
  #step(moves) {
    this.#enqueue(() => this.attempt.seek(this.attempt.squares.length + moves));
  }

  #requestHint() {
    this.#enqueue(async () => (this.#hint = await this.attempt.fetchHint()));
  }

  /** @param {TourHint} hint */
  #goBack({ keep }) {
    this.#tools.querySelector('button')?.focus({ preventScroll: true });
    this.#enqueue(() => this.attempt.seek(keep));
    this.#requestHint();
  }

  #solve() {
    this.#enqueue(async () => {
      const hint = await this.attempt.fetchHint();
      if (hint.keep < this.attempt.squares.length) this.#hint = hint;
      else await this.#replacePath(hint.tour.join(' '), t('tour.finished'));
    });
  }

  /**
   * Replaces the path, and offers an undo.
   * @param {string} text
   * @param {string} message
   */
  async #replacePath(text, message) {
    const { attempt } = this;
    const { line, squares } = attempt;
    await attempt.set(text);
    const isPreserved = attempt.line === line && attempt.squares.length >= squares.length;
    if (line.length < 2 || isPreserved || attempt.finished.includes(line.join(' '))) return;
    this.#offerUndo(message, squares.length ? squares : line);
  }

  /**
   * @param {string} message
   * @param {string[]} squares
   */
  #offerUndo(message, squares) {
    const { attempt } = this;
    const text = squares.join(' ');
    const restore = () => (attempt === this.attempt ? this.#replacePath(text, t('tour.replaced')) : attempt.set(text));
    notify(message, { action: { label: t('undo'), run: () => this.#enqueue(restore) } });
  }

  /** Clears the board and removes its tour from the finished tours. */
  async #deleteTour() {
    const { attempt } = this;
    const { squares } = attempt;
    await attempt.set('', []);
    attempt.finished = attempt.finished.filter((tour) => tour !== squares.join(' '));
    this.#offerUndo(t('tour.forgotten'), squares);
  }

  #renderFinished() {
    const { finished, squares } = this.attempt;
    const tours = finished.map((value, index) => ({ value, label: `${index + 1}. ${value.replace(/ .* /, '–')}` }));
    const show = (/** @type {string} */ tour) => this.#enqueue(() => this.#replacePath(tour, t('tour.replaced')));
    const remove = () => this.#enqueue(() => this.#deleteTour());
    updateChildren(
      this.#finished,
      tours.length > 0 && renderRadioGroup(t('tour.kept'), tours, squares.join(' '), show),
      finished.includes(squares.join(' ')) &&
        renderButton(t('tour.forget'), remove, { icon: 'trash', variant: 'small quiet' }),
    );
  }

  #createBoard() {
    const handlers = {
      onTap: (/** @type {string} */ square) => this.#move(square),
      onDrop: (/** @type {string} */ _, /** @type {string | null} */ to) => to && this.#move(to),
    };
    const board = new TourBoard(this.rules, this.attempt.view, { label: t('board'), handlers });

    updateChildren(this.stage, board.element);
    return board;
  }

  #renderOptions() {
    const selection = { files: this.attempt.view.files, ranks: this.attempt.view.ranks, closed: this.attempt.closed };
    /** @param {Partial<typeof selection>} changes */
    const change = (changes) => {
      const { files, ranks, closed } = Object.assign(selection, changes);
      this.#enqueue(async () => {
        this.attempt = await Attempt.begin(`${files}x${ranks}`, closed, this.signal);
        this.board = this.#createBoard();
        replaceUrl(buildUrl('tour', { board: this.attempt.board, kind: closed ? 'closed' : 'open' }));
        await this.attempt.restore();
      });
    };
    /** @param {'files' | 'ranks'} side */
    const renderSizeField = (side) =>
      renderSelectField(t(`tour.${side}`), BOARD_SIZES, String(selection[side]), (size) =>
        change({ [side]: Number(size) }),
      );
    const kinds = /** @type {const} */ (['open', 'closed']).map((value) => ({ value, label: t(`tour.${value}`) }));
    const initialKind = selection.closed ? 'closed' : 'open';
    const kindRadios = renderRadioGroup(t('tour.kind'), kinds, initialKind, (kind) =>
      change({ closed: kind === 'closed' }),
    );
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      if (this.#moveInput.value.trim()) this.#move(this.#moveInput.value);
    };
    const load = () => {
      const text = this.#pathInput.value;
      this.#enqueue(() => this.#replacePath(text, t('tour.replaced')));
    };
    return h(
      'div.tour-options.stack',
      h('form.move-box', { onsubmit: submit }, this.#moveInput),
      this.#finished,
      h('div.tour-settings', renderSizeField('files'), renderSizeField('ranks'), kindRadios),
      renderField(t('tour.squares'), this.#pathInput, renderCopyButton(), renderButton(t('tour.check'), load)),
      renderPictureControls(
        () => this.board,
        () => this.attempt.getPath(),
      ),
    );
  }

  #render() {
    const { view, squares, line, board, closed } = this.attempt;
    const hint = view.solved ? null : this.#hint;
    const needsUndo = hint !== null && hint.keep < squares.length;
    const hintText = hint && describeHint(hint, squares);
    const warningText = needsUndo && hint.keep > 0 ? '' : describeObstacle(view);
    const errorText = this.#errorText !== warningText && this.#errorText;
    this.board.show({ ...view, hint: needsUndo ? undefined : hint?.tour[hint.keep], keep: hint?.keep });
    // Rejected text stays in the input, so that it can be corrected.
    if (!errorText) this.#pathInput.value = squares.join(' ');
    this.#status.className = joinClasses('status', view.solved && 'over');
    const title = describeProgress(view);
    const progress =
      !view.solved && h('progress', { value: squares.length, max: this.board.area, 'aria-label': title });
    updateChildren(this.#status, h('h2', title), progress);
    const showsGoal = !errorText && !warningText && !hintText && !view.solved;
    updateChildren(
      this.#messages,
      errorText && renderNote(errorText, 'danger'),
      warningText && renderNote(warningText, 'warning'),
      hintText && renderNote(hintText, needsUndo ? 'warning' : 'good'),
      needsUndo && renderButton(t('tour.go-back'), () => this.#goBack(hint), { icon: 'undo', variant: 'primary' }),
      showsGoal && renderNote(t(closed ? 'tour.goal-closed' : 'tour.goal-open')),
    );
    const cannotHelp = view.solved || (view.obstacle !== null && !squares.length);
    updateChildren(
      this.#tools,
      renderToolButton(t('tour.undo'), 'back', () => this.#step(-1), !squares.length),
      renderToolButton(t('tour.redo'), 'forward', () => this.#step(1), squares.length >= line.length),
      renderToolButton(t('play.hint'), 'hint', () => this.#requestHint(), cannotHelp),
      renderToolButton(t('tour.finish'), 'flag', () => this.#solve(), cannotHelp),
      renderToolButton(t('tour.restart'), 'undo', () => this.#step(-Infinity), !squares.length),
    );
    this.#renderFinished();
    if (settings.tourBoard !== board || settings.tourClosed !== closed)
      updateSettings({ tourBoard: board, tourClosed: closed });
    if (!this.panel.isConnected) return;
    const position = t('tour.sentence', { text: [squares.at(-1), title].filter(Boolean).join(t('comma')) });
    const moves = squares.length > 0 && view.next.length > 0 && t('tour.onward', { squares: view.next.join(' ') });
    announce(errorText || hintText || joinSentences(position, warningText || moves));
  }
}

/** @import { GameCommand, Seat } from '../core/messages.js' */
/** @import { GameView } from '../game/game-view.js' */
/** @import { Clocks } from './clocks.js' */
import { core } from '../core/index.js';
import { isStaleCommandError } from '../game/command-queue.js';
import { formatMove } from '../game/format.js';
import { renderToolLink } from '../game/game-view.js';
import { getSeatsByKind } from '../game/saved.js';
import { joinSentences, t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { buildUrl } from '../router.js';
import { renderButton, renderRadioGroup, renderToolButton } from '../ui/controls.js';
import { showDialog } from '../ui/dialog.js';
import { h, updateChildren } from '../ui/dom.js';
import { notify } from '../ui/notices.js';
import { TaskSlot } from '../ui/tasks.js';
import { describeMoveReasons } from './explanations.js';

/** The user's commands other than moves. */
export class PlayerActions {
  #hintTask;

  /**
   * @param {GameView} view
   * @param {Clocks} clocks
   */
  constructor(view, clocks) {
    this.view = view;
    this.game = view.game;
    this.clocks = clocks;
    this.#hintTask = new TaskSlot(view.signal);
  }

  /**
   * Sends a command. If it is stale, refreshes the game and resolves with false.
   * @param {GameCommand} command
   */
  async send(command) {
    try {
      await this.game.send(command, this.clocks.now);
      return true;
    } catch (error) {
      if (!isStaleCommandError(error)) throw error;
      await this.game.refresh();
      return false;
    }
  }

  renderButtons() {
    const { game, view } = this;
    const { state, saved } = game;
    const hasUserSeat = getSeatsByKind(saved, 'person').length > 0;
    const isReplaying = view.node !== game.end;
    const takeBack = renderToolButton(
      t('play.take-back'),
      'undo',
      () => this.send({ kind: 'take-back', path: view.node.path }),
      isReplaying || !state.canTakeBack,
    );
    const hint = renderToolButton(t('play.hint'), 'hint', () => this.showHint(), !this.#mayHint);
    const query = { ...view.query, at: isReplaying ? view.node.index : null };
    const analyse = renderToolLink(t('nav.analysis'), 'analyse', buildUrl(`analysis/${saved.id}`, query));
    const newGame = renderToolLink(t('new.title'), 'plus', buildUrl('new', { rules: game.rules.text }));
    if (saved.record.ending) return [hasUserSeat && takeBack, analyse, newGame];
    const kind = saved.play?.paused ? 'resume' : 'pause';
    const icon = kind === 'pause' ? kind : 'play';
    const pause = renderButton(t(`play.${kind}`), () => this.send({ kind }), { icon, variant: 'tool', key: 'pause' });
    if (!hasUserSeat) return [pause, analyse, newGame];
    const offer = renderToolButton(t('play.offer-draw'), 'draw', () => this.offerDraw(), !state.mayOfferDraw.length);
    const resign = renderToolButton(t('play.resign'), 'flag', () => this.resign(), !state.mayResign.length);
    return [takeBack, hint, game.rules.seats.length === 2 && offer, resign, kind === 'resume' && pause, analyse];
  }

  get #mayHint() {
    return this.game.state.waitingFor === 'person';
  }

  async showHint() {
    const { game, view } = this;
    if (!this.#mayHint) return;
    const [{ moves, bailsOut, merits }, position] = await Promise.all([
      core.call('hint', game.getLine(game.end), { signal: this.#hintTask.next() }),
      game.loadPosition(game.end),
      view.goTo(game.end),
    ]);
    if (view.position !== position) return;
    const walks = moves.filter(({ walk }) => walk.length > 0);
    view.positionBoard.showAdvice(walks.map(({ walk }, index) => ({ squares: walk, kind: index ? 'other' : 'best' })));
    const advice = t('play.hint-is', { moves: moves.map(formatMove).join(t('comma')) });
    view.messages.showFeedback(
      joinSentences(advice, bailsOut && t('advice.bails-out'), describeMoveReasons(merits)),
      'info',
    );
  }

  async offerDraw() {
    const { game, view } = this;
    const { mayOfferDraw } = game.state;
    const getOpponent = (/** @type {Seat} */ seat) => game.rules.seats.find((otherSeat) => otherSeat !== seat) ?? seat;
    /** @param {Seat} proposer */
    const agreeDraw = (proposer) =>
      Promise.all([proposer, getOpponent(proposer)].map((seat) => this.send({ kind: 'offer-draw', seat })));
    if (getSeatsByKind(game.saved, 'person').length > 1) {
      const formatQuestion = (/** @type {Seat} */ seat) =>
        t('play.draw-question', { side: this.#getSeatName(seat), other: this.#getSeatName(getOpponent(seat)) });
      const labels = { title: t('play.offer-draw'), who: t('play.who-offers'), yes: t('play.accept-draw') };
      const seat = await this.#confirmSeatAction(labels, mayOfferDraw, formatQuestion);
      if (seat) await agreeDraw(seat);
      return;
    }
    const [seat] = mayOfferDraw;
    const side = getOpponent(seat);
    if (game.saved.play?.seats[side]?.kind !== 'engine') return void (await this.send({ kind: 'offer-draw', seat }));
    const accepts = await core.call('offer-draw', { line: game.getLine(game.end), side }, { signal: view.signal });
    if (accepts) await agreeDraw(seat);
    else notify(t('play.draw-declined'));
  }

  async resign() {
    const { rules, state } = this.game;
    const formatQuestion = (/** @type {Seat} */ seat) =>
      joinSentences(
        t('play.resign-question', { side: this.#getSeatName(seat) }),
        rules.seats.length > 2 && t('chaturaji.resign-note'),
      );
    const labels = { title: t('play.resign'), who: t('play.who-resigns'), yes: t('play.resign') };
    const seat = await this.#confirmSeatAction(labels, state.mayResign, formatQuestion);
    if (seat) await this.send({ kind: 'resign', seat });
  }

  /** @param {Seat} seat */
  #getSeatName(seat) {
    return this.game.saved.record.names[seat] || getSeatName(this.game.rules.family, seat);
  }

  /**
   * Confirms an irreversible action. If several people share the screen, it also asks for the seat.
   * @param {{ title: string, who: string, yes: string }} labels
   * @param {Seat[]} seats
   * @param {(seat: Seat) => string} formatQuestion
   * @returns {Promise<Seat | null>}
   */
  #confirmSeatAction({ title, who, yes }, seats, formatQuestion) {
    let chosen = seats.find((seat) => seat === this.game.state.turn) ?? seats[0];
    const text = h('p', { 'aria-live': 'polite' }, formatQuestion(chosen));
    const items = seats.map((value) => ({ value, label: this.#getSeatName(value) }));
    /** @param {(seat: Seat | null) => void} close */
    const content = (close) => [
      seats.length > 1 &&
        renderRadioGroup(who, items, chosen, (seat) => updateChildren(text, formatQuestion((chosen = seat)))),
      text,
      h(
        'div.row.end',
        renderButton(t('play.play-on'), () => close(null)),
        renderButton(yes, () => close(chosen), { variant: 'primary' }),
      ),
    ];
    return showDialog(title, content, { signal: this.view.signal });
  }
}

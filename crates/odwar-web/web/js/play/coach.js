/** @import { Coaching, Fault, MoveView, PositionView } from '../core/messages.js' */
/** @import { GameView } from '../game/game-view.js' */
import { Marks, renderStaticBoard } from '../board/board.js';
import { getPiecesAfterMove } from '../board/position-board.js';
import { core } from '../core/index.js';
import { getSeatsByKind } from '../game/saved.js';
import { t } from '../i18n/index.js';
import { settings, updateSettings } from '../settings.js';
import { renderButton, renderNote, renderSwitch } from '../ui/controls.js';
import { showDialog } from '../ui/dialog.js';
import { h, updateChildren } from '../ui/dom.js';
import { describeMoveFlaw, describeThreat } from './explanations.js';
import { getOpponentLevel } from './levels.js';

/** With the setting `auto`, the coach is on against the levels below this. */
const MIN_UNCOACHED_LEVEL = 4;
const MAX_THREAT_NOTES = 2;

/** Warns before a bad move, and marks hanging pieces. Only two-player games have a coach. */
export class Coach {
  switches = h('div.coach-switches');
  #threats = h('div.stack', { 'aria-live': 'polite' });
  /** @type {{ position: PositionView, coaching: Promise<Coaching> } | undefined} */
  #cached;

  /** @param {GameView} view */
  constructor(view) {
    const { rules, saved } = view.game;
    this.view = view;
    this.isAvailable = rules.seats.length === 2 && getSeatsByKind(saved, 'person').length > 0;
    view.messages.element.append(this.#threats);
    this.#renderSwitches();
  }

  get #isOn() {
    const isLowLevel = (getOpponentLevel(this.view.game.saved) ?? Infinity) < MIN_UNCOACHED_LEVEL;
    return this.isAvailable && (settings.coach === 'auto' ? isLowLevel : settings.coach === 'on');
  }

  /** Updates for the displayed position. It prefetches the warnings, so that `confirmMove` need not wait. */
  async update() {
    const { view } = this;
    const { position } = view;
    const isNeeded = this.isAvailable && position && view.mayMove && (this.#isOn || settings.showsHanging);
    const coaching = isNeeded ? await this.#loadCoaching(position) : null;
    if (position !== view.position) return;
    const hanging = (settings.showsHanging && view.mayMove && coaching?.hanging) || [];
    view.positionBoard.markHanging(hanging.map(({ to }) => to));
    /** @param {MoveView} move */
    const renderThreat = (move) =>
      renderNote(describeThreat(view.game.rules, move), move.piece.side === position?.turn ? 'good' : 'warning');
    updateChildren(this.#threats, hanging.slice(0, MAX_THREAT_NOTES).map(renderThreat));
  }

  /**
   * Resolves with whether to play the move.
   * @param {MoveView} move
   */
  async confirmMove(move) {
    const { position } = this.view;
    // `GameView` has already confirmed a capture that draws.
    if (!this.#isOn || !position || move.draws) return true;
    const { warnings } = await this.#loadCoaching(position);
    const flaw = warnings.find(({ code }) => code === move.code)?.fault;
    return !flaw || position !== this.view.position || this.#showWarningDialog(position, move, flaw);
  }

  /** @param {PositionView} position the displayed position */
  #loadCoaching(position) {
    const { game, node } = this.view;
    if (this.#cached?.position !== position)
      this.#cached = { position, coaching: core.call('coach', game.getLine(node)) };
    return this.#cached.coaching;
  }

  /**
   * @param {PositionView} position
   * @param {MoveView} move
   * @param {Fault} flaw
   */
  async #showWarningDialog(position, move, flaw) {
    const { game, bottom, signal } = this.view;
    const reply = 'reply' in flaw && flaw.reply;
    const picture = renderStaticBoard(game.rules, getPiecesAfterMove(position.pieces, move), {
      label: t('coach.picture'),
      bottom,
      marks: new Marks().add('last', move.from, move.to).add('attacked', ...(reply ? [reply.to] : [])),
      shapes: reply ? [{ squares: reply.walk, kind: 'best' }] : [],
    });
    /** @param {(answer: 'play' | 'off' | null) => void} close */
    const content = (close) => {
      const cancelButton = renderButton(t('coach.think'), () => close(null), { variant: 'primary' });
      cancelButton.autofocus = true;
      return [
        h('p', describeMoveFlaw(game.rules, flaw, position.turn)),
        picture,
        h('div.row', [cancelButton, renderButton(t('coach.play-anyway'), () => close('play'))]),
        renderButton(t('coach.turn-off'), () => close('off'), { variant: 'small quiet' }),
      ];
    };
    const answer = await showDialog(t('coach.title', { move: move.text }), content, {
      variant: 'coach-dialog',
      signal,
    });
    if (answer === 'off') this.#applySettings({ coach: 'off' });
    return answer === 'play';
  }

  /** @param {Parameters<typeof updateSettings>[0]} changes */
  #applySettings(changes) {
    updateSettings(changes);
    this.#renderSwitches();
    this.update();
  }

  #renderSwitches() {
    updateChildren(
      this.switches,
      this.isAvailable && [
        renderSwitch(t('coach.switch'), this.#isOn, (isOn) => this.#applySettings({ coach: isOn ? 'on' : 'off' })),
        renderSwitch(t('coach.hanging'), settings.showsHanging, (showsHanging) =>
          this.#applySettings({ showsHanging }),
        ),
      ],
    );
  }
}

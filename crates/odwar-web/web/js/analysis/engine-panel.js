/** @import { Analysis, Ending, EngineLine, LineMove, PositionView, Score } from '../core/messages.js' */
/** @import { GameView } from '../game/game-view.js' */
import { ProblemError } from '../core/client.js';
import { core } from '../core/index.js';
import { describeEnding, formatMove, formatResult } from '../game/format.js';
import { formatMoveNumber } from '../game/move-list.js';
import { t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { describeError } from '../i18n/problems.js';
import { settings, updateSettings } from '../settings.js';
import { renderSelect, renderSwitch } from '../ui/controls.js';
import { h, joinClasses, updateChildren } from '../ui/dom.js';
import { renderIcon } from '../ui/icons.js';
import { sleep, TaskSlot, throttle } from '../ui/tasks.js';
import { EvaluationBar, formatPercent, formatScore, formatWdl } from './score.js';
import { TablebasePanel } from './tablebase-panel.js';

const MAX_LINES = 5;
/** Avoids starting a search for each position during fast navigation. */
const DEBOUNCE_MS = 80;
/** The first depths arrive too fast to read, and rendering each would delay the board. */
const RENDER_INTERVAL_MS = 300;

/** Analyses the displayed position, and renders the engine's lines as they arrive. */
export class EnginePanel {
  #score = h('strong.engine-score');
  #progress = h('span');
  #wdl = h('span');
  #lines = h('ol.engine-lines');
  #switch = h('span.engine-switch');
  #tablebasePanel = new TablebasePanel((move) => this.#position === this.view.position && this.onPlay([move]));
  #search;
  /** @type {PositionView | null} */
  #position = null;
  #isSuspended = false;
  /** @type {Set<number>} by line index */
  #expandedLines = new Set();

  /**
   * @param {GameView} view
   * @param {(moves: LineMove[]) => void} onPlay
   */
  constructor(view, onPlay) {
    const { rules } = view.game;
    this.view = view;
    this.onPlay = onPlay;
    /** A four-seat game has no bar. Its score is the mover's probability of first place. */
    this.bar = rules.seats.length === 2 ? new EvaluationBar(rules) : null;
    this.#search = new TaskSlot(view.signal);
    const counts = Array.from({ length: MAX_LINES }, (_, index) => ({
      value: String(index + 1),
      label: t('analysis.lines', { count: index + 1 }),
    }));
    const count = renderSelect(t('analysis.line-count'), counts, String(settings.engineLines), (value) => {
      updateSettings({ engineLines: Number(value) });
      this.#restart();
    });
    const header = h('div.engine-head', this.#score, this.#switch, count);
    const details = h('p.muted.engine-facts', this.#wdl, this.#progress);
    const attributes = { class: 'engine', 'aria-label': t('analysis.engine') };
    this.element = h('section', attributes, header, details, this.#lines, this.#tablebasePanel.element);
    this.#renderSwitch();
  }

  /** @param {PositionView | null} position null while the next position loads */
  setPosition(position) {
    if (position === this.#position) return;
    this.#position = position;
    this.#restart();
  }

  toggle() {
    updateSettings({ engineOn: !settings.engineOn });
    this.#renderSwitch();
    this.#restart();
  }

  /**
   * Suspends the analysis while a review uses the CPU.
   * @param {boolean} isSuspended
   */
  setSuspended(isSuspended) {
    this.#isSuspended = isSuspended;
    this.#restart();
  }

  #renderSwitch() {
    updateChildren(
      this.#switch,
      renderSwitch(t('analysis.engine'), settings.engineOn, () => this.toggle()),
    );
  }

  async #restart() {
    const signal = this.#search.next();
    const position = this.#position;
    if (!position || signal.aborted) return;
    const isOn = settings.engineOn && !this.#isSuspended && !position.mustThrow;
    this.view.positionBoard.showAdvice([]);
    this.element.style.setProperty('--lines', String(settings.engineOn ? settings.engineLines : 0));
    for (const part of [this.#lines, this.#progress, this.#wdl]) updateChildren(part);
    this.#tablebasePanel.clear();
    updateChildren(this.#score, isOn ? '…' : '–');
    if (position.ending) return this.#showEnding(position.ending);
    if (position.mustThrow) updateChildren(this.#wdl, t('chaturaji.choose-throw'));
    if (!isOn) return this.bar?.show(null);
    await sleep(DEBOUNCE_MS, signal);
    if (position !== this.view.position) return;
    const request = { line: this.view.game.getLine(this.view.node), lines: settings.engineLines };
    const onUpdate = throttle(
      RENDER_INTERVAL_MS,
      (/** @type {Analysis} */ analysis) => this.#renderAnalysis(position, analysis),
      signal,
    );
    try {
      onUpdate(await core.call('analyse', request, { signal, onUpdate }));
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      updateChildren(this.#score, '–');
      updateChildren(this.#lines, h('li.engine-ending', describeError(error)));
      this.bar?.show(null);
    }
  }

  /** @param {Ending} ending */
  #showEnding(ending) {
    const [winner] = ending.winners;
    const value = winner ? (winner === 'south' ? 1 : -1) : 0;
    updateChildren(this.#score, formatResult(ending));
    updateChildren(this.#lines, h('li.engine-ending', describeEnding(this.view.game.rules, ending)));
    this.bar?.show({ value, winIn: value ? 0 : null, share: (1 + value) / 2, chances: value ? null : [0, 1000, 0] });
  }

  /** @param {Score} score */
  #formatScore(score) {
    return this.bar ? formatScore(score) : formatPercent(score.share);
  }

  /**
   * @param {PositionView} position
   * @param {Analysis} analysis
   */
  #renderAnalysis(position, { depth, lines, exact, solving }) {
    if (position !== this.view.position) return;
    if (solving) this.#tablebasePanel.showSolving(solving);
    if (!lines.length) return;
    const { rules } = this.view.game;
    const [{ score }] = lines;
    const seatName = getSeatName(rules.family, position.turn);
    this.bar?.show(score);
    updateChildren(this.#score, this.#formatScore(score));
    updateChildren(this.#wdl, this.bar ? formatWdl(rules, score) : t('chaturaji.chance', { army: seatName }));
    updateChildren(this.#progress, !exact.length && t('analysis.progress', { depth }));
    this.#tablebasePanel.show(exact, seatName);
    updateChildren(
      this.#lines,
      lines.map((line, lineIndex) => this.#renderLine(position, line, lineIndex)),
    );
    const arrows = lines.flatMap(({ moves: [{ walk }] }, lineIndex) => {
      const kind = lineIndex ? /** @type {const} */ ('other') : /** @type {const} */ ('best');
      return walk.length ? [{ squares: [walk[0], walk[walk.length - 1]], kind }] : [];
    });
    this.view.positionBoard.showAdvice(arrows.reverse());
  }

  /**
   * A click on a move plays the line up to that move. A click on the score plays the full line.
   * @param {PositionView} position
   * @param {EngineLine} line
   * @param {number} lineIndex
   */
  #renderLine(position, { score, moves }, lineIndex) {
    /** @param {number} moveCount */
    const createPlayAttributes = (moveCount) => ({
      type: 'button',
      // The second click of a double click would play a move of the next position's line.
      onclick: (/** @type {MouseEvent} */ { detail }) =>
        detail < 2 && position === this.view.position && this.onPlay(moves.slice(0, moveCount)),
    });
    const moveButtons = moves.map((move, index) => {
      const attributes = { tabindex: index ? -1 : 0, 'data-key': `move-${lineIndex}-${index}` };
      const text = `${formatMoveNumber(move, moves[index - 1])} ${formatMove(move)}`.trim();
      return h('button', { ...createPlayAttributes(index + 1), ...attributes }, text);
    });
    /** @param {{ currentTarget: HTMLElement }} event */
    const toggleExpanded = ({ currentTarget }) => {
      if (!this.#expandedLines.delete(lineIndex)) this.#expandedLines.add(lineIndex);
      currentTarget.ariaExpanded = String(currentTarget.parentElement?.classList.toggle('whole'));
    };
    const [isExpanded, label] = [this.#expandedLines.has(lineIndex), t('analysis.whole-line')];
    const expandAttributes = {
      'aria-label': label,
      title: label,
      'aria-expanded': isExpanded,
      onclick: toggleExpanded,
    };
    const scoreAttributes = { class: 'line-score', title: t('analysis.play-line'), 'data-key': `line-${lineIndex}` };
    return h(
      'li',
      { class: joinClasses(isExpanded && 'whole') },
      h('button', { ...createPlayAttributes(moves.length), ...scoreAttributes }, this.#formatScore(score)),
      h('div.line-moves', moveButtons),
      h('button.fold', { type: 'button', 'data-key': `fold-${lineIndex}`, ...expandAttributes }, renderIcon('forward')),
    );
  }
}

/** @import { HistoricTour, RulesInfo } from '../core/messages.js' */

import { t, translate } from '../i18n/index.js';
import { buildUrl, replaceUrl } from '../router.js';

import { renderButton, renderRadioGroup } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { bindShortcuts } from '../ui/shortcuts.js';
import { sleep, TaskSlot } from '../ui/tasks.js';
import { TourBoard } from './board.js';
import { renderPictureControls } from './picture.js';

const MOVE_MS = 480;

/** Plays the historical tours. With reduced motion, a tour is shown complete until it is played. */
export class Gallery {
  #visibleCount = 1;
  #isPlaying = false;
  #playback;
  #description = h('div.stack.tight');
  #toolbar = h('div.toolbar');
  #positionLabel = h('span.small.muted');
  #slider = h('input', {
    type: 'range',
    min: 1,
    'aria-label': t('tour.position'),
    oninput: () => this.#stopAt(this.#slider.valueAsNumber),
  });
  stage = h('div.tour-container');

  /**
   * @param {RulesInfo} rules
   * @param {HistoricTour[]} tours
   * @param {string | null} name the initial tour
   * @param {AbortSignal} signal
   */
  constructor(rules, tours, name, signal) {
    this.rules = rules;
    this.#playback = new TaskSlot(signal);
    this.tour = tours.find((tour) => tour.name === name) ?? tours[0];
    this.board = this.#createBoard();
    /** @param {number} index */
    const selectTour = (index) => {
      this.tour = tours[index];
      this.board = this.#createBoard();
      this.#showTour();
      replaceUrl(buildUrl('tour/gallery', { name: this.tour.name }));
    };
    const names = tours.map((tour, value) => ({ value, label: translate(`tour.${tour.name}.name`) }));
    this.panel = h(
      'div.panel',
      this.#toolbar,
      h(
        'div.tour-options.stack',
        h('div.row.tight.tour-slider', this.#slider, this.#positionLabel),
        renderRadioGroup(t('tour.gallery'), names, tours.indexOf(this.tour), selectTour, { hideLegend: true }),
        this.#description,
        renderPictureControls(
          () => this.board,
          () => this.#getPath(),
        ),
        h('p.muted.small', t('tour.sources')),
      ),
    );
    bindShortcuts(
      {
        ArrowLeft: () => this.#stopAt(this.#visibleCount - 1),
        ArrowRight: () => this.#stopAt(this.#visibleCount + 1),
        Home: () => this.#stopAt(1),
        End: () => this.#stopAt(Infinity),
      },
      signal,
    );
    this.#showTour();
  }

  #getPath() {
    const { files, ranks, closed, squares } = this.tour.view;
    return { board: `${files}x${ranks}`, closed, text: squares.join(' ') };
  }

  #createBoard() {
    const label = [translate(`tour.${this.tour.name}.title`), this.#getPath().text].join(t('comma'));
    const board = new TourBoard(this.rules, this.tour.view, { label });

    updateChildren(this.stage, board.element);
    return board;
  }

  #showTour() {
    const { name, view } = this.tour;
    updateChildren(
      this.#description,
      h('h2', translate(`tour.${name}.title`)),
      h('p.label', t(view.closed ? 'tour.shape-closed' : 'tour.shape-open', { files: view.files, ranks: view.ranks })),
      h('p', translate(`tour.${name}.story`)),
    );
    this.#slider.max = String(view.squares.length);
    this.#stopAt(Infinity);
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches) this.#play();
  }

  async #play() {
    const signal = this.#playback.next();
    this.#isPlaying = true;
    this.#showStep(this.#visibleCount < this.board.area ? this.#visibleCount : 1);
    this.#renderToolbar();
    while (this.#visibleCount < this.board.area) {
      await sleep(MOVE_MS, signal);
      this.#showStep(this.#visibleCount + 1);
    }
    this.#stopAt(this.#visibleCount);
  }

  /** @param {number} step */
  #stopAt(step) {
    this.#playback.cancel();
    this.#isPlaying = false;
    this.#showStep(step);
    this.#renderToolbar();
  }

  /** @param {number} step */
  #showStep(step) {
    const { squares, closed } = this.tour.view;
    const count = (this.#visibleCount = Math.min(Math.max(step, 1), squares.length));
    this.board.show({ squares: squares.slice(0, count), closed: closed && count === squares.length });
    this.#positionLabel.textContent = `${count} / ${squares.length} · ${squares[count - 1]}`;
    this.#slider.value = String(count);
    this.#slider.setAttribute('aria-valuetext', this.#positionLabel.textContent);
  }

  #renderToolbar() {
    const variant = 'bare quiet';
    const stepBy = (/** @type {number} */ count) => this.#stopAt(this.#visibleCount + count);
    updateChildren(
      this.#toolbar,
      renderButton(t('moves.first'), () => stepBy(-Infinity), { icon: 'first', variant }),
      renderButton(t('moves.back'), () => stepBy(-1), { icon: 'back', variant }),
      this.#isPlaying
        ? renderButton(t('play.pause'), () => stepBy(0), { icon: 'pause', variant, key: 'play' })
        : renderButton(t('tour.play'), () => this.#play(), { icon: 'play', variant, key: 'play' }),
      renderButton(t('moves.forward'), () => stepBy(1), { icon: 'forward', variant }),
      renderButton(t('moves.last'), () => stepBy(Infinity), { icon: 'last', variant }),
    );
  }
}

/** @import { Brush, Drawn } from '../core/messages.js' */
/** @import { Shape } from './shapes.js' */
import { t } from '../i18n/index.js';
import { renderButton, renderRadioGroup } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { announce } from '../ui/notices.js';

/** @type {Brush[]} */
const BRUSHES = ['green', 'red', 'blue', 'yellow'];

/**
 * The brush that the modifier keys select for a right-button drag, as on lichess.
 * @param {MouseEvent} event
 */
export function getModifierBrush({ shiftKey, ctrlKey, altKey, metaKey }) {
  return BRUSHES[Number(shiftKey || ctrlKey) + 2 * Number(altKey || metaKey)];
}

/** @param {Drawn} drawn */
function describeAnnotation({ from, to, brush }) {
  return t(from === to ? 'sketch.ring' : 'sketch.arrow', { from, to, colour: t(`sketch.${brush}`) });
}

/** The arrows and rings that the user draws on a board. */
export class AnnotationLayer {
  /** @type {Drawn[]} */
  drawn = [];
  /** @type {Brush | null} while set, every press draws, which supports touch and keyboard input */
  brush = null;
  /**
   * @type {((change: { drawn: Drawn[], erased: Drawn[] }) => void) | null} if null, the next click clears the
   *   annotations
   */
  onChange = null;
  /** @type {string | null} the first square of an unfinished arrow */
  #arrowStart = null;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @returns {Shape[]} */
  get shapes() {
    /** @type {Shape[]} */
    const pending =
      this.#arrowStart && this.brush ? [{ squares: [this.#arrowStart], kind: 'begun', brush: this.brush }] : [];
    /** @type {(drawn: Drawn) => Shape} */
    const toShape = ({ from, to, brush }) => ({ squares: [...new Set([from, to])], kind: 'drawn', brush });
    return [...this.drawn.map(toShape), ...pending];
  }

  /**
   * The accessible labels of the annotations that start on `square`.
   * @param {string} square
   */
  getLabels(square) {
    return this.drawn.filter(({ from }) => from === square).map(describeAnnotation);
  }

  /** @param {Drawn[]} drawn */
  show(drawn) {
    if (!drawn.length && !this.drawn.length) return;
    this.drawn = drawn;
    this.#redraw();
  }

  /** @param {Brush | null} brush */
  setBrush(brush) {
    [this.brush, this.#arrowStart] = [brush, null];
    this.#redraw();
  }

  /**
   * The first tap starts an arrow, and the second ends it. Two taps on one square make a ring.
   * @param {string} square
   */
  tap(square) {
    if (this.#arrowStart && this.brush) return this.toggle({ from: this.#arrowStart, to: square, brush: this.brush });
    this.#arrowStart = square;
    this.#redraw();
    announce(t('sketch.begun', { from: square }));
  }

  /**
   * Adds `annotation`, replacing any on the same squares, or removes it if it already exists.
   * @param {Drawn} annotation
   */
  toggle(annotation) {
    const old = this.drawn.find(({ from, to }) => from === annotation.from && to === annotation.to);
    const isErased = old?.brush === annotation.brush;
    this.#applyChange(isErased ? [] : [annotation], old ? [old] : []);
    announce(isErased ? t('sketch.erased') : describeAnnotation(annotation));
  }

  /** Renders the brush selector and the Clear button. */
  renderTools() {
    const items = BRUSHES.map((value) => ({
      value,
      label: [h('span', { class: `swatch ${value}` }), h('span.visually-hidden', t(`sketch.${value}`))],
    }));
    return h(
      'div.sketch-tools',
      renderRadioGroup(t('sketch.colour'), items, this.brush, (brush) => this.setBrush(brush), { hideLegend: true }),
      renderButton(t('sketch.clear'), () => this.#applyChange([], this.drawn), { icon: 'erase', variant: 'small' }),
      h('p.muted.small', t('sketch.how')),
    );
  }

  /**
   * @param {Drawn[]} drawn
   * @param {Drawn[]} erased
   */
  #applyChange(drawn, erased) {
    this.#arrowStart = null;
    this.drawn = [...this.drawn.filter((annotation) => !erased.includes(annotation)), ...drawn];
    this.#redraw();
    this.onChange?.({ drawn, erased });
  }
}

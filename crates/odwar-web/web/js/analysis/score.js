/** @import { RulesInfo, Score } from '../core/messages.js' */
import { language, t } from '../i18n/index.js';
import { getSeatName } from '../i18n/names.js';
import { h, updateChildren } from '../ui/dom.js';

/** @param {number} share from 0 to 1 */
export function formatPercent(share) {
  return share.toLocaleString(language, { style: 'percent' });
}

/** @param {Pick<Score, 'value' | 'winIn'>} score */
export function formatScore({ value, winIn }) {
  const sign = value < 0 ? '−' : '+';
  if (winIn === 0) return value > 0 ? '1–0' : '0–1';
  if (winIn !== null) return `#${value < 0 ? sign : ''}${winIn}`;
  const magnitude = (Math.abs(value) / 100).toFixed(1);
  return magnitude === '0.0' ? magnitude : sign + magnitude;
}

/**
 * Formats the win, draw and loss probabilities, if the score has them.
 * @param {RulesInfo} rules
 * @param {Score} score
 */
export function formatWdl({ family }, { chances }) {
  if (!chances) return '';
  const [south, north] = [getSeatName(family, 'south'), getSeatName(family, 'north')];
  const [win, draw, loss] = chances.map((thousandths) => formatPercent(thousandths / 1000));
  return t('analysis.chances', { south, north, win, draw, loss });
}

/** The bar beside the board, which shows the win, draw and loss probabilities. */
export class EvaluationBar {
  /** @param {RulesInfo} rules */
  constructor(rules) {
    this.rules = rules;
    this.element = h('div', { class: `evaluation ${rules.family}`, role: 'img' });
    updateChildren(this.element, h('div.drawn'), h('div'));
    this.show(null);
  }

  /** @param {Score | null} score */
  show(score) {
    const { element } = this;
    const label = [t('analysis.evaluation'), score ? formatScore(score) : '–', score && formatWdl(this.rules, score)];
    const [win, draw] = score?.chances?.map((thousandths) => thousandths / 1000) ?? [score?.share ?? 0.5, 0];
    element.classList.toggle('idle', score === null);
    element.ariaLabel = element.title = label.filter(Boolean).join(t('comma'));
    element.style.setProperty('--share', String(win));
    element.style.setProperty('--unlost', String(win + draw));
  }
}

/** @import { Catalog, RuleOption, RulesInfo } from '../core/messages.js' */
/** @import { Child } from '../ui/dom.js' */
import { renderStaticBoard } from '../board/board.js';
import { renderPiece } from '../board/pieces.js';
import { loadRules } from '../core/index.js';
import { describeGoal } from '../game/format.js';
import { joinSentences, listKeySuffixes, t, translate } from '../i18n/index.js';
import { getOptionText, getOptionValueText, getPieceName, getPresetText, getSeatName } from '../i18n/names.js';
import { describePiece, describeTurn, renderEndingList } from '../rules/descriptions.js';
import { renderDiffersBadge, renderProvenanceBadge } from '../rules/options.js';
import { renderSmithNames } from '../rules/smith.js';
import { getRulesetTitle } from '../rules/titles.js';
import { renderNote } from '../ui/controls.js';
import { h, joinClasses } from '../ui/dom.js';
import { PASSAGES } from './burroughs.js';
import { InteractiveDiagram } from './diagram.js';
import { renderHistory } from './history.js';

/**
 * @typedef {object} ChapterContext
 * @property {Catalog} catalog
 * @property {RulesInfo[]} rulesets the selected rules, followed by the compared rules, if any
 * @property {AbortSignal} signal
 */

/** @param {RulesInfo} rules */
const listSources = ({ family }) => listKeySuffixes(`source.${family}.`);

/**
 * @param {ChapterContext} context
 * @param {string} name
 */
function findOption({ catalog, rulesets }, name) {
  return catalog.options.find((option) => option.family === rulesets[0].family && option.name === name);
}

/**
 * The text of an option's value under `rules`.
 * @param {RuleOption} option
 * @param {RulesInfo} rules
 */
function getSettingText(option, rules) {
  return getOptionValueText(option, rules.settings[option.name] ?? '');
}

/**
 * The title of `rules`, or undefined if nothing is compared with them.
 * @param {RulesInfo[]} rulesets
 * @param {RulesInfo} rules
 */
function getComparisonTitle(rulesets, rules) {
  return rulesets.length > 1 ? getRulesetTitle(rules, { comparedWith: rulesets }) : undefined;
}

/** @param {ChapterContext} context */
async function renderOverview({ catalog, rulesets }) {
  return rulesets.map((rules, index) => {
    const { family, seats, start } = rules;
    const [{ kind }] = rules.pieces;
    const preset = catalog.presets.find(({ name }) => name === rules.preset);
    const presetText = preset && getPresetText(preset);
    const sourceKey = rules.overrides.length ? 'guide.changed-reading' : 'guide.reading';
    const turn = describeTurn(rules);
    const seatLabels = seats.map((side) =>
      h('span.row.tight', renderPiece(rules, { side, kind }), getSeatName(family, side)),
    );
    const text = h(
      'div.stack',
      index === 0 && [h('p.lead', describeGoal(rules)), h('p', t(`guide.basics.${family}`))],
      h('p.row.seats', seatLabels),
      h('p', joinSentences(t('guide.begins', { side: getSeatName(family, start.turn) }), turn)),
      presetText && h('p.muted', t(sourceKey, { ...presetText, source: presetText.source.replace(/[.。]$/, '') })),
      h('h3', t('guide.endings')),
      renderEndingList(rules, rulesets[1 - index]),
    );
    return h(
      'section.card.overview',
      h('h2', getComparisonTitle(rulesets, rules) ?? t('guide.in-brief')),
      renderStaticBoard(rules, start.pieces, { label: t('editor.start') }),
      text,
    );
  });
}

/**
 * @param {ChapterContext} context
 * @param {RulesInfo['pieces'][number]} piece
 */
async function renderPieceCard({ rulesets, signal }, { kind, letter, value }) {
  const [{ family, seats }] = rulesets;
  const figures = rulesets.map((rules) => {
    const label = getComparisonTitle(rulesets, rules);
    const caption = [h('p', describePiece(rules, kind)), renderSmithNames(rules, kind)];
    return { rules, label, heading: label, caption };
  });
  const diagram = await new InteractiveDiagram(kind, figures, { signal }).update();
  const details = [
    translate(`insignia.${kind}`, {}, ''),
    value !== null && translate(`guide.worth.${family}`, { count: value }, ''),
  ];
  const name = h(
    'div',
    h('h2', getPieceName(kind), ' ', h('code', letter)),
    h('p.muted.small', details.filter(Boolean).join(' · ')),
  );
  const images = seats.slice(0, 2).map((side) => renderPiece(rulesets[0], { side, kind }));
  return h('section.card.piece-card', { 'data-piece': kind }, h('header.piece-head', images, name), diagram.element);
}

/** @param {ChapterContext} context */
async function renderPieces(context) {
  const isComparing = context.rulesets.length > 1;
  const cards = await Promise.all(context.rulesets[0].pieces.map((piece) => renderPieceCard(context, piece)));
  return [
    renderNote([t('guide.how'), isComparing && ` ${t('guide.how-compare')}`]),
    h('div', { class: joinClasses('piece-cards', isComparing && 'comparing') }, cards),
  ];
}

/** @param {ChapterContext} context */
async function renderOptions({ catalog, rulesets }) {
  const options = catalog.options.filter(({ family }) => family === rulesets[0].family);
  const rows = options.map((option) => {
    const { title, summary, source } = getOptionText(option);
    const differs = new Set(rulesets.map(({ settings }) => settings[option.name])).size > 1;
    const values = rulesets.map((rules) => {
      const valueText = getSettingText(option, rules);
      return h(
        'p.setting',
        rulesets.length > 1 && h('span.label', getComparisonTitle(rulesets, rules)),
        h('strong', valueText.title),
        valueText.meaning,
      );
    });
    const heading = h('h2', title, ' ', renderProvenanceBadge(option.provenance), ' ', differs && renderDiffersBadge());
    const description = h('div.stack.tight', heading, h('p', summary), h('p.muted.small', source));
    return h('section.point', { class: differs ? 'disputed' : null }, description, h('div.settings', values));
  });
  return [renderNote(translate(`guide.points-note.${rulesets[0].family}`)), h('div.card.flush', rows)];
}

/** @param {ChapterContext} context */
async function renderPassages(context) {
  /**
   * @param {string} sourceName
   * @param {string | null} text
   */
  const renderQuote = (sourceName, text) =>
    h('div', h('p.label', sourceName), text ? h('blockquote', { lang: 'en' }, text) : h('p.muted', t('guide.silent')));
  const [rules] = context.rulesets;
  const rows = PASSAGES.map(({ subject: key, chapter, appendix, piece, options = [] }) => {
    const settings = options.flatMap((name) => findOption(context, name) ?? []);
    const text = joinSentences(
      piece && describePiece(rules, piece),
      ...settings.map((option) => getSettingText(option, rules).meaning),
    );
    const selected = text !== '' && h('p.small.in-force', h('strong', t('guide.in-force')), ' ', text);
    return h(
      'section.passage',
      h('h2', translate(key)),
      renderQuote(t('guide.chapter-two'), chapter),
      renderQuote(t('guide.appendix'), appendix),
      selected,
    );
  });
  return [renderNote(t('guide.burroughs-note')), h('div.card.flush', rows)];
}

/** @param {ChapterContext} context */
async function renderElephants(context) {
  const [selected] = context.rulesets;
  const option = /** @type {RuleOption} */ (findOption(context, 'elephant'));
  const loadingFigures = option.values.map(async ({ name }) => {
    const { title } = getOptionValueText(option, name);
    const badge = selected.settings.elephant === name && h('span.badge.live', t('guide.in-force'));
    const rules = await loadRules(`${selected.text},elephant=${name}`);
    const caption = [h('p', describePiece(rules, 'gaja')), h('p.muted.small', translate(`guide.elephant.${name}`))];
    return { rules, label: title, heading: h('h2', title, ' ', badge), caption };
  });
  const diagram = await new InteractiveDiagram('gaja', await Promise.all(loadingFigures), {
    signal: context.signal,
    marksDifferences: false,
  }).update();
  return [renderNote([getOptionText(option).source, ' ', t('guide.how')]), h('div.card.elephants', diagram.element)];
}

/** @param {ChapterContext} context */
async function renderSources({ rulesets: [rules] }) {
  const items = listSources(rules).map((name) =>
    h('li', h('strong', translate(`source.${name}.title`)), h('p.muted', translate(`source.${rules.family}.${name}`))),
  );
  return h(
    'div.card.stack.prose',
    h('h2', t('guide.chapter.sources')),
    h('ul.sources', items),
    h('p.muted.small', t('guide.translations')),
  );
}

/**
 * The guide's chapters in order. One with `isAvailable` is offered only for the rules that satisfy it.
 * @type {{ name: string, isAvailable?: (rules: RulesInfo) => boolean, render: (context: ChapterContext) => Promise<Child> }[]}
 */
export const CHAPTERS = [
  { name: 'overview', render: renderOverview },
  { name: 'pieces', render: renderPieces },
  { name: 'points', isAvailable: ({ settings }) => Object.keys(settings).length > 0, render: renderOptions },
  {
    name: 'burroughs',
    isAvailable: (rules) => rules.pieces.some(({ kind }) => PASSAGES.some(({ piece }) => piece === kind)),
    render: renderPassages,
  },
  { name: 'elephants', isAvailable: ({ settings }) => 'elephant' in settings, render: renderElephants },
  { name: 'history', render: renderHistory },
  { name: 'sources', isAvailable: (rules) => listSources(rules).length > 0, render: renderSources },
];

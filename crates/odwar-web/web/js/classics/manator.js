/** @import { RouteContext } from '../router.js' */
/** @import { Provenance } from './data.js' */
/** @import { LocalizedText } from '../learn/courses.js' */
import { language, t } from '../i18n/index.js';
import { localize } from '../learn/courses.js';
import { recordProgress } from '../progress.js';
import { h } from '../ui/dom.js';
import { loadManator } from './data.js';
import { Replay } from './replay.js';

/** @type {Provenance[]} */
const PROVENANCES = ['his', 'implied', 'ours', 'story'];

/** @param {string} text with the words to mark in square brackets */
function highlightBrackets(text) {
  const parts = text.replaceAll('--', '—').split(/[[\]]/);
  return parts.map((part, index) => (index % 2 ? h('mark', part) : part));
}

/**
 * Adds an ellipsis to each end at which the sentence is cut.
 * @param {string} text
 */
function addEllipses(text) {
  return text.replace(/^(?=\[?[a-z])/, '… ').replace(/(?<=[a-z]\]?)$/, ' …');
}

/**
 * Renders the English original, after its translation if the language is not English.
 * @param {LocalizedText} text
 */
function renderQuotation(text) {
  return h(
    'blockquote',
    language !== 'en' && h('p', highlightBrackets(localize(text))),
    h('p', { lang: 'en', class: language === 'en' ? null : 'original' }, highlightBrackets(addEllipses(text.en))),
  );
}

/** @param {Provenance} authority */
function renderBadge(authority) {
  return h('span', { class: `authority ${authority}` }, t(`classics.${authority}`));
}

/** @param {RouteContext} context */
export async function openManatorScreen(context) {
  const { id, rules, steps, title, method, source } = await loadManator();
  const about = h(
    'section.about-classic',
    h('h2', t('classics.whose')),
    h('p', localize(method)),
    h(
      'dl.authorities',
      PROVENANCES.map((name) => [h('dt', renderBadge(name)), h('dd', t(`classics.${name}.meaning`))]),
    ),
    h('p.muted.small', localize(source)),
  );
  /** @param {number} index */
  const renderCommentary = (index) => {
    const { authority, quotes, note } = steps[index];
    return [h('p', renderBadge(authority)), quotes.map(renderQuotation), h('p', localize(note))];
  };
  const replay = await Replay.open(
    {
      path: `classics/${id}`,
      title: localize(title),
      rules,
      steps,
      renderCommentary,
      getStepLabel: (index) => ({ className: steps[index].authority, text: t(`classics.${steps[index].authority}`) }),
      about,
      onEnd: () => recordProgress('classic', id, 'seen'),
    },
    context,
  );
  return replay.element;
}

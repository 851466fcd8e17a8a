/** @import { EncodingPreview, ImportRetry, Problem } from '../core/messages.js' */
/** @import { ImportReport } from './pgn.js' */
import { core } from '../core/index.js';
import { joinSentences, t } from '../i18n/index.js';
import { describeError, describeProblem } from '../i18n/problems.js';
import { buildUrl, hasRoute, navigate } from '../router.js';
import { guardAction } from '../ui/actions.js';
import { NO_AUTOCORRECT, renderButton, renderField, renderLinkButton, renderNote } from '../ui/controls.js';
import { showDialog } from '../ui/dialog.js';
import { h, updateChildren } from '../ui/dom.js';
import { notify } from '../ui/notices.js';
import { openLink } from './link.js';
import { importPgn } from './pgn.js';
import { eraseGames } from './store.js';

const MAX_LISTED_PROBLEMS = 20;

/** @param {ImportReport} report */
function formatSummary({ ids, added: { length: count } }) {
  return t(count === ids.length ? 'import.added' : 'import.added-some', { count, known: ids.length - count });
}

/** @param {ImportReport} report */
function buildResultUrl({ ids }) {
  return buildUrl(ids.length === 1 ? `analysis/${ids[0]}` : 'library');
}

/**
 * @param {Problem} problem
 * @returns {string | undefined} the preset under which the rejected game would be legal
 */
function findSuggestedRules({ kind, details, causes }) {
  return kind === 'suggested-rules' ? details.rules : causes.map(findSuggestedRules).find(Boolean);
}

/**
 * Groups the rejected games by their suggested rules.
 * @param {Problem[]} problems
 * @returns {ImportRetry[]}
 */
function listRetries(problems) {
  return [...new Set(problems.flatMap((problem) => findSuggestedRules(problem) ?? []))].map((rules) => ({
    rules,
    gameNumbers: problems
      .filter((problem) => findSuggestedRules(problem) === rules)
      .map(({ details }) => details.number),
  }));
}

/**
 * @param {ImportReport} report
 * @param {ImportRetry} retry
 * @param {ImportReport} retryReport
 * @returns {ImportReport} `report`, with the retried games' problems replaced by `retryReport`
 */
function mergeReports(report, retry, retryReport) {
  const remaining = report.problems.filter((problem) => findSuggestedRules(problem) !== retry.rules);
  return {
    ...report,
    ids: [...report.ids, ...retryReport.ids],
    added: [...report.added, ...retryReport.added],
    problems: [...remaining, ...retryReport.problems],
    remarks: [...report.remarks, ...retryReport.remarks],
  };
}

/**
 * @param {EncodingPreview[]} previews
 * @param {(encoding: string) => unknown} onChoose
 */
function renderEncodingChoices(previews, onChoose) {
  const buttons = previews.map(({ encoding, samples }) =>
    h(
      'button.button',
      { type: 'button', 'data-key': encoding, onclick: guardAction(() => onChoose(encoding)) },
      h('bdi', samples.join(' · ')),
      h('span.muted.small', encoding),
    ),
  );
  return [renderNote(t('import.choose-encoding'), 'warning'), h('div.encoding-choices', buttons)];
}

/**
 * @param {ImportReport} report
 * @param {(retry: ImportRetry) => unknown} onRetry
 */
function renderReport(report, onRetry) {
  const { ids, problems, remarks } = report;
  const lines = [
    ...problems.map((problem) => renderNote(describeProblem(problem), 'danger')),
    ...remarks.map((warning) => renderNote(describeProblem(warning))),
  ];
  return [
    ids.length > 0 && renderNote(formatSummary(report), 'good'),
    lines.slice(0, MAX_LISTED_PROBLEMS),
    lines.length > MAX_LISTED_PROBLEMS &&
      h(
        'details',
        h('summary', t('import.more', { count: lines.length - MAX_LISTED_PROBLEMS })),
        lines.slice(MAX_LISTED_PROBLEMS),
      ),
    listRetries(problems).map((retry) =>
      renderButton(t('import.retry', { count: retry.gameNumbers.length, rules: retry.rules }), () => onRetry(retry)),
    ),
    ids.length > 0 &&
      h(
        'div.row.end',
        renderButton(t('import.show'), () => navigate(buildResultUrl(report)), { variant: 'primary' }),
      ),
  ];
}

/**
 * Parses a link to any screen of any Odwar. A mail program may have wrapped it, or put it in angle brackets.
 * @param {string} text
 * @returns {{ route: string, hash: string, otherHostUrl: URL | null } | null} `otherHostUrl` is set for a live game
 *   that this page's host does not have
 */
function parseLink(text) {
  const [, base, route, rest] = /^<?(\S*?)#\/([a-z]+)([^[]*?)>?$/.exec(text) ?? [];
  if (!hasRoute(route)) return null;
  const hash = `#/${route}${rest.replace(/\s/g, '')}`;
  const url = route === 'live' && /^https?:/.test(base) && URL.canParse(base) ? new URL(hash, base) : null;
  const isOtherHost = url && new URL('.', url).href !== new URL('.', document.baseURI).href;
  return { route, hash, otherHostUrl: isOtherHost ? url : null };
}

/**
 * Opens a pasted FEN or EPD line.
 * @param {string} text
 * @param {string} rules the rule string to try first
 * @returns {Promise<string | null>} the analysis URL, or null if `text` is not a FEN
 */
async function openSingleLine(text, rules) {
  if (!/^\w+(\/\w+){3,}(\s|$)/.test(text.normalize('NFKC')) || text.includes('\n')) return null;
  const fenReport = await core.call('read-fen', { rules, fen: text, anyGame: true });
  const { fen } = await core.call('position', { rules: fenReport.rules, fen: text, moves: [] });
  for (const warning of fenReport.remarks) notify(describeProblem(warning));
  return buildUrl('analysis', { rules: fenReport.rules, fen });
}

/**
 * Imports PGN, a FEN or a link. Errors appear in the dialog, and the current screen is not changed.
 * @param {string} rules
 */
export function showImportDialog(rules) {
  const resultPanel = h('div.stack', { role: 'status' });
  const text = h('textarea.code', { rows: 7, autofocus: true, ...NO_AUTOCORRECT });
  // No `accept` attribute: iOS disables files whose extension it has no type for, such as `.pgn`.
  const fileInput = h('input', { type: 'file', hidden: true, onchange: () => enqueueTask(importSelectedFile) });

  let lastTask = Promise.resolve();
  /**
   * Imports run in sequence, so that each detects the duplicates of the previous one.
   * @param {() => Promise<void>} runTask
   */
  const enqueueTask = (runTask) =>
    (lastTask = lastTask
      .then(runTask)
      .catch((error) => updateChildren(resultPanel, renderNote(describeError(error), 'danger'))));

  /**
   * Imports `file`, and asks for the encoding and the rules if necessary.
   * @param {Blob} file
   */
  async function importFile(file) {
    /** @type {string | null} */
    let encoding = null;
    let report = await runImport(null);
    const { encodingPreviews } = report;

    /** @param {ImportRetry | null} retry */
    function runImport(retry) {
      const progress = renderNote('');
      resultPanel.prepend(progress);
      return importPgn(file, { encoding, retry }, (count) => updateChildren(progress, t('import.progress', { count })));
    }

    /** @param {string} chosenEncoding replaces the games that the previous choice added */
    async function applyEncoding(chosenEncoding) {
      await eraseGames(report.added, { onlyDeleted: false });
      encoding = chosenEncoding;
      report = await runImport(null);
      showReport();
      focusFirstButton('.primary');
    }

    /** @param {ImportRetry} retry */
    async function applyRules(retry) {
      report = mergeReports(report, retry, await runImport(retry));
      showReport();
      focusFirstButton('.primary');
    }

    function showEncodingChoices() {
      const onChoose = (/** @type {string} */ chosenEncoding) => enqueueTask(() => applyEncoding(chosenEncoding));
      updateChildren(resultPanel, renderEncodingChoices(encodingPreviews, onChoose));
      focusFirstButton('button');
    }

    function showReport() {
      // Do not navigate if the user has closed the dialog.
      if (!resultPanel.isConnected)
        return notify(joinSentences(formatSummary(report), ...report.problems.slice(0, 1).map(describeProblem)));
      if (!encoding && encodingPreviews.length) return showEncodingChoices();
      if (report.problems.length || report.remarks.length || encoding)
        return updateChildren(
          resultPanel,
          encoding &&
            h(
              'div.row.spread',
              t('import.encoding-used', { encoding }),
              renderButton(t('import.change-encoding'), showEncodingChoices),
            ),
          renderReport(report, (retry) => enqueueTask(() => applyRules(retry))),
        );
      notify(formatSummary(report), { tone: 'good' });
      navigate(buildResultUrl(report));
    }

    showReport();
  }

  /** @param {string} selector */
  function focusFirstButton(selector) {
    const target = resultPanel.querySelector(selector) ?? resultPanel.querySelector('button');
    if (target instanceof HTMLElement) target.focus();
  }

  async function importSelectedFile() {
    const file = fileInput.files?.[0];
    fileInput.value = '';
    if (file) await importFile(file);
  }

  async function importPastedText() {
    const link = parseLink(text.value.trim());
    if (link?.otherHostUrl) {
      const { host, href } = link.otherHostUrl;
      return updateChildren(
        resultPanel,
        renderNote(t('import.other-host')),
        renderLinkButton(t('import.open-on-host', { host }), href),
      );
    }
    // A game's link is opened here, so that its errors appear in the dialog.
    if (link) return navigate(link.route === 'link' ? await openLink(link.hash.slice('#/link/'.length)) : link.hash);
    const target = await openSingleLine(text.value.trim(), rules);
    if (target) navigate(target);
    else await importFile(new Blob([text.value]));
  }

  return showDialog(t('import.title'), () => [
    renderField(t('import.paste'), text),
    h(
      'div.row.spread',
      renderButton(t('import.file'), () => fileInput.click(), { icon: 'upload' }),
      renderButton(t('import.go'), () => enqueueTask(importPastedText), { variant: 'primary' }),
    ),
    fileInput,
    resultPanel,
  ]);
}

/** @import { PieceInfo, RulesInfo } from '../core/messages.js' */
/** @import { RouteContext } from '../router.js' */
import { renderPiece } from '../board/pieces.js';
import { core, loadSetup } from '../core/index.js';
import { describeGoal } from '../game/format.js';
import { fetchReaches, getCentreSquare, getDefaultBlockers } from '../guide/blockers.js';
import { joinSentences, t, usePieceNames } from '../i18n/index.js';
import { getPieceName, getSeatName } from '../i18n/names.js';
import { buildUrl, navigate } from '../router.js';
import { loadPreferredRules, renderRulesChooser } from '../rules/chooser.js';
import { describePiece, describePieceValues, describeTurn, renderEndingList } from '../rules/descriptions.js';
import { getFullTitle } from '../rules/titles.js';
import { settings } from '../settings.js';
import { renderButton, renderLinkButton } from '../ui/controls.js';
import { h, svg } from '../ui/dom.js';

/** The radius of a move diagram: the longest move of any non-sliding piece. */
const RADIUS = 3;
const GRID_SIZE = 2 * RADIUS + 1;

/**
 * The rules on one printable page.
 * @param {RouteContext} context
 */
export async function openSheetScreen({ query, signal }) {
  const [rules, fen] = [await loadPreferredRules(query), query.get('fen')];
  usePieceNames(rules);
  /** @type {(rules: string, fen: string | null) => void} */
  const selectRules = (text, startPosition) => navigate(buildUrl('sheet', { rules: text, fen: startPosition }));
  return h(
    'div.page.sheet-page',
    h(
      'div.sheet-tools',
      renderRulesChooser(rules, selectRules, { fen, withStartPositions: true }),
      h(
        'div.row',
        renderLinkButton(t('guide.play'), buildUrl('new', { rules: rules.text, fen }), { icon: 'play' }),
        renderButton(t('sheet.print'), () => print(), { icon: 'print', variant: 'primary' }),
      ),
    ),
    await renderSheet(rules, fen, signal),
  );
}

/**
 * @param {RulesInfo} rules
 * @param {string | null} fen a custom start position
 * @param {AbortSignal} signal
 */
async function renderSheet(rules, fen, signal) {
  const { text, family } = rules;
  const start = await loadSetup(rules, fen || null);
  const report = await core.call('check-setup', { rules: text, setup: start });
  const [startPosition, ...pieces] = await Promise.all([
    renderStartPosition(rules, report.fen, signal),
    ...rules.pieces.map((piece) => renderPieceEntry(rules, piece, signal)),
  ]);
  const firstMoveText = t('guide.begins', { side: getSeatName(family, start.turn) });
  return h(
    'article.rule-sheet',
    h('header', h('h1', getFullTitle(rules, { fen })), h('p.sheet-goal', describeGoal(rules))),
    h(
      'div.sheet-top',
      h('div', startPosition, h('p', joinSentences(t(`guide.basics.${family}`), firstMoveText, describeTurn(rules)))),
      h('div', h('h2', t('guide.endings')), renderEndingList(rules), renderPieceValues(rules)),
    ),
    h('div', h('h2', t('guide.chapter.pieces')), h('p.muted', t('sheet.key'))),
    h('ul.sheet-pieces', pieces),
    h('footer.muted', 'Odwar · ', h('code', text)),
  );
}

/**
 * Players at a physical board count material themselves, so list the values unless an ending already does.
 * @param {RulesInfo} rules
 */
function renderPieceValues({ endings, pieces, capabilities }) {
  const areCounted =
    capabilities.scores || endings.some((ending) => ending.kind === 'countdown' && ending.equal === 'same-value');
  const areListed = endings.some((ending) => ending.kind === 'quiet-limit' && ending.result !== 'draw');
  return areCounted && !areListed && h('p.sheet-values', describePieceValues(pieces));
}

/**
 * @param {RulesInfo} rules
 * @param {string} fen
 * @param {AbortSignal} signal
 */
async function renderStartPosition({ text }, fen, signal) {
  const noAnnotations = { lastMove: [], shapes: [], movesOf: null, caption: '', status: '' };
  const style = { print: true, letters: true, figurines: settings.figurines };
  const drawing = await core.call(
    'diagram',
    { rules: text, fen, bottom: 'south', ...noAnnotations, ...style },
    { signal },
  );
  const src = URL.createObjectURL(new Blob([drawing], { type: 'image/svg+xml' }));
  signal.addEventListener('abort', () => URL.revokeObjectURL(src));
  const image = h('img', { src, alt: t('editor.start') });
  await image.decode();
  return image;
}

/**
 * @param {RulesInfo} rules
 * @param {PieceInfo} piece
 * @param {AbortSignal} signal
 */
async function renderPieceEntry(rules, { kind, letter }, signal) {
  const piece = { square: getCentreSquare(rules), side: /** @type {const} */ ('south'), kind };
  const enemies = getDefaultBlockers(rules, kind);
  const [reaches] = await fetchReaches([rules], [piece, ...enemies], signal);
  const marks = reaches
    .filter(({ escape }) => !escape)
    .map(({ to }) => {
      const x = RADIUS + 0.5 + to.charCodeAt(0) - piece.square.charCodeAt(0);
      const y = RADIUS + 0.5 - Number(to.slice(1)) + Number(piece.square.slice(1));
      return enemies.some(({ square }) => square === to)
        ? svg('path.cross', { d: `M${x - 0.25} ${y - 0.25}l.5 .5m0 -.5l-.5 .5` })
        : svg('circle', { cx: x, cy: y, r: 0.24 });
    });
  const lines = Array.from({ length: GRID_SIZE + 1 }, (_, index) => `M${index} 0V${GRID_SIZE}M0 ${index}H${GRID_SIZE}`);
  return h(
    'li',
    { 'data-piece': kind },
    svg(
      'svg.sheet-moves',
      { viewBox: `0 0 ${GRID_SIZE} ${GRID_SIZE}`, 'aria-hidden': true },
      svg('path.grid', { d: lines.join('') }),
      svg('rect', { x: RADIUS, y: RADIUS, width: 1, height: 1 }),
      marks,
    ),
    h(
      'div',
      h('h3', renderPiece(rules, piece), getPieceName(kind), ' ', h('code', letter)),
      h('p', describePiece(rules, kind)),
    ),
  );
}

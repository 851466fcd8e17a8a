/** @import { Mark } from '../board/board.js' */
/** @import { Piece, RulesInfo } from '../core/messages.js' */
/** @import { DiagramSource } from '../game/diagram-export.js' */
/** @import { Key } from '../i18n/index.js' */
/** @import { Child } from '../ui/dom.js' */
import { Marks, renderStaticBoard } from '../board/board.js';
import { loadFigurines, renderPiece, renderSymbol } from '../board/pieces.js';
import { core, loadRules } from '../core/index.js';
import { renderDiagramDialogButton } from '../game/diagram-buttons.js';
import { t, translate } from '../i18n/index.js';
import { buildUrl } from '../router.js';
import { h } from '../ui/dom.js';
import { buildMovesDiagram, getCentreSquare } from './blockers.js';

const ARMY_DIVISIONS = /** @type {const} */ (['gaja', 'ashva', 'ratha', 'padati']);
const ELEPHANTS = /** @type {const} */ (['alfil', 'dabbaba', 'silver']);
/** Each piece's names in Sanskrit, and in shatranj. */
const PIECE_NAMES = {
  raja: ['Raja', 'Shah'],
  mantri: ['Mantri, Senapati', 'Firzan, Ferz'],
  gaja: ['Gaja', 'Fil'],
  ashva: ['Ashva', 'Faras'],
  ratha: ['Ratha', 'Rukh'],
  padati: ['Padati, Bhata', 'Baidaq'],
};
const START_PRESETS = { crosswise: 'chaturanga', facing: 'shatranj', corner: 'chaturanga-adli', jetan: 'jetan' };

/**
 * @param {'army' | 'journey' | 'names' | 'elephants' | 'kings' | 'mars'} name
 * @param {...Child} content
 */
function renderSection(name, ...content) {
  return h('section.stack', h('h2', t(`history.${name}`)), h('p', t(`history.${name}.text`)), content);
}

/**
 * @param {Key} label
 * @param {string} href
 */
function renderLink(label, href) {
  return h('p', h('a', { href }, t(label)));
}

/** @param {typeof ARMY_DIVISIONS[number]} kind */
function renderDivision(kind) {
  return h('li', renderSymbol('chaturanga', 'south', kind), t(`history.limb.${kind}`));
}

/** @param {RulesInfo} chaturanga */
function renderNameTable(chaturanga) {
  const headings = [t('history.piece'), t('family.chaturanga'), t('preset.shatranj'), t('history.chess')];
  const rows = Object.entries(PIECE_NAMES).map(([kind, names]) => {
    /** @param {boolean} isFigurine */
    const renderImage = (isFigurine) => renderPiece(chaturanga, { side: 'south', kind }, isFigurine);
    const [sanskrit, arabic] = names;
    const [insignia, modern] = [translate(`insignia.${kind}`), translate(`history.chess.${kind}`)];
    return h(
      'tr',
      h('td', h('span', { role: 'img', 'aria-label': insignia }, renderImage(false))),
      h('th', { scope: 'row' }, sanskrit),
      h('td', arabic),
      h('td', h('span', { role: 'img', 'aria-label': modern }, renderImage(true))),
    );
  });
  const head = headings.map((text) => h('th', { scope: 'col' }, text));
  return h('table', h('thead', h('tr', head)), h('tbody', rows));
}

/**
 * An exportable board with a caption.
 * @param {typeof ELEPHANTS[number] | keyof typeof START_PRESETS} name
 * @param {RulesInfo} rules
 * @param {{ pieces: Piece[], mark: Mark, squares: string[], getSource: () => Promise<DiagramSource> }} view
 */
function renderFigure(name, rules, { pieces, mark, squares, getSource }) {
  const caption = t(`history.${name}`);
  const label = [caption, ...squares].join(t('comma'));
  return h(
    'figure',
    renderStaticBoard(rules, pieces, { label, marks: new Marks().add(mark, ...squares) }),
    h(
      'figcaption',
      h('strong', caption),
      h('p', t(`history.${name}.heirs`)),
      renderDiagramDialogButton(async () => ({ ...(await getSource()), caption }), 'small quiet figure-button'),
    ),
  );
}

/** @param {typeof ELEPHANTS[number]} name */
async function renderElephant(name) {
  const rules = await loadRules(`chaturanga,elephant=${name}`);
  const square = getCentreSquare(rules);
  /** @type {Piece[]} */
  const pieces = [{ square, side: 'south', kind: 'gaja' }];
  const squares = (await core.call('reach', { rules: rules.text, pieces, square })).map(({ to }) => to);
  const getSource = () => buildMovesDiagram(rules, pieces);
  return renderFigure(name, rules, { pieces, mark: 'target', squares, getSource });
}

/**
 * @param {keyof typeof START_PRESETS} name
 * @param {string} highlightedKind the piece kind whose squares distinguish this start position
 */
async function renderStartPosition(name, highlightedKind) {
  const rules = await loadRules(START_PRESETS[name]);
  const { pieces } = rules.start;
  const squares = pieces.filter(({ kind }) => kind === highlightedKind).map(({ square }) => square);
  const getSource = async () => ({ rules: rules.text, fen: rules.startFen });
  return renderFigure(name, rules, { pieces, mark: 'last', squares, getSource });
}

/** The history chapter, which is the same for all rules. */
export async function renderHistory() {
  const [elephants, startPositions, jetan, chaturanga] = await Promise.all([
    Promise.all(ELEPHANTS.map(renderElephant)),
    Promise.all([
      renderStartPosition('crosswise', 'raja'),
      renderStartPosition('facing', 'raja'),
      renderStartPosition('corner', 'gaja'),
    ]),
    renderStartPosition('jetan', 'chief'),
    loadRules('chaturanga'),
    loadFigurines(),
  ]);
  return h(
    'article.card.prose.history',
    renderSection('army', h('ul.divisions', ARMY_DIVISIONS.map(renderDivision))),
    renderSection(
      'journey',
      h('p', t('history.journey.more')),
      renderLink('history.to-tours', buildUrl('tour/gallery')),
    ),
    renderSection('names', renderNameTable(chaturanga), renderLink('history.to-problems', buildUrl('classics'))),
    renderSection(
      'elephants',
      h('div.figure-row', elephants),
      renderLink('history.to-elephants', buildUrl('rules/elephants', { rules: 'chaturanga' })),
    ),
    renderSection('kings', h('div.figure-row', startPositions)),
    renderSection(
      'mars',
      h('p', t('history.mars.more')),
      renderLink('history.to-burroughs', buildUrl('rules/burroughs', { rules: 'jetan' })),
      h('div.figure-row.single', jetan),
      renderLink('history.to-manator', buildUrl('classics/manator')),
    ),
    h('p.muted.small', t('history.sources')),
  );
}

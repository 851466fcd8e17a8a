/** @import { DiagramRequest, Drawn, Ending, RulesInfo, Seat, Setup } from '../core/messages.js' */
import { Board } from '../board/board.js';
import { core, loadRules, loadSetup } from '../core/index.js';
import { language, t } from '../i18n/index.js';
import { getOwnedPieceName, getSeatName } from '../i18n/names.js';
import { settings, updateSettings } from '../settings.js';
import { renderButton, renderField, renderSelectField, renderSwitch } from '../ui/controls.js';
import { showDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { downloadFile, rasteriseSvg } from '../ui/files.js';
import { loadStyles } from '../ui/styles.js';
import { TaskSlot } from '../ui/tasks.js';
import { describeReason } from './format.js';

const PNG_WIDTH = 1200;
/** 300 dpi across a printed page. */
const PRINTED_PNG_WIDTH = 2000;
const MAX_CAPTION_LENGTH = 300;

/**
 * The FEN need not be a legal position.
 * @typedef {object} DiagramSource
 * @property {string} rules
 * @property {string} fen
 * @property {Seat} [bottom]
 * @property {string[]} [lastMove]
 * @property {Drawn[]} [shapes]
 * @property {string} [movesOf] the square of a piece whose moves are shown
 * @property {string} [caption]
 */

/**
 * The translated caption under the board, or null for the core's English one.
 * @param {RulesInfo} rules
 * @param {Setup} setup
 * @param {Ending | null} ending
 */
function formatStatusLine(rules, { turn, escapes, scores }, ending) {
  if (language === 'en') return null;

  const describeEscape = (/** @type {Seat} */ seat) =>
    t('diagram.escape', {
      side: getSeatName(rules.family, seat),
      state: t(escapes.includes(seat) ? 'escape.ready' : 'escape.used'),
    });
  return [
    ending ? describeReason(rules, ending) : t('play.to-move', { side: getSeatName(rules.family, turn) }),
    ...(rules.hasEscape && !ending ? rules.seats.map(describeEscape) : []),
    scores.map((score, index) => `${getSeatName(rules.family, rules.seats[index])} ${score}`).join(t('comma')),
  ]
    .filter(Boolean)
    .join(' · ');
}

/**
 * Builds the default request for a diagram.
 * @param {DiagramSource} source
 */
async function prepareDiagram(source) {
  const { rules: text, fen, bottom, lastMove = [], shapes = [], movesOf = null, caption = '' } = source;
  const rules = await loadRules(text);
  const setup = await loadSetup(rules, fen);
  const { problems, ending } = await core.call('check-setup', { rules: text, setup });
  const turnLine = formatStatusLine(rules, setup, ending);
  /** @type {DiagramRequest} */
  const request = {
    ...{ rules: text, fen, lastMove, shapes, caption, movesOf },
    bottom: bottom === 'north' ? 'north' : 'south',
    status: problems.length ? '' : turnLine,
    ...{ print: false, letters: false, figurines: settings.figurines },
  };
  return { rules, pieces: setup.pieces, turnLine, request };
}

/**
 * @param {DiagramRequest} request
 * @param {AbortSignal} [signal]
 */
async function renderSvg(request, signal) {
  return new Blob([await core.call('diagram', request, { signal })], { type: 'image/svg+xml' });
}

/**
 * @param {DiagramRequest} request
 * @param {'svg' | 'png'} format
 * @param {number} width of a PNG
 */
async function downloadDiagram(request, format, width) {
  const svgBlob = await renderSvg(request);
  downloadFile(`odwar-diagram.${format}`, format === 'svg' ? svgBlob : await rasteriseSvg(svgBlob, width));
}

/**
 * @param {DiagramSource} source
 * @param {'svg' | 'png'} format
 */
export async function saveDiagram(source, format) {
  await downloadDiagram((await prepareDiagram(source)).request, format, PNG_WIDTH);
}

/**
 * Opens the dialog for a diagram's caption, annotations and style, with a live preview.
 * @param {DiagramSource} source
 */
export async function showDiagramDialog(source) {
  const [{ rules, pieces, turnLine, request }] = await Promise.all([prepareDiagram(source), loadStyles('diagram')]);
  request.print = settings.printDiagrams;
  const controller = new AbortController();
  const renderTask = new TaskSlot(controller.signal);
  const image = h('img', { alt: t('diagram.preview') });
  // An invisible board over the preview image receives the pointer and key input for annotations.
  const board = new Board(rules, { label: t('sketch.title'), bottom: request.bottom, handlers: {} }).show({ pieces });
  const preview = h('div.diagram-preview', image, board.element);
  preview.style.setProperty('--files', String(rules.board.files));

  /** @param {Partial<DiagramRequest>} changes */
  const updatePreview = async (changes) => {
    Object.assign(request, changes);
    const previewBlob = await renderSvg(request, renderTask.next());
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(previewBlob);
  };
  /** @param {boolean} isFlipped */
  const setFlipped = (isFlipped) => {
    board.setOrientation(isFlipped ? 'north' : 'south');
    return updatePreview({ bottom: board.bottom });
  };
  /** @param {boolean} print */
  const setPrint = (print) => {
    updateSettings({ printDiagrams: print });
    return updatePreview({ print });
  };
  board.annotations.show(request.shapes);
  board.annotations.setBrush('green');
  board.annotations.onChange = () => updatePreview({ shapes: board.annotations.drawn });
  await updatePreview({});

  /** @type {HTMLInputElement} */
  const caption = h('input', {
    value: request.caption,
    maxlength: MAX_CAPTION_LENGTH,
    oninput: () => updatePreview({ caption: caption.value }),
  });
  const pieceOptions = pieces
    .map((piece) => ({ value: piece.square, label: `${getOwnedPieceName(rules.family, piece)} ${piece.square}` }))
    .sort((first, second) => first.label.localeCompare(second.label, language));
  const pieceField = renderSelectField(
    t('diagram.moves-of'),
    [{ value: '', label: t('diagram.no-piece') }, ...pieceOptions],
    request.movesOf ?? '',
    (square) => updatePreview({ movesOf: square || null }),
  );
  const { lastMove } = request;
  const controls = [
    renderField(t('diagram.caption'), caption),
    pieceField,
    h(
      'div.stack.tight',
      renderSwitch(t('diagram.print'), request.print, setPrint),
      rules.capabilities.figurines &&
        renderSwitch(t('diagram.figurines'), request.figurines, (figurines) => updatePreview({ figurines })),
      renderSwitch(t('settings.letters'), request.letters, (letters) => updatePreview({ letters })),
      renderSwitch(t('diagram.status'), request.status !== '', (isOn) =>
        updatePreview({ status: isOn ? turnLine : '' }),
      ),
      lastMove.length === 2 &&
        renderSwitch(t('diagram.last'), true, (isOn) => updatePreview({ lastMove: isOn ? lastMove : [] })),
      renderSwitch(t('board.flip'), request.bottom === 'north', setFlipped),
    ),
    h(
      'div.pair',
      renderButton(t('diagram.svg'), () => downloadDiagram(request, 'svg', 0), {
        icon: 'download',
        variant: 'primary',
      }),
      renderButton(t('diagram.png'), () => downloadDiagram(request, 'png', PRINTED_PNG_WIDTH), { icon: 'download' }),
    ),
  ];
  const content = () => [h('div.stack.tight', preview, board.annotations.renderTools()), h('div.stack', controls)];
  await showDialog(t('diagram.title'), content, { variant: 'diagram-dialog' });
  controller.abort();
  URL.revokeObjectURL(image.src);
}

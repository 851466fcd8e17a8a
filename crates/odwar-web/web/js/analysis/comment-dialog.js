/** @import { OpenGame } from '../game/open-game.js' */
/** @import { TreeNode } from '../game/tree.js' */
import { formatMove } from '../game/format.js';
import { MOVE_GLYPHS } from '../game/move-list.js';
import { t } from '../i18n/index.js';
import { renderButton, renderField, renderRadioGroup } from '../ui/controls.js';
import { showDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';

const MAX_COMMENT_LENGTH = 10_000;
/** From the best mark to the worst, after "none". */
const NAG_ORDER = [0, 3, 1, 5, 6, 2, 4];

/**
 * Edits a move's comment and NAG. Each change is sent immediately, so closing the dialog loses nothing.
 * @param {OpenGame} game
 * @param {TreeNode} node
 */
export function showCommentDialog(game, node) {
  const { path } = node;
  let previousText = node.comment;
  const oninput = () => {
    game.send({ kind: 'comment', path, text: text.value.trim(), was: previousText });
    previousText = text.value.trim();
  };
  /** @type {HTMLTextAreaElement} */
  const text = h('textarea', { rows: 5, maxlength: MAX_COMMENT_LENGTH, autofocus: true, oninput }, node.comment);
  const marks = NAG_ORDER.map((value) => ({ value, label: MOVE_GLYPHS[value] || t('comment.no-mark') }));
  const setMark = (/** @type {number} */ nag) => game.send({ kind: 'mark', path, nag });
  return showDialog(node.parent ? t('comment.on', { move: formatMove(node) }) : t('comment.on-game'), (close) => [
    renderField(t('comment.title'), text),
    node.parent && renderRadioGroup(t('comment.mark'), marks, node.nags.find((nag) => MOVE_GLYPHS[nag]) ?? 0, setMark),
    h(
      'div.row.end',
      renderButton(t('done'), () => close(null), { variant: 'primary' }),
    ),
  ]);
}

/** @import { Seat } from '../core/messages.js' */
/** @import { GameModel } from './game-model.js' */
/** @import { TreeNode } from './tree.js' */
import { exportPgn, isHosted, isStaticSite } from '../core/index.js';
import { t } from '../i18n/index.js';
import { describeError } from '../i18n/problems.js';
import { renderButton, renderNote } from '../ui/controls.js';
import { showDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { downloadFile, renderCopyField } from '../ui/files.js';
import { renderDiagramButtons } from './diagram-buttons.js';
import { createGameLink } from './link.js';
import { createPgnBlob } from './pgn.js';
import { getTag } from './saved.js';

/**
 * Exports the game as a link and as PGN, and the displayed position as FEN and as an image.
 * @param {GameModel} game
 * @param {{ node: TreeNode, bottom: Seat, invite: boolean }} view
 */
export async function showShareDialog(game, { node, bottom, invite }) {
  const { game: saved } = await game.refresh();
  const { rules } = saved.record;
  const [link, pgn, { fen, trail }] = await Promise.all([
    createGameLink(saved, { invite }).then(
      (href) => [
        renderCopyField(t('share.link'), href),
        h('p.muted.small', t(isStaticSite || isHosted ? 'site.link-note' : 'share.link-note')),
      ],
      (error) => renderNote(describeError(error), 'warning'),
    ),
    exportPgn([saved]),
    game.loadPosition(node),
  ]);
  const fileName = `${[rules.split(',')[0], ...(getTag(saved.record, 'Date').match(/\d+/g) ?? [])].join('-')}.pgn`;
  await showDialog(t('share.title'), () => [
    link,
    renderCopyField('FEN', fen),
    renderCopyField('PGN', pgn, 7),
    h(
      'div.row',
      renderButton(t('share.pgn'), () => downloadFile(fileName, createPgnBlob(pgn)), { icon: 'download' }),
      renderDiagramButtons(() => ({ rules, fen, bottom, lastMove: trail, shapes: node.shapes })),
    ),
  ]);
}

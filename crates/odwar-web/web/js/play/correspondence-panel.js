/** @import { LinkNews } from '../core/messages.js' */
/** @import { OpenGame } from '../game/open-game.js' */
/** @import { PlayerActions } from './actions.js' */
import { createGameLink, linkUpdates } from '../game/link.js';
import { formatMoveNumber } from '../game/move-list.js';
import { getSeatsByKind } from '../game/saved.js';
import { joinSentences, t } from '../i18n/index.js';
import { renderButton, renderNote } from '../ui/controls.js';
import { h, updateChildren } from '../ui/dom.js';
import { renderCopyField } from '../ui/files.js';

/**
 * Explains a link that did anything other than add the next move.
 * @param {LinkNews | undefined} update
 */
function renderLinkUpdate(update) {
  if (update?.kind === 'stale') return renderNote(t('link.stale'));
  if (update?.kind === 'crossed') return renderNote(t(`link.crossed.${update.what}`));
  if (update?.kind !== 'fork') return null;
  const { reason } = update;
  const formatChangedMove = (/** @type {string} */ text) =>
    reason.kind === 'changed-move' ? `${formatMoveNumber(reason, undefined)} ${text}` : '';
  const values =
    reason.kind === 'changed-move'
      ? { ours: formatChangedMove(reason.ours), theirs: formatChangedMove(reason.theirs) }
      : undefined;
  return renderNote(joinSentences(t(`link.fork.${reason.kind}`, values), t('link.fork')), 'warning');
}

/** For a game by link: the result of the last opened link, any draw offer, and the link to send. */
export class CorrespondencePanel {
  element = h('div.post');
  #linkUpdate;
  #renderedKey = '';

  /**
   * @param {OpenGame} game
   * @param {PlayerActions} actions
   */
  constructor(game, actions) {
    this.game = game;
    this.actions = actions;
    this.#linkUpdate = { ply: game.end.ply, note: renderLinkUpdate(linkUpdates.get(game.saved.id)) };
    linkUpdates.delete(game.saved.id);
  }

  async render() {
    const { saved, state, end } = this.game;
    if (!getSeatsByKind(saved, 'remote').length) return;
    const link = state.hasNews && end.index !== null ? await createGameLink(saved, { invite: true }) : null;
    const offer = saved.play?.drawOffer;
    const key = String([link, offer, end.ply]);
    if (state !== this.game.state || key === this.#renderedKey) return;
    this.#renderedKey = key;
    const [seat] = getSeatsByKind(saved, 'person');
    const accept = () => this.actions.send({ kind: 'offer-draw', seat });
    updateChildren(
      this.element,
      this.#linkUpdate.ply === end.ply && this.#linkUpdate.note,
      offer && offer !== seat && [renderNote(t('play.draw-offered')), renderButton(t('play.accept-draw'), accept)],
      link && renderCopyField(t('play.send-link'), link),
      offer === seat && renderNote(t('play.draw-in-link')),
    );
    // On a small screen the panel can be below the board.
    requestAnimationFrame(() => this.element.scrollIntoView({ block: 'nearest' }));
  }
}

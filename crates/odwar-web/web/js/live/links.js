/** @import { Connection } from './connection.js' */
/** @import { LiveGame } from './game.js' */
import { t } from '../i18n/index.js';
import { buildUrl } from '../router.js';
import { renderButton, renderNote, renderRadioGroup } from '../ui/controls.js';
import { showDialog } from '../ui/dialog.js';
import { h, svg, updateChildren } from '../ui/dom.js';
import { renderCopyField } from '../ui/files.js';

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/**
 * Renders a link to a screen of the host as text and as a QR code.
 * @param {Connection} connection
 * @param {{ label: string, hash: string, description: string, mayShare?: boolean }} link
 */
export function renderLinkPanel(connection, { label, hash, description, mayShare = true }) {
  const url = new URL(hash, connection.baseUrl);
  const qrCode = h('div.qr', { role: 'img', 'aria-label': t('live.qr') });
  connection.call('qr', { text: url.href }).then(({ size, path }) => {
    updateChildren(
      qrCode,
      svg('svg', { viewBox: `0 0 ${size} ${size}`, 'shape-rendering': 'crispEdges' }, svg('path', { d: path })),
    );
  });
  const share = () => navigator.share({ url: url.href });
  return h(
    'div.live-link',
    h(
      'div.stack',
      renderCopyField(label, url.href),
      h('p.muted.small', description),
      LOOPBACK.test(url.hostname) && renderNote(t('live.loopback'), 'warning'),
      mayShare && 'share' in navigator && renderButton(t('live.send'), share, { icon: 'share' }),
    ),
    qrCode,
  );
}

/**
 * Shows the spectator link and, to a player, the link that transfers their seat to another device.
 * @param {LiveGame} game
 */
export function showLinks({ connection, room, you, token }) {
  const path = `live/${room.id}`;
  const links = {
    watch: { label: t('live.watch-link'), hash: buildUrl(path), description: t('live.watch-note') },
    device: {
      label: t('live.device-link'),
      hash: buildUrl(path, { token }),
      description: t('live.device-note'),
      mayShare: false,
    },
  };
  const panel = h('div', renderLinkPanel(connection, links.watch));
  const tabs = /** @type {const} */ (['watch', 'device']).map((value) => ({ value, label: t(`live.${value}-tab`) }));
  const showTab = (/** @type {keyof typeof links} */ name) =>
    panel.replaceChildren(renderLinkPanel(connection, links[name]));
  const content = () => [you && renderRadioGroup(t('live.links'), tabs, 'watch', showTab, { hideLegend: true }), panel];
  return showDialog(t('live.links'), content, { signal: connection.signal });
}

import { isStaticSite } from '../core/index.js';
import { t } from '../i18n/index.js';
import { buildUrl } from '../router.js';
import { renderLinkButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { renderCopyField } from '../ui/files.js';

const COMMAND = 'odwar host --listen 0.0.0.0:19230 --data odwar-games';

/**
 * The “Play a friend live” screen of a server that is not a host.
 * @param {URLSearchParams} query the rules and position that the user had chosen
 */
export function renderNoHostScreen(query) {
  const byLink = buildUrl('new', { mode: 'link', rules: query.get('rules'), fen: query.get('fen') });
  return h(
    'div.page.no-host',
    h('h1', t('live.title')),
    h(
      'div.card.stack.roomy',
      h('p', t(isStaticSite ? 'live.no-host.site' : 'live.no-host.serve')),
      h(
        'ol.stack',
        h('li', renderCopyField(t('live.no-host.run'), COMMAND)),
        h('li', t('live.no-host.open')),
        h('li', t('live.no-host.send')),
      ),
      h('p.muted.small', t('live.no-host.further')),
    ),
    h(
      'div.card.row.spread',
      h('p', t('live.no-host.by-link')),
      renderLinkButton(t('mode.link'), byLink, { icon: 'link' }),
    ),
  );
}

/** @import { SavedGame } from '../core/messages.js' */
/** @import { RouteContext } from '../router.js' */
import { exportPgn } from '../core/index.js';
import { replayLogs } from '../game/command-queue.js';
import { showImportDialog } from '../game/import-dialog.js';
import { editGame } from '../game/open-game.js';
import { createPgnBlob } from '../game/pgn.js';
import { getTag, isInProgress } from '../game/saved.js';
import { eraseGames, gameChannel, listGames, setDeleted } from '../game/store.js';
import { t } from '../i18n/index.js';
import { isStoragePersistent, requestPersistentStorage } from '../persistence.js';
import { buildUrl, replaceUrl } from '../router.js';
import { settings } from '../settings.js';
import { renderButton, renderLinkButton, renderNote, renderRadioGroup } from '../ui/controls.js';
import { showConfirmDialog, showPromptDialog } from '../ui/dialog.js';
import { h, updateChildren } from '../ui/dom.js';
import { downloadFile } from '../ui/files.js';
import { notify } from '../ui/notices.js';
import { TaskSlot } from '../ui/tasks.js';
import { renderGameCard } from './card.js';
import { createSearchPredicate } from './search.js';

const PAGE_SIZE = 24;

/** @satisfies {Record<string, (saved: SavedGame) => boolean>} */
const FILTERS = {
  all: () => true,
  playing: isInProgress,
  finished: ({ record }) => record.ending !== null,
  studies: ({ record, play }) => record.ending === null && play === null,
  deleted: () => true,
};

/** @typedef {keyof typeof FILTERS} Filter */

/** @param {RouteContext} context */
export async function openLibraryScreen({ query, signal }) {
  await replayLogs();
  const library = new Library(query, signal);
  await library.load();
  gameChannel.addEventListener('message', () => library.load(), { signal });
  return library.element;
}

async function exportAll() {
  const { games } = await listGames();
  if (games.length) downloadFile('odwar-library.pgn', createPgnBlob(await exportPgn(games.reverse())));
  else notify(t('library.empty'));
}

class Library {
  /** @type {Filter} */
  #filter;
  #searchInput = h('input', {
    type: 'search',
    'aria-label': t('library.search'),
    placeholder: t('library.search'),
    oninput: () => this.load(),
  });
  #visibleCount = PAGE_SIZE;
  #list = h('div.stack.roomy');
  #loadSlot;

  /**
   * @param {URLSearchParams} query
   * @param {AbortSignal} signal
   */
  constructor(query, signal) {
    const names = /** @type {Filter[]} */ (Object.keys(FILTERS));
    const filters = names.map((value) => ({ value, label: t(`library.filter.${value}`) }));
    this.#loadSlot = new TaskSlot(signal);
    this.#filter = names.find((name) => name === query.get('show')) ?? 'all';
    this.#searchInput.value = query.get('search') ?? '';
    /** @param {Filter} filter */
    const setFilter = (filter) => {
      this.#filter = filter;
      this.load();
    };
    const importGames = () => showImportDialog(settings.rules).then(() => this.load());
    const transferButtons = h(
      'div.row',
      renderButton(t('import.title'), importGames, { icon: 'upload' }),
      renderButton(t('library.export'), exportAll, { icon: 'download' }),
      renderButton(t('backup.title'), () => this.#openBackupDialog(), { icon: 'library' }),
    );
    this.element = h(
      'div.page.library',
      h('div.row.spread', h('h1', t('nav.library')), transferButtons),
      h(
        'div.row.spread',
        renderRadioGroup(t('library.show'), filters, this.#filter, setFilter, { hideLegend: true }),
        this.#searchInput,
      ),
      this.#list,
      h('p.muted.small', t('library.where', { address: location.host })),
    );
  }

  async load() {
    const signal = this.#loadSlot.next();
    const [filter, search] = [this.#filter, this.#searchInput.value.trim()];
    const [deleted, matches] = [filter === 'deleted', createSearchPredicate(search)];
    /** @param {SavedGame} saved */
    const isListed = (saved) => FILTERS[filter](saved) && matches(saved);
    const [{ games, newerCount, damagedCount }, isPersistent] = await Promise.all([
      listGames({ limit: this.#visibleCount + 1, filter: isListed, deleted }),
      isStoragePersistent(),
    ]);
    if (signal.aborted) return;
    const page = games.slice(0, this.#visibleCount);
    const cards = await Promise.all(
      page.map((saved, index) => renderGameCard(saved, this.#renderActions(saved, index))),
    );
    if (signal.aborted) return;
    const showMore = () => {
      this.#visibleCount += PAGE_SIZE;
      return this.load();
    };
    updateChildren(
      this.#list,
      newerCount > 0 && renderNote(t('library.unreadable', { count: newerCount }), 'warning'),
      damagedCount > 0 && renderNote(t('library.damaged', { count: damagedCount }), 'warning'),
      cards.length > 0 && (deleted ? this.#renderTrashNotice() : !isPersistent && this.#renderEvictionWarning()),
      cards.length ? h('ul.game-cards', cards) : this.#renderEmptyState(search ? null : filter),
      games.length > cards.length && renderButton(t('library.more'), showMore),
    );
    // Back from a game then restores the filter and the search.
    if (this.element.isConnected && location.hash.startsWith(buildUrl('library')))
      replaceUrl(buildUrl('library', { show: filter === 'all' ? null : filter, search: search || null }));
  }

  async #openBackupDialog() {
    const { showBackupDialog } = await import('./backup-dialog.js');
    await showBackupDialog(() => this.load());
  }

  /** @param {Filter | null} filter null while there is a search */
  #renderEmptyState(filter) {
    const key = filter === 'all' ? 'library.empty' : filter === 'deleted' ? 'library.none-deleted' : 'library.no-match';
    return h(
      'div.card.nothing',
      h('p', t(key)),
      filter === 'all' && renderLinkButton(t('new.title'), buildUrl(''), { icon: 'play', variant: 'primary' }),
    );
  }

  #renderEvictionWarning() {
    const requestPersistence = async () => {
      const isGranted = await requestPersistentStorage({ force: true });
      notify(t(isGranted ? 'library.kept' : 'library.not-kept'), { tone: isGranted ? 'good' : 'info' });
      await this.load();
    };
    return h(
      'div.advice.warning',
      renderNote(t('library.may-clear'), 'warning'),
      renderButton(t('library.keep'), requestPersistence, { variant: 'small' }),
    );
  }

  #renderTrashNotice() {
    const erase = async () => {
      const { games } = await listGames({ deleted: true });
      const text = t('library.erase-question', { count: games.length });
      if (!(await showConfirmDialog({ title: t('library.erase'), text, yes: t('library.erase-yes') }))) return;
      await eraseGames(games);
      await this.load();
    };
    return h(
      'div.advice',
      renderNote(t('library.bin')),
      renderButton(t('library.erase'), erase, { icon: 'trash', variant: 'small' }),
    );
  }

  /**
   * @param {SavedGame} saved
   * @param {number} index part of the key, so that the focus stays at this index after a deletion
   */
  #renderActions(saved, index) {
    const [variant, key] = ['bare quiet small', `bin ${index}`];
    const restore = () => setDeleted(saved.id, false).then(() => this.load());
    const remove = async () => {
      await setDeleted(saved.id, true);
      notify(t('library.deleted'), { action: { label: t('undo'), run: restore } });
      await this.load();
    };
    const rename = async () => {
      const name = await showPromptDialog(t('library.rename'), t('library.name'), getTag(saved.record, 'Event'));
      if (name === null) return;
      await editGame(saved, { kind: 'tag', name: 'Event', value: name.trim() });
      await this.load();
    };
    if (this.#filter === 'deleted')
      return renderButton(t('library.restore'), restore, { icon: 'undo', variant: 'bare small', key });
    return [
      FILTERS.studies(saved) &&
        renderButton(t('library.rename'), rename, { icon: 'edit', variant, key: `rename ${saved.id}` }),
      renderButton(t('library.delete'), remove, { icon: 'trash', variant, key }),
    ];
  }
}

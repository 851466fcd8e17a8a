/** @import { Key } from './i18n/index.js' */
/** @import { IconName } from './ui/icons.js' */
import { renderSymbol, setFigurinesEnabled } from './board/pieces.js';
import { core, isHosted, isStaticSite } from './core/index.js';
import { replayLogs } from './game/command-queue.js';
import { language, LANGUAGES, setLanguage, t } from './i18n/index.js';
import { buildUrl } from './router.js';
import { settings, updateSettings } from './settings.js';
import { renderButton, renderNote, renderRadioGroup, renderSwitch } from './ui/controls.js';
import { showDialog } from './ui/dialog.js';
import { h, updateChildren } from './ui/dom.js';
import { renderIcon } from './ui/icons.js';
import { mountNotices, notify } from './ui/notices.js';

/** @typedef {[path: string, label: Key, icon: IconName]} Page */

/** @type {[Page, ...Page[]][]} each navigation section, followed by its subpages */
const SECTIONS = [
  [
    ['', 'nav.play', 'play'],
    ['new', 'new.title', 'plus'],
    ['live', 'nav.live', 'people'],
  ],
  [
    ['learn', 'nav.learn', 'book'],
    ['puzzles', 'nav.puzzles', 'hint'],
    ['classics', 'nav.classics', 'watch'],
    ['rules', 'nav.rules', 'info'],
    ['tour', 'nav.tour', 'tour'],
  ],
  [
    ['analysis', 'nav.analyse', 'analyse'],
    ['editor', 'nav.editor', 'edit'],
    ['workshop', 'nav.workshop', 'wrench'],
    ['lab', 'nav.lab', 'flask'],
  ],
  [['library', 'nav.library', 'library']],
];

/** @type {Record<string, string>} the page to highlight for a route that has no link, if it is not in the first section */
const PARENT_PAGES = { lesson: 'learn', sheet: 'rules', report: 'lab' };

/** @type {[keys: string[], meaning: Key][]} */
const SHORTCUTS = [
  [['←', '→', 'Home', 'End'], 'keys.step'],
  [['↑', '↓'], 'keys.variation'],
  [['Tab', '←↑↓→', 'Enter'], 'keys.board'],
  [['m'], 'moves.type'],
  [['f'], 'board.flip'],
  [['h'], 'play.hint'],
  [['a'], 'sketch.title'],
  [['c'], 'comment.title'],
  [['l'], 'keys.engine'],
];

/** @param {(typeof SHORTCUTS)[number]} shortcut */
function renderShortcut([keys, description]) {
  const keyLabels = keys.map((key) => h('kbd', key));
  return [h('dt', keyLabels), h('dd', t(description))];
}

/** The application frame: the navigation, the settings dialog and the connection banner. */
export class Shell {
  main = h('main', { tabindex: -1 });
  #header = h('header.masthead');
  #banner = h('div.banner', { role: 'alert' });
  /** @type {(typeof SECTIONS)[number]} */
  #section = SECTIONS[0];

  /** @param {() => void} onLanguageChange */
  constructor(onLanguageChange) {
    this.onLanguageChange = onLanguageChange;
    document.body.append(this.#header, this.#banner, this.main);
    mountNotices();
    core.addEventListener('connection', () => this.#renderBanner());
    core.addEventListener('connection', () => core.online && replayLogs());
    core.addEventListener('busy', () => notify(t('server.busy')));
    this.#applySettings();
  }

  /** @param {string} name */
  setRoute(name) {
    const page = PARENT_PAGES[name] ?? name;
    this.#section = SECTIONS.find((pages) => pages.some(([path]) => path === page)) ?? SECTIONS[0];
    this.#renderHeader();
  }

  #applySettings() {
    const { dataset } = document.documentElement;
    dataset.theme = settings.theme;
    dataset.letters = String(settings.letters);
    this.#renderHeader();
    this.#renderBanner();
  }

  #renderHeader() {
    const [, currentPath] = location.hash.split(/[/?]/);
    const current = this.#section;
    /**
     * @param {Page} page
     * @param {boolean} isCurrent
     */
    const renderLink = ([path, label, name], isCurrent) => {
      const ariaCurrent = isCurrent ? (path === (currentPath ?? '') ? 'page' : 'true') : null;
      const attributes = { href: buildUrl(path), 'aria-current': ariaCurrent, 'data-key': label };
      return h('a', attributes, renderIcon(name), h('span', t(label)));
    };
    /** @param {(typeof SECTIONS)[number]} section */
    const renderGroup = (section) => {
      const [[, label], ...pages] = section;
      const attributes = { role: 'group', 'aria-label': t(label), class: section === current ? 'current' : null };
      const links = pages.map((page) => renderLink(page, page[0] === currentPath));
      return links.length > 0 && h('div', attributes, h('p.label', { 'aria-hidden': true }, t(label)), links);
    };
    const subpageMenu = h(
      'div',
      { id: 'subpages', popover: 'auto', onclick: (event) => event.currentTarget.togglePopover(false) },
      SECTIONS.map(renderGroup),
    );
    const sections = SECTIONS.map((section) => renderLink(section[0], section === current));
    const menuButton = h(
      'button',
      { type: 'button', popovertarget: subpageMenu.id },
      renderIcon('more'),
      h('span', t('nav.more')),
    );
    updateChildren(
      this.#header,
      renderButton(t('skip'), () => this.main.focus(), { variant: 'skip' }),
      h(
        'a.brand',
        { href: buildUrl(''), 'aria-label': 'Odwar' },
        renderSymbol('jetan', 'north', 'flier'),
        h('span', 'Odwar'),
      ),
      h('nav', { 'aria-label': t('nav.title') }, sections, menuButton, subpageMenu),
      renderButton(t('settings.title'), () => this.#showSettings(), {
        icon: 'settings',
        variant: 'quiet settings-button',
        key: 'settings',
      }),
    );
  }

  #renderBanner() {
    const text = t(isStaticSite ? 'site.no-engine' : isHosted ? 'live.host-gone' : 'server.gone');
    updateChildren(this.#banner, core.online === false && renderNote(text, 'warning'));
  }

  #showSettings() {
    const body = h('div.stack.roomy');
    /** @param {Parameters<typeof updateSettings>[0]} changes */
    const applyChanges = (changes) => {
      updateSettings(changes);
      this.#applySettings();
    };
    /** @param {string} code */
    const changeLanguage = async (code) => {
      await setLanguage(code);
      applyChanges({ language: code });
      updateChildren(body.closest('dialog')?.querySelector('h2') ?? body, t('settings.title'));
      renderSettings();
      this.onLanguageChange();
    };
    const renderSettings = () => {
      const languages = Object.entries(LANGUAGES).map(([value, { name }]) => ({ value, label: name, lang: value }));
      const themes = /** @type {const} */ (['system', 'light', 'dark']).map((value) => ({
        value,
        label: t(`settings.theme.${value}`),
      }));
      updateChildren(
        body,
        renderRadioGroup('Language · 言語 · 語言', languages, language, changeLanguage),
        renderRadioGroup(t('settings.theme'), themes, settings.theme, (theme) => applyChanges({ theme })),
        renderSwitch(t('settings.letters'), settings.letters, (letters) => applyChanges({ letters })),
        renderSwitch(t('settings.figurines'), settings.figurines, setFigurinesEnabled),
        renderSwitch(t('settings.sound'), settings.sound, (sound) => applyChanges({ sound })),
        h('h3.label', t('keys.title')),
        h('dl.keys', SHORTCUTS.map(renderShortcut)),
      );
    };
    renderSettings();
    showDialog(t('settings.title'), () => body);
  }
}

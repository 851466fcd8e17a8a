/** @import { Key } from './i18n/index.js' */
import { t, usePieceNames } from './i18n/index.js';
import { closeDialogs } from './ui/dialog.js';
import { clearNotices, notifyError } from './ui/notices.js';

/**
 * @typedef {object} RouteContext
 * @property {string} id the path after the route name
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborted when the screen is left
 */

/**
 * @typedef {object} Route
 * @property {Key} title
 
 * @property {(context: RouteContext) => Promise<HTMLElement | string>} open resolves with the screen, or a redirect URL
 */

/**
 * @param {string} path
 * @param {Record<string, string | number | null | undefined>} [query]
 */
export function buildUrl(path, query = {}) {
  const parameters = Object.entries(query).flatMap(([name, value]) =>
    value === null || value === undefined ? [] : [[name, String(value)]],
  );
  return `#/${path}${parameters.length ? `?${new URLSearchParams(parameters)}` : ''}`;
}

/** @param {string} hash */
export function navigate(hash) {
  if (hash === location.hash) dispatchEvent(new HashChangeEvent('hashchange'));
  else location.hash = hash;
}

/** The hash of the current screen, restored when a navigation fails. */
let currentScreenHash = '';
/** The last hash that the router read or wrote. Any other hash has a pending `hashchange` event. */
let knownHash = '';
/** @type {AbortController | null} the navigation in progress */
let pendingNavigation = null;

/**
 * Stores the screen's state in the URL without navigating, so that a reload restores it.
 * @param {string} hash
 */
export function replaceUrl(hash) {
  currentScreenHash = hash;
  if (pendingNavigation || location.hash !== knownHash) return;
  try {
    history.replaceState(null, '', hash);
    knownHash = location.hash;
  } catch {
    // Safari rate-limits `replaceState`, which matters while an arrow key repeats.
  }
}

/** @type {string[]} */
let routeNames = [];

/** @param {string} name the path segment after `#/` */
export function hasRoute(name) {
  return routeNames.includes(name);
}

/** Shows the screen for `location.hash`. The previous screen stays until the new one is ready. */
export class Router {
  #currentController = new AbortController();
  #navigationStartTime = 0;

  /**
   * @param {Record<string, Route>} routes
   * @param {HTMLElement} main
   * @param {(routeName: string) => void} onNavigated
   */
  constructor(routes, main, onNavigated) {
    this.routes = routes;
    routeNames = Object.keys(routes);
    this.main = main;
    this.onNavigated = onNavigated;
    // Block the previous screen's buttons during navigation, so that an action cannot start twice.
    /** @param {Event} event */
    const blockDuringNavigation = (event) => {
      if (!pendingNavigation || !(event.target instanceof Element) || event.target.closest('a')) return;
      event.preventDefault();
      event.stopPropagation();
    };
    for (const type of ['click', 'submit']) main.addEventListener(type, blockDuringNavigation, { capture: true });
    addEventListener('hashchange', () => {
      closeDialogs();
      this.show({ focus: true });
    });
  }

  async show({ focus = false } = {}) {
    if (!pendingNavigation) this.#navigationStartTime = performance.now();
    pendingNavigation?.abort();
    knownHash = location.hash;
    const controller = (pendingNavigation = new AbortController());
    const { signal } = controller;
    const [, name, id, query] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
    const routeName = Object.hasOwn(this.routes, name) ? name : '';
    const previousNames = usePieceNames(null);
    try {
      const screen = await this.routes[routeName].open({ id, query: new URLSearchParams(query), signal });
      if (signal.aborted) return;
      if (typeof screen === 'string') location.replace(screen);
      else this.#replaceScreen(routeName, screen, controller, focus);
    } catch (error) {
      if (signal.aborted) return;
      controller.abort();
      pendingNavigation = null;
      notifyError(error);
      usePieceNames(previousNames);
      if (currentScreenHash) replaceUrl(currentScreenHash);
      else if (name) location.replace(buildUrl(''));
    }
  }

  /**
   * @param {string} name
   * @param {HTMLElement} screen
   * @param {AbortController} controller
   * @param {boolean} focus
   */
  #replaceScreen(name, screen, controller, focus) {
    this.#currentController.abort();
    this.#currentController = controller;
    pendingNavigation = null;
    currentScreenHash = location.hash || buildUrl('');
    document.title = `${t(this.routes[name].title)} · Odwar`;
    clearNotices(this.#navigationStartTime);
    this.main.replaceChildren(screen);
    this.onNavigated(name);
    if (!focus) return;
    scrollTo(0, 0);
    this.main.focus({ preventScroll: true });
  }
}

/** @import { Route } from './router.js' */
import { openAnalysisScreen } from './analysis/screen.js';
import { loadPieceSprite } from './board/pieces.js';
import { core, isHosted, isStaticSite } from './core/index.js';
import { openLink } from './game/link.js';
import { setLanguage, t } from './i18n/index.js';
import { openLibraryScreen } from './library/screen.js';
import { registerServiceWorker } from './offline.js';
import { openHomeScreen } from './play/home.js';
import { openNewGameScreen } from './play/new-game.js';
import { openPlayScreen, redirectChaturajiRoute } from './play/screen.js';
import { Router } from './router.js';
import { settings } from './settings.js';
import { Shell } from './shell.js';
import { suppressDoubleClicks } from './ui/actions.js';
import { notify, notifyError } from './ui/notices.js';
import { loadStyles } from './ui/styles.js';
import { isAbortError } from './ui/tasks.js';

/**
 * Loads a screen's module and style sheets on first use, to keep them out of the initial load.
 * @template {string} N
 * @param {() => Promise<NoInfer<Record<N, Route['open']>>>} load
 * @param {N} exportName
 * @param {...string} styles
 * @returns {Route['open']}
 */
function loadLazily(load, exportName, ...styles) {
  return async (context) => (await Promise.all([load(), ...styles.map(loadStyles)]))[0][exportName](context);
}

/**
 * On a host, first fetches the live games that ended since the last visit.
 * @param {Route['open']} open
 * @returns {Route['open']}
 */
function withLiveGameSync(open) {
  return async (context) => {
    if (isHosted) await (await import('./live/user-games.js')).fetchUserGames();
    return open(context);
  };
}

/** @type {Record<string, Route>} */
const ROUTES = {
  '': { title: 'home.tab', open: openHomeScreen },
  new: { title: 'new.title', open: openNewGameScreen },
  game: { title: 'nav.play', open: openPlayScreen },
  retry: { title: 'retry.title', open: loadLazily(() => import('./play/retry.js'), 'openRetryScreen') },
  chaturaji: { title: 'family.chaturaji', open: redirectChaturajiRoute },
  live: { title: 'live.title', open: loadLazily(() => import('./live/screen.js'), 'openLiveScreen', 'live') },
  link: { title: 'share.link', open: ({ id }) => openLink(id) },
  learn: { title: 'learn.title', open: loadLazily(() => import('./learn/overview.js'), 'openLearnScreen', 'learn') },
  lesson: {
    title: 'learn.lessons',
    open: loadLazily(() => import('./learn/lesson.js'), 'openLessonScreen', 'exercise', 'learn'),
  },
  analysis: { title: 'nav.analysis', open: openAnalysisScreen },
  editor: { title: 'nav.editor', open: loadLazily(() => import('./editor/screen.js'), 'openEditorScreen') },
  rules: { title: 'nav.rules', open: loadLazily(() => import('./guide/screen.js'), 'openGuideScreen') },
  classics: {
    title: 'classics.title',
    open: loadLazily(() => import('./classics/screen.js'), 'openClassicsScreen', 'classics'),
  },
  workshop: { title: 'nav.workshop', open: loadLazily(() => import('./workshop/screen.js'), 'openWorkshopScreen') },
  tour: { title: 'tour.title', open: loadLazily(() => import('./tour/screen.js'), 'openTourScreen', 'tour') },
  puzzles: {
    title: 'puzzles.title',
    open: loadLazily(() => import('./puzzles/screen.js'), 'openPuzzlesScreen', 'puzzles'),
  },
  lab: { title: 'nav.lab', open: loadLazily(() => import('./lab/screen.js'), 'openLabScreen') },
  report: { title: 'report.title', open: loadLazily(() => import('./report/screen.js'), 'openReportScreen', 'report') },
  sheet: { title: 'sheet.title', open: loadLazily(() => import('./sheet/screen.js'), 'openSheetScreen', 'sheet') },
  library: { title: 'nav.library', open: withLiveGameSync(openLibraryScreen) },
};

/** The server adds `?usual-port=N` when its default port, whose origin holds the saved games, was in use. */
function warnAboutPortChange() {
  const defaultPort = Number(new URLSearchParams(location.search).get('usual-port'));
  if (!defaultPort) return;
  history.replaceState(null, '', location.pathname + location.hash);
  notify(t('server.other-port', { defaultPort, port: location.port }), { tone: 'danger' });
}

// Report uncaught errors to the user, except cancellations.
addEventListener('unhandledrejection', (event) =>
  isAbortError(event.reason) ? event.preventDefault() : notifyError(event.reason),
);

suppressDoubleClicks();
if (isHosted) core.checkRequest = (await import('./live/advice.js')).checkAdviceRequest;
await Promise.all([setLanguage(settings.language), loadPieceSprite()]);
const shell = new Shell(() => router.show());
const router = new Router(ROUTES, shell.main, (name) => shell.setRoute(name));
warnAboutPortChange();
await router.show();
if (isStaticSite) await registerServiceWorker();

/** @import { RulesInfo, SavedGame } from '../core/messages.js' */
/** @import { RouteContext } from '../router.js' */
/** @import { Child } from '../ui/dom.js' */
import { renderStaticBoard } from '../board/board.js';
import { isHosted, loadRules } from '../core/index.js';
import { replayLogs } from '../game/command-queue.js';
import { describeGoal } from '../game/format.js';
import { isInProgress } from '../game/saved.js';
import { listGames } from '../game/store.js';
import { joinSentences, t, translate } from '../i18n/index.js';
import { getVariantName } from '../i18n/names.js';
import { renderGameCard } from '../library/card.js';
import { buildUrl, navigate } from '../router.js';
import { getRulesetTitle } from '../rules/titles.js';
import { settings } from '../settings.js';
import { guardAction } from '../ui/actions.js';
import { renderButton, renderLinkButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { FEATURED_GAMES, findFeaturedGame } from './featured.js';
import { renderDefaultLevelChoice } from './level-choice.js';
import { MODES } from './new-game.js';
import { loadFeaturedRules, savePreferredRules, startEngineGame } from './start.js';
import { renderAlternativeRules } from './suggestions.js';

const RECENT_GAME_COUNT = 30;
const MAX_RESUMABLE_GAMES = 3;

/**
 * @param {{ name: string, picture: Child, origin: string, title: string, about: string }} game
 * @param {{ label: string, run: () => unknown }} action
 * @param {[label: string, href: string][]} links
 * @param {Child} [footer]
 */
function renderCard({ name, picture, origin, title, about }, { label, run }, links, footer) {
  return h(
    'section',
    { class: `card family-card ${name}` },
    h('div.family-board', { onclick: guardAction(run) }, picture),
    h(
      'div.family-text',
      h('p.eyebrow', origin),
      h('h2', title),
      h('p.muted.blurb', about),
      renderButton(label, run, { icon: 'play', variant: 'primary large' }),
      h(
        'p.family-links.small',
        links.map(([text, href]) => h('a', { href }, text)),
      ),
    ),
    footer,
  );
}

/** @param {RulesInfo} rules */
function startWithRules(rules) {
  savePreferredRules(rules);
  return startEngineGame(rules);
}

/** @param {RulesInfo} rules */
function renderVariantCard(rules) {
  const { family: name, text } = rules;
  const title = getVariantName(name);
  const picture = renderStaticBoard(rules, rules.start.pieces);
  const featured = findFeaturedGame(name);
  const about = joinSentences(translate(`home.about.${name}`), featured?.hasChangedGoal && describeGoal(rules));
  const isDefault = text === featured?.rules;
  return renderCard(
    { name, picture, title, origin: translate(`home.origin.${name}`), about },
    { label: t('home.play', { game: title }), run: () => startWithRules(rules) },
    [
      [t('home.learn'), buildUrl('learn')],
      [isDefault ? t('home.other-rules') : getRulesetTitle(rules), buildUrl('new', { rules: text })],
    ],
    renderAlternativeRules(rules, async (other) => startWithRules(await loadRules(other))),
  );
}

async function renderTourCard() {
  const squares = ['a1', 'c2', 'e1', 'g2', 'h4', 'g6', 'h8', 'f7', 'd8', 'b7', 'a5', 'b3', 'd4'];
  const pieces = [/** @type {const} */ ({ side: 'south', kind: 'ashva', square: 'd4' })];
  const picture = renderStaticBoard(await loadRules('chaturanga'), pieces, { shapes: [{ squares, kind: 'walk' }] });
  return renderCard(
    { name: 'knight', picture, origin: t('tour.puzzle'), title: t('tour.title'), about: t('tour.about') },
    { label: t('home.tour'), run: () => navigate(buildUrl('tour')) },
    [[t('tour.gallery'), buildUrl('tour/gallery')]],
  );
}

/**
 * A game with a dice seed starts with an automatic roll, which does not count.
 * @param {SavedGame} saved
 */
function hasMoves({ record }) {
  return (record.played ?? 0) > (record.seed === null ? 0 : 1);
}

/** @param {RouteContext} context */
export async function openHomeScreen({ signal }) {
  await replayLogs();
  const [featuredRules, { games }, tour, liveGames] = await Promise.all([
    Promise.all(FEATURED_GAMES.map(loadFeaturedRules)),
    listGames({ limit: RECENT_GAME_COUNT }).catch(() => ({ games: [] })),
    renderTourCard(),
    isHosted && import('../live/lobby.js').then(({ renderUserGames }) => renderUserGames(signal)),
  ]);

  const unfinished = games.filter((saved) => isInProgress(saved) && hasMoves(saved)).slice(0, MAX_RESUMABLE_GAMES);
  const resumable = await Promise.all(unfinished.map((saved) => renderGameCard(saved)));
  const rules = (featuredRules.find(({ text }) => text === settings.rules) ?? featuredRules[0]).text;
  const live = renderLinkButton(t('live.title'), buildUrl('live'), {
    icon: 'people',
    variant: isHosted ? 'primary large' : '',
  });
  const otherModes = MODES.slice(1).map((mode) =>
    renderLinkButton(t(`mode.${mode}`), buildUrl('new', { mode, rules }), { icon: mode }),
  );
  return h(
    'div.page.home',
    h('header.hero', h('h1', t('home.title')), h('p.muted', t('home.lead')), isHosted && live),
    liveGames,
    resumable.length > 0 &&
      h('section.stack.tight.resume', h('h2.label', t('home.resume')), h('ul.game-cards', resumable)),
    h('div.families', featuredRules.map(renderVariantCard), tour),
    h(
      'div.card.home-more',
      renderDefaultLevelChoice(featuredRules[0].levels),
      h('div.stack.tight', h('p.label', t('home.more')), h('div.row', !isHosted && live, otherModes)),
    ),
  );
}

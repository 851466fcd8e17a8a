// Suggestions before the first move and after the last: another preset, the next level, or rules with fewer draws.

/** @import { Ending, RulesInfo } from '../core/messages.js' */
/** @import { OpenGame } from '../game/open-game.js' */
/** @import { Child } from '../ui/dom.js' */
import { core, loadRules } from '../core/index.js';
import { getSeatsByKind, getUserSeat } from '../game/saved.js';
import { joinSentences, t, translate } from '../i18n/index.js';

import { readProgressArea, recordProgress } from '../progress.js';
import { buildUrl, navigate } from '../router.js';
import { updateSettings } from '../settings.js';
import { renderButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { findFeaturedGame } from './featured.js';
import { formatLevel, getNextLevel, getOpponentLevel } from './levels.js';
import { savePreferredRules, startRematch } from './start.js';

/**
 * @param {Child} text
 * @param {Child} action
 */
function renderSuggestion(text, action) {
  return h('div.offer', h('p', text), action);
}

/**
 * @param {OpenGame} game
 * @param {string} text a rule string
 */
async function playWithRules(game, text) {
  const rules = await loadRules(text);
  savePreferredRules(rules);
  return startRematch(game, { rules: rules.text });
}

/**
 * If the rules are a featured game's default, explains how they differ from its alternative, and offers that.
 * @param {RulesInfo} rules
 * @param {(rules: string) => unknown} play
 */
export function renderAlternativeRules({ family, text }, play) {
  const featured = findFeaturedGame(family);
  const other = text === featured?.rules && featured.alternative;
  return (
    other &&
    renderSuggestion(
      t(`first.${other}`),
      renderButton(t(`first.${other}.play`), () => play(other), { variant: 'small' }),
    )
  );
}

/** @param {OpenGame} game */
export function renderOpeningSuggestions(game) {
  const { saved, rules, end } = game;
  const isFirstGame =
    findFeaturedGame(rules.family)?.hasChangedGoal && !saved.record.fen && getOpponentLevel(saved) !== null;
  return isFirstGame && end.ply < 2 && renderAlternativeRules(rules, (text) => playWithRules(game, text));
}

/**
 * Returns 1 if the user has won against the engine, -1 if they have lost, and otherwise 0.
 * @param {OpenGame} game
 */
function getResultAgainstEngine({ saved }) {
  const winners = saved.record.ending?.winners ?? [];
  if (getOpponentLevel(saved) === null || !winners.length) return 0;
  return winners.some((seat) => seat === getUserSeat(saved)) ? 1 : -1;
}

/**
 * Stores the result of a game against the engine from the start position.
 * @param {OpenGame} game
 */
export function recordResult(game) {
  const { saved, rules } = game;
  const result = getResultAgainstEngine(game);
  if (result && !saved.record.fen) recordProgress('opponent', `${rules.family}/${getOpponentLevel(saved)}`, result);
}

/**
 * The button for a harder game after a win (1), or an easier one after a loss (-1).
 * @param {OpenGame} game
 * @param {1 | -1} result
 */
export function renderLevelButton(game, result) {
  const { saved, rules } = game;
  if (getResultAgainstEngine(game) !== result) return null;
  const oppositeLevels = [...readProgressArea('opponent')].flatMap(([name, value]) => {
    const [family, level] = name.split('/');
    return family === rules.family && value === -result ? [Number(level)] : [];
  });
  const level = getNextLevel(getOpponentLevel(saved) ?? 1, result, rules.seats.length === 2 ? oppositeLevels : []);
  if (level < 1 || level > rules.levels) return null;
  const play = () => {
    updateSettings({ level });
    return startRematch(game, { fen: saved.record.fen, level });
  };
  const label = t(result > 0 ? 'next.harder' : 'next.easier', { level: formatLevel(level) });
  return renderButton(label, play, { variant: result > 0 ? 'primary' : 'small' });
}

/**
 * Explains a draw, and suggests rules under which it is rarer.
 * @param {OpenGame} game
 * @param {Ending} ending
 */
async function renderDrawSuggestion(game, ending) {
  const { family, text: rules, endings } = game.rules;
  // A draw by agreement or on time has no rule, and no explanation.
  const reason = endings.find((rule) => rule.reason === ending.reason)?.reason;
  const cause = translate(`drawn.${reason}`, {}, '');
  if (!reason || !cause) return null;
  const recommended = findFeaturedGame(family)?.fewestDraws ?? null;
  const ruleChange = await core.call('fewer-draws', { rules, reason, recommended });
  const changeKey = ruleChange?.change === 'recommended' ? family : ruleChange?.change;
  const text = joinSentences(cause, changeKey && translate(`drawn.cure.${changeKey}`));
  const button =
    ruleChange && renderButton(t('drawn.play'), () => playWithRules(game, ruleChange.rules), { variant: 'small' });
  return renderSuggestion([h('strong', t('drawn.title')), t('space'), text], button);
}

/**
 * @param {OpenGame} game
 * @param {Ending} ending
 */
export async function renderEndingSuggestions(game, ending) {
  const { saved, rules, end } = game;
  if (!getSeatsByKind(saved, 'person').length) return [];
  const isDraw = rules.capabilities.twoPlayer && !ending.winners.length;
  const easier = renderLevelButton(game, -1);
  const retry = renderButton(t('retry.title'), () => navigate(buildUrl(`retry/${saved.id}`)), { variant: 'small' });
  return [
    isDraw && (await renderDrawSuggestion(game, ending)),
    rules.capabilities.twoPlayer && end.ply > 1 && renderSuggestion(t('retry.offer'), retry),
    easier && renderSuggestion(t('next.too-hard'), easier),
  ];
}

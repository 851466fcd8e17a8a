/** @import { Variant } from '../core/messages.js' */
import { RECOMMENDED } from '../lab/recommended.js';

/**
 * @typedef {object} FeaturedGame
 * @property {Variant} variant
 * @property {'jetanRules' | 'chaturangaRules' | 'chaturajiRules'} setting stores the user's rules for the game
 * @property {string} rules the preset that is offered until the user chooses another
 * @property {'jetan' | 'shatranj'} [alternative] a better-known preset that is suggested beside `rules`
 * @property {boolean} [hasChangedGoal] whether `rules` and `alternative` are won differently, which needs explaining
 * @property {string} [fewestDraws] the preset with the fewest draws in the published study
 */

/**
 * The games that have a card on the home page. A game needs no entry to be playable.
 * @type {FeaturedGame[]}
 */
export const FEATURED_GAMES = [
  {
    variant: 'jetan',
    setting: 'jetanRules',
    // Burroughs' own ending draws most games.
    rules: 'jetan-decisive',
    alternative: 'jetan',
    hasChangedGoal: true,
    fewestDraws: RECOMMENDED.best,
  },
  {
    variant: 'chaturanga',
    setting: 'chaturangaRules',
    rules: 'chaturanga',
    alternative: 'shatranj',
    fewestDraws: RECOMMENDED.chaturanga,
  },
  { variant: 'chaturaji', setting: 'chaturajiRules', rules: 'chaturaji' },
];

/** @param {Variant} variant */
export function findFeaturedGame(variant) {
  return FEATURED_GAMES.find((game) => game.variant === variant);
}

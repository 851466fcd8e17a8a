/** What the published study recommends. `docs/best-game.md` gives the same advice. */
export const RECOMMENDED = /** @type {const} */ ({
  best: 'jetan-helium',
  minimal: 'jetan-decisive',
  published: 'jetan-modern',
  chaturanga: 'chaturanga',
});

/** @type {Record<string, string | undefined>} the preset to compare a default preset with, if none is given */
export const DEFAULT_COMPARISONS = { jetan: 'jetan-modern', chaturanga: 'chaturanga-biruni' };

/** Returns each two-player game's default preset, with a legal first move. */
export async function listOpeningMoves(app) {
  await app.visit('learn');
  return app.page.evaluate(async () => {
    const { core, loadCatalog } = await import('./js/core/index.js');
    const games = (await loadCatalog()).games.filter(({ capabilities }) => capabilities.twoPlayer);
    return Promise.all(
      games.map(async ({ defaultPreset: rules }) => {
        const line = { rules, fen: null, moves: [] };
        return { rules, move: (await core.call('hint', line)).moves[0].code };
      }),
    );
  });
}

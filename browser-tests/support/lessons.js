/**
 * Solves every step of a course with the core. It runs in the page.
 * @returns {Promise<Record<string, object>>} by `lesson/step`
 */
export async function solveCourse(course) {
  const { core } = await import('./js/core/index.js');

  const solvers = {
    async collect({ rules }, { fen, piece, stars }) {
      const { pieces } = (await core.call('read-fen', { rules, fen, anyGame: false })).setup;
      const route = await core.call('collect-route', { rules, pieces, square: piece, stars });
      const unstarred = pieces.filter(({ side, square }) => side !== 'south' && !stars.includes(square));
      const mover = pieces.find(({ square }) => square === piece);
      const reached = new Set([piece]);
      for (const square of unstarred.length ? reached : []) {
        const others = pieces.filter((other) => other !== mover && other.square !== square);
        const moves = await core.call('reach', { rules, pieces: [{ ...mover, square }, ...others], square });
        for (const { to, escape } of moves) if (!escape) reached.add(to);
      }
      const capturable = unstarred.map(({ square }) => square).filter((square) => reached.has(square));
      return { best: route?.length, capturable };
    },

    async find(start, { solution, aim, plies, among }) {
      const extendLine = (moves) => ({ ...start, moves: [...start.moves, ...moves] });
      const turns = [];
      for (let ply = 0; ply < solution.length; ply += 2) {
        const prefix = solution.slice(0, ply);
        const legal = (await core.call('position', extendLine(prefix))).moves.map(({ code }) => code);
        const request = { startPly: start.moves.length, goal: aim, plies: plies - ply - 1 };
        const correctMoves = [];
        for (const code of among ?? legal) {
          const { isMet } = await core.call('search-goal', { ...request, line: extendLine([...prefix, code]) });
          if (isMet) correctMoves.push(code);
        }
        turns.push({ correctMoves, legalCount: legal.length });
      }
      const { turn } = await core.call('position', start);
      const { ending } = await core.call('position', extendLine(solution));
      return { turns, outcome: ending && (ending.winners.includes(turn) ? 'win' : 'draw') };
    },

    async finish(line, { best }) {
      const controller = new AbortController();
      let latest;
      const onUpdate = (analysis) => (latest = analysis).depth >= 2 * best + 8 && controller.abort();
      const { lines } = await core
        .call('analyse', { line, lines: 1 }, { onUpdate, signal: controller.signal })
        .catch((error) => (controller.signal.aborted ? latest : Promise.reject(error)));
      return { best: lines[0].score.winIn };
    },

    async turn(line) {
      const { armies, turn } = await core.call('position', line);
      const { score } = await core.call('best-turn', line);
      return { best: score - armies.find(({ seat }) => seat === turn).score };
    },
  };

  const results = {};
  for (const { id, steps } of course.lessons)
    for (const step of steps) {
      const line = { rules: step.rules ?? course.rules, fen: step.fen, moves: step.moves ?? [] };
      results[`${id}/${step.id}`] = await solvers[step.kind](line, step).catch((error) => ({ error: error.message }));
    }
  return results;
}

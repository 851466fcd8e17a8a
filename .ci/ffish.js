// Checks that Fairy-Stockfish reads Odwar's PGN right, and that Odwar reads its games right.
// Run it from the repository's root, after .ci/install and `cargo build --bins --examples`.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';

const built = `${process.env.CARGO_TARGET_DIR ?? 'target'}/debug`;

// Where there is a fetch, ffish tries to load its WebAssembly from a path with it.
delete globalThis.fetch;
const ffish = createRequire(import.meta.url)('ffish');
await new Promise((resolve) => (ffish.onRuntimeInitialized = resolve));

const run = (program, args, input) =>
  execFileSync(`${built}/${program}`, args, { input, encoding: 'utf8', stdio: 'pipe' });
const pgn = (args, input) => run('odwar', ['pgn', ...args, '-'], input);
const check = (input) => pgn(['check', '--json'], input).trim().split('\n').map(JSON.parse);
const split = (collection) => collection.split(/(?=^\[Event )/m);

/** Both programs come to the same position after the same number of moves. */
function assertParsedEqually(collection) {
  const ours = check(collection);
  const games = split(collection);
  assert.equal(games.length, ours.length);
  for (const [index, text] of games.entries()) {
    const game = ffish.readGamePGN(text);
    const variant = game.headers('Variant');
    assert.ok(ffish.variants().split(' ').includes(variant), text);
    const board = new ffish.Board(variant, game.headers('FEN') || ffish.startingFen(variant));
    const moves = game.mainlineMoves().split(' ').filter(Boolean);
    assert.ok(
      moves.every((move) => board.push(move)),
      text,
    );
    assert.deepEqual([moves.length, board.fen()], [ours[index].plies, ours[index].fen], text);
    board.delete();
    game.delete();
  }
}

for (const rules of [
  'shatranj',
  'shatranj,setup=facing-e',
  'shatranj,bare-king=off',
  'chaturanga-fairy',
  'chaturanga,promotion=mantri',
  'chaturanga,promotion=mantri,setup=corner',
]) {
  test(`it reads our games of ${rules}`, () => assertParsedEqually(run('examples/random_games', [rules, '40'])));
}

test('it reads our games of chaturanga, until a Padati reaches the last rank', () => {
  const games = split(run('examples/random_games', ['chaturanga', '40']));
  const unpromoted = games.filter((game) => !/\s[a-h](x[a-h])?[18]/.test(game));
  assert.ok(unpromoted.length >= 10);
  assertParsedEqually(unpromoted.join(''));
});

test('it reads past our comments, marks and variations', () => {
  const [sample] = split(readFileSync('crates/odwar-pgn/tests/data/format-1-extended.pgn', 'utf8'));
  const introduced = '[Variant "shatranj"] 1. {not d3} e3 1... $142 {not d6} e6 2. $142 Nf3 *';
  assertParsedEqually(pgn(['format'], sample + introduced));
  assertParsedEqually(pgn(['annotate', '--depth', '2'], run('examples/random_games', ['shatranj', '3'])));
});

for (const variant of ['shatranj', 'chaturanga']) {
  test(`we read its games of ${variant}, past the draws that could be claimed`, () => {
    let seed = 1;
    const pick = (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
    const fens = [];
    let collection = '';
    while (fens.length < 20) {
      const board = new ffish.Board(variant);
      const moves = 'g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8'.split(' ');
      moves.forEach((move) => board.push(move));
      while (moves.length < 200 && !board.isGameOver()) {
        moves.push(pick(board.legalMoves().split(' ')));
        board.push(moves.at(-1));
      }
      fens.push(board.fen());
      board.reset();
      collection += `[Event "?"]\n[Variant "${variant}"]\n\n${board.variationSan(moves.join(' '))} *\n\n`;
      board.delete();
    }
    assert.deepEqual(
      check(collection).map((game) => game.fen),
      fens,
    );
  });
}

"""Compares the rules with Fairy-Stockfish's."""

import random

import pyffish
import pytest

import odwar


def get_pyffish_result(variant, fen, moves, legal):
    line = variant, fen, moves
    board, mover, *_ = pyffish.get_fen(*line).split()
    is_over, score = pyffish.is_immediate_game_end(*line)
    if not is_over and not legal:
        is_over, score = True, pyffish.game_result(*line)
    if not is_over:
        is_over, score = pyffish.is_optional_game_end(*line)
    if not is_over and sum(map(str.isalpha, board)) == 2:
        is_over, score = all(pyffish.has_insufficient_material(*line)), 0
    if not is_over:
        return "*"
    # The score is for the side to move.
    return "1/2-1/2" if score == 0 else "1-0" if (score > 0) == (mover == "w") else "0-1"


def is_winning_move(game, move):
    game.play(move)
    result = game.result()
    game.undo()
    return result in ("1-0", "0-1")


@pytest.mark.parametrize(
    ("rules", "variant"), [("shatranj", "shatranj"), ("chaturanga-fairy", "chaturanga")]
)
def test_random_games_have_the_same_moves_and_results(rules, variant):
    results = set()
    for seed in range(6):
        rng, game = random.Random(seed), odwar.Game(rules)
        fen, moves = pyffish.start_fen(variant), []
        while True:
            legal = sorted(pyffish.legal_moves(variant, fen, moves))
            assert game.result() == get_pyffish_result(variant, fen, moves, legal), game
            if game.result() != "*":
                break
            assert sorted(game.legal_moves()) == legal, game
            # Nearly every game would run to the quiet limit if no win were taken.
            winning_moves = [move for move in legal if is_winning_move(game, move)]
            moves.append(game.play(rng.choice(winning_moves or legal)))
            # pyffish replays the moves for each call, and needs none from before a capture.
            if game.fen().split()[4] == "0":
                fen, moves = pyffish.get_fen(variant, fen, moves), []
        results.add(game.result())
    assert len(results) > 1

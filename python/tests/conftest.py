import random

import pytest

import odwar


@pytest.fixture
def play_random_game():
    def play(rules, seed, plies=10_000):
        rng, game = random.Random(seed), odwar.Game(rules)
        while len(game.moves) < plies and (moves := game.legal_moves()):
            game.play(rng.choice(moves))
        return game

    return play

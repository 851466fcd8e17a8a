import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from odwar import Game, IllegalMoveError, learning, presets
from odwar.environment import Environment

RULES = ["jetan", "shatranj", "chaturaji,pass=on"]
# The order of the planes in docs/python.md.
LETTERS = {"jetan": "PWATDFCQ", "shatranj": "PQBNRK", "chaturaji,pass=on": "PBHEK"}


def parse_square(name):
    return int(name[1:]) - 1, ord(name[0]) - ord("a")


def get_plane_index(game, letters, piece):
    return game.seats.index(piece.seat) * len(letters) + letters.index(piece.letter)


def choose_random_actions(rng, state):
    return [rng.choice(np.flatnonzero(mask)) for mask in state.masks]


@pytest.mark.parametrize("rules", RULES)
def test_masks_and_planes_match_the_position(play_random_game, rules):
    for plies in range(1, 120, 7):
        game, letters = play_random_game(rules, plies, plies), LETTERS[rules]
        numbers = np.flatnonzero(learning.action_mask(game))
        moves = [learning.action_move(game, number) for number in numbers]
        assert sorted(moves) == ([] if game.must_throw else sorted(game.legal_moves()))
        assert [learning.action_number(game, move) for move in moves] == list(numbers)

        planes, count = learning.observe(game), len(game.seats) * len(letters)
        assert {tuple(index) for index in np.argwhere(planes[:count])} == {
            (get_plane_index(game, letters, piece), *parse_square(name))
            for name, piece in game.pieces().items()
        }
        turns = planes[count : count + len(game.seats)].min(axis=(1, 2))
        assert list(turns) == [seat == game.turn for seat in game.seats]


@pytest.mark.parametrize("rules", presets())
def test_every_preset_is_encoded(rules):
    batch = learning.Batch(rules, 1, seed=1)
    state, game = batch.reset(), batch[0]
    moves = [learning.action_move(game, number) for number in np.flatnonzero(state.masks[0])]
    assert sorted(moves) == sorted(game.legal_moves())
    kind_count = len({piece.kind for piece in game.pieces().values()})
    assert state.observations[0, : len(game.seats) * kind_count].sum() == len(game.pieces())


def test_the_numbering_and_the_last_planes_are_as_documented():
    assert learning.action_number(Game("jetan-modern"), "d1g4") == 3 * 100 + 36
    dice = Game("chaturaji,pass=on")
    dice.play("53")
    assert learning.action_number(dice, "pass") == 4096
    assert list(learning.observe(dice)[24:, 0, 0]) == [0, 0, 1, 0, 1, 0, *[0] * 8, 25]

    assert list(learning.observe(Game("jetan"))[18:, 0, 0]) == [0, 0, 1, 1]
    game = Game("shatranj")
    for move in "Nf3", "Nf6", "Ng1", "Ng8":
        game.play(move)
    assert list(learning.observe(game)[14:, 0, 0]) == [4, 1]
    promoting = Game("shatranj", "7k/P6p/8/8/8/8/8/K7 w")
    assert learning.action_move(promoting, 48 * 64 + 56) == "a7a8q"


@pytest.mark.parametrize("rules", ["jetan-decisive", "chaturaji"])
def test_a_batch_agrees_with_single_games(rules):
    rng, batch, win_count = np.random.default_rng(1), learning.Batch(rules, 3, seed=1), 0
    state = batch.reset()
    for _ in range(300):
        games, actions = list(batch), choose_random_actions(rng, state)
        state = batch.step(actions)
        for index, game in enumerate(games):
            game.play(learning.action_move(game, actions[index]))
            current = batch[index]
            assert (state.observations[index] == learning.observe(current)).all()
            assert (state.masks[index] == learning.action_mask(current)).all()
            assert current.seats[state.turns[index]] == current.turn
            assert state.terminated[index] == (game.result() != "*")
            assert list(state.rewards[index]) == learning.rewards(game)
            assert state.terminated[index] or current.moves[: len(game.moves)] == game.moves
        assert np.allclose(state.rewards.sum(axis=1), 0, atol=1e-6)
        win_count += (state.rewards == 1).sum()
    assert win_count > 0


@pytest.mark.parametrize("invalid_action", [0, -1, 4096, 2**40])
def test_an_illegal_action_changes_no_game(invalid_action):
    batch = learning.Batch("shatranj", 2)
    with pytest.raises(IllegalMoveError, match="game 1"):
        batch.step([528, invalid_action])
    assert list(batch) == [Game("shatranj")] * 2


def test_invalid_batch_arguments_raise():
    with pytest.raises(ValueError, match="2 games take 2 actions, not 1"):
        learning.Batch("shatranj", 2).step([528])
    with pytest.raises(TypeError, match="integers"):
        learning.Batch("shatranj", 1).step([528.5])
    with pytest.raises(ValueError, match="size must be"):
        learning.Batch("shatranj", 0)
    with pytest.raises(ValueError, match="over before its first move"):
        learning.Batch("chaturanga-fairy", 1, fen="k6R/8/1K6/8/8/8/8/8 b")


def test_game_is_truncated_at_max_plies():
    batch = learning.Batch("shatranj", 1, max_plies=1)
    state = batch.step([528])
    assert (state.truncated[0], state.terminated[0], batch[0].moves) == (True, False, ())
    env = Environment("shatranj", max_plies=1)
    env.step(528)
    assert env.truncations == {"south": True, "north": True}


def test_seed_determines_batch_dice():
    def list_first_rolls(seed):
        return [game.moves for game in learning.Batch("chaturaji", 10, seed=seed)]

    assert list_first_rolls(1) == list_first_rolls(1) != list_first_rolls(2)
    assert len(set(list_first_rolls(1))) > 1


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("rules", RULES)
def test_pettingzoo_accepts_the_environment(rules):
    api_test(Environment(rules), num_cycles=1000)
    seed_test(lambda: Environment(rules), num_cycles=50)


def test_each_agent_receives_its_reward():
    env, rewards = Environment("chaturanga-fairy", fen="k7/8/1K6/8/8/8/8/7R w"), {}
    for agent in env.agent_iter():
        _, rewards[agent], is_over, _, _ = env.last()
        env.step(None if is_over else learning.action_number(env.game, "Rh8"))
    assert rewards == {"south": 1, "north": -1}

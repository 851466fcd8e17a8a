import copy
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import pytest

import odwar
from odwar import Game, IllegalMoveError

SAMPLES = Path(__file__).parent / "samples"
GAMES = ["jetan", "shatranj", "chaturaji"]


@pytest.mark.parametrize("rules", odwar.presets())
def test_full_game_can_be_played_and_undone(rules):
    rng, game, fens = random.Random(1), Game(rules), []
    while moves := game.legal_moves():
        fens.append(game.fen())
        move = rng.choice(moves)
        assert game.play(game.notate(move) if len(fens) % 2 else move) == move
    assert game.outcome().result == game.result() != "*"
    for move in reversed(game.moves):
        assert game.undo() == move
        assert game.fen() == fens.pop()
    assert game == Game(rules)
    with pytest.raises(IndexError, match="no move to take back"):
        game.undo()


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("text", ["", "a1a1", "j10a1", "z9z9", "---", "77", "é", "a2a3" * 999])
def test_illegal_move_leaves_game_unchanged(rules, text):
    game = Game(rules)
    with pytest.raises(IllegalMoveError):
        game.play(text)
    assert game == Game(rules)


def test_errors_have_the_library_messages():
    assert issubclass(IllegalMoveError, ValueError)
    with pytest.raises(ValueError, match="jetan-modern"):
        Game("jetan-modren")
    with pytest.raises(ValueError, match="rank"):
        Game("shatranj", fen="8/8 w")
    with pytest.raises(IllegalMoveError, match="Padati"):
        Game("chaturanga").play("e2e5")
    with pytest.raises(IllegalMoveError, match="no throw is due"):
        Game("jetan").throw()


def test_repetition_ends_a_game():
    game = Game("shatranj")
    for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
        game.play(move)
    assert game.outcome() == odwar.Outcome("1/2-1/2", "repetition", ())
    assert game.legal_moves() == []
    with pytest.raises(IllegalMoveError):
        game.play("g1g4")
    assert game.result() == "1/2-1/2"


def test_no_move_follows_checkmate_and_no_null_move_escapes_check():
    for move in "Rh8", "Ra1":
        game = Game("chaturanga-fairy", "k7/8/1K6/8/8/8/8/7R w")
        game.play(move)
        with pytest.raises(IllegalMoveError):
            game.play("--")
    game = Game("chaturanga-fairy", "k7/8/1K6/8/8/8/8/7R w")
    game.play("Rh8")
    with pytest.raises(IllegalMoveError, match="over"):
        game.play("Kb8")


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize(
    "clone", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_copy_is_equal_and_independent(play_random_game, rules, clone):
    game = play_random_game(rules, 2, plies=9)
    other = clone(game)
    assert other == game
    assert len({game, other}) == 1
    other.undo()
    assert other != game
    assert len(game.moves) == 9


def test_key_is_independent_of_move_order():
    first, second = Game("shatranj"), Game("shatranj")
    for moves, game in (["Nf3", "Nf6", "Nc3"], first), (["Nc3", "Nf6", "Nf3"], second):
        for move in moves:
            game.play(move)
    assert first != second
    assert first.key() == second.key() != Game("shatranj").key()


def test_version_1_pickle_loads():
    game, record = pickle.loads((SAMPLES / "version-1.pickle").read_bytes())
    assert (game.rules, game.moves) == ("jetan-modern", ("d1g4",))
    assert (record.game(), record.tags["White"], record.result()) == (game, "Gahan", "1-0")
    with pytest.raises(ValueError, match="version 2 needs a later Odwar"):
        Game().__setstate__((2, None))


def test_dice_use_explicit_seed_or_global_rng():
    def roll_dice(seed):
        return [Game("chaturaji").throw(seed) for _ in range(20)]

    assert len(set(roll_dice(5))) == 1
    random.seed(1)
    first = roll_dice(None)
    random.seed(1)
    assert roll_dice(None) == first
    assert len(set(first)) > 5


@pytest.mark.parametrize(
    ("rules", "last_rank"),
    [("shatranj", "R N B K Q B N R"), ("chaturaji", "sB sH sE sK  .  . eP eB")],
)
def test_str_and_svg_render_the_board(rules, last_rank):
    game = Game(rules)
    assert str(game).splitlines()[-1] == last_rank
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert game.svg() == game._repr_svg_() != game.svg(flipped=True)
    assert game.fen() in repr(game)

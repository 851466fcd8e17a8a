import pytest

from odwar import Engine, Game, Tables

RULES = "chaturanga-fairy"


def test_table_damaged_after_opening_raises(tmp_path):
    tables = Tables(RULES, "KRvK", folder=tmp_path)
    [path] = tmp_path.glob("KRvK-*")
    path.write_text("damaged")
    game = Game(RULES, "8/8/8/4k3/8/8/8/K6R w")
    with pytest.raises(ValueError, match=path.name):
        Engine(tables=tables).analyse(game, depth=1)
    with pytest.raises(ValueError, match=path.name):
        tables.probe(game)


def test_finished_game_has_its_outcome_and_no_moves():
    game = Game(RULES, "k7/8/1K6/8/8/8/8/7R w - - 140 90")
    solution = Tables(RULES, "KRvK").probe(game)
    assert (solution.value, solution.plies, solution.moves) == ("draw", None, ())

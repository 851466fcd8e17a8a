import threading

import pytest

import odwar
from odwar import Engine, Game, Tables

MATE_IN_TWO = ("chaturanga-fairy", "k7/8/2K5/8/8/8/8/7R w")


@pytest.mark.parametrize("rules", ["jetan", "shatranj", "chaturaji"])
def test_lines_are_legal_and_sorted(rules):
    game = Game(rules)
    if game.must_throw:
        game.play("53")
    lines = Engine().analyse(game, 3, depth=4)
    assert len({line.moves for line in lines}) == 3
    assert lines[0].expectation >= lines[-1].expectation
    for line in lines:
        copy = game.copy()
        assert [copy.play(move) for move in line.moves] == list(line.moves)
    assert Engine().best_move(game, 2) in game.legal_moves()


def test_seed_determines_weak_level_move():
    def choose_moves():
        return [Engine().best_move(Game(), 1, seed=seed) for seed in range(8)]

    assert choose_moves() == choose_moves()
    assert len(set(choose_moves())) > 1


@pytest.mark.parametrize(
    "limit",
    [{"level": 0}, {"level": 9}, {"nodes": 0}, {"depth": -1}, {"time": -1}, {"time": float("nan")}],
)
def test_invalid_limit_error_names_the_argument(limit):
    with pytest.raises(ValueError, match=f"{next(iter(limit))} must be"):
        Engine().best_move(Game(), **limit)


def test_best_move_raises_after_game_end_or_before_roll(play_random_game):
    for rules in "shatranj", "chaturaji":
        assert Engine().analyse(play_random_game(rules, 1)) == []
        with pytest.raises(ValueError, match="the game is over"):
            Engine().best_move(play_random_game(rules, 1))
    with pytest.raises(ValueError, match="dice must be thrown"):
        Engine().best_move(Game("chaturaji"))


def test_other_threads_run_during_a_search():
    engine, game, errors = Engine(), Game(), []

    def search():
        while not errors:
            try:
                engine.analyse(game, time=0.1)
            except RuntimeError as error:
                errors.append(str(error))

    # With the GIL held, neither thread could ever find the other searching.
    threads = [threading.Thread(target=search, daemon=True) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(60)
    assert "already searching" in errors[0]


def test_tables_are_solved_stored_and_played(tmp_path):
    rules, game = MATE_IN_TWO[0], Game(*MATE_IN_TWO)
    solution = Tables(rules, "KRvK").probe(game)
    assert Tables(rules, "KRvK", folder=tmp_path).probe(game) == solution
    assert Tables(rules, folder=tmp_path).probe(game) == solution
    assert solution.moves[0] == odwar.MoveValue(solution.moves[0].move, "win", 3, True)
    assert {entry.move for entry in solution.moves} == set(game.legal_moves())

    long_win = Game(rules, "8/8/8/4k3/8/8/8/K6R w")
    tables = Tables(rules, folder=tmp_path)
    [line] = Engine(tables=tables).analyse(long_win, depth=1)
    assert len(line.moves) == tables.probe(long_win).plies > 20


def test_invalid_table_requests_raise(tmp_path):
    with pytest.raises(LookupError, match="do not hold KRvK"):
        Tables(MATE_IN_TWO[0]).probe(Game(*MATE_IN_TWO))
    with pytest.raises(ValueError, match="for shatranj, not jetan"):
        Tables("shatranj").probe(Game())
    with pytest.raises(ValueError, match="not Chaturaji"):
        Tables("chaturaji")
    with pytest.raises(ValueError, match="6 men"):
        Tables("jetan", "CQDvCQD")
    with pytest.raises(FileNotFoundError, match="missing"):
        Tables("jetan", folder=tmp_path / "missing")
    for directory in None, tmp_path:
        with pytest.raises(MemoryError, match="needs about"):
            Tables("jetan", "CQDvCQ", folder=directory, memory_mb=50)

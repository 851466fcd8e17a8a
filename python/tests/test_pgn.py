import io
import pickle

import pytest

from odwar import Engine, Game, pgn

ANNOTATED = """[Variant "shatranj"]
[White "名人"]

1. e3 $1 {[%eval 0.25] [%clk 0:01:30] Quiet.} (1. d3 d6) 1... Nf6 0-1
"""


def write_to_string(records):
    output = io.StringIO()
    pgn.write(records, output)
    return output.getvalue()


def test_games_round_trip(play_random_game):
    games = [
        play_random_game(rules, 3) for rules in ["jetan-free,thoat=wild", "shatranj", "chaturaji"]
    ]
    games.append(Game("shatranj", "7k/8/8/8/8/7r/R7/K7 b"))
    records = list(pgn.read(io.StringIO(write_to_string(map(pgn.Record, games)))))
    assert [record.game() for record in records] == games
    assert [record.result() for record in records] == [game.result() for game in games]
    assert [ply.move for ply in records[2].main_line()] == list(games[2].moves)


def test_annotations_are_parsed_and_preserved():
    [record] = pgn.read(io.StringIO(ANNOTATED))
    assert record.main_line()[0] == pgn.Ply("e2e3", "e3", "Quiet.", (1,), 0.25, None, 90.0)
    assert (record.result(), record.game().result()) == ("0-1", "*")
    assert "(1. d3 d6)" in str(pickle.loads(pickle.dumps(record)))


def test_tags_and_comments_are_escaped():
    game = Game("shatranj")
    game.play("e3")
    record = pgn.Record(game)
    record.set_tag("White", 'a "b"] \\')
    record.set_comment(-1, "one } 1... e6 {two")
    [parsed] = pgn.read(io.StringIO(str(record)))
    assert (parsed.tags["White"], parsed.game()) == ('a "b"] \\', game)
    record.set_tag("White", None)
    assert "White" not in record.tags
    with pytest.raises(TypeError):
        record.tags["White"] = "lost"
    with pytest.raises(ValueError, match="written from the game itself"):
        record.set_tag("Result", "1-0")
    with pytest.raises(IndexError, match="no index 1"):
        record.set_comment(1, "")


def test_result_must_match_the_game(play_random_game):
    for game, result in (Game(), "2-0"), (Game(), "1-2-3-4"), (Game("chaturaji"), "1-0"):
        with pytest.raises(ValueError, match="in a game for two"):
            pgn.Record(game, result=result)
    with pytest.raises(ValueError, match="the rules ended this game"):
        pgn.Record(play_random_game("shatranj", 1), result="*")


def test_files_are_decoded_by_bom_or_encoding_argument(tmp_path):
    path = tmp_path / "games.pgn"
    for file_encoding, argument in ("utf-8", None), ("utf-16", None), ("shift_jis", "shift_jis"):
        path.write_text(ANNOTATED, encoding=file_encoding)
        assert [record.tags["White"] for record in pgn.read(path, encoding=argument)] == ["名人"]
    expected = 'line 2: the text is not valid UTF-8.*encoding="windows-1252".*shift_jis.*big5.*gbk'
    with pytest.raises(pgn.PgnError, match=expected):
        list(pgn.read(path, on_error=print))
    with pytest.raises(LookupError, match="klingon"):
        list(pgn.read(path, encoding="klingon"))


def test_invalid_game_raises_or_calls_on_error():
    text, errors = ANNOTATED + ANNOTATED.replace("Nf6", "Nf5") + ANNOTATED, []
    with pytest.raises(pgn.PgnError, match=r"game 2, line 8.*Nf5"):
        list(pgn.read(io.StringIO(text)))
    assert len(list(pgn.read(io.StringIO(text), on_error=errors.append))) == 2
    assert len(errors) == 1


def test_read_is_lazy_and_propagates_io_errors():
    class FailingFile(io.BytesIO):
        def read(self, size):
            if self.tell() > 1_000_000:
                raise OSError("the disk is gone")
            return super().read(size)

    file = FailingFile(ANNOTATED.encode() * 50_000)
    records = pgn.read(file, on_error=pytest.fail)
    assert next(records).result() == "0-1"
    assert file.tell() < 1_000_000
    with pytest.raises(OSError, match="the disk is gone"):
        list(records)


def test_annotate_marks_a_blunder_in_a_copy():
    text = '[Variant "shatranj"]\n[FEN "r3k3/p7/8/8/8/8/1P6/R3K3 w"]\n\n1. Rxa7 Rxa7 *'
    [record] = pgn.read(io.StringIO(text))
    annotated = Engine().annotate(record, depth=4)
    assert annotated.main_line()[0].nags == (4,)
    assert annotated.main_line()[0].score < -2
    assert annotated.tags["Annotator"].endswith("(depth 4)")
    assert record.main_line()[0].nags == ()
    with pytest.raises(ValueError, match="Chaturaji"):
        Engine().annotate(pgn.Record(Game("chaturaji")))


def test_an_illegal_move_is_reported_with_suggested_rules():
    text = '[Variant "jetan"]\n1. e2-e3 e9-e8 2. Ce1-e2 *'
    with pytest.raises(pgn.PgnError, match=r'Ce1-e2.*rules="jetan-free"'):
        list(pgn.read(io.StringIO(text)))
    assert len(next(pgn.read(io.StringIO(text), rules="jetan-free")).main_line()) == 3


@pytest.mark.parametrize(
    "text",
    [
        '[Variant "shatranj"] 1. e3 -- 2. d3 Z0 3. -- e6 *',
        '[Variant "jetan"] 1. e2-e3 -- 2. d2-d3 *',
        '[Variant "shatranj"] Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e3 e6 1-0',
        '[Variant "shatranj"] Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 -- e6 *',
        '[Variant "shatranj"] Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 0-1',
        '[Variant "shatranj"] [FEN "2r4k/8/8/8/8/8/8/KR6 w - - 139 90"] Rb4 Kh7 Rb3 *',
        '[Variant "chaturaji"] 1. S:13 a3 *',
    ],
)
@pytest.mark.parametrize("field", ["move", "text"])
def test_every_record_can_be_replayed(text, field):
    [record] = pgn.read(io.StringIO(text))
    expected = record.game()
    game = Game(expected.rules, expected.start_fen)
    for ply in record.main_line():
        assert game.notate(getattr(ply, field)) == ply.text
        assert game.play(getattr(ply, field)) == ply.move
    assert (game, game.fen()) == (expected, expected.fen())
    assert pickle.loads(pickle.dumps(game)) == expected
    assert pgn.Record(game, result=record.result()).result() == record.result()

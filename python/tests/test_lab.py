import pandas as pd
import pytest

from odwar import lab

SMALL_STUDY = {"games": 4, "nodes": 20, "skill_games": 2, "odds_games": 0}


def test_rows_form_a_numeric_data_frame(capsys):
    table = pd.DataFrame(lab.compare(["shatranj", "chaturanga"], **SMALL_STUDY))
    assert list(table.rules) == ["shatranj", "chaturanga"]
    assert list(table.games) == [4, 4]
    assert (table.mean_plies > 10).all()
    assert table.princess_moves.isna().all()
    assert "12/12" in capsys.readouterr().err


def test_directory_persists_the_study(tmp_path):
    rows = lab.compare("shatranj", folder=tmp_path, threads=1, progress=False, **SMALL_STUDY)
    assert lab.compare("shatranj", progress=False, **SMALL_STUDY) == rows
    assert lab.compare("shatranj", folder=tmp_path, progress=False, **SMALL_STUDY) == rows
    with pytest.raises(ValueError, match="another study"):
        lab.compare("shatranj", folder=tmp_path, seed=2, progress=False, **SMALL_STUDY)


@pytest.mark.parametrize(
    ("rules", "options", "message"),
    [
        ([], {}, "no games"),
        (["chaturaji"], {}, "not Chaturaji"),
        (["jetan"], {"games": 0}, "games must be from 1"),
        (["jetan"], {"fen": "8/8 w"}, "rank"),
    ],
)
def test_invalid_study_raises(rules, options, message):
    with pytest.raises(ValueError, match=message):
        lab.compare(rules, progress=False, **options)

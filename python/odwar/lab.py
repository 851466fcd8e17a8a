"""Compares rulesets by self-play."""

import csv
import io
import json
import os
import tempfile
from collections.abc import Iterable
from contextlib import nullcontext

from ._odwar import run_study

__all__ = ["compare"]

_TEXT_COLUMNS = ("rules", "game")


def compare(
    rules: Iterable[str],
    *,
    games: int = 400,
    nodes: int = 3000,
    seed: int = 1,
    contempt: int = 200,
    skill_games: int | None = None,
    odds_games: int | None = None,
    fen: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> list[dict[str, str | float | None]]:
    """Plays a study, and returns a row for each ruleset, as `pandas.DataFrame` takes them.

    The arguments and their defaults are those of `odwar lab run`, with `fen` for `--start`. The
    columns are those of `odwar lab report --csv`, and a figure that is unknown is None. With
    `folder` the games are stored there, and the same call resumes after an interruption.

    >>> [row] = compare(["shatranj"], games=2, nodes=20, progress=False)
    >>> row["rules"], row["games"], 0 <= row["draw_rate"] <= 1
    ('shatranj', 2, True)
    """
    # Imported lazily, since it takes longer than the rest of the package.
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    half_count = (games + 1) // 2
    arguments = {
        "rules": [rules] if isinstance(rules, str) else list(rules),
        "games": games,
        "skill_games": half_count if skill_games is None else skill_games,
        "odds_games": half_count if odds_games is None else odds_games,
        "nodes": nodes,
        "contempt": contempt,
        "seed": seed,
        "fen": fen,
    }
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=Console(stderr=True), disable=not progress)
    task = bar.add_task("Games", total=None)
    with bar, tempfile.TemporaryDirectory() if folder is None else nullcontext(folder) as path:
        report = run_study(
            arguments,
            os.fspath(path),
            (os.cpu_count() or 1) if threads is None else threads,
            lambda played, total: bar.update(task, completed=played, total=total),
        )
    return [
        {name: cell if name in _TEXT_COLUMNS else json.loads(cell or "null") for name, cell in row}
        for row in map(dict.items, csv.DictReader(io.StringIO(report)))
    ]

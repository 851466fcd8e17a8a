import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import odwar
from odwar import environment, learning, pgn

PYTHON = Path(__file__).parent.parent
MODULES = [odwar, odwar.lab, pgn, learning, environment]
NAMES = {name: getattr(module, name) for module in MODULES for name in module.__all__}


@pytest.mark.parametrize("name", [name for name in NAMES if name != "__version__"])
def test_docstring_examples_pass(name):
    assert NAMES[name].__doc__
    runner = doctest.DocTestRunner()
    for test in doctest.DocTestFinder().find(NAMES[name], name, module=False, globs=NAMES):
        assert runner.run(test).failed == 0


def test_package_docstring_example_passes():
    [test] = doctest.DocTestFinder(recurse=False).find(odwar)
    assert doctest.DocTestRunner().run(test) == (0, 5)


def run_example(name, *arguments):
    path = PYTHON / "examples" / name
    assert path.read_text() in (PYTHON.parent / "docs" / "python.md").read_text()
    command = [sys.executable, path, *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_annotate_example(play_random_game, tmp_path):
    (tmp_path / "in.pgn").write_text(str(pgn.Record(play_random_game("jetan", 1, plies=4))))
    assert "blunders" in run_example("annotate.py", tmp_path / "in.pgn", tmp_path / "out.pgn")
    [record] = pgn.read(tmp_path / "out.pgn")
    assert "20000 nodes" in record.tags["Annotator"]


def test_compare_example(tmp_path):
    assert "jetan-decisive" in run_example("compare.py", "2", tmp_path / "draws.png")
    assert (tmp_path / "draws.png").read_bytes().startswith(b"\x89PNG")


def test_agent_example():
    assert run_example("agent.py").count("Outcome(") == 3


def test_manual_doctests_pass():
    assert doctest.testfile(str(PYTHON.parent / "docs" / "python.md"), False) == (0, 9)

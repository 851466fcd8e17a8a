"""Jetan, chaturanga and related games, under any ruleset.

>>> import odwar
>>> game = odwar.Game("jetan-modern")
>>> game.play("d1g4")
'd1g4'
>>> reply = odwar.Engine().best_move(game, level=2)
>>> reply in game.legal_moves()
True

`odwar.pgn` reads and writes records, and `odwar.lab` compares rulesets. Learning agents import
`odwar.learning`, or `odwar.environment` for PettingZoo.
"""

from . import lab, pgn
from ._odwar import Engine, Game, Tables, __version__, presets
from ._types import IllegalMoveError, Line, MoveValue, Outcome, Piece, Solution

__all__ = [
    "Engine",
    "Game",
    "IllegalMoveError",
    "Line",
    "MoveValue",
    "Outcome",
    "Piece",
    "Solution",
    "Tables",
    "__version__",
    "lab",
    "pgn",
    "presets",
]

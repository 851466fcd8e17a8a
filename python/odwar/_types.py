"""The exceptions and result types. The extension module passes their fields by position."""

from dataclasses import dataclass
from typing import Literal

Seat = Literal["south", "west", "north", "east"]
Value = Literal["win", "draw", "loss"]


class IllegalMoveError(ValueError):
    """A move cannot be read, or is not legal. The message says why."""

    __module__ = "odwar"


class PgnError(ValueError):
    """A game cannot be read or written as PGN. The message says where and why."""

    __module__ = "odwar.pgn"


@dataclass(frozen=True)
class Outcome:
    """How the rules ended a game. A draw has no winners, and Chaturaji may have several."""

    result: str
    reason: str
    winners: tuple[Seat, ...]


@dataclass(frozen=True)
class Piece:
    """A piece, with its kind's name in lower case and its letter in upper case."""

    seat: Seat
    kind: str
    letter: str


@dataclass(frozen=True)
class Line:
    """A line of best play, scored for the seat that is to move.

    `score` is in pawns. Where the end is forced it is None, and `mate` counts the moves,
    negative for a loss. `expectation` puts either on a fixed curve from 0 to 1.

    In Chaturaji the line is one turn, `score` is the army's expected points at the end, and
    `expectation` is its chance of finishing first.
    """

    moves: tuple[str, ...]
    score: float | None
    mate: int | None
    expectation: float
    depth: int


@dataclass(frozen=True)
class MoveValue:
    """A move's exact result for the side that plays it.

    `in_time` is False if the countdown, repetition or the quiet limit ends the game first, and
    None if that is unproven.
    """

    move: str
    value: Value
    plies: int | None
    in_time: bool | None


@dataclass(frozen=True)
class Solution:
    """A position's exact result for the side to move, with its moves, the best first."""

    value: Value
    plies: int | None
    moves: tuple[MoveValue, ...]


@dataclass(frozen=True)
class Ply:
    """A move of a record, in coordinates and as people write it, with its annotations.

    `score` and `mate` are the south's, as PGN has them. `clock` is in seconds.
    """

    move: str
    text: str
    comment: str
    nags: tuple[int, ...]
    score: float | None
    mate: int | None
    clock: float | None

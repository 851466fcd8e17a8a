"""Games as NumPy arrays, for learning agents. docs/python.md gives the numbering and the planes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _odwar
from ._odwar import Game, action_move, action_number, rewards

__all__ = ["Batch", "State", "action_mask", "action_move", "action_number", "observe", "rewards"]


def action_mask(game: Game) -> NDArray[np.bool_]:
    """Which actions are legal. None is if the game is over or a throw is due.

    >>> mask = action_mask(Game("shatranj"))
    >>> mask.shape, int(mask.sum())
    ((4096,), 16)
    """
    return np.frombuffer(_odwar.encode_mask(game), np.bool_)


def observe(game: Game) -> NDArray[np.uint8]:
    """The position as planes, indexed by plane, rank and file.

    >>> observe(Game("jetan")).shape
    (22, 10, 10)
    """
    _, planes, width = _odwar.get_dimensions(game)
    return np.frombuffer(_odwar.encode_planes(game), np.uint8).reshape(planes, width, width)


@dataclass(frozen=True, eq=False)
class State:
    """A row for each game of a batch. The arrays are new, and the caller owns them.

    `turns` are indices into `Game.seats`, and `rewards` has a column for each seat. Where
    `terminated` or `truncated` is set, the rewards are those of the game that has just ended, and
    the observation, mask and turn are those of the game that replaces it.
    """

    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    turns: NDArray[np.uint8]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class Batch:
    """Games that are stepped in one call, which releases the GIL.

    A game that ends, or reaches `max_plies`, restarts at once. Dice are thrown for the players,
    as `seed` decides, and each throw counts as a ply.

    >>> batch = Batch("jetan", 8)
    >>> state = batch.reset()
    >>> state = batch.step(state.masks.argmax(axis=1))
    >>> state.observations.shape, state.masks.shape, state.rewards.shape
    ((8, 22, 10, 10), (8, 10000), (8, 2))
    """

    def __init__(
        self,
        rules: str,
        size: int,
        *,
        fen: str | None = None,
        max_plies: int = 5000,
        seed: int | None = None,
    ) -> None:
        self._games = _odwar.GameBatch(rules, fen, size, max_plies, seed)
        self._size = size
        start = Game(rules, fen)
        self._seat_count = len(start.seats)
        self._observation_shape = observe(start).shape

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, index: int) -> Game:
        """A copy of one of the games."""
        is_in_range = -self._size <= index < self._size
        game = self._games.get_game(index % self._size) if is_in_range else None
        if game is None:
            raise IndexError(f"a batch of {self._size} games has no index {index}")
        return game

    def reset(self) -> State:
        """Restarts every game."""
        self._games.reset()
        no_rewards = bytearray(np.zeros(self._size * self._seat_count, np.float32).tobytes())
        return self._build_state(no_rewards, bytearray(self._size), bytearray(self._size))

    def step(self, actions: ArrayLike) -> State:
        """Takes an action in each game. If one raises IllegalMoveError, no game changes."""
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu":
            raise TypeError(f"actions are integers, not {numbers.dtype}")
        return self._build_state(*self._games.step(numbers.astype(np.int64).tobytes()))

    def _build_state(
        self, reward_bytes: bytearray, terminated: bytearray, truncated: bytearray
    ) -> State:
        planes, masks, turns = self._games.observe()
        return State(
            np.frombuffer(planes, np.uint8).reshape(self._size, *self._observation_shape),
            np.frombuffer(masks, np.bool_).reshape(self._size, -1),
            np.frombuffer(turns, np.uint8),
            np.frombuffer(reward_bytes, np.float32).reshape(self._size, self._seat_count),
            np.frombuffer(terminated, np.bool_),
            np.frombuffer(truncated, np.bool_),
        )

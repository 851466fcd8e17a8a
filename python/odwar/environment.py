"""A PettingZoo environment. It needs the package's extra `pettingzoo`."""

import operator
import random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from . import learning
from ._odwar import Game

__all__ = ["Environment"]

_Observation = dict[str, NDArray[np.integer[Any]]]


class Environment(AECEnv[str, Any, Any]):
    """One game, whose agents are its seats and take turns.

    An observation holds the planes of `odwar.learning.observe`, and an `action_mask` that is all
    zeros out of turn. An illegal action raises IllegalMoveError. Dice are thrown for the players.
    `game` is the game so far, which you may read or pass to the engine.

    >>> env = Environment("shatranj")
    >>> env.reset(seed=1)
    >>> env.step(int(env.observe("south")["action_mask"].argmax()))
    >>> env.agent_selection, env.game.moves
    ('north', ('b1a3',))
    """

    metadata = {"name": "odwar_v1", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        rules: str = "jetan",
        *,
        fen: str | None = None,
        max_plies: int = 5000,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f'render_mode is "ansi", "human" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self._start = Game(rules, fen)
        self._max_plies = max_plies
        self._dice_rng = random.Random()
        self.game = self._start.copy()
        self.possible_agents = list(self.game.seats)
        shape, count = learning.observe(self.game).shape, len(learning.action_mask(self.game))
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, shape, np.uint8),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._dice_rng.seed(operator.index(seed))
        self.game = self._start.copy()
        self.agents = self.possible_agents[:]
        self.infos = {agent: {} for agent in self.agents}
        self._advance_to_next_agent()

    def observe(self, agent: str) -> _Observation:
        mask = learning.action_mask(self.game) & (agent == self.game.turn)
        return {"observation": learning.observe(self.game), "action_mask": mask.view(np.int8)}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"the game is in progress, so {self.agent_selection} must act")
        self.game.play(learning.action_move(self.game, action))
        self._advance_to_next_agent()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game, end="\n\n")
            return None
        return str(self.game)

    def close(self) -> None:
        """There is nothing to release."""

    def _advance_to_next_agent(self) -> None:
        """Rolls the dice until an agent must act, and updates the rewards and done flags."""
        while self.game.must_throw:
            self.game.throw(self._dice_rng.getrandbits(64))
        is_over = self.game.result() != "*"
        is_truncated = not is_over and len(self.game.moves) >= self._max_plies
        self.terminations = dict.fromkeys(self.agents, is_over)
        self.truncations = dict.fromkeys(self.agents, is_truncated)
        self.rewards = dict(zip(self.agents, learning.rewards(self.game), strict=True))
        # Only the end of the game gives a reward, so there is nothing to accumulate.
        self._cumulative_rewards = dict(self.rewards)
        self.agent_selection = self.game.turn

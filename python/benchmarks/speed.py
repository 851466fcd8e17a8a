"""Times random games in Odwar, pyffish and python-chess, and the batch, in one run."""

import random
import statistics
import time
from collections.abc import Callable

import chess
import numpy as np
import pyffish

import odwar
from odwar.learning import Batch

ROUNDS = 5
SECONDS = 1.0
# pyffish replays the game for each call, so a long game would be unfair to it.
MAX_PLIES = 200


def play_odwar_game(rng: random.Random) -> int:
    game, plies = odwar.Game("shatranj"), 0
    while plies < MAX_PLIES and (moves := game.legal_moves()):
        game.play(rng.choice(moves))
        plies += 1
    return plies


def play_pyffish_by_fen(rng: random.Random) -> int:
    """Passes a FEN to each call. Unlike Odwar, it does not test every ending."""
    fen, plies = pyffish.start_fen("shatranj"), 0
    while plies < MAX_PLIES and (moves := pyffish.legal_moves("shatranj", fen, [])):
        fen = pyffish.get_fen("shatranj", fen, [rng.choice(moves)])
        plies += 1
    return plies


def play_pyffish_by_moves(rng: random.Random) -> int:
    """Makes one call per move, with all the moves so far."""
    fen, played = pyffish.start_fen("shatranj"), list[str]()
    while len(played) < MAX_PLIES and (moves := pyffish.legal_moves("shatranj", fen, played)):
        played.append(rng.choice(moves))
    return len(played)


def play_chess_game(rng: random.Random) -> int:
    board, plies = chess.Board(), 0
    while plies < MAX_PLIES and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
        plies += 1
    return plies


def measure_move_rate(play: Callable[[random.Random], int]) -> float:
    rng, plies, started = random.Random(1), 0, time.perf_counter()
    while (elapsed := time.perf_counter() - started) < SECONDS:
        plies += play(rng)
    return plies / elapsed


def measure_batch_rate(size: int = 256, steps: int = 400) -> float:
    """Random games of Jetan. Choosing the actions is the agent's work, and is not timed."""
    rng, batch, elapsed = np.random.default_rng(1), Batch("jetan", size), 0.0
    state = batch.reset()
    for _ in range(steps):
        actions = np.array([rng.choice(np.flatnonzero(mask)) for mask in state.masks])
        started = time.perf_counter()
        state = batch.step(actions)
        elapsed += time.perf_counter() - started
    return size * steps / elapsed


def main() -> None:
    benchmarks: dict[str, Callable[[], float]] = {
        "odwar, shatranj": lambda: measure_move_rate(play_odwar_game),
        "pyffish, shatranj, by FEN": lambda: measure_move_rate(play_pyffish_by_fen),
        "pyffish, shatranj, by moves": lambda: measure_move_rate(play_pyffish_by_moves),
        "python-chess, chess": lambda: measure_move_rate(play_chess_game),
        "odwar, a batch of 256 Jetan": measure_batch_rate,
    }
    rounds = [[benchmark() for benchmark in benchmarks.values()] for _ in range(ROUNDS)]
    for name, rates in zip(benchmarks, zip(*rounds, strict=True), strict=True):
        spread = f"{min(rates):,.0f} to {max(rates):,.0f}"
        print(f"{name:30}{statistics.median(rates):12,.0f} moves a second ({spread})")


if __name__ == "__main__":
    main()

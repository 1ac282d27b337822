"""Trains the judge from nothing, and writes its weights into the package.

A stopped run goes on from its checkpoint when it is started again, also with other --games.
"""

import argparse
import time
from importlib.resources import files
from pathlib import Path

import numpy as np

from klondike_widget.players import judge

from .games import Lesson, play
from .model import Model, export, new_model

GAMES = {1: 2_400_000, 3: 2_400_000}
MOST_FACTS = {1: 5000, 3: 10_000}  # which keeps the two files under 500 KB
_RATE = 0.00025
_ROUND = 20_000  # games


def train(draw_count: int, games: int, seed: int, checkpoint: Path) -> Model:
    """Play and learn. The rate holds for a third of the games, and then falls to nothing."""
    model, played = new_model(seed), 0
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            played = int(saved["played"])
            for name, array in model._asdict().items():
                array[:] = saved[name]
    while played < games:
        rate = _RATE * min(1, 1.5 * (1 - played / games))
        count = min(_ROUND, games - played)
        wins = play(model, Lesson(draw_count, rate=rate), count, (seed << 24) + played)
        played += count
        partial = checkpoint.with_suffix(".partial.npz")
        np.savez(partial, played=played, **model._asdict())
        partial.replace(checkpoint)
        print(f"{played:,} games, {time.process_time():.0f} s: {wins / count:.1%} won", flush=True)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("draw", type=int, choices=GAMES)
    parser.add_argument("--games", type=int, help="by default, as many as the package's judge had")
    parser.add_argument("--seed", type=int, default=1, choices=range(200), metavar="0-199")
    parser.add_argument("--checkpoints", type=Path, default=Path("build/training"))
    parser.add_argument("--output", type=Path, default=Path(str(files(judge))))
    options = parser.parse_args()
    draw, seed = options.draw, options.seed
    games = options.games or GAMES[draw]
    options.checkpoints.mkdir(parents=True, exist_ok=True)
    model = train(draw, games, seed, options.checkpoints / f"draw-{draw}-seed-{seed}.npz")
    export(model, options.output / f"draw-{draw}.weights", MOST_FACTS[draw])


if __name__ == "__main__":
    main()

"""Each player's win rate, and the CPU time that it takes for a move.

python benchmarks/players.py [greedy planner random] [--deals 1000] [--first 1] [--draw 1 3]

The planner was tuned on games #100,001 to #106,000 and on unnumbered deals, so leave those out.
"""

import argparse
import sys
import time
from statistics import fmean, quantiles

from klondike_widget import Rules
from klondike_widget.players import greedy, planner, random
from klondike_widget.players.planning.racing import MACHINE_CODE
from klondike_widget.studies.referee import play_out
from klondike_widget.studies.win_rate import WinRate

PLAYERS = {"greedy": greedy, "planner": planner, "random": random}
HEADS = "player", "draw", "deals", "won", "faults", "ms a move: mean", "95th percentile", "longest"


class Measurement:
    """One player's games, played in this process so that its CPU time is theirs."""

    def __init__(self, name, draw_count):
        self.name, self.rules, self.rows, self.times = name, Rules(draw_count), [], []

    def play(self, deal):
        self.rows.append(play_out(deal, player=self.timed_move, rules=self.rules)[0])

    def timed_move(self, view):
        began = time.process_time()
        move = PLAYERS[self.name](view)
        self.times.append(1000 * (time.process_time() - began))
        return move

    def cells(self):
        deals, won = len(self.rows), sum(row.outcome == "won" for row in self.rows)
        faults = sum(row.fault is not None for row in self.rows)
        times = fmean(self.times), quantiles(self.times, n=20)[-1], max(self.times)
        counts = self.rules.draw_count, f"{deals:,}", WinRate(won, deals - won), faults
        return self.name, *counts, *(f"{ms:.1f}" for ms in times)


def print_table(measurements, file):
    for cells in HEADS, ["---"] * len(HEADS), *(each.cells() for each in measurements):
        print("|", " | ".join(map(str, cells)), "|", file=file, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("players", nargs="*", default=["greedy"], help=", ".join(PLAYERS))
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--first", type=int, default=1, help="the number of the first deal")
    parser.add_argument("--draw", type=int, nargs="+", default=[1, 3])
    options = parser.parse_args()
    if unknown := set(options.players) - set(PLAYERS):
        parser.error(f"there is no player called {unknown.pop()}")

    print("With Numba" if MACHINE_CODE.prepare() else "Without Numba", flush=True)
    measurements = [Measurement(name, draw) for name in options.players for draw in options.draw]
    for played in range(1, options.deals + 1):
        for measurement in measurements:
            measurement.play(options.first + played - 1)
        if played % 25 == 0 and played < options.deals:
            print_table(measurements, sys.stderr)  # so far
    print_table(measurements, sys.stdout)


if __name__ == "__main__":
    main()

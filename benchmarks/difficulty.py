"""Whether the levels mean anything: other players' win rates at each, and what a rating costs.

python -m benchmarks.difficulty [--deals 1000] [--first 1]

Neither `greedy` nor `random` has any part in a rating. Times are CPU time.
"""

import argparse
import time
from collections import defaultdict
from statistics import median, quantiles
from typing import get_args

from klondike_widget import Position, Rules, difficulty, players
from klondike_widget.players.planning.racing import MACHINE_CODE
from klondike_widget.solver import prepare
from klondike_widget.studies.difficulty import Level


def print_table(deals, rules):
    by_level, times = defaultdict(list), []
    for deal in deals:
        began = time.process_time()
        by_level[difficulty(Position.deal(deal, rules)).level].append(deal)
        times.append(1000 * (time.process_time() - began))
    print(f"\n| Draw {rules.draw_count} | deals | `greedy` wins | `random` wins |")
    print("| --- " * 4 + "|")
    for level in filter(by_level.get, get_args(Level)):
        rates = [
            players.evaluate(player, by_level[level], rules, progress=False).win_rate
            for player in (players.greedy, players.random)
        ]
        print("", level, len(by_level[level]), *rates, "", sep=" | ", flush=True)
    slow = quantiles(times, n=20)[-1]
    print(f"\nA rating takes {median(times):.0f} ms (95th percentile {slow:.0f} ms).")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--first", type=int, default=1, help="the number of the first deal")
    options = parser.parse_args()
    if not (prepare(Rules()) and MACHINE_CODE.prepare()):
        parser.error("this needs the extra `fast`")
    for draw_count in 1, 3:
        print_table(range(options.first, options.first + options.deals), Rules(draw_count))

"""The solver under other rules. Fails on a line that does not win, or a verdict that differs.

python -m benchmarks.variants [--seconds 2]              beside other solvers, in CPU time
python -m benchmarks.variants --shares [--deals 1000]    how many deals can be won
"""

import argparse
import csv
import math
import time
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path

from klondike_widget import Game, Position, Rules, Verdict, solve
from klondike_widget.engine.rules import BUILDS, SPACES
from klondike_widget.solver import prepare

REFERENCES = Path(__file__).parents[1] / "tests/solver"


class CpuLimit:
    """Stops a search after some CPU time, which other work on the machine hardly affects."""

    def __init__(self, seconds):
        self.end = time.process_time() + seconds

    def is_set(self):
        return time.process_time() >= self.end


def reference(name):
    with (REFERENCES / name).open() as file:
        return list(csv.DictReader(file))


def checked(deal, rules, **limits):
    """Solve a deal, and replay its line."""
    game = Game(Position.deal(deal, rules))
    result = solve(game.position, seconds=math.inf, **limits)
    game.play(result.moves)
    if game.is_won != (result.verdict is Verdict.WINNABLE):
        raise RuntimeError(f"the line does not win game #{deal} under {rules}")
    return result


def compare(seconds):
    """The reference is lonelybot's under the usual columns, and otherwise Solvitaire's."""
    counts = defaultdict(Counter)
    for row in reference("reference-variants.csv"):
        rules = Rules(int(row["draw_count"]), build=row["build"], spaces=row["spaces"])
        began = time.process_time()
        verdict = checked(int(row["deal"]), rules, stop=CpuLimit(seconds)).verdict.value
        if {verdict, row["verdict"]} == {"winnable", "unwinnable"}:
            raise RuntimeError(f"{verdict}, unlike {row}")
        for name in (f"Draw {rules.draw_count}, {rules.build}, {rules.spaces}", "all"):
            counts[name].update(
                deals=1,
                ours=verdict != "unknown",
                theirs=row["verdict"] != "unknown",
                seconds=time.process_time() - began,
            )
    print(f"| rules | deals | decided in {seconds} s | by the reference | CPU time |")
    print("| --- " * 5 + "|")
    for name in sorted(counts, key=lambda name: name == "all"):
        print("| {} | {deals} | {ours} | {theirs} | {seconds:.1f} s |".format(name, **counts[name]))


def shares(deals, max_nodes):
    every_draw = [Rules(draw_count) for draw_count in range(1, 8)]
    every_column = [Rules(3, build=b, spaces=s) for b, s in product(BUILDS, SPACES)]
    print(f"| games #1-{deals}, at {max_nodes:,} nodes | winnable | undecided |")
    print("| --- " * 3 + "|")
    for rules in dict.fromkeys(every_draw + every_column):
        starts = (Position.deal(deal, rules) for deal in range(1, deals + 1))
        verdicts = Counter(solve(start, max_nodes=max_nodes).verdict for start in starts)
        won, unknown = verdicts[Verdict.WINNABLE] / deals, verdicts[Verdict.UNKNOWN] / deals
        name = f"Draw {rules.draw_count}, {rules.build}, {rules.spaces}"
        print(f"| {name} | {won:.2%} | {unknown:.2%} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--shares", action="store_true")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--max-nodes", type=int, default=2_000_000)
    options = parser.parse_args()
    if not prepare():
        parser.error("this needs the extra `fast`")
    if options.shares:
        shares(options.deals, options.max_nodes)
    else:
        compare(options.seconds)

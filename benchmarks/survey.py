"""The share of winnable deals, beside the published figure.

python benchmarks/survey.py FOLDER [--deals 1000000] [--draws 1 3] [--budgets 100000 10000000]

It works as the manual's how-to does. The checkpoints go into FOLDER, so a second run goes on.
"""

import argparse
import os
from pathlib import Path

from klondike_widget import survey

# Seeing all cards: Blake and Gent, arXiv:1906.12314.
PUBLISHED = {1: "90.480% ± 0.116", 3: "81.945% ± 0.084"}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="where the checkpoints go")
    parser.add_argument("--deals", type=int, default=1_000_000, help="how many, from Game #1")
    parser.add_argument("--draws", type=int, nargs="+", choices=PUBLISHED, default=[1, 3])
    parser.add_argument("--budgets", type=int, nargs="+", default=[100_000, 10_000_000])
    parser.add_argument("--max-memory", type=int, default=800_000_000)
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)

    print("| draw | max_nodes | won | lost | undecided | 95% interval | published | CPU time |")
    print("| --- " * 8 + "|")
    for draw in options.draws:
        for budget in options.budgets:
            began = sum(os.times()[:4])
            rate = survey(
                range(1, options.deals + 1),
                draw,
                max_nodes=budget,
                max_memory=options.max_memory,
                checkpoint=options.folder / f"draw-{draw}.csv",
                progress=False,
                keep_partial=False,
            ).win_rate
            counts = (f"{count:,}" for count in (budget, rate.won, rate.lost, rate.unknown))
            interval = "{:.3%} to {:.3%}".format(*rate.interval)
            took = f"{sum(os.times()[:4]) - began:,.0f} s"
            print("|", " | ".join([str(draw), *counts, interval, PUBLISHED[draw], took]), "|")


if __name__ == "__main__":
    main()

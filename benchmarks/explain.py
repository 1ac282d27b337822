"""How often `explain` can say why a deal is lost, and how long that takes.

python -m benchmarks.explain [--deals 500] [--first 2000001] [--seconds 2]

It takes the first lost deals from Game #`first` on. Each swap is checked by replaying a win.
Times are CPU time, but the limit is on the clock, so allow more `--seconds` on a busy machine.
"""

import argparse
import time
from itertools import count, islice
from statistics import mean, median, quantiles

from klondike_widget import Game, Position, Rules, Verdict, explain, solve
from klondike_widget.solver import prepare


def lost_deals(first, rules):
    starts = (Position.deal(number, rules) for number in count(first))
    return (p for p in starts if solve(p, max_nodes=2_000_000).verdict is Verdict.UNWINNABLE)


def is_winnable(position):
    game = Game(position)
    game.play(solve(position).moves)
    return game.is_won


def measure(positions, seconds):
    explanations, times = [], []
    for position in positions:
        began = time.process_time()
        explanations.append(why := explain(position, seconds=seconds))
        times.append(time.process_time() - began)
        if not all(is_winnable(position.swapped(*swap)) for swap in why.swaps):
            raise SystemExit(f"a swap does not save {position!r}")

    def share(name):
        return f"{sum(bool(getattr(why, name)) for why in explanations) / len(explanations):.1%}"

    lengths = [len(why.sentences) - 2 for why in explanations if why.closes]
    return {
        "the story closes": share("closes"),
        "its lines: median, and 90th percentile": (
            f"{median(lengths):g}, {quantiles(lengths, n=10)[-1]:g}"
        ),
        "a card is blamed": f"{mean(len(why.marks) > bool(why.swaps) for why in explanations):.1%}",
        "a card that never turns up is named": share("never_turned"),
        "a swap is named": share("swaps"),
        "a change of rule is named": share("rule_change"),
        "time: median": f"{median(times):.3f} s",
        "time: 95th percentile": f"{quantiles(times, n=20)[-1]:.2f} s",
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--first", type=int, default=2_000_001)
    parser.add_argument("--seconds", type=float, default=2)
    options = parser.parse_args()
    is_compiled = prepare(Rules()) and prepare(Rules(spaces="any"))
    draws = [
        measure(islice(lost_deals(options.first, Rules(n)), options.deals), options.seconds)
        for n in (1, 3)
    ]
    print(f"| {'compiled' if is_compiled else 'plain Python'} | Draw 1 | Draw 3 |")
    print("| --- " * 3 + "|")
    for name in draws[0]:
        print("", name, *(figures[name] for figures in draws), "", sep=" | ")

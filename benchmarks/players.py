"""Each player's win rate and speed, beside its target.

python benchmarks/players.py [--deals 2000] [--planner-deals 500] [--first 1]
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor

from klondike_widget import Position, Rules
from klondike_widget.players import View, evaluate, greedy, planner, random

# The players were tuned on games #100,001 to #101,200, so leave those out.
TARGETS = {(greedy, 1): "53.5%, 2 ms a move", (greedy, 3): "16.5%, 2 ms a move"}
TARGETS[planner, 3] = "40%, 5 s a game"


def measure(player, draw_count, deals):
    """One row. The games run in this process, so that its CPU time is theirs."""
    began = time.process_time()
    with ThreadPoolExecutor(1) as executor:
        result = evaluate(player, deals, Rules(draw_count), executor=executor, progress=False)
    seconds = time.process_time() - began
    moves = sum(row.move_count for row in result)
    return [
        f"`{player.__name__}`",
        draw_count,
        f"{len(result):,}",
        result.win_rate,
        len(result.faults),
        f"{1000 * seconds / moves:.2f}",
        f"{seconds / len(result):.3f}",
        TARGETS.get((player, draw_count), ""),
    ]


def print_row(cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=2000, help="for random and greedy; 0 skips")
    parser.add_argument("--planner-deals", type=int, default=500, help="for planner; 0 skips")
    parser.add_argument("--first", type=int, default=1, help="the number of the first deal")
    options = parser.parse_args()

    runs = [(player, draw, options.deals) for player in (random, greedy) for draw in (1, 3)]
    runs.append((planner, 3, options.planner_deals))
    if options.planner_deals:
        planner(View(Position.deal(1).after("AS>F").after("AH>F")))  # compiles, outside the timing
    heads = ["player", "draw", "deals", "won", "faults", "CPU ms a move", "CPU s a game", "target"]
    print_row(heads)
    print_row(["---"] * len(heads))
    for player, draw_count, count in runs:
        if count:
            print_row(measure(player, draw_count, range(options.first, options.first + count)))


if __name__ == "__main__":
    main()

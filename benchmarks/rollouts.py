"""The CPU time and the win rate of a rollout, beside `greedy` on the same deals.

python benchmarks/rollouts.py [--deals 1000]
"""

import argparse
import time

from klondike_widget import Position, Rules
from klondike_widget.players import greedy, rollout
from klondike_widget.studies.referee import play_out
from klondike_widget.studies.win_rate import WinRate


def greedy_game(position):
    row, _ = play_out(position, player=greedy, rules=position.rules)
    return row.outcome == "won"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=1000)
    count = parser.parse_args().deals
    print("| game | draw | won | ms a game |\n| --- | --- | --- | --- |")
    for draw in 1, 3:
        positions = [Position.deal(number, Rules(draw)) for number in range(1, count + 1)]
        for name, play in ("rollout", rollout), ("greedy", greedy_game):
            began = time.process_time()
            won = sum(map(play, positions))
            ms = 1000 * (time.process_time() - began) / count
            print(f"| {name} | {draw} | {WinRate(won, count - won)} | {ms:.2f} |", flush=True)


if __name__ == "__main__":
    main()

"""`players.best`: its win rate and the wait for a hint, beside another run's on the same deals.

python -m benchmarks.hint play new.jsonl [--deals 2000] [--draw 1 3] [--compiled]
python -m benchmarks.hint compare new.jsonl old.jsonl

`play` adds a line for each game and skips those that the file has, so it can be stopped and run
again. It times each hint with its reason, in CPU time. `--compiled` makes the same moves far
sooner, with the trainer's machine code, so its times mean nothing. `compare` gives the paired
difference and counts the games whose moves are the same, so it also checks `--compiled`.
"""

import argparse
import json
import time
from pathlib import Path
from statistics import fmean, quantiles

from klondike_widget import Rules, players
from klondike_widget.studies.referee import play_out
from klondike_widget.studies.win_rate import Difference, WinRate


def read_games(path):
    lines = path.read_text().splitlines() if path.exists() else []
    return {(game["draw"], game["deal"]): game for game in map(json.loads, lines)}


def play_game(deal, draw, player):
    times = []

    def timed_hint(view):
        began = time.process_time()
        move = player(view)
        times.append(round(1000 * (time.process_time() - began), 1))
        return move

    row, moves = play_out(deal, player=timed_hint, rules=Rules(draw))
    text = " ".join(map(str, moves))
    return {"draw": draw, "deal": deal, "outcome": row.outcome, "moves": text, "ms": times}


def play(options):
    if options.compiled:
        from benchmarks.compiled_hint import install

        install()
    player = players.best if options.compiled else lambda view: players.hint(view).move
    done = read_games(options.file)
    with options.file.open("a") as file:
        for deal in range(options.first, options.first + options.deals):
            for draw in options.draw:
                if (draw, deal) not in done:
                    print(json.dumps(play_game(deal, draw, player)), file=file, flush=True)


def compare(options):
    new, old = read_games(options.new), read_games(options.old)
    print(
        "| draw | deals | won | before | difference | same | faults | ms: mean | 95th | longest |"
    )
    print("| --- " * 10 + "|")
    for draw in sorted({draw for draw, _ in new.keys() & old.keys()}):
        games = [(new[key], old[key]) for key in new if key in old and key[0] == draw]
        pairs = [tuple(game["outcome"] == "won" for game in both) for both in games]
        rates = [WinRate(sum(won), won.count(False)) for won in zip(*pairs, strict=True)]
        difference = "{} ({})".format(*Difference.between(pairs).in_words())
        same = sum(game["moves"] == other["moves"] for game, other in games)
        faults = sum(game["outcome"] not in ("won", "resigned") for game, _ in games)
        times = [ms for game, _ in games for ms in game["ms"]]
        speeds = [f"{ms:.1f}" for ms in (fmean(times), quantiles(times, n=20)[-1], max(times))]
        won = (f"{rate:.1%}" for rate in rates)
        cells = draw, len(pairs), *won, difference, same, faults, *speeds
        print("|", " | ".join(map(str, cells)), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(required=True)
    playing, comparing = commands.add_parser("play"), commands.add_parser("compare")
    playing.add_argument("file", type=Path)
    playing.add_argument("--deals", type=int, default=2000)
    playing.add_argument("--first", type=int, default=100_001, help="the first game's number")
    playing.add_argument("--compiled", action="store_true")
    playing.add_argument("--draw", type=int, nargs="+", default=[1, 3])
    playing.set_defaults(run=play)
    comparing.add_argument("new", type=Path)
    comparing.add_argument("old", type=Path)
    comparing.set_defaults(run=compare)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()

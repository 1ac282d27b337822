"""The judge's calibration and its review, on the Hint's games as `benchmarks/hint.py` wrote them.

python -m benchmarks.judge calibration GAMES.jsonl [--games 2000] [--chart FILE.svg]
python -m benchmarks.judge review GAMES.jsonl [--games 100]
python -m benchmarks.judge planted GAMES.jsonl [--games 100]     (needs Numba)

`calibration` takes up to eight positions of each game, by lot. `planted` plays a legal move by lot
in the place of the Hint's, and finds what it costs by playing both out on the same guesses at the
unseen cards. The review should find those that cost 20 points or more. Times are CPU times.
"""

import argparse
import time
from pathlib import Path
from random import Random
from statistics import fmean, quantiles

from benchmarks.hint import read_games
from klondike_widget import Move, Position, Rules
from klondike_widget.pictures import svg
from klondike_widget.players import View, win_chance
from klondike_widget.players.judge.network import trained_network
from klondike_widget.review.fair import fair_review
from klondike_widget.slices import finish
from klondike_widget.studies.win_rate import WinRate

POSITIONS_PER_GAME = 8
SCREENING_TRIALS, LONG_TRIALS = 16, 200
COLOURS = {1: "#1f6fb2", 3: "#c2571a"}


def replayed(game):
    positions = [Position.deal(game["deal"], Rules(game["draw"]))]
    moves = [*map(Move.parse, game["moves"].split())]
    for move in moves:
        positions.append(positions[-1].after(move))
    return positions, moves


def timed(function, *arguments):
    """With nothing remembered from earlier positions."""
    for draw in COLOURS:
        trained_network(draw).opinion.cache_clear()
    began = time.process_time()
    return function(*arguments), time.process_time() - began


def calibration(games):
    """Print what was said and what came of it in each tenth of the range, and return both."""
    tenths, times = [[] for _ in range(10)], []
    for game in games:
        positions, rng = replayed(game)[0], Random(game["deal"])
        # Chosen by move number alone: a share of the game's length would give its end away.
        for number in rng.sample(range(80), POSITIONS_PER_GAME):
            if number < len(positions):
                chance, seconds = timed(win_chance, View(positions[number]))
                tenths[min(int(10 * chance), 9)].append((chance, game["outcome"] == "won"))
                times.append(1000 * seconds)
    points = []
    for tenth in filter(None, tenths):
        said, won = map(fmean, zip(*tenth, strict=True))
        points.append((said, won))
        print(f"said {said:.1%} of {len(tenth):,} positions, won {won:.1%}")
    print(f"largest gap: {100 * max(abs(said - won) for said, won in points):.1f} points")
    speeds = fmean(times), quantiles(times, n=100)[-1], max(times)
    print("ms a position: mean {:.1f}, 99th percentile {:.1f}, longest {:.1f}".format(*speeds))
    return points


def chart(points_by_draw):
    def at(said, won):
        return f"{60 + 300 * said:.1f} {320 - 300 * won:.1f}"

    parts = [svg.stroke(f"M{at(0, 0)}L{at(1, 1)}", svg.INK, dashes="2 4")]
    for share in 0, 0.25, 0.5, 0.75, 1:
        grid = f"M{at(share, 0)}L{at(share, 1)}M{at(0, share)}L{at(1, share)}"
        parts.append(svg.stroke(grid, svg.RULE))
        parts.append(svg.label(f"{share:.0%}", 60 + 300 * share, 338, anchor="middle"))
        parts.append(svg.label(f"{share:.0%}", 52, 324 - 300 * share, anchor="end"))
    parts.append(svg.label("the judge's chance", 210, 360, anchor="middle"))
    parts.append(svg.label("how often the Hint then won", 68, 40))
    for draw, points in points_by_draw.items():
        places, colour = [at(*point) for point in points], COLOURS[draw]
        parts.append(svg.stroke("M" + "L".join(places), colour, 2))
        parts.append(svg.stroke("".join(f"M{place}h0" for place in places), colour, 7))
        parts.append(svg.label(f"Draw {draw}", 300, 275 + 10 * draw, ink=colour, bold=True))
    return svg.panel("".join(parts), 390, 375, "The judge's calibration")


def review(games):
    reviews = [timed(finish, fair_review(*replayed(game))) for game in games]
    print(f"mistakes a game: {fmean(len(each.mistakes) for each, _ in reviews):.2f}")
    paces = [120 * seconds / len(each.chances) for each, seconds in reviews]
    print(f"seconds for 120 moves: mean {fmean(paces):.2f}, longest {max(paces):.2f}")


def planted(games):
    from benchmarks.long_trials import trial_wins

    def cost(view, good, bad, trials, seed):
        wins = [trial_wins(view, move, trials, seed) for move in (good, bad)]
        return (wins[0] - wins[1]) / trials

    found = []
    for game in games:
        (positions, moves), rng = replayed(game), Random(game["deal"])
        for number in rng.sample(range(len(moves)), min(len(moves), 12)):
            position, good = positions[number], moves[number]
            view, bad = View(position), rng.choice(position.legal_moves)
            # Fresh guesses confirm what a few have suggested, so no cost is there by selection.
            if bad is good or cost(view, good, bad, SCREENING_TRIALS, 1) < 0.15:
                continue
            if cost(view, good, bad, LONG_TRIALS, 2) >= 0.2:
                reviewed = finish(fair_review([position, position.after(bad)], [bad]))
                found.append(bool(reviewed.mistakes))
    print(f"of {len(found)} planted errors, found {WinRate(sum(found), found.count(False))}")


def main():
    measures = {"calibration": calibration, "review": review, "planted": planted}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, help="in each draw; by default, all in the file")
    parser.add_argument("--chart", type=Path, help="where to draw the calibration")
    options = parser.parse_args()
    results, games = {}, read_games(options.file).values()
    for draw in sorted({game["draw"] for game in games}):
        chosen = [game for game in games if game["draw"] == draw][: options.games]
        print(f"Draw {draw}, {len(chosen):,} games", flush=True)
        results[draw] = measures[options.measure](chosen)
    if options.chart and options.measure == "calibration":
        options.chart.write_text(chart(results))


if __name__ == "__main__":
    main()

"""Measure the search package: puzzle levels, reductions, the explorer, graphs and a full budget."""

import argparse
import resource
import statistics
import sys
import time

from klondike_widget import Position, Rules, search

ALGORITHMS = [
    search.breadth_first,
    search.iterative_deepening,
    search.depth_first,
    search.greedy_best_first,
    search.a_star,
]


def timed(function, *args, **options):
    start = time.process_time()
    value = function(*args, **options)
    return value, time.process_time() - start


def table(headings, rows):
    print(f"\n| {' | '.join(headings)} |\n|{' --- |' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def spread(values, form=",.0f"):
    """The median, and the largest in brackets."""
    return f"{statistics.median(values):{form}} ({max(values):{form}})" if values else "–"


def summary(runs):
    solved = [result for result, _ in runs if result.is_solved]
    return [
        f"{len(solved)} of {len(runs)}",
        spread([len(result.moves) for result in solved]),
        spread([result.nodes for result, _ in runs]),
        spread([seconds for _, seconds in runs], ".2f"),
    ]


def levels(options):
    """Median (largest). Only the informed searches get the whole sample above the easy level."""

    def rows():
        for level in ("easy", "medium", "hard"):
            made = [timed(search.puzzle, n, level) for n in range(1, options.puzzles + 1)]
            yield [level, "making the puzzle", "", "", "", spread([s for _, s in made], ".2f")]
            for algorithm in ALGORITHMS:
                is_quick = level == "easy" or algorithm in ALGORITHMS[3:]
                if is_quick or algorithm is search.breadth_first:
                    sample = made if is_quick else made[: options.slow_puzzles]
                    runs = [timed(algorithm, start) for start, _ in sample]
                    yield [level, algorithm.__name__, *summary(runs)]

    table(["level", "algorithm", "solved", "moves", "nodes", "CPU seconds"], rows())


def reductions(options):
    """Breadth-first on easy puzzles, as the reductions are switched on one after another."""
    switches = [*search.reductions.DEFAULT, search.reductions.safe_moves_first]
    starts = [search.puzzle(n) for n in range(1, options.slow_puzzles + 1)]

    def rows():
        for count, name in enumerate(["none", *(f"+ {each.__name__}" for each in switches)]):
            problems = [search.Problem(start, reductions=switches[:count]) for start in starts]
            yield [name, *summary([timed(search.breadth_first, problem) for problem in problems])]

    table(["reductions", "solved", "moves", "nodes", "CPU seconds"], rows())


def explorer(options):
    """The kernel's share of a slider step: to rebuild the position and draw both pictures."""

    def rows():
        search.a_star(search.puzzle(1)).explore()  # loads ipywidgets and the deck
        for algorithm in ALGORITHMS[:3]:  # on a lost deal, so that they spend their budget
            result = algorithm(Position.deal(68), max_nodes=options.explorer_nodes)
            widget, opening = timed(result.explore)
            stops = range(result.expansions, 1, -max(1, result.expansions // 100))
            steps = [1000 * timed(setattr, widget, "expansion", stop)[1] for stop in stops]
            counts = [f"{n:,}" for n in (result.nodes, result.expansions, result.max_depth)]
            yield [result.name, *counts, f"{opening:.2f}", spread(steps, ".1f")]

    table(["Game #68", "nodes", "expansions", "depth", "seconds to open", "ms a step"], rows())


def graph(_options):
    """To find every position, and to draw them."""

    def rows():
        for number, level in (4, "micro"), (2, "tiny"), (1, "easy"):
            start = search.puzzle(number, level, rules=Rules(take_back=level == "tiny"))
            found, seconds = timed(search.graph, start, max_nodes=200_000)
            page, drawing = timed(found._repr_html_)
            sizes = f"{len(found.positions):,}", f"{len(page) / 1000:.0f}"
            yield [f"{level} {number}", *sizes, f"{seconds:.2f}", f"{drawing:.2f}"]

    table(["puzzle", "positions", "kB of HTML", "seconds to find", "seconds to draw"], rows())


def budget(_options):
    """The default budget, spent in full. The peak is the whole process's."""
    result, seconds = timed(search.breadth_first, Position.deal(1))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    row = [result.name, f"{result.nodes:,}", f"{seconds:.0f}", f"{megabytes:.0f}"]
    table(["Game #1", "nodes", "CPU seconds", "peak MB"], [row])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (budget, levels, reductions, explorer, graph)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, help="print one table")
    parser.add_argument("--puzzles", type=int, default=30, help="puzzles of each level")
    parser.add_argument("--slow-puzzles", type=int, default=3, help="puzzles for the slow runs")
    parser.add_argument("--explorer-nodes", type=int, default=100_000)
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments)

"""How much the solver decides, and how fast, beside pyksolve. Fails on any wrong verdict.

python benchmarks/solver.py [--first 1] [--deals 1000] [--plain-deals 1000] [--peer-deals 100]
"""

import argparse
import csv
import multiprocessing
import os
import statistics
import time
from pathlib import Path
from typing import NamedTuple

from klondike_widget import Game, Position, Rules, Verdict, formats, solve
from klondike_widget.solver import prepare

DRAW_COUNTS = 1, 3
NODES, SECONDS = 100_000, 1.0
# The verdicts and node counts of lonelybot 0.2.3.
with (Path(__file__).parents[1] / "tests/solver/reference-verdicts.csv").open() as file:
    REFERENCE = {(int(row["deal"]), int(row["draw_count"])): row for row in csv.DictReader(file)}


class Run(NamedTuple):
    verdict: Verdict
    nodes: int
    moves: int
    seconds: float
    cpu_seconds: float

    @property
    def decided(self):
        return self.verdict is not Verdict.UNKNOWN


def run(deal, draw_count, seconds):
    """Solve a deal, replay its line, and hold its verdict against the reference."""
    start = Position.deal(deal, Rules(draw_count))
    began, cpu_began = time.perf_counter(), time.process_time()
    result = solve(start, seconds=seconds)
    took, cpu_took = time.perf_counter() - began, time.process_time() - cpu_began
    game = Game(start)
    game.play(result.moves)
    known = REFERENCE.get((deal, draw_count), {}).get("verdict", result.verdict.value)
    if game.is_won != (result.verdict is Verdict.WINNABLE) or result.verdict.value not in (
        known,
        "unknown",
    ):
        raise RuntimeError(f"wrong on game #{deal}, Draw {draw_count}: {result!r}")
    return Run(result.verdict, result.nodes, len(result.moves), took, cpu_took)


def share(flags):
    return f"{statistics.mean(flags):.1%}"


def in_time(runs):
    return share(each.decided and each.seconds <= SECONDS for each in runs)


def compiled_figures(deals, draw_count, seconds):
    runs = [run(deal, draw_count, seconds) for deal in deals]
    won = [each for each in runs if each.verdict is Verdict.WINNABLE]
    counts = [sum(each.verdict is verdict for each in runs) for verdict in Verdict]
    nodes, took = sum(each.nodes for each in runs), sum(each.seconds for each in runs)
    median = statistics.median
    return {
        f"winnable / unwinnable / unknown, at {seconds:g} s": " / ".join(map(str, counts)),
        "decided within 100,000 nodes": share(r.decided and r.nodes <= NODES for r in runs),
        "decided within 1 s": in_time(runs),
        "median time, winnable, line included": f"{median(r.seconds for r in won) * 1e3:.1f} ms",
        "the same in CPU time": f"{median(r.cpu_seconds for r in won) * 1e3:.1f} ms",
        "median moves in a line": f"{median(r.moves for r in won):.0f}",
        "all nodes": f"{nodes:,}",
        "all time": f"{took:.1f} s",
    }


def plain_figures(deals, draw_count):
    """Runs in a process of its own, which has Numba switched off."""
    os.environ["NUMBA_DISABLE_JIT"] = "1"
    runs = [run(deal, draw_count, SECONDS) for deal in deals]
    median = statistics.median(r.seconds for r in runs if r.verdict is Verdict.WINNABLE)
    return {
        f"plain Python, {len(deals)} deals: decided within 1 s": in_time(runs),
        "plain Python: median time, winnable": f"{median * 1e3:.0f} ms",
    }


def lonelybot_figures(deals, draw_count):
    nodes = [int(REFERENCE[deal, draw_count]["lonelybot_nodes"]) for deal in deals]
    return {
        "lonelybot (recorded): decided within 100,000 nodes": share(n <= NODES for n in nodes),
        "lonelybot (recorded): all nodes": f"{sum(nodes):,}",
    }


def run_pyksolve(digits, draw_count, pipe):
    from pyksolve.solver import Solitaire, SolveResult

    solitaire = Solitaire()
    solitaire.draw_count = draw_count
    solitaire.load_solitaire(digits)
    solitaire.reset_game()
    pipe.send("started")
    pipe.send(solitaire.solve_fast() != SolveResult.CouldNotComplete)


def pyksolve_decides(deal, draw_count):
    """It has no time limit of its own, so each deal gets a process that can be ended."""
    ours, theirs = multiprocessing.Pipe()
    digits = formats.write(Position.deal(deal), "digits")
    process = multiprocessing.Process(target=run_pyksolve, args=(digits, draw_count, theirs))
    process.start()
    theirs.close()
    ours.recv()
    decided = ours.poll(SECONDS) and ours.recv()
    process.kill()
    process.join()
    return decided


def figures(options, draw_count):
    def first(count):
        return range(options.first, options.first + min(count, options.deals))

    deals = first(options.deals)
    table = compiled_figures(deals, draw_count, options.seconds)
    if options.plain_deals:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            table |= pool.apply(plain_figures, (first(options.plain_deals), draw_count))
    if sample := first(options.peer_deals):
        decided = share(pyksolve_decides(deal, draw_count) for deal in sample)
        table[f"pyksolve `solve_fast`, {len(sample)} deals: decided within 1 s"] = decided
    if all((deal, draw_count) in REFERENCE for deal in deals):
        table |= lonelybot_figures(deals, draw_count)
    return table


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--first", type=int, default=1, help="the number of the first deal")
    parser.add_argument("--deals", type=int, default=1000, help="how many deals to solve")
    parser.add_argument("--seconds", type=float, default=60, help="the budget of each deal")
    parser.add_argument("--plain-deals", type=int, default=1000, help="how many without Numba")
    parser.add_argument("--peer-deals", type=int, default=100, help="how many with pyksolve")
    options = parser.parse_args()

    form = "compiled" if prepare() else "plain Python"
    one, three = (figures(options, draw_count) for draw_count in DRAW_COUNTS)
    last = options.first + options.deals - 1
    print(f"| games #{options.first}-{last}, one core, {form} | Draw 1 | Draw 3 |")
    print("| --- | --- | --- |")
    for name in one:
        print(f"| {name} | {one[name]} | {three[name]} |")


if __name__ == "__main__":
    main()

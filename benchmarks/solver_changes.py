"""The solver beside a release: the same results, and the CPU time. Fails if any result differs.

python -m benchmarks.solver_changes PATH_OR_COMMIT [--deals 1000]

Each solver runs in a process of its own, and first compiles into an empty cache. They then take
turns, 10 deals at a time, so that a busy machine slows them alike. A result is the verdict, the
line, the nodes and the lower bound.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from benchmarks.solver import ROOT, source_of
from klondike_widget import Position, Rules, solve
from klondike_widget.solver import prepare

TURN = 10
# A name, the arguments of Rules and of solve, and what share of the deals to solve.
COMPILED = [
    ("Draw 1", [1], {"max_nodes": 100_000}, 1),
    ("Draw 3", [3], {"max_nodes": 100_000}, 1),
    ("Draw 1, one pass", [1, 1], {"max_nodes": 20_000}, 1),
    ("Draw 3, three passes, no take-back", [3, 3, False], {"max_nodes": 20_000}, 1),
    (
        "Draw 3, same suit, any card in a space",
        [3, None, True, "same suit", "any"],
        {"max_nodes": 10_000},
        1,
    ),
    ("Draw 1, any suit", [1, None, True, "any suit"], {"max_nodes": 10_000}, 0.2),
    ("Draw 1, shortest", [1], {"max_nodes": 100_000, "shortest": True}, 0.03),
    ("Draw 3, shortest", [3], {"max_nodes": 100_000, "shortest": True}, 0.03),
]
PLAIN = [
    ("Draw 1, plain Python", [1], {"max_nodes": 5000}, 0.1),
    ("Draw 3, plain Python", [3], {"max_nodes": 5000}, 0.1),
]


def timed(deal, rules, limits):
    start = Position.deal(deal, Rules(*rules))
    began = time.process_time()
    found = solve(start, **limits)
    took = time.process_time() - began
    return took, str([found.verdict, found.moves, found.nodes, found.lower_bound])


def serve():
    """Answer requests with the solver on PYTHONPATH. The first answers are about compiling."""
    is_compiled = prepare(Rules())
    for _ in range(2):
        print(json.dumps([is_compiled, sum(os.times()[:4])]), flush=True)
        is_compiled = prepare()
    for request in sys.stdin:
        deals, rules, limits = json.loads(request)
        print(json.dumps([timed(deal, rules, limits) for deal in deals]), flush=True)


@contextmanager
def solver_from(source, **environment):
    command = [sys.executable, "-m", "benchmarks.solver_changes", "--serve"]
    environment = os.environ | environment | {"PYTHONPATH": str(source)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, env=environment, **pipes) as child:
        yield child


def answer(child, *request):
    if request:
        print(json.dumps(request), file=child.stdin, flush=True)
    return json.loads(child.stdout.readline())


def row(name, deals, ours, theirs, median_ratio=""):
    cells = name, deals, f"{ours:.1f} s", f"{theirs:.1f} s", f"{ours / theirs:.2f}", median_ratio
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def race(children, games, most_deals):
    for name, rules, limits, share in games:
        deals, times = range(1, 1 + max(1, round(share * most_deals))), ([], [])
        for first in range(0, len(deals), TURN):
            turn = list(deals[first : first + TURN])
            for deal, ours, theirs in zip(
                turn, *(answer(c, turn, rules, limits) for c in children), strict=True
            ):
                if ours[1] != theirs[1]:
                    raise SystemExit(f"game #{deal} differs under {name}:\n{ours[1]}\n{theirs[1]}")
                times[0].append(ours[0])
                times[1].append(theirs[0])
        row(name, len(deals), *map(sum, times), f"{median(times[0]) / median(times[1]):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("release", help="a folder or a git commit")
    parser.add_argument("--deals", type=int, default=1000)
    options = parser.parse_args()
    print("| CPU time | deals | ours | the release | ratio | ratio for the median deal |")
    print("| --- " * 6 + "|")
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # Copies, since a solver would find the compiled code that lies beside its source.
        uncached = shutil.ignore_patterns("__pycache__")
        sources = [
            shutil.copytree(source, scratch / f"copy-{number}", ignore=uncached)
            for number, source in enumerate([ROOT / "src", source_of(options.release, scratch)])
        ]
        cache = str(scratch / "cache")
        for games, switch in (COMPILED, "0"), (PLAIN, "1"):
            environment = {"NUMBA_CACHE_DIR": cache, "NUMBA_DISABLE_JIT": switch}
            children = [stack.enter_context(solver_from(s, **environment)) for s in sources]
            for name in "compiling the usual search", "compiling all three":
                are_compiled, seconds = zip(*map(answer, children), strict=True)
                if games is COMPILED:
                    if not all(are_compiled):
                        raise SystemExit("this needs the extra `fast`")
                    row(name, "", *seconds)
            race(children, games, options.deals)
    print("\nEvery result is the same.")


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()

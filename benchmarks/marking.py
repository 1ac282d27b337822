"""Time the marking of a class that has done the search homework."""

import argparse
import csv
import json
import re
import resource
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
SEARCHES = (ROOT / "tests/search/students.py").read_text()
OWN_CHECKS = re.findall("```python\n(.*?)```", (ROOT / "homework/search.md").read_text(), re.S)[1]
ANSWERS = """
def breadth_first(problem):
    return best_first(problem, f=lambda g, h: g, ties="oldest")

def iterative_deepening(problem):
    return deepening(problem)

def a_star(problem):
    return best_first(problem, ties={ties!r}, early={early})

def heuristic(node):
    face_down = sum(len(column.face_down) for column in node.columns)
    return {draws} + len(node.stock) + len(node.waste) + face_down
"""


def hand_in(folder, number):
    """Half are notebooks. One in four has a wrong A*, and one in five a weak heuristic."""
    ties = ["position", "oldest", "deeper"][number % 3]
    draws = "-(-len(node.stock) // 3)" if number % 5 else "0"
    parts = [SEARCHES, ANSWERS.format(ties=ties, early=number % 4 == 0, draws=draws), OWN_CHECKS]
    if number % 2:
        cells = [{"cell_type": "code", "source": part} for part in parts]
        (folder / f"{number}.ipynb").write_text(json.dumps({"cells": cells}))
    else:
        (folder / f"{number}.py").write_text("\n".join(parts))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=60)
    parser.add_argument("--checkout", type=Path, default=ROOT, help="one with a .venv, to compare")
    options = parser.parse_args()
    python = sys.executable if options.checkout == ROOT else options.checkout / ".venv/bin/python"
    with TemporaryDirectory() as scratch:
        (folder := Path(scratch, "class")).mkdir()
        for number in range(1, options.students + 1):
            hand_in(folder, number)
        Path(scratch, "grades-puzzles.txt").write_text("1001 1002 1003")  # the same in each run
        command = [python, "-m", "klondike_widget", "mark", options.checkout / "homework/search.py"]
        began = time.perf_counter()
        subprocess.run([*command, folder], cwd=scratch, check=True, capture_output=True)
        wall, cpu = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
        with Path(scratch, "grades.csv").open(encoding="utf-8-sig") as file:
            totals = Counter(float(row["total"]) for row in csv.DictReader(file))
    print(f"{options.students} students: {wall:.0f} s, {cpu.ru_utime + cpu.ru_stime:.0f} s of CPU")
    print("totals:", dict(sorted(totals.items())))


if __name__ == "__main__":
    main()

"""Every notebook runs in a real kernel, and means what it says."""

import ast
from functools import cache
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.lessons.answers import ANSWERS

FOLDER = Path(__file__).parents[2] / "notebooks"
NAMES = sorted(path.stem for path in FOLDER.glob("*.ipynb"))

# What the lessons say in words about particular deals.
CLAIMS = {
    "1-scripting": [
        "game.is_won",
        "solve(Position.deal(29)).knot",
        "[row.verdict for row in analyse(deal)] == ['winnable'] * 3 + ['unwinnable']",
        "not doomed.is_won and doomed.review().losing_move",
        "why.never_turned and why.furthest and solve(mended).verdict == 'winnable'",
    ],
    "2-rules": [
        "len(spoiled('usual', 'build in the same suit')) > 0.45*len(house_rules.surveys['usual'])",
        "len(spoiled('usual', 'no take-backs')) <= 2",
        "solve(Position.deal(819, USUAL)).verdict == 'winnable'",
        "solve(Position.deal(819, Rules(3, take_back=False))).verdict == 'unwinnable'",
    ],
    "3-search": [
        "run.is_solved and problem.report().nodes == run.nodes > 1000",
        "not search.check_heuristic(cards_left) and search.check_heuristic(cards_to_free)",
    ],
    "4-hidden-information": [
        "3 in first.won and 8 in first.lost and 8 in second.won",
        "len(first.won) < len(second.won) < len(ladder['greedy'].won)",
        "not first.faults and not second.faults",
    ],
    "5-chance-and-learning": [
        "[round(30 * move_value(ending, move)) for move in forward(ending)] == [0, 17, 14]",
        "all(abs(shares[str(m)][1000] - move_value(ending, m)) < 0.03 for m in forward(ending))",
        "curve[0] < 0.35 and curve[400] > 0.6",
        "weights[1] / 3 < weights[2] / 6 < 0",
        "game.is_won",
    ],
}
INTERRUPTS = """
def interrupts(view):
    raise KeyboardInterrupt
players.random = my_player = interrupts
"""


def on_one_worker(name, *values):
    """Tests of one notebook share a run of it."""
    return pytest.param(name, *values, marks=pytest.mark.xdist_group(name))


def read(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


def extra_cells(name, sources):
    for number, claim in enumerate(CLAIMS.get(name, [])):
        yield f"claim-{number}", f"print(bool({claim}))"
    if "check-climb" in sources:
        (ladder,) = (source for source in sources.values() if source.startswith("ladder ="))
        yield "interrupted-ladder", INTERRUPTS + ladder
        yield "interrupted-check", INTERRUPTS + sources["check-climb"]


@cache
def executed(name, folder):
    """The cells by id, after a run of the notebook and its claims."""
    notebook = read(name)
    sources = {cell.id: cell.source for cell in notebook.cells}
    if "def my_breadth_first" in "".join(sources.values()):  # a second run must change nothing
        (report,) = (n for n, cell in enumerate(notebook.cells) if ".report(" in cell.source)
        notebook.cells.insert(report, nbformat.v4.new_code_cell(notebook.cells[report].source))
    may_raise = {"tags": ["raises-exception"]}  # so that one crash does not hide the other claims
    for key, code in extra_cells(name, sources):
        notebook.cells.append(nbformat.v4.new_code_cell(code, id=key, metadata=may_raise))
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": folder}}).execute()
    return {cell.id: cell for cell in notebook.cells}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("notebooks")


def printed(cell, stream="stdout"):
    return "".join(out.text for out in cell.get("outputs", []) if out.get("name") == stream)


def raised(cell):
    return [f"{out.ename}: {out.evalue}" for out in cell.outputs if out.output_type == "error"]


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_is_stored_clean(name):
    notebook = read(name)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)


@pytest.mark.parametrize("name", [on_one_worker(name) for name in NAMES])
def test_a_notebook_runs_and_means_what_it_says(name, folder):
    cells = executed(name, folder)
    assert not any("Warning" in printed(cells[cell.id], "stderr") for cell in read(name).cells)
    for number, claim in enumerate(CLAIMS.get(name, [])):
        assert printed(cells[f"claim-{number}"]) == "True\n", claim
    for key in (key for key in cells if key.startswith("check-")):
        assert cells[key].outputs[-1].data["text/plain"].startswith("Not yet"), key


@pytest.mark.parametrize("name", [on_one_worker("4-hidden-information")])
def test_one_interrupt_stops_the_ladder_and_the_check(name, folder):
    for key in "interrupted-ladder", "interrupted-check":
        cell = executed(name, folder)[key]
        assert (raised(cell), printed(cell)) == (["KeyboardInterrupt: "], "")


@pytest.mark.parametrize("name", ANSWERS)
def test_no_study_in_a_lesson_swallows_an_interrupt(name):
    cells = [cell for cell in read(name).cells if cell.cell_type == "code" and cell.id != "install"]
    for call in ast.walk(ast.parse("\n".join(cell.source for cell in cells))):
        studies = ("analyse", "compare_rules", "evaluate", "survey", "tournament")
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith(studies):
            assert "keep_partial=False" in ast.unparse(call)

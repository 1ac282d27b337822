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
        "verdicts[29] == 'unwinnable' and 'unknown' in verdicts.values()",
        "'Q♥ and Q♦ can never move' in str(why)",
        "solve(deals[29].swapped('KC', 'QD')).verdict == 'winnable'",
    ],
    "2-rules": [
        "start.after('QS>F') in graph.lost and all(p.legal_moves for p in graph.lost)",
        "undone(graph) == {'draw'} and not undone(changed(passes=1))",
        "not changed(build='same suit').lost and len(changed(spaces='any').positions) > 60",
        "'settle nothing' in finding(colours.rows[1])",
        "len(spoiled('usual', 'build in the same suit')) > 0.45*len(house_rules.surveys['usual'])",
        "len(spoiled('usual', 'no take-backs')) <= 2",
        "solve(Position.deal(819, USUAL)).verdict == 'winnable'",
        "solve(Position.deal(819, Rules(3, take_back=False))).verdict == 'unwinnable'",
    ],
    "3-search": [
        "run.is_solved and problem.report().nodes == run.nodes > 50",
        "not search.check_heuristic(cards_left, seconds=None)",
        "search.check_heuristic(face_down, seconds=None) and len(line) > 2 * len(best.moves)",
        "0.9 < search.a_star(problem, face_down).nodes / best.nodes < 1",
    ],
    "4-hidden-information": [
        "3 in first.won and 8 in first.lost and 8 in second.won",
        "len(first.won) < len(second.won) < len(ladder['greedy'].won)",
        "not first.faults and not second.faults",
    ],
    "5-chance": [
        "[round(6 * chance) for chance in exact.values()] == [3, 5, 5] and len(deals) == 24",
        "max(fmean(rollout(deal.after(move)) for deal in deals) for move in exact) < 0.7",
        "shares['draw'][1000] < shares['draw'][10_000] > 0.7",
        "rates['MCTS after 1,000'] <= rates['rules of thumb'] < 0.75 < rates['MCTS after 10,000']",
        "not any(rollout(View(search.puzzle(13, 'micro')), rng) for _ in range(200))",
    ],
    "6-learning": [
        "curve[0] < 0.35 and curve[400] > 0.6",
        "weights[1] / 3 < weights[2] / 6 < 0",
        "game.is_won",
    ],
}
UNDONE = """
def undone(graph):
    import networkx
    network = graph.to_networkx()
    return {str(m) for a, b, m in network.edges(data="move") if networkx.has_path(network, b, a)}
"""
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
    yield "helpers", UNDONE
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
    if "def my_depth_first" in "".join(sources.values()):  # a second run must change nothing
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


@pytest.mark.slow
@pytest.mark.parametrize("name", [on_one_worker(name) for name in NAMES])
def test_a_notebook_runs_and_means_what_it_says(name, folder):
    cells = executed(name, folder)
    assert not any("Warning" in printed(cells[cell.id], "stderr") for cell in read(name).cells)
    for number, claim in enumerate(CLAIMS.get(name, [])):
        assert printed(cells[f"claim-{number}"]) == "True\n", claim
    for key in (key for key in cells if key.startswith("check-")):
        assert cells[key].outputs[-1].data["text/plain"].startswith("Not yet"), key


@pytest.mark.slow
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

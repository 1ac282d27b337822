"""Every notebook runs in a real kernel, and the exercises' checks tell right from wrong."""

from functools import cache
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[1] / "notebooks"
NAMES = sorted(path.stem for path in FOLDER.glob("*.ipynb"))


def on_one_worker(names):
    """Tests of one notebook share a run of it."""
    return [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in names]


# For each exercise: a right answer, then near misses. Lesson 3's are in search/test_lesson.py.
ANSWERS = {
    "1-scripting": {
        "face-down": [
            "def face_down_count(p): return sum(len(c.face_down) for c in p.columns)",
            "def face_down_count(p): return 21",
            "def face_down_count(p): return sum(len(c) - 1 for c in p.columns)",
        ],
        "lucky": [
            "lucky = next(n for n in deals if sum(c[-1].rank == 1 for c in deals[n].columns) > 2)",
            "lucky = 3",
            "lucky = '285'",
        ],
        "dig": [
            "line = '9S>2 7S>1 AS>F'",
            "line = 'draw 9S>2 7S>1 AS>F'",
            "line = 'AS>F'",
            "line = 'nine of spades'",
        ],
        "play-up": [
            """
def play_up(game):
    while moves := [move for move in game.position.legal_moves if move.to == "F"]:
        game.play(moves[0])
""",
            "def play_up(game): game.play(m for m in game.position.legal_moves if m.to == 'F')",
        ],
    },
    "2-rules": {
        "goes-up": [
            "def goes_up(c, f): return c.rank == len(f) + 1 and (not f or c.suit == f[0].suit)",
            "def goes_up(c, f): return c.rank == len(f) + 1",
            "def goes_up(c, f): return c.rank == len(f) + 1 and c.suit == 'H'",
        ],
        "refusal": ["line = '8D>3 9C>1'", "line = '8D>3'", "line = '9C>1'"],
        "passes": [
            """
def fewest_passes(deal):
    for passes in 1, 2, 3:
        if solve(Position.deal(deal, Rules(3, passes))).verdict is Verdict.WINNABLE:
            return passes
""",
            "def fewest_passes(deal): return 2",
        ],
        "interval": [
            "mine = survey(range(1, 201), max_nodes=20_000)",
            "mine = survey(range(1, 21), max_nodes=20_000)",
            "mine = survey(range(1, 201), max_nodes=100)",
        ],
    },
    "4-hidden-information": {
        "odds": [
            "def chance_of_ace(v): return sum(c.rank == 1 for c in v.unseen) / len(v.unseen)",
            "def chance_of_ace(v): return 1 / 21",
            "def chance_of_ace(v): pass",
        ],
        "hindsight": [
            """
def best_in_hindsight(view, guesses):
    return max(view.legal_moves, key=lambda move: sum(can_win(g.after(move)) for g in guesses))
""",
            """
def best_in_hindsight(view, guesses):
    return max(view.legal_moves, key=lambda move: can_win(guesses[0].after(move)))
""",
        ],
        "climb": [
            """
def my_score(view, move):
    for column in view.columns:
        if move.card in column.face_up[1:] and move.to != "F":
            under = column.face_up[column.face_up.index(move.card) - 1]
            return 0.25 * (len(view.foundations["CDHS".index(under.suit)]) == under.rank - 1)
    hidden = sum(len(c.face_down) for c in view.columns if move.card in c.face_up[:1])
    return better_score(view, move) + hidden / 10

def my_player(view):
    return simple(view, my_score)
""",
            "my_player = simple",
        ],
    },
}

# What the lessons say in words about particular deals.
CLAIMS = {
    "1-scripting": ["game.is_won", "solve(Position.deal(29)).knot"],
    "2-rules": [
        "(with_take_backs.verdict, without.verdict) == (Verdict.WINNABLE, Verdict.UNWINNABLE)",
        "game.move_count < len(with_take_backs.moves)",
        "len(spoiled('Draw 1', 'Draw 3')) > len(spoiled('Draw 3', 'Draw 3, no take-backs'))",
    ],
    "4-hidden-information": [
        "3 in first.won and 8 in first.lost and 8 in second.won",
        "len(first.won) < len(second.won) < len(ladder['greedy'].won)",
        "not first.faults and not second.faults",
    ],
}


def read(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


@cache
def executed(name):
    """The cells by id, after a run of the notebook, its claims, and each answer with its check."""
    notebook = read(name)
    sources = {cell.id: cell.source for cell in notebook.cells}
    extra = {f"claim-{n}": f"print(bool({claim}))" for n, claim in enumerate(CLAIMS.get(name, []))}
    for exercise, answers in ANSWERS.get(name, {}).items():
        for number, answer in enumerate(answers):
            extra[f"answer-{exercise}-{number}"] = f"{answer}\n{sources[f'check-{exercise}']}"
    notebook.cells += [nbformat.v4.new_code_cell(code, id=key) for key, code in extra.items()]
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": FOLDER}}).execute()
    return {cell.id: cell for cell in notebook.cells}


def printed(cell, stream="stdout"):
    return "".join(out.text for out in cell.get("outputs", []) if out.get("name") == stream)


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_is_stored_clean(name):
    notebook = read(name)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)


@pytest.mark.parametrize("name", on_one_worker(NAMES))
def test_a_notebook_runs_and_means_what_it_says(name):
    cells = executed(name)
    assert not any("Warning" in printed(cell, "stderr") for cell in cells.values())
    for number, claim in enumerate(CLAIMS.get(name, [])):
        assert printed(cells[f"claim-{number}"]) == "True\n", claim


@pytest.mark.parametrize("name", on_one_worker(ANSWERS))
def test_only_a_right_answer_passes_a_check(name):
    cells = executed(name)
    checks = {key.removeprefix("check-") for key in cells if key.startswith("check-")}
    assert checks == set(ANSWERS[name])
    for exercise, (_, *misses) in ANSWERS[name].items():
        assert printed(cells[f"check-{exercise}"]).startswith("Not yet"), exercise
        assert printed(cells[f"answer-{exercise}-0"]).startswith("Correct!"), exercise
        for number, miss in enumerate(misses, start=1):
            assert printed(cells[f"answer-{exercise}-{number}"]).startswith("Not yet"), miss

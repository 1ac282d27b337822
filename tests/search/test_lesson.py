"""The lesson's exercises can be solved, and their checks can tell."""

import json
from pathlib import Path

import pytest

LESSON = Path(__file__).parents[2] / "notebooks" / "3-search.ipynb"
CELLS = [
    "".join(cell["source"])
    for cell in json.loads(LESSON.read_text(encoding="utf-8"))["cells"]
    if cell["cell_type"] == "code"
]

SOLUTIONS = {
    "fooled = None": """
fooled = next(
    n for n in range(10, 99)
    if not search.check(search.puzzle(n), search.greedy_best_first(search.puzzle(n)))
)
""",
    "def my_a_star": """
from heapq import heappop, heappush

@search.algorithm
def my_a_star(problem):
    frontier, expanded = [(0, problem.initial, [])], set()
    while frontier:
        _, state, line = heappop(frontier)
        if problem.goal_test(state):
            return line
        if state not in expanded:
            expanded.add(state)
            for move in problem.actions(state):
                child = problem.result(state, move)
                heappush(frontier, (len(line) + 1 + problem.h(child), child, [*line, move]))
""",
    "def no_take_backs": """
def no_take_backs(position, moves):
    return [move for move in moves if all(move.card not in f for f in position.foundations)]
""",
    "def my_h": """
def my_h(node):
    return cards_to_free(node) + 3 * sum(len(column.face_down) for column in node.columns)
""",
}


def cell_with(text):
    return next(index for index, cell in enumerate(CELLS) if text in cell)


@pytest.mark.parametrize("blank", SOLUTIONS)
def test_an_exercise_says_not_yet_until_it_is_solved(blank, capsys):
    names = {}
    exec("from klondike_widget import Position, search; problem = search.puzzle(7)", names)
    exec(CELLS[cell_with("def cards_to_free")], names)
    index = cell_with(blank)
    for answer, is_solved in [(CELLS[index], False), (SOLUTIONS[blank], True)]:
        exec(answer, names)
        exec(CELLS[index + 1], names)
        said = capsys.readouterr().out
        assert ("Correct!" in said, "Not yet" in said) == (is_solved, not is_solved), said

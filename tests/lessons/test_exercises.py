"""Each exercise's check tells right from wrong. Only the notebooks' definitions are run."""

import ast
import json
from functools import cache
from pathlib import Path

import pytest

from klondike_widget import Position, Rules, course, solve
from klondike_widget.course.lesson2 import FEWEST_PASSES
from tests.lessons.answers import ANSWERS, ELSEWHERE

FOLDER = Path(__file__).parents[2] / "notebooks"
CONSTANTS = """
RULES, DRAW, DEALS = Rules(3), Move.parse("draw"), range(1, 101)
deals = {number: Position.deal(number) for number in range(1, 400)}
"""


@cache
def sources(name):
    cells = json.loads((FOLDER / f"{name}.ipynb").read_bytes())["cells"]
    code = (cell for cell in cells if cell["cell_type"] == "code" and cell["id"] != "install")
    return {cell["id"]: "".join(cell["source"]) for cell in code}


@cache
def definitions(name):
    tree = ast.parse("\n".join(sources(name).values()))
    tree.body = [s for s in tree.body if isinstance(s, ast.ImportFrom | ast.FunctionDef)]
    names = {"__name__": "__main__"}
    exec(f"from klondike_widget import Move, Position, Rules\n{CONSTANTS}", names)
    exec(compile(tree, name, "exec"), names)
    return names


def checked(name, exercise, answer):
    names = dict(definitions(name))
    *before, last = sources(name)[f"check-{exercise}"].splitlines()
    exec("\n".join([answer, *before]), names)
    return eval(last, names)


@pytest.mark.parametrize("name", ANSWERS)
def test_every_exercise_has_answers_to_try_and_no_notebook_holds_them(name):
    checks = {key: code for key, code in sources(name).items() if key.startswith("check-")}
    exercises = [*ANSWERS[name], *ELSEWHERE.get(name, [])]
    assert checks.keys() == {f"check-{exercise}" for exercise in exercises}
    assert all(f'"{exercise}"' in course.check.__doc__ for exercise in exercises)
    assert all(len(code.splitlines()) <= 2 and "course.check(" in code for code in checks.values())


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.* by a loop or an illegal move")
@pytest.mark.parametrize(("name", "exercise"), [(n, e) for n in ANSWERS for e in ANSWERS[n]])
def test_only_a_right_answer_passes_and_a_wrong_one_is_told_why(name, exercise):
    right, wrong = ANSWERS[name][exercise]
    for answer in [*right, *wrong]:
        feedback = checked(name, exercise, answer)
        assert bool(feedback) == (answer in right), f"{answer}\n{feedback}"
        assert feedback.message.startswith("Correct!" if feedback else "Not yet: ")
        assert wrong.get(answer, "") in feedback.message, answer


def test_one_deal_needs_just_one_pass_too_many():
    *_, deal = FEWEST_PASSES
    assert solve(Position.deal(deal, Rules(3, passes=4))).verdict == "winnable"


def test_an_unknown_exercise_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match=r"no exercise is called 'a_star'.*a-star"):
        course.check("a_star", None)

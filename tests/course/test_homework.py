"""Questions, and the two homeworks that come with the course."""

import ast
import json
import re
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce
from importlib import import_module
from inspect import getdoc, getmembers, getsource
from pathlib import Path

import numpy
import pytest
from IPython.core.inputtransformer2 import TransformerManager

from klondike_widget import Game, Position, Rules, course, players, search, solve
from klondike_widget.course.homework import NotAllowed, read_homework
from tests.search import students

ROOT = Path(__file__).parents[2]
SHIPPED = ROOT / "homework"


@pytest.mark.parametrize("verdict", [None, "wrong", 0.5, (2, "too much")])
def test_a_question_with_no_clear_verdict_gives_no_points(verdict):
    with pytest.raises(TypeError, match="must return a check"):
        course.question(1)(lambda answer, numbers: verdict).mark(print, [])


def test_catching_the_refusal_does_not_allow_the_call():
    def tries_twice(position):
        try:
            return search.a_star(position)
        except Exception:
            return search.a_star(position)

    def wins(answer, numbers):
        return answer(search.puzzle(1, "tiny")).is_solved

    with pytest.raises(NotAllowed, match="without the library's `a_star`"):
        course.question(1, without=[search.a_star])(wins).mark(tries_twice, [])


def shipped(name):
    return {each.name: each for each in read_homework(SHIPPED / f"{name}.py").questions}


@pytest.mark.parametrize("name", ["search", "players"])
@pytest.mark.slow
def test_a_handouts_own_code_earns_next_to_nothing(name):
    stubs, names = re.findall("```python\n(.*?)```", (SHIPPED / f"{name}.md").read_text(), re.S), {}
    exec(stubs[0], names)
    compile(stubs[1], name, "exec")
    questions = shipped(name).values()
    assert sum(each.points for each in questions) == 10
    assert sum(each.mark(names[each.function], [1]).points for each in questions) < 0.5


def draws_plays_and_turns(node):
    face_down = sum(len(column.face_down) for column in node.columns)
    return -(-len(node.stock) // 3) + len(node.stock) + len(node.waste) + face_down


@pytest.mark.slow
def test_the_search_homework_pays_for_the_algorithm_and_not_for_its_answer():
    questions, breadth_first = shipped("search"), partial(students.best_first, f=lambda g, h: g)
    right = breadth_first, students.deepening, students.best_first, draws_plays_and_turns
    for question, answer in zip(questions.values(), right, strict=True):
        assert question.mark(answer, [11]).points == question.points
    wrong = questions["a_star"].mark(breadth_first, [11])
    assert (wrong.points, bool(wrong.position)) == (0, True)

    def ends_at(problem):
        return reduce(Position.after, students.best_first(problem), problem.initial)

    assert "Return the list of moves" in questions["a_star"].mark(ends_at, [11]).message
    for name, answer in [
        ("a_star", search.a_star),
        ("a_star", lambda problem: solve(problem.initial).moves),
        ("heuristic", lambda node: search.Problem(node.state).h(node)),
        ("heuristic", lambda node: search.heuristic.moves_needed(node.state)),
    ]:
        with pytest.raises(NotAllowed, match="without the library's"):
            questions[name].mark(answer, [11])


@pytest.mark.slow
def test_the_players_homework_pays_for_ones_own_player():
    questions = shipped("players")

    def chance(view):
        return [card.rank for card in view.unseen].count(13) / len(view.unseen)

    line = players.evaluate(players.greedy, [3], Rules(3))
    moves = iter(line.moves(3))
    assert line.won == [3]
    assert questions["chance_of_king"].mark(chance, [1]).points == 2
    assert questions["wins"].mark(lambda view: next(moves), [3]).points == 6
    assert questions["plays_legally"].mark(lambda view: next(moves), [3]).points == 2
    borrowed = questions["plays_legally"].mark(lambda view: players.greedy(view), [3])
    assert borrowed.points == 0
    assert "without the library's `greedy`" in borrowed.message
    peeks = questions["wins"].mark(lambda view: solve(view.sample()).moves[0], [3])
    assert (peeks.points, "without the library's `solve`" in peeks.message) == (0, True)


@pytest.mark.parametrize(("right", "points"), [(4, 1), (5, 0)])
def test_a_comparison_with_a_numpy_answer_is_a_verdict(right, points):
    question = course.question(1)(lambda answer, numbers: answer == right)
    assert question.mark(numpy.int64(4), []).points == points


def guarded_as_a_player(player):
    without = shipped("players")["wins"].without
    question = course.question(1)(lambda answer, _: (1, answer(players.View(Game(3, 3)))))
    return replace(question, without=without).mark(player, [])


@pytest.mark.parametrize(
    "player",
    [
        lambda view: solve(view.sample()).moves[0],
        lambda view: Game(view.sample()).hint(),
        lambda view: search.greedy_best_first(view.sample(), max_nodes=10),
        players.best,
        players.planner,
        players.rollout,
        players.win_chance,
    ],
)
def test_the_players_homework_refuses_what_its_handout_forbids(player):
    with pytest.raises(NotAllowed):
        guarded_as_a_player(player)


def test_the_players_homework_allows_what_its_handout_allows(monkeypatch):
    monkeypatch.delitem(sys.modules, "klondike_widget.search.feedback")
    monkeypatch.delattr(search, "feedback")

    def looks_ahead(view):
        import_module("klondike_widget.search.feedback")  # to import is not to use
        return view.sample().after("draw"), view.outcomes("AS>F"), view.after("draw")

    assert guarded_as_a_player(looks_ahead).points == 1


def published():
    """The text and the code of each lesson and each page of the manual."""
    for path in sorted(ROOT.glob("notebooks/*.ipynb")):
        cells = [
            (c["cell_type"], "".join(c["source"])) for c in json.loads(path.read_bytes())["cells"]
        ]
        yield path.name, "\n".join(text for _, text in cells), [t for k, t in cells if k == "code"]
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
        text = path.read_text("utf-8")
        yield path.name, text, re.findall("```py(?:thon)?\n(.*?)```", text, re.S)


def answers_in(blocks):
    """The answers that some function in this code gives for full marks."""
    names, functions = {}, []
    for block in blocks:
        with suppress(SyntaxError):
            for node in ast.parse(TransformerManager().transform_cell(block)).body:
                if isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom):
                    with suppress(Exception):
                        exec(compile(ast.Module([node], []), "published", "exec"), names)
                        functions += [(node.args.args[0].arg, names[node.name])]
    found = set()
    for question in [*shipped("search").values(), shipped("players")["chance_of_king"]]:
        takes = {"heuristic": ("node", "state", "position"), "chance_of_king": ("view",)}
        for argument, function in functions:
            if argument in takes.get(question.name, ("problem",)):
                with suppress(Exception):
                    if question.mark(function, [11, 12, 13]).points == question.points:
                        found.add(question.name)
    return found


FORMULA = re.compile(r"ceil\W+(len\W+)?(\w+\.)*stock|stock\W*/\W*(draw|3)", re.IGNORECASE)


@pytest.mark.slow
def test_no_answer_stands_in_a_lesson_or_the_manual():
    assert FORMULA.search("h = ceil(stock / draw_count) + stock + waste + face-down cards")
    assert answers_in([getsource(draws_plays_and_turns)]) == {"heuristic"}
    for name, text, blocks in published():
        assert (name, FORMULA.search(text), answers_in(blocks)) == (name, None, set())
    public = [getattr(search, name) for name in search.__all__]
    for each in public + [member for _, member in getmembers(search.Problem)]:
        assert not FORMULA.search(getdoc(each) or "")

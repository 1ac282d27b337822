"""`klondike-widget mark`, on a class in which much goes wrong."""

import csv
import json
import re
from functools import partial
from html import escape
from pathlib import Path

import pytest

from klondike_widget import Rules, course, players, search, solve
from klondike_widget.app import main
from klondike_widget.course.homework import NotAllowed, read_homework
from klondike_widget.course.scripts import run_script
from tests.search import students

SHIPPED = Path(__file__).parents[2] / "homework"
HOMEWORK = '''"""Sums <1>"""
from klondike_widget.course import question

@question(2, puzzles=2, seconds=3)
def double(answer, numbers):
    """Twice a number"""
    return all(answer(number) == 2 * number for number in numbers)

@question(3, puzzles=1)
def half(answer, numbers):
    return answer(8) / 4, f"Asked about {numbers[0]}."
'''
DOUBLE, HALF = "def double(n):\n    return 2 * n\n", "def half(n):\n    return n / 2\n"


def notebook(*sources):
    cells = [{"cell_type": "code", "source": source.splitlines(True)} for source in sources]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "Hi!"}, *cells]})


CLASS = {
    "=1+1 <b>&.py": DOUBLE + "def half(n): return 1",
    "crashes.py": "import os\ndef double(n): os._exit(3)\n" + HALF,
    "hangs.py": DOUBLE + HALF + "while True: pass",
    "loops.py": "def double(n):\n    while True: pass\n" + HALF,
    "raises.py": "def double(n):\n    return {}['<script>']\ndef halve(n): pass\ndef Half(n): pass",
    "syntax.py": DOUBLE + "def half(n) return",
    "Zoë 李/work.ipynb": notebook("%pip install nothing\n" + DOUBLE, "1 / 0", HALF),
    ".ipynb_checkpoints/work.ipynb": notebook(DOUBLE),
    "essay.pdf": "",
}


def mark(folder, *options, homework="homework.py", work="class"):
    arguments = [folder / homework, folder / work, "--output", folder / "grades.csv", *options]
    with pytest.raises(SystemExit) as ended:
        main(["mark", *map(str, arguments)])
    return ended.value.code


def set_up(folder, files):
    (folder / "homework.py").write_text(HOMEWORK)
    for name, text in files.items():
        (folder / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "class" / name).write_text(text, encoding="utf-8")
    return folder


def test_an_accident_costs_only_its_own_points_and_is_explained(tmp_path, capsys):
    assert mark(set_up(tmp_path, CLASS), "--load-seconds", 2) == 0
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert {
        name: [float(row[key]) for key in ("double", "half", "total")] for name, row in rows.items()
    } == {
        "'=1+1 <b>&": [2, 0.75, 2.75],
        "crashes": [0, 3, 3],
        "hangs": [0, 0, 0],
        "loops": [0, 3, 3],
        "raises": [0, 0, 0],
        "syntax": [0, 0, 0],
        "Zoë 李/work": [2, 3, 5],
    }
    assert "SyntaxError" in rows["syntax"]["notes"]
    assert "essay.pdf is skipped" in capsys.readouterr().err
    for name, words in [
        ("=1+1 <b>&.py", "=1+1 <b>&"),
        ("=1+1 <b>&.py", "Sums <1>"),
        ("crashes.py", "exited with code 3"),
        ("hangs.py", "ran out of time (2 seconds) as it was loaded"),
        ("loops.py", "ran out of time (3 seconds)"),
        ("raises.py", "KeyError: '<script>' (raises.py, line 2)"),
        ("raises.py", "defines no function called"),
        ("syntax.py", "(syntax.py, line 3)"),
        ("Zoë 李/work.ipynb", "ZeroDivisionError: division by zero (work.ipynb, cell 3, line 1)"),
    ]:
        page = (tmp_path / "grades-feedback" / f"{name}.html").read_text(encoding="utf-8")
        assert escape(words) in page
        assert "<script>" not in page


def test_the_puzzles_are_new_for_each_class_and_the_same_for_a_second_marking(tmp_path):
    def asked():
        assert mark(tmp_path) == 0
        page = (tmp_path / "grades-feedback/ann.py.html").read_text(encoding="utf-8")
        return re.search(r"Asked about (\d+)", page)[1]

    record = set_up(tmp_path, {"ann.py": DOUBLE + HALF}) / "grades-puzzles.txt"
    first = asked()
    assert record.read_text().split()[0] == first == asked()
    record.unlink()
    assert asked() != first


@pytest.mark.parametrize(
    ("change", "code", "words"),
    [
        ({"homework": "none.py"}, 1, "none.py: No such file"),
        ({"homework": "class/ann.py"}, 2, "no function with @course.question"),
        ({"homework": "class/bad.py"}, 2, "NameError: name 'oops' is not defined (bad.py, line 1)"),
        ({"work": "none"}, 2, "is not a folder"),
        ({"work": "class/empty"}, 2, "has no .py or .ipynb file"),
    ],
)
def test_the_lecturers_own_slip_is_named(tmp_path, capsys, change, code, words):
    set_up(tmp_path, {"ann.py": HALF, "bad.py": "oops", "empty/.hidden": ""})
    assert mark(tmp_path, **change) == code
    assert words in capsys.readouterr().err
    assert not (tmp_path / "grades.csv").exists()


@pytest.mark.parametrize(
    ("name", "data", "note"),
    [
        ("a.py", ("\ufeff" + HALF).replace("\n", "\r\n").encode(), None),
        ("a.py", f"{HALF}if __name__ == '__main__': 1 / 0".encode(), None),
        ("a.py", f"{HALF}raise SystemExit".encode(), "SystemExit (a.py, line 3)"),
        ("a.py", f"\ufeff!pip install x\r\n{HALF}".encode(), "`!pip install x` (a.py)"),
        ("a.IPYNB", notebook(HALF).encode("utf-16"), None),
        ("a.ipynb", notebook("x = (7\n  % 2)\ndisplay(x)", HALF).encode(), None),
        ("a.ipynb", notebook("def oops(", HALF).encode(), "cell 2, line 1"),
        ("a.ipynb", notebook(f"%%time\n{HALF}if 1:\n    !ls\nhalf?").encode(), "`%%time`"),
    ],
)
def test_a_file_is_read_as_students_save_it(tmp_path, name, data, note):
    (tmp_path / name).write_bytes(data)
    names, notes = run_script(tmp_path / name)
    assert names["half"](8) == 4
    assert [note in each for each in notes] == ([True] if note else [])


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"cells": [1]}', HALF])
def test_a_broken_notebook_is_named_as_one(tmp_path, text):
    (tmp_path / "a.ipynb").write_text(text)
    assert "cannot be read as a notebook" in run_script(tmp_path / "a.ipynb")[1][0]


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


def test_the_search_homework_pays_for_the_algorithm_and_not_for_its_answer():
    questions, breadth_first = shipped("search"), partial(students.best_first, f=lambda g, h: g)
    right = breadth_first, students.deepening, students.best_first, draws_plays_and_turns
    for question, answer in zip(questions.values(), right, strict=True):
        assert question.mark(answer, [11]).points == question.points
    wrong = questions["a_star"].mark(breadth_first, [11])
    assert (wrong.points, bool(wrong.position)) == (0, True)
    for name, answer in [
        ("a_star", search.a_star),
        ("a_star", lambda problem: solve(problem.initial).moves),
        ("heuristic", lambda node: search.Problem(node.state).h(node)),
    ]:
        with pytest.raises(NotAllowed, match="without the library's"):
            questions[name].mark(answer, [11])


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

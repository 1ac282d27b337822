"""`klondike-widget mark`, when the students or the lecturer slip."""

import os
import re
from html import escape

import psutil
import pytest

from klondike_widget.course.homework import Mark
from klondike_widget.course.marking import Grade, leave_common_accidents
from tests.course.classes import DOUBLE, HALF, HOMEWORK, RIGHT, mark, notebook, rows_in, set_up
from tests.formats.processes import posix_only

CLASS = {
    "=1+1 <b>&.py": DOUBLE + "def half(n): return 1",
    "crashes.py": "import os\ndef double(n): os._exit(3)\n" + HALF,
    "loops.py": "def double(n):\n    while True: pass\n" + HALF,
    "raises.py": "def double(n):\n    return {}['<script>']\ndef hallf(n): pass",
    "syntax.py": DOUBLE + "def half(n) return",
    "odd.py": DOUBLE + "def half(n): return 'four'",
    "Zoë 李/work.ipynb": notebook(
        "from klondike_widget import solve\ndef double(n): return solve(1)", "1 / 0", HALF
    ),
}


@pytest.mark.slow
def test_an_accident_costs_only_its_own_points_and_is_explained(tmp_path, capsys):
    homework = "from klondike_widget import solver\n" + HOMEWORK.partition("\n")[2]
    homework = '"""Sums <1>"""\n' + homework.replace("seconds=0.5", "seconds=0.5, without=[solver]")
    assert mark(set_up(tmp_path, CLASS, homework)) == 0
    rows = rows_in(tmp_path)
    assert {
        row["student"]: [row[key] for key in ("double", "half", "total")] for row in rows.values()
    } == {
        "'=1+1 <b>&": ["2", "0.75", "2.75"],
        "crashes": ["0", "3", "3"],
        "loops": ["0", "3", "3"],
        "raises": ["0", "0", "0"],
        "syntax": ["2", "0", "2"],
        "odd": ["2", "", ""],
        "Zoë 李/work": ["0", "3", "3"],
    }
    for name, words in [
        ("=1+1 <b>&.py", "Asked about"),
        ("crashes.py", "exited with code 3"),
        ("loops.py", "ran out of time (0.5 seconds)"),
        ("raises.py", "KeyError: '<script>' (raises.py, line 2)"),
        ("raises.py", "defines nothing called `half`. It has `hallf`."),
        ("syntax.py", "(syntax.py, line 3)"),
        ("odd.py", "the question raised TypeError: unsupported operand"),
        ("Zoë 李/work.ipynb", "without the library's `solve`"),
        ("Zoë 李/work.ipynb", "ZeroDivisionError: division by zero (work.ipynb, cell 3, line 1)"),
    ]:
        assert words in rows[f"'{name}" if name[0] == "=" else name]["notes"]
        page = (tmp_path / "grades-feedback" / f"{name}.html").read_text(encoding="utf-8")
        assert escape(words) in re.sub("</?code>", "`", page)
        assert escape("Sums <1>") in page
        assert not re.search("<script>|<b>&", page)
    printed = capsys.readouterr()
    assert "for you to check, and `notes` says why: odd.py." in printed.out
    assert "Marking:" in printed.err


@pytest.mark.slow
def test_the_puzzles_are_new_for_each_class_and_the_same_for_a_second_marking(tmp_path):
    def asked():
        assert mark(tmp_path) == 0
        page = (tmp_path / "grades-feedback/ann.py.html").read_text(encoding="utf-8")
        return re.search(r"Asked about (\d+)", page)[1]

    record = set_up(tmp_path, {"ann.py": RIGHT}) / "grades-puzzles.txt"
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typo", "error"),
    [
        ("answer(8) / fuor", "NameError"),
        ("answer(8) / __import__('math').sqr(16)", "AttributeError"),
        ("answer(numbers[5]) / 4", "IndexError"),
    ],
)
def test_a_fault_that_is_surely_the_questions_stops_the_run(tmp_path, capsys, typo, error):
    assert mark(set_up(tmp_path, {"ann.py": RIGHT}, HOMEWORK.replace("answer(8) / 4", typo))) == 2
    said = capsys.readouterr().err
    assert re.search(rf"the question half raised {error}.* \(the homework, line 11\)", said)
    assert not (tmp_path / "grades.csv").exists()


@pytest.mark.slow
def test_a_fault_that_may_be_the_questions_is_no_zero(tmp_path, capsys):
    homework = HOMEWORK + "".join(
        f"@question(1, function={function!r})\ndef {name}(answer, numbers): {body}\n"
        for name, function, body in [
            ("misspelt", "hallf", "return True"),
            ("wrong_argument", "half", "return answer('8') == 4"),
            ("no_return", "half", "answer(8) == 4"),
            ("asserts", "half", "assert answer(8) == 5, 'Not five.'"),
            ("total", "absent", "return True"),
        ]
    )
    assert mark(set_up(tmp_path, {f"{name}.py": RIGHT for name in "abc"}, homework)) == 2
    assert "nobody could be marked on misspelt" in capsys.readouterr().err
    for row in rows_in(tmp_path).values():
        assert list(row.values())[2:-1] == ["2", "3", "", "", "", "0", "0", ""]
        assert "wrong_argument (to check): `half` raised TypeError" in row["notes"]
        assert "asserts: Not five." in row["notes"]


def test_an_accident_common_to_all_is_noticed_beside_a_mark_with_no_reason():
    grades = [Grade(name, [Mark(1, ""), Mark(0, "Oops.", None, "KeyError")], []) for name in "abc"]
    unmarked = Grade("d", [Mark(None, "")] * 2, ["There is no file."])
    assert leave_common_accidents([*grades, unmarked]) == grades
    assert [grade.marks[1].points for grade in grades] == [None] * 3


@pytest.mark.slow
def test_the_model_is_marked_first_and_must_get_full_marks(tmp_path, capsys):
    model = "from two import TWO\n" + RIGHT.replace("2", "TWO")
    set_up(tmp_path, {"ann.py": DOUBLE, "model.py": model}, HOMEWORK.replace("/ 4", "/ 8"))
    (tmp_path / "class/model.py").rename(tmp_path / "model.py")
    (tmp_path / "two.py").write_text("TWO = 2")
    assert mark(tmp_path, "--model", tmp_path / "model.py") == 2
    assert "the model answers get 3.5 of 5:\nhalf: Asked about" in capsys.readouterr().err
    assert not (tmp_path / "grades.csv").exists()
    assert mark(set_up(tmp_path, {}), "--model", tmp_path / "model.py") == 0
    assert {name: row["total"] for name, row in rows_in(tmp_path).items()} == {"ann.py": "2"}


@posix_only
@pytest.mark.slow
def test_an_interrupt_keeps_the_finished_rows_and_leaves_no_process(tmp_path):
    interrupts = f"""import os, signal, time
while not os.path.exists({str(tmp_path / "grades-as-marked.json")!r}): time.sleep(0.01)
os.kill({os.getpid()}, signal.SIGINT); time.sleep(600)
"""
    assert mark(set_up(tmp_path, {"a.py": RIGHT, "b.py": interrupts})) == 130
    assert {name: row["total"] for name, row in rows_in(tmp_path).items()} == {"a.py": "5"}
    assert not [p for p in psutil.Process().children() if "._serve(" in " ".join(p.cmdline())]

"""What runs in Jupyter gets its marks, and every student gets one row."""

import pytest

from klondike_widget.course import submissions
from tests.course.classes import HALF, RIGHT, mark, notebook, rows_in, set_up, zipped

# Each is one or more cells, in which NAME is defined. All share a notebook, to save processes.
CELLS = {
    "future": ["from __future__ import annotations", "def f(x: Later): pass\nNAME = 4"],
    "pip_with_a_space": ["! pip list\nNAME = 4"],
    "interpolated": ["import sys\n!{sys.executable} -m pip install numpy\nNAME = 4"],
    "continued": ["!pip install a \\\n    b\nNAME = 4"],
    "help_first": ["from collections import deque\n?deque\ndeque??\nNAME = 4"],
    "line_magic": ["%time NAME = 4"],
    "cell_magic": ["%%time\nimport nowhere\nNAME = 4"],
    "captured": ["%%capture\nNAME = 4"],
    "automagic": ["time NAME = 4"],
    "top_level_await": ["import asyncio\nNAME = await asyncio.sleep(0, 4)"],
    "indented": ["    x = 2\n    NAME = 2 * x"],
    "prompts": [">>> def f():\n...     return 4\n>>> NAME = f()"],
    "colab": ["from google.colab import drive\ndrive.mount('/content')\nNAME = 4"],
    "install_in_a_block": ["if True:\n    %pip install x\n    files = !ls\n    NAME = 4"],
    "shell_cell": [
        "%%bash\ntouch ran",
        "!touch ran",
        "import os\nNAME = 4 - os.path.exists('ran')",
    ],
    "timed": ["%time pass\n%timeit NAME = 5\n%matplotlib inline\nNAME = 4"],
    "written_module": ["%%writefile mine.py\nFOUR = 4", "from mine import FOUR as NAME"],
    "modulo": ["NAME = (9\n  % 5)\ndisplay(NAME)"],
    "pickled": ["import pickle\nclass C: n = 4\nNAME = pickle.loads(pickle.dumps(C())).n"],
    "broken_cell": ["def oops(", "\n\n1 / 0", "NAME = 4"],
    "asks_and_exits": ["input()\nexit()\nraise SystemExit\nNAME = 4"],
    "main_guard": ["NAME = 5\nif __name__ == '__main__': NAME = 4"],
    "slow_cell": ["NAME = 4", "while True:\n    try: sum(range(999))\n    except: pass"],
    "crash": ["import os\nos._exit(3)\nNAME = 4"],
}
USES_DATA = "def half(n): return n / int(open('two.txt').read())\ndef double(n): return 2 * n"
USES_HELPER = "import os, helper\ndef half(n): return n / helper.TWO\ndouble = lambda n: 2 * n"
CACHES = """from pathlib import Path
cache = Path(__file__).with_name("cache.txt")
assert not cache.exists()
cache.touch()
"""
FILES = {
    "Zoë 李.py": f"\ufeff# é\n!pip install x\n{RIGHT}".replace("\n", "\r\n"),
    "exported.py": "get_ipython().run_line_magic('pip', 'install x')\n"
    f"if get_ipython().system('ls') is not None:\n  exec({RIGHT!r})",
    "failing line.py": f"import nowhere\nprint 'hi'\nx = (1,\ndef oops(:\n  pass\n{RIGHT}",
    "hw.IPYNB.txt": notebook(RIGHT).encode("utf-16"),
    "latin.py": f"# é\0\n{RIGHT}".encode("cp1252"),
    "flat.py": USES_HELPER + "\nopen('two.txt')",
    "own folder/hw.py": USES_DATA,
    "guarded.py": RIGHT + "\nif __name__ == '__main__': half = double = None",
    "renamed notebook.py": notebook(f"if __name__ == '__main__': exec({RIGHT!r})"),
    "one.py": CACHES + RIGHT,
    "two.py": CACHES + RIGHT,
}
BESIDE = {
    "helper.py": "TWO = 2",
    "two.txt": "2",
    "own folder/two.txt": "2",
    "packed.zip": zipped({"hw/a.ipynb": notebook(USES_HELPER), "hw/helper.py": "TWO = 2"}),
}


@pytest.fixture(scope="module")
def cells_row(tmp_path_factory):
    sources = [cell.replace("NAME", name) for name, cells in CELLS.items() for cell in cells]
    homework = "from klondike_widget.course import question\n" + "".join(
        f"@question(1)\ndef {name}(answer, _): return answer == 4\n" for name in CELLS
    )
    folder = set_up(tmp_path_factory.mktemp("cells"), {"a.ipynb": notebook(*sources)}, homework)
    assert mark(folder, "--load-seconds", 1) == 0
    return rows_in(folder)["a.ipynb"]


@pytest.mark.slow
@pytest.mark.parametrize("way", CELLS)
@pytest.mark.xdist_group("cells_row")
def test_a_cell_runs_as_in_jupyter(cells_row, way):
    assert cells_row[way] == "1", cells_row["notes"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "`!pip list` was skipped (a.ipynb, cell 4)",
        "`%pip install x` was skipped",
        "`%bash` was skipped",
        "`%timeit timed = 5` was skipped",
        "No module named 'google",
        "SyntaxError: '(' was never closed (a.ipynb, cell 25, line 1)",
        "division by zero (a.ipynb, cell 26, line 3)",
        "`while True:` (a.ipynb, cell 31, line 1) ran out of time (1 second",
        "`os._exit(3)` (a.ipynb, cell 32, line 2) exited with code 3, and was skipped",
    ],
)
@pytest.mark.xdist_group("cells_row")
def test_what_did_not_run_is_named(cells_row, words):
    assert words in cells_row["notes"]


@pytest.fixture(scope="module")
def files_folder(tmp_path_factory):
    folder = set_up(tmp_path_factory.mktemp("files"), FILES | BESIDE)
    assert mark(folder) == 0
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("file", [*FILES, "packed.zip/hw/a.ipynb"])
@pytest.mark.xdist_group("files_folder")
def test_a_file_gets_its_marks(files_folder, file):
    row = rows_in(files_folder)[file]
    assert row["total"] == "5", row["notes"]


@pytest.mark.slow
@pytest.mark.xdist_group("files_folder")
def test_helpers_get_no_row_and_nobody_meets_anothers_files(files_folder):
    rows = rows_in(files_folder)
    assert list(rows) == sorted([*FILES, "packed.zip/hw/a.ipynb"])
    assert rows["one.py"]["notes"] == rows["two.py"]["notes"] == ""
    assert not list(files_folder.rglob("cache.txt"))


def found(tmp_path, files):
    set_up(tmp_path, files)
    folder = submissions.ClassFolder(tmp_path / "class", tmp_path / "copy", ["half"], [])
    return {each.file: each for each in folder.submissions()}


STAMP = "attempt_2026-01-31-23-59-00"


@pytest.mark.parametrize(
    ("work", "helper", "receipts"),
    [
        ("lee_LATE_1234_5678_hw.py", "lee_LATE_1234_5679_helper.py", []),
        (f"A1_lee_{STAMP}_hw.py", f"A1_lee_{STAMP}_helper.py", [f"A1_lee_{STAMP}.txt"]),
        (
            "12-34 - Ann Lee - Jan 31, 2026 1159 PM - hw.py",
            "12-34 - Ann Lee - Jan 31, 2026 1159 PM - helper.py",
            ["index.html"],
        ),
        (
            "Ann Lee_1234_assignsubmission_file_/hw.py",
            "Ann Lee_1234_assignsubmission_file_/helper.py",
            ["Ann Lee_1234_assignsubmission_onlinetext_/onlinetext.html"],
        ),
        ("Lee_1_assignsubmission_file_hw.py", "Lee_1_assignsubmission_file_helper.py", []),
        ("submission_1/hw.py", "submission_1/helper.py", ["submission_metadata.yml"]),
        ("Lee/Files/hw.py", "Lee/Files/helper.py", ["Lee/timestamp.txt", "grades.csv"]),
        ("ann/hw.py", "ann/helper.py", ["ann/.ipynb_checkpoints/hw.py", "__MACOSX/hw.py"]),
    ],
)
def test_an_lms_download_gives_a_row_for_the_work_alone(tmp_path, work, helper, receipts):
    rows = found(tmp_path, {work: USES_HELPER, helper: "TWO = 2"} | dict.fromkeys(receipts, HALF))
    assert list(rows) == [work]
    assert rows[work].work.with_name("helper.py").read_text() == "TWO = 2"


def test_a_folder_with_several_students_gives_each_a_row(tmp_path):
    files = {
        "group/ann.py": HALF + "# see 'bob.py'",
        "group/bob.py": HALF,
        "group/cat.py": "def halve(n): pass",
        "group/dan.pdf": "",
        "eve/hw.py": "from mine import half",
        "fay/hw.py": HALF,
        "gus.py": "from hal import half",
        "hal.py": HALF,
    }
    beside = {"eve/mine.py": HALF, "fay/test_hw.py": "import hw", "group/ida.py": HALF}
    rows = found(tmp_path, files | beside)
    assert set(rows) == {*files, "group/ida.py"}
    assert rows["fay/hw.py"].notes == ["Also handed in, and not marked: `test_hw.py`."]


def test_what_cannot_be_marked_has_a_row_with_the_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MOST_UNPACKED_BYTES", 2_000_000)
    causes = {
        "essay.pdf": ("", "no .py or .ipynb file"),
        "ann/photo.jpg": ("", "no .py or .ipynb file"),
        "damaged.zip": (zipped({"a.py": HALF})[:-9], "not a zip file"),
        "huge.zip": (zipped({"a.py": HALF, "b": bytes(2_000_000)}), "more than 2 MB"),
        "hollow.zip": (zipped({}), "no .py or .ipynb file"),
    }
    for number, text in enumerate(["", "[]", "{}", '{"cells": [1]}', notebook(HALF)[:-9]]):
        causes[f"{number}.ipynb"] = text, "is damaged, or is not a notebook"
    set_up(tmp_path, {name: data for name, (data, _) in causes.items()})
    (tmp_path / "class/nothing").mkdir()
    assert mark(tmp_path) == 2  # as nobody could be marked
    rows = rows_in(tmp_path)
    assert set(rows) == {*causes, "nothing"}
    for name, (_, cause) in causes.items():
        assert (rows[name]["total"], cause in rows[name]["notes"]) == ("", True), name


def test_a_zip_is_unpacked_only_inside_its_own_folder(tmp_path):
    [row] = found(tmp_path, {"a.zip": zipped({"b/../../../out.py": HALF, "hw.py": HALF})}).values()
    assert row.file == "a.zip/hw.py"
    assert not (tmp_path / "out.py").exists()

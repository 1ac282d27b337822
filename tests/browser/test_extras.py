"""Each extra alone does its main job, in an environment that has nothing else.

To be quick, the environment links to the packages that are installed here, and only to those that
the extra requires. tests/other_hosts/check_extras.py runs the same jobs after a real `pip install`.
"""

import shutil
import subprocess
import sysconfig
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from klondike_widget import Position
from tests.browser.board import BoardOnPage
from tests.browser.lab import Server, free_port, serving

ROOT = Path(__file__).parents[2]
PROJECT = WheelBuilder(str(ROOT)).metadata.core
JOBS = {
    "": """
board = Klondike(1, autosave="game.klondike")
board.replay(solve(board).moves, pace=0)
assert len(survey(range(1, 3), max_nodes=100, progress=False).rows) == 2
while not board.is_won: time.sleep(0.01)
assert not any(map(find_spec, ["numba", "numpy", "ipykernel", "pytest"]))""",
    "fast": "assert solver.prepare() and solve(1).verdict is Verdict.WINNABLE",
    "png": "assert pictures.png(Position.deal(1))[1:4] == b'PNG'",
    "gym": """
import gymnasium
env = gymnasium.make("klondike_widget:Klondike-v0", render_mode="rgb_array")
env.reset(seed=1)
assert env.render().ndim == 3""",
}
PRELUDE = """import time
from importlib.util import find_spec
from klondike_widget import *
from klondike_widget import pictures, solver
"""


def required(requirements, extras=(), seen=None):
    """The names of these packages and of all that they require in turn."""
    seen = set() if seen is None else seen
    for need in map(Requirement, requirements):
        applies = not need.marker or any(need.marker.evaluate({"extra": e}) for e in ("", *extras))
        key = distribution(need.name).name if applies else None, frozenset(need.extras)
        if applies and key not in seen:
            seen.add(key)
            required(distribution(need.name).requires or [], need.extras, seen)
    return {name for name, _ in seen}


@pytest.fixture
def install(tmp_path):
    """Makes the environment for an extra, and returns its Python."""

    def linked(extra):
        folder = tmp_path / "environment"
        venv.create(folder, symlinks=True)
        packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
        (packages / "ours.pth").write_text(str(ROOT / "src"))
        needs = PROJECT.dependencies + (PROJECT.optional_dependencies[extra] if extra else [])
        for package in map(distribution, required(needs)):
            for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
                (packages / top).symlink_to(package.locate_file(top))
            for file in package.files:
                if file.parts[0] == ".." and "bin" not in file.parts:  # such as Lab's own pages
                    (packages / file).parent.resolve().mkdir(parents=True, exist_ok=True)
                    shutil.copy(file.locate(), packages / file)
        return folder / "bin/python"

    return linked


def test_every_extra_for_users_has_a_job():
    for_developers = {"test", "lint", "bench", "manual"}
    assert {"", *PROJECT.optional_dependencies} - for_developers == {*JOBS, "app", "lab"}


@pytest.mark.parametrize("extra", JOBS)
def test_a_script_runs(install, extra, tmp_path):
    subprocess.run([install(extra), "-c", PRELUDE + JOBS[extra]], cwd=tmp_path, check=True)


def test_lab_shows_a_board(install, page, tmp_path):
    with Server(tmp_path, install("lab")) as server:
        board = server.open(page).show("Klondike(1)")
        board.tap("AS")
        board.expect(Position.deal(1).after("AS>F"), 1)


def test_app_serves_a_board(install, page, tmp_path):
    url = f"http://127.0.0.1:{(port := free_port())}/"
    command = [install("app"), "-m", "klondike_widget", "--no-browser", f"--port={port}"]
    with serving(command, tmp_path, url):
        page.goto(f"{url}?deal=1")
        board = BoardOnPage(page.locator(".klondike"))
        board.tap("AS")
        board.expect(Position.deal(1).after("AS>F"), 1)

"""Each way of installing gives a working board, outside the checkout and with no Node.js."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from klondike_widget import Position

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.very_slow
SOURCES = ("src", "pyproject.toml", "README.md", "LICENSE", ".gitignore")


def run(*command, folder, path):
    env = {**os.environ, "PATH": str(path)}
    subprocess.run(command, cwd=folder, env=env, check=True)


@pytest.fixture(scope="module")
def bare_path(tmp_path_factory):
    """A PATH with git on it and nothing else."""
    folder = tmp_path_factory.mktemp("bin")
    (folder / "git").symlink_to(shutil.which("git"))
    return folder


@pytest.fixture(scope="module")
def requirements(tmp_path_factory, bare_path):
    copy = tmp_path_factory.mktemp("checkout")
    for name in SOURCES:
        (shutil.copytree if name == "src" else shutil.copy)(ROOT / name, copy / name)
    author = ("-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=no")
    for step in (["init"], ["add", "."], [*author, "commit", "-m", "All of it"]):
        run("git", *step, folder=copy, path=bare_path)
    run(sys.executable, "-m", "build", "--no-isolation", folder=copy, path=bare_path)
    return {
        "wheel": next(copy.glob("dist/*.whl")),
        "sdist": next(copy.glob("dist/*.tar.gz")),
        "git": f"git+{copy.as_uri()}",
    }


@pytest.mark.parametrize("way", ["wheel", "sdist", "git"])
def test_an_install_gives_a_working_board(way, requirements, bare_path, server, page, tmp_path):
    options = ["--no-deps", "--no-build-isolation", "--no-index", "--no-compile", "--target=."]
    pip = [sys.executable, "-m", "pip", "install", *options, requirements[way]]
    run(*pip, folder=tmp_path, path=bare_path)
    notebook = server.open(page)
    notebook.run(f"import sys; sys.path.insert(0, {str(tmp_path)!r})")
    board = notebook.show("Klondike(1)")
    assert notebook.value("sys.modules['klondike_widget'].__file__").startswith(str(tmp_path))
    board.tap("AS")
    board.expect(Position.deal(1).after("AS>F"), 1)
    assert (tmp_path / "klondike_widget/py.typed").exists()

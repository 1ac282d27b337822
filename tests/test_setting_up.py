"""What `make play` sets up on machines other than this one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from tests.formats.processes import posix_only

ROOT = Path(__file__).parents[1]
# It runs code as the real one would, but says that it is the Python that comes with macOS.
OLD_PYTHON = f"""#!/bin/sh
exec '{sys.executable}' -c "import sys; sys.version_info = (3, 9, 6); $2"
"""


@pytest.mark.parametrize(
    ("platform", "machine", "python", "allowed"),
    [
        ("darwin", "x86_64", "3.13", [["0.62.1"]]),
        ("darwin", "x86_64", "3.14", []),
        ("darwin", "arm64", "3.14", [["0.62.1", "0.63.0"]]),
        ("linux", "x86_64", "3.14", [["0.62.1", "0.63.0"]]),
    ],
)
def test_fast_asks_only_for_a_numba_that_has_wheels(platform, machine, python, allowed):
    there = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    needs = map(Requirement, WheelBuilder(str(ROOT)).metadata.core.optional_dependencies["fast"])
    needs = [need for need in needs if not need.marker or need.marker.evaluate(there)]
    assert [list(need.specifier.filter(["0.62.1", "0.63.0"])) for need in needs] == allowed


@pytest.fixture
def make(tmp_path):
    """Runs make on a Mac whose python3 is too old, and has made .venv already."""
    if not (program := shutil.which("make")):
        pytest.skip("needs make")
    for name in ("bin/python3", ".venv/bin/python"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(OLD_PYTHON)
        (tmp_path / name).chmod(0o755)
    (tmp_path / ".venv/pyvenv.cfg").touch()
    command = [program, "-f", ROOT / "Makefile", ".venv/pyvenv.cfg"]
    env = {"PATH": str(tmp_path / "bin")}
    return lambda: subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)


@posix_only
def test_an_old_python_is_named_as_the_cause(make):
    ran = make()
    assert ran.returncode
    assert "needs Python 3.10 or later" in ran.stderr


@posix_only
@pytest.mark.very_slow
def test_a_venv_of_an_old_python_is_made_again_with_a_newer_one_once(make, tmp_path):
    (tmp_path / "bin/python3.12").symlink_to(os.path.realpath(sys.executable))
    assert "python3.12 -m venv" in make().stdout
    assert (tmp_path / ".venv/bin/python").is_symlink()
    assert "up to date" in make().stdout

"""The jobs of tests/browser/test_extras.py, each after a real `pip install` of its extra alone."""

import subprocess
import venv

import pytest

from tests.browser.test_extras import (  # noqa: F401
    ROOT,
    test_a_script_runs,
    test_app_serves_a_board,
    test_lab_shows_a_board,
)


@pytest.fixture
def install(tmp_path):
    def installed(extra):
        venv.create(tmp_path / "environment", symlinks=True, with_pip=True)
        python = tmp_path / "environment/bin/python"
        wanted = f"{ROOT}[{extra}]" if extra else ROOT
        pip = [python, "-m", "pip", "install", "--quiet", "--no-compile", wanted]
        subprocess.run(pip, check=True)
        return python

    return installed

import shutil
import subprocess
from importlib.resources import files
from pathlib import Path

import pytest


@pytest.mark.browser
def test_the_front_ends_unit_tests_pass():
    if not shutil.which("node"):
        pytest.skip("needs Node.js 20 or later: apt install nodejs, or brew install node")
    tests = sorted((Path(__file__).parents[1] / "js/test").glob("*.test.js"))
    result = subprocess.run(["node", "--test", *tests], capture_output=True, text=True)
    assert tests
    assert result.returncode == 0, result.stdout


def test_the_bundle_is_at_most_200_kb():
    static = files("klondike_widget") / "static"
    assert sum(len((static / name).read_bytes()) for name in ("board.js", "board.css")) <= 200_000

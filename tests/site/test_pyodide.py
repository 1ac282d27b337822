"""The package in Pyodide, as the course installs it."""

import json
import shutil
import subprocess
from datetime import date
from pathlib import Path

import pytest

from klondike_widget import Game, Position, Rules, daily_deal, players, survey

RUN = """
process.on("uncaughtException", ({ message }) => process.exit(console.error(message) ?? 1));
const [indexURL, source] = process.argv.slice(1);
const { loadPyodide } = await import(`${indexURL}/pyodide.js`);
const pyodide = await loadPyodide({ indexURL, packages: ["klondike-widget"] });
pyodide.runPython(source);
console.log("\\n" + await pyodide.runPythonAsync("import json; json.dumps(await check())"));
"""


@pytest.mark.browser
def test_the_board_and_the_library_work_and_agree_with_cpython(site, tmp_path):
    folder = shutil.copytree(site / "course/static/pyodide", tmp_path / "pyodide")
    (folder / "package.json").write_text('{"type": "module"}')
    source = Path(__file__).with_name("in_pyodide.py").read_text(encoding="utf-8")
    command = ["node", "--input-type=module", "-e", RUN, folder, source]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert ran.returncode == 0, ran.stderr[-4000:]
    results = json.loads(ran.stdout.splitlines()[-1])

    game = Game(42)
    game.play(*results["line"])
    assert game.is_won
    assert results["chance"] == players.win_chance(players.View(Position.deal(1, Rules(3))))
    assert results["daily"] == daily_deal(date(2027, 1, 5), Rules(3))
    quietly = {"progress": False}
    surveyed = survey(range(1, 4), Rules(3), max_nodes=2000, **quietly)
    assert results["survey"] == [row.verdict for row in surveyed.rows]
    evaluated = players.evaluate(players.greedy, range(1, 9), **quietly)
    assert results["evaluate"] == [row.outcome for row in evaluated.rows]

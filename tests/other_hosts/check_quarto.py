"""The viewer in what real Quarto renders, opened with the network off."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.viewer import CELL, ViewerOnPage

# conda-forge's Quarto finds its tools through the variables that activation sets.
QUARTO = "micromamba", "run", "--prefix", Path(__file__).parents[2] / ".venv-quarto", "quarto"
LECTURE = f"---\ntitle: A lecture\n---\n\n## A game\n\n```{{python}}\n{CELL}\n```\n\n## The end\n"


@pytest.mark.parametrize("kind", ["html", "revealjs"])
def test_a_game_is_stepped_through(page, tmp_path, kind):
    (tmp_path / "lecture.qmd").write_text(LECTURE, encoding="utf-8")
    subprocess.run(
        [*QUARTO, "render", "lecture.qmd", "--to", kind],
        cwd=tmp_path,
        env={**os.environ, "QUARTO_PYTHON": sys.executable},
        check=True,
    )
    page.context.set_offline(True)
    page.goto((tmp_path / "lecture.html").as_uri() + "#/a-game")
    ViewerOnPage(page).step_through_the_short_game()
    assert page.url.endswith("a-game")
    assert page.locator("img:visible").count() == 0  # the still is gone

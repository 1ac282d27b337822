"""The manual's own Sphinx extension, which runs every example as the manual is built."""

import doctest
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from os import chdir
from pathlib import Path
from typing import Any

import nbformat
from nbformat import v4
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

import klondike_widget

from .licences import MANUAL_NOTICES, installed

_EXAMPLE = re.compile(r"^```python\n(.*?)^```\n", re.DOTALL | re.MULTILINE)
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_SHIPPED = ("furo", "myst-nb", "pygments", "sphinx")  # their scripts and styles go into the pages


def notebook_of(page: str) -> nbformat.NotebookNode:
    """A Markdown page as a notebook, in which each `python` block is a cell."""
    cells = [
        v4.new_code_cell(part.rstrip()) if index % 2 else v4.new_markdown_cell(part)
        for index, part in enumerate(_EXAMPLE.split(page))
    ]
    notebook: nbformat.NotebookNode = v4.new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})
    return notebook


def _run_examples(app: Sphinx, kind: str, name: str, value: Any, _: Any, lines: list[str]) -> None:
    """A docstring's example that gives another result is a warning, which fails the build."""
    names = {each: getattr(klondike_widget, each) for each in klondike_widget.__all__}
    test = doctest.DocTestParser().get_doctest("\n".join(lines), names, name, name, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    report: list[str] = []
    with _in_a_scratch_folder():
        if runner.run(test, out=report.append).failed:
            getLogger(__name__).warning("".join(report))


@contextmanager
def _in_a_scratch_folder() -> Iterator[None]:
    before = Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        chdir(folder)
        try:
            yield
        finally:
            chdir(before)


def _is_bare_field(app: Sphinx, kind: str, name: str, value: Any, *_: Any) -> bool | None:
    """A named tuple's docstring describes its fields, and Python's own text adds nothing."""
    return (value.__doc__ or "").startswith("Alias for field") or None


def _write_notices(app: Sphinx, error: Exception | None) -> None:
    notices = (f"{work}\n\n{text}" for work, text in map(installed, _SHIPPED))
    (app.outdir / MANUAL_NOTICES).write_text("\n\n* * *\n\n".join(notices), "utf-8")


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", _run_examples)
    app.connect("autodoc-skip-member", _is_bare_field)
    app.connect("build-finished", _write_notices)

"""Running a student's `.py` or `.ipynb` file, to get at its functions."""

from __future__ import annotations

import json
import re
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

SUFFIXES = (".py", ".ipynb")

# `%pip install`, `!ls`, `files = !ls` and `solve?`, with their indentation.
_IPYTHON = re.compile(r"^([ \t]*)(?:(?:\w+ *= *)?[%!]{1,2}[\w./].*|\?*[\w.]+\?+ *)$", re.MULTILINE)
_LONGEST_ERROR = 300


def run_script(path: Path) -> tuple[dict[str, Any], list[str]]:
    """The names that a file defines, and a sentence on each part of it that did not run.

    After an error, a notebook goes on with its next cell, and a `.py` file keeps what it has.
    """
    module, notes = ModuleType("submission"), list[str]()
    vars(module).update(__file__=str(path), display=print)
    try:
        parts = list(_parts(path))
    except (OSError, ValueError, LookupError, TypeError) as error:
        kind = "as a notebook" if path.suffix.lower() == ".ipynb" else "at all"
        return {}, [f"The file cannot be read {kind}: {type(error).__name__}: {error}."]
    sys.modules[module.__name__] = module  # a dataclass looks for it there
    for place, source in parts:
        try:
            exec(_compiled(source, place, notes), vars(module))
        except (Exception, SystemExit) as error:
            notes.append(f"The file {described(error, path.name)}")
    del sys.modules[module.__name__]  # so that its functions are pickled whole, and not by name
    return vars(module), notes


def described(error: BaseException, file: str) -> str:
    """The end of a sentence: what was raised, and at which line of the file."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames]
    text = str(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        text = error.msg
    own = [f" ({place}, line {line})" for place, line in places if place.startswith(file) and line]
    words = f"{type(error).__name__}: {text[:_LONGEST_ERROR]}".removesuffix(": ")
    return f"raised {words}{''.join(own[-1:])}."


def _parts(path: Path) -> Iterator[tuple[str, str | bytes]]:
    """The file, or each code cell, with its name in an error. Python decodes the bytes."""
    if path.suffix.lower() != ".ipynb":
        yield path.name, path.read_bytes()
        return
    for number, cell in enumerate(json.loads(path.read_bytes())["cells"], start=1):
        if cell["cell_type"] == "code":
            yield f"{path.name}, cell {number}", "".join(cell["source"])


def _compiled(source: str | bytes, place: str, notes: list[str]) -> CodeType:
    try:
        return compile(source, place, "exec", dont_inherit=True)
    except SyntaxError:
        # A `.py` file may have such lines too, if it was downloaded from a notebook.
        text = source.decode("utf-8-sig", "replace") if isinstance(source, bytes) else source
        if not (found := _IPYTHON.search(text)):
            raise
    code = compile(_IPYTHON.sub(r"\1pass", text), place, "exec", dont_inherit=True)
    notes.append(f"Lines for IPython were skipped, such as `{found[0].strip()}` ({place}).")
    return code

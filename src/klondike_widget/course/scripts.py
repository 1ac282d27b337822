"""Running a student's file as Jupyter would, but one statement at a time."""

import ast
import os
import re
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from inspect import iscoroutine
from math import inf
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from ..pictures.svg import shortened
from .homework import described
from .submissions import is_notebook

_INSTALLS = ("pip", "uv", "conda", "mamba", "micromamba")
_PROGRAMS = ("script", "bash", "sh", "cmd", "python", "python3", "perl", "ruby")
_NEEDLESS = ("timeit", "matplotlib")
_WRAPPER = re.compile(r"\A\s*%%(time|capture)\b.*")  # it would make its cell a single statement


class Script:
    """A file's names, and a sentence on each part that did not run. It takes over its process."""

    def __init__(self, path: Path) -> None:
        os.chdir(path.parent)
        sys.path.insert(0, str(path.parent))
        os.environ.update(MPLBACKEND="agg", PIP_NO_INDEX="1")  # no window opens; pip gets nothing
        # Code under a main guard runs in a notebook. In a .py file it is meant not to, on import.
        module = ModuleType("__main__" if is_notebook(path) else "submission")
        self.names: dict[str, Any] = vars(module)
        self.notes: list[str] = []
        self.name, self._place, module.__file__ = path.name, "", str(path)
        self._shell: Any = InteractiveShell.instance(
            user_module=module,
            ipython_dir=str(path.parent / ".ipython"),
            config=Config(HistoryManager={"enabled": False}),
        )
        cloudpickle.register_pickle_by_value(module)  # no other process could import it
        self._shell.system = self._shell.getoutput = partial(self._skip, "!")  # type: ignore[method-assign]
        for magic in *_INSTALLS, *_PROGRAMS, *_NEEDLESS:
            self._shell.register_magic_function(
                partial(self._skip, f"%{magic} "), "line_cell", magic
            )

    def steps(self, cells: Mapping[str, str], stopped: Mapping[str, str]) -> Iterator[str]:
        """Yield the name of each statement, and then run it. `stopped` has notes on any to skip."""
        for self._place, source in cells.items():
            source = _WRAPPER.sub("", re.sub(r"\r\n?", "\n", source))
            blank_lines = "\n" * source.count("\n", 0, len(source) - len(source.lstrip()))
            try:
                lines = (blank_lines + self._shell.transform_cell(source)).split("\n")
                statements = self._parsed(lines)
            except Exception as error:
                self.notes.append(f"{self._place} {described(error, self.name)}")
                continue
            for statement in statements:
                words = shortened(lines[statement.lineno - 1], 60)
                name = f"`{words}` ({self._place}, line {statement.lineno})"
                if name in stopped:
                    self.notes.append(stopped[name])
                else:
                    yield name
                    self._run(statement)

    def _parsed(self, lines: list[str]) -> list[ast.stmt]:
        """A syntax error costs only the top-level statement that holds it."""
        while True:
            try:
                return ast.parse("\n".join(lines), self._place).body
            except SyntaxError as error:
                self.notes.append(f"The file {described(error, self.name)}")
                starts = [n for n, line in enumerate(lines) if re.match(r"[^\s#)\]}]", line)]
                first = max((n for n in starts if n < (error.lineno or inf)), default=0)
                last = min((n for n in starts if n > first), default=len(lines))
                if not any(lines[first:last]):
                    return []
                lines[first:last] = [""] * (last - first)

    def _run(self, statement: ast.stmt) -> None:
        compile = self._shell.compile  # it remembers each `from __future__ import`
        try:
            with self._shell.builtin_trap, compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
                result = eval(compile(ast.Module([statement], []), self._place, "exec"), self.names)
                if iscoroutine(result):
                    self._shell.loop_runner(result)
        except BaseException as error:
            self.notes.append(f"The file {described(error, self.name)}")

    def _skip(self, start: str, line: str, *_: object, **__: object) -> SList:
        self.notes.append(f"`{(start + line.strip()).strip()}` was skipped ({self._place}).")
        return SList()

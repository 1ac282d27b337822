"""Finding each student's work in a folder, however it was handed in."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from ftfy import guess_bytes

from ..engine import NotationError
from ..engine.words import listed

MOST_UNPACKED_BYTES, MOST_UNPACKED_FILES = 100_000_000, 10_000  # for each .zip

CODE_SUFFIX = re.compile(r"\.(py|ipynb)(\.txt|\.json)?$", re.IGNORECASE)  # browsers add the second
_CLUTTER = re.compile(r"(^|/)(\.|(__MACOSX|__pycache__|venv|Thumbs\.db|desktop\.ini)(/|$))")

# What learning management systems (LMS) put before a file's name. Each group is the student.
_LMS_PREFIX = re.compile(
    r"(?<![^/])(?:([^/]+_attempt_[\d-]{19})_"  # Blackboard
    r"|(\d+-\d+ - [^/]+? [AP]M) - "  # Brightspace
    r"|([^/]+?_\d{3,})_\d{3,}_(?!assignsubmission)"  # Canvas
    r"|([^/]+_assignsubmission)_(?:file|onlinetext)_?/?)"  # Moodle
)
_RECEIPT = re.compile(
    r"(.+_attempt_[\d-]{19}|timestamp|comments)\.txt|(index|feedbackText|.+_submissionText)\.html"
    r"|submission_metadata\.yml|grades\.(csv|xlsx?)|.*receipt.*\.(txt|html|pdf)",
    re.IGNORECASE,
)


class Submission(NamedTuple):
    """One row of the grades."""

    file: str  # as the lecturer sees it, within the folder
    work: Path | None  # None if there is nothing to mark, and then `notes` says why
    parts: list[Path]  # the files and folders that the work may need, itself too, side by side
    notes: list[str]


def read_text(path: Path) -> str:
    """A file's text, in whichever encoding it was saved."""
    return guess_bytes(path.read_bytes())[0].removeprefix("\N{BYTE ORDER MARK}").replace("\0", "")


def is_notebook(path: Path) -> bool:
    """By its name or, since students rename files, by its text."""
    return ".ipynb" in path.name.lower() or read_text(path).startswith("{")


def cells(path: Path) -> dict[str, str]:
    """The file's text, or that of each code cell, by the name that it has in an error."""
    try:
        text = read_text(path)
        if not is_notebook(path):
            return {path.name: text}
        return {
            f"{path.name}, cell {number}": "".join(cell["source"])
            for number, cell in enumerate(json.loads(text, strict=False)["cells"], start=1)
            if cell["cell_type"] == "code"
        }
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise NotationError(f"is damaged, or is not a notebook ({error})") from None


def alone(path: Path) -> Submission:
    """One file, such as the model answers, with whatever it uses beside it."""
    return Submission(path.name, path, [path, *_used_by([path]) & {*path.parent.iterdir()}], [])


class ClassFolder:
    """A copy of the folder, in which each .zip is a folder, and so is each of an LMS's prefixes.

    `names` are those of the answers. `own` are the lecturer's files, which are left out.
    """

    def __init__(self, folder: Path, copy: Path, names: list[str], own: Iterable[Path]) -> None:
        if not folder.is_dir():
            raise ValueError(f"{folder} is not a folder: put the work in one, and give its name")
        either = "|".join(map(re.escape, names))
        self._answer = re.compile(rf"(?m)\b(def|class|import\b.*) ({either})\b|^({either}) *[=:]")
        self._copy, self._files, self._faults = copy, dict[Path, str](), dict[Path, str]()
        left_out = {path.resolve() for path in own}
        for path in sorted(folder.rglob("*")):
            file, whole = path.relative_to(folder).as_posix(), path.resolve()
            if not _CLUTTER.search(file) and not left_out & {whole, *whole.parents}:
                self._add(path, file)

    def submissions(self, folder: Path | None = None) -> Iterator[Submission]:
        """Each thing in the folder is a student's, unless it is a receipt or the work uses it.

        A folder is one student's if it has one piece of work. With more, it holds a class too.
        """
        entries = sorted((folder or self._copy).iterdir())
        shared = _used_by(entries).intersection(entries)
        for entry in entries:
            files = [entry, *sorted(entry.rglob("*"))]
            if _RECEIPT.fullmatch(entry.name) or (entry in shared and not self._answering(files)):
                continue
            code = self._answering(files) or list(filter(_is_code, files))
            used = _used_by(code)
            works = [each for each in code if not used & {each, *each.parents}] or code[:1]
            if len(works) > 1:
                yield from self.submissions(entry)
                continue
            work = next(iter(works), None)
            shown = work or next(filter(Path.is_file, files), entry)
            file = self._files.get(shown, shown.relative_to(self._copy).as_posix())
            yield Submission(file, work, [*{entry, *shared}], self._notes(files, work))

    def _add(self, path: Path, file: str) -> None:
        to = self._copy / _LMS_PREFIX.sub(lambda found: f"{''.join(found.groups(''))}/", file)
        to = self._copy / file if to in self._files and path.is_file() else to  # a name used twice
        self._files[to] = file
        (to if path.is_dir() else to.parent).mkdir(parents=True, exist_ok=True)
        try:
            if path.is_file() and path.suffix.lower() == ".zip":
                _unzip(path, to)
            elif not path.is_dir():
                shutil.copyfile(path, to)
        except Exception as error:  # a damaged archive raises any of half a dozen kinds
            self._faults[to] = f"`{path.name}` cannot be read: {error}."
            shutil.rmtree(to, ignore_errors=True)
            to.write_bytes(b"")

    def _answering(self, files: list[Path]) -> list[Path]:
        return [file for file in files if self._answer.search(_code_in(file))]

    def _notes(self, files: list[Path], work: Path | None) -> list[str]:
        faults = [self._faults[file] for file in files if file in self._faults]
        if not work:
            return faults or ["There is no .py or .ipynb file to mark."]
        used = {work, *_used_by(files)}
        others = [f.name for f in files if f.is_file() and not used & {f, *f.parents}]
        others = [f"`{name}`" for name in others if not _RECEIPT.fullmatch(name)]
        return faults + [f"Also handed in, and not marked: {listed(others)}."] * bool(others)


def _unzip(path: Path, to: Path) -> None:
    with ZipFile(path) as archive:
        members = [each for each in archive.infolist() if not _CLUTTER.search(each.filename)]
        size = sum(member.file_size for member in members)
        if size > MOST_UNPACKED_BYTES or len(members) > MOST_UNPACKED_FILES:
            limit = f"{MOST_UNPACKED_BYTES // 10**6} MB or {MOST_UNPACKED_FILES:,} files"
            raise ValueError(f"it unpacks to more than {limit}")
        to.mkdir()
        archive.extractall(to, members)


def _is_code(path: Path) -> bool:
    return bool(CODE_SUFFIX.search(path.name)) and path.is_file()


def _code_in(path: Path) -> str:
    with suppress(NotationError):  # marking will name the fault
        return "\n".join(cells(path).values()) if _is_code(path) else ""
    return ""


def _used_by(files: Iterable[Path]) -> set[Path]:
    """The paths beside these files that their code imports, or names in a string."""
    used: set[Path] = set()
    for file in files:
        code = _code_in(file)
        imports = re.findall(r"\bfrom ([\w.]+) import\b|(?:\bimport|%run) ([\w., ]+)", code)
        modules = re.findall(r"\w+", " ".join(map("".join, imports)))
        strings = re.findall(r"""(?<=["'/\\])[^"'/\\\n]+(?=["'/\\])""", code)
        names = {*strings, *modules, *(f"{module}.py" for module in modules)}
        used |= {file.parent / name for name in names} - {file, file.parent}
    return used

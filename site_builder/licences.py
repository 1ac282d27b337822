"""The page of notices for all that the site ships, from the licence files that come with it."""

import json
import re
import sysconfig
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from .course import PYODIDE

MANUAL_NOTICES = "licences.txt"
_LICENCE_FILE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE)(\.\w+)?")
# The tools whose own scripts go into the course.
_FRONT_ENDS = (
    "anywidget",
    "jupyterlab-pygments",
    "jupyterlab-widgets",
    "jupyterlite-core",
    "jupyterlite-pyodide-kernel",
)
# Pyodide's WebAssembly has these compiled in, and comes with no licence file for any.
_IN_PYODIDE = {
    "Emscripten": ("MIT", "https://emscripten.org"),
    "musl": ("MIT", "https://musl.libc.org"),
    "hiwire": ("MPL-2.0", "https://github.com/pyodide/hiwire"),
    "bzip2": ("bzip2-1.0.6", "https://sourceware.org/bzip2/"),
    "SQLite": ("public domain", "https://sqlite.org/copyright.html"),
    "XZ Utils": ("0BSD", "https://tukaani.org/xz/"),
    "Expat, libffi, mpdecimal, zlib, Zstandard and the rest that CPython takes in": (
        "each under its own",
        "https://docs.python.org/3/license.html",
    ),
}
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Licences · Klondike solitaire</title>
<link rel="icon" href="icon.svg" type="image/svg+xml">
<style>
  :root {{ color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; }}
  main {{ max-width: 48rem; margin: auto; padding: 0 0.5rem 2rem; overflow-wrap: anywhere; }}
  details {{ border-top: 1px solid #8886; }}
  summary {{ padding: 0.6rem 0; cursor: pointer; }}
  pre {{ font-size: 0.85rem; white-space: pre-wrap; }}
</style>
<main>
<h1>Licences</h1>
<p><a href="index.html">The game</a> and <a href="course/lab/index.html">its course</a> are
klondike-widget. They are built on the work below, which this site passes on.</p>
{sections}
</main>
</html>
"""


class Notice(NamedTuple):
    work: str
    text: str


def write_licences(site: Path) -> None:
    """Write licences.html for the game and the course that are built in `site`."""
    wheels = sorted(site.glob("course/**/*.whl"), key=lambda wheel: wheel.name)
    packages = [Notice(" ".join(each.name.split("-")[:2]), _wheel_text(each)) for each in wheels]
    # micropip is part of the Pyodide project, whose npm package leaves its licence's text out.
    mozillas = _wheel_text(next(site.glob("course/**/micropip-*.whl")), within=".dist-info/")
    sections = [
        "<h2>Python in the browser</h2>",
        *_python(mozillas),
        "<h2>Python packages</h2>",
        *_details(packages),
        "<h2>The course's notebook interface</h2>",
        *_details([*map(installed, _FRONT_ENDS), *_scripts(site)]),
        "<h2>The manual</h2>",
        f'<p>Its pages use <a href="manual/{MANUAL_NOTICES}">Sphinx, MyST-NB and Furo</a>.</p>',
    ]
    (site / "licences.html").write_text(_PAGE.format(sections="\n".join(sections)), "utf-8")


def _python(mozillas: str) -> Iterator[str]:
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    python = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]["python"]
    pythons = Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_text("utf-8")
    yield (
        f'<p>Pyodide\'s source is <a href="https://github.com/pyodide/pyodide/tree/{version}">'
        "on GitHub</a>. This site renames its scripts, and the game has part of CPython's "
        "standard library, some of it as bytecode. Compiled into Pyodide are:</p><ul>"
    )
    for work, (licence, address) in _IN_PYODIDE.items():
        yield f'<li><a href="{address}">{work}</a> ({licence})</li>'
    yield "</ul>"
    yield from _details(
        [Notice(f"Pyodide {version}", mozillas), Notice(f"CPython {python}", pythons)]
    )


def _wheel_text(wheel: Path, within: str = "") -> str:
    """All of its licence files, those of the code that it has taken in too."""
    with ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if within in name and _is_licence(name)]
        names.sort(key=lambda name: ".dist-info/" not in name)
        return _joined(wheel.name, [archive.read(name).decode() for name in names])


def installed(name: str) -> Notice:
    """The notice of a package that is installed here."""
    package = distribution(name)
    texts = [file.read_text("utf-8") for file in package.files or [] if _is_licence(str(file))]
    return Notice(f"{name} {package.version}", _joined(name, texts))


def _scripts(site: Path) -> Iterator[Notice]:
    """JupyterLab's build lists the npm packages that it has bundled."""
    for listing in sorted(site.glob("course/**/third-party-licenses.json")):
        for package in json.loads(listing.read_bytes())["packages"]:
            text = package["extractedText"] or (
                f"Licence: {package['licenseId'] or 'not stated'}. No licence file comes with "
                "these. Project Jupyter's is under jupyterlite-core, above."
            )
            yield Notice(f"{package['name']} {package['versionInfo']}", text)


def _is_licence(path: str) -> bool:
    return bool(_LICENCE_FILE.fullmatch(path.rpartition("/")[2]))


def _joined(work: str, texts: list[str]) -> str:
    if not texts:
        raise SystemExit(f"{work} has no licence file, so the site cannot pass it on.")
    return "\n\n* * *\n\n".join(text.strip() for text in texts)


def _details(notices: Iterable[Notice]) -> Iterator[str]:
    """Each text once, under the names of all that it covers."""
    covered: dict[str, dict[str, None]] = defaultdict(dict)
    for work, text in notices:
        covered[text.strip()][work] = None
    for text, works in covered.items():
        summary = escape(", ".join(works))
        yield f"<details><summary>{summary}</summary><pre>{escape(text)}</pre></details>"

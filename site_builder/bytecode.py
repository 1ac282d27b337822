"""Packs the game's Python as bytecode. js/site/build.js runs this file inside Pyodide.

Pyodide's standard library is source, and compiling what it imports is much of its start. Bytecode
is larger, so only the modules that the game imports get it.
"""

import importlib
import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

PACKAGES = Path("/packages")
UNUSED = tuple(
    f"klondike_widget/{name}/"
    for name in ("course", "hosts/command", "hosts/jupyter", "search", "static")
)
# Large parts of the standard library that a card game will never call for.
UNUSED_LIBRARY = {
    *("_pyrepl", "argparse", "bdb", "doctest", "optparse", "pdb", "pydoc", "pydoc_data", "trace"),
    *("email", "ftplib", "http", "imaplib", "mailbox", "smtplib", "wsgiref", "xml", "xmlrpc"),
    *("ctypes", "multiprocessing", "pickletools", "plistlib", "sqlite3", "tarfile", "unittest"),
    *("_pydatetime", "_pydecimal", "_pyio"),  # Pyodide has their twins in C
}
CODE_PAGES = tuple(f"encodings/{name}" for name in ("cp", "iso", "koi8", "mac"))
NO_DOCSTRINGS = 2
HAS_NO_SOURCE = (1).to_bytes(4, "little") + bytes(8)  # flags and hash that are never checked


def pack(path: str, files: dict[str, bytes], compiled: set[str]) -> None:
    """Write a zip whose bytes depend only on `files`, so that it is fetched again only if new."""
    with ZipFile(path, "w") as archive:
        for name, contents in sorted(files.items()):
            if name in compiled:
                code = compile(contents, name, "exec", dont_inherit=True, optimize=NO_DOCSTRINGS)
                name, contents = f"{name}c", MAGIC_NUMBER + HAS_NO_SOURCE + marshal.dumps(code)
            archive.writestr(ZipInfo(name), contents, ZIP_DEFLATED, compresslevel=9)


def pack_code() -> None:
    paths = {str(path.relative_to(PACKAGES)): path for path in PACKAGES.rglob("*")}
    files = {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and not name.startswith(UNUSED) and ".dist-info/" not in name
    }
    pack("/code.zip", files, {name for name in files if name.endswith(".py")})


def may_be_needed(name: str) -> bool:
    """Of the modules that the game has not imported yet. ftfy imports its code pages at once."""
    package = name.split("/")[0].removesuffix(".py")
    return package not in UNUSED_LIBRARY and not name.startswith(CODE_PAGES)


def pack_library() -> None:
    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    sys.path.append("/code.zip")
    for name in ("klondike_widget.hosts.browser", "ftfy"):
        importlib.import_module(name)
    sources = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    imported = {source.removeprefix(f"{library}/") for source in sources}
    with ZipFile(library) as archive:
        files = {
            name: archive.read(name)
            for name in archive.namelist()
            if name in imported or may_be_needed(name)
        }
    pack("/stdlib.zip", files, imported)


pack_code()
pack_library()

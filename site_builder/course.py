"""The course: JupyterLite with the notebooks, and with every package that they need on board."""

import json
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from importlib.metadata import PathDistribution
from pathlib import Path
from typing import Any
from zipfile import Path as ZipPath
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PYODIDE = ROOT / "js/node_modules/pyodide"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
FRONT_END_ONLY = {"jupyterlab-widgets", "widgetsnbextension"}  # the page has these, not Python
IN_PYODIDE = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
SETTINGS = {
    "appName": "Klondike course",
    "exposeAppInBrowser": True,
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": ["klondike-widget"]},
        }
    },
}


def build_course(wheels: list[Path], address: str, work: Path, out: Path) -> None:
    """Build JupyterLite at `out`. `address` is where the site will be published, or empty."""
    copy_pyodide(wheels, work / "static/pyodide")
    copy_notebooks(address, work / "files")
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": SETTINGS}
    (work / "jupyter-lite.json").write_text(json.dumps(config))
    command = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={out}"]
    command += ["--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages"]
    built = subprocess.run(command, cwd=work, capture_output=True, text=True)
    if built.returncode:
        raise SystemExit(f"{built.stdout}{built.stderr}JupyterLite could not be built.")
    first_script = out / "config-utils.js"
    first_script.write_bytes((ROOT / "js/site/course.js").read_bytes() + first_script.read_bytes())
    rename_modules(out)


def rename_modules(out: Path) -> None:
    """Stock nginx gives `.mjs` a type under which browsers refuse to run it, so use `.js`."""
    for module in list(out.glob("static/pyodide/*.mjs")):
        module.rename(module.with_suffix(".js"))
    for path, name in [("jupyter-lite.json", "/pyodide"), ("static/pyodide/pyodide.js", ".asm")]:
        text = (out / path).read_text("utf-8")
        (out / path).write_text(text.replace(f"{name}.mjs", f"{name}.js"), "utf-8")


def copy_notebooks(address: str, folder: Path) -> None:
    """Copy the notebooks, with the site's address in the first cell of each."""
    folder.mkdir()
    for path in ROOT.glob("notebooks/*.ipynb"):
        notebook = json.loads(path.read_bytes())
        first = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
        source = "".join(first["source"])
        if address:
            first["source"] = re.sub(
                '^SITE = "".*', lambda _: f"SITE = {json.dumps(address)}", source
            )
        (folder / path.name).write_text(json.dumps(notebook, indent=1))


def copy_pyodide(wheels: list[Path], folder: Path) -> None:
    """Copy Pyodide, with a lock file that lists these wheels in place of its own."""
    folder.mkdir(parents=True)
    for path in [*wheels, *(PYODIDE / name for name in PYODIDE_FILES)]:
        shutil.copy(path, folder)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    lock["packages"] = {entry["name"]: entry for entry in map(lock_entry, wheels)}
    for name, entry in lock["packages"].items():
        if missing := set(entry["depends"]) - lock["packages"].keys():
            raise SystemExit(f"{name} needs {', '.join(missing)}: add to site_builder/wheels.txt")
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def lock_entry(wheel: Path) -> dict[str, Any]:
    with ZipFile(wheel) as archive:
        tops = {name.split("/")[0].removesuffix(".py") for name in archive.namelist()}
        info = next(top for top in tops if top.endswith(".dist-info"))
        package = PathDistribution(ZipPath(archive, f"{info}/"))
        name, version, requires = package.name, package.version, package.requires or []
    needs = {
        canonicalize_name(need.name)
        for need in map(Requirement, requires)
        if not need.marker or need.marker.evaluate(IN_PYODIDE)
    }
    return {
        "name": canonicalize_name(name),
        "version": version,
        "file_name": wheel.name,
        "sha256": sha256(wheel.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": sorted(filter(str.isidentifier, tops)),
        "depends": sorted(needs - FRONT_END_ONLY),
    }

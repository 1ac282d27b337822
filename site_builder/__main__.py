"""python -m site_builder WHEELS [--manual FOLDER] [--address URL]"""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import resvg_py
from hatchling.builders.wheel import WheelBuilder

from .course import ROOT, build_course
from .licences import write_licences

GAME_PACKAGES = ("klondike_widget-", "ftfy-", "wcwidth-")
ICON_SIZES = (192, 512)


def build_game(wheels: list[Path], work: Path, out: Path) -> None:
    for wheel in wheels:
        if wheel.name.startswith(GAME_PACKAGES):
            with ZipFile(wheel) as archive:
                archive.extractall(work)
    subprocess.run(["node", ROOT / "js/site/build.js", work, out], check=True)
    for size in ICON_SIZES:
        picture = resvg_py.svg_to_bytes(svg_path=str(out / "icon.svg"), width=size)
        (out / f"icon-{size}.png").write_bytes(bytes(picture))


def web_address(text: str) -> str:
    parts = urlsplit(text)
    is_web = parts.scheme in ("http", "https") and parts.netloc
    if text and not (is_web and not set(text) & set(" ?#\"'")):
        raise argparse.ArgumentTypeError(f"{text!r} is not like https://example.org/klondike")
    return text.removesuffix("/index.html").rstrip("/")


def main() -> None:
    parser = argparse.ArgumentParser(prog="site_builder", description="Build the static site.")
    parser.add_argument("wheels", type=Path, help="a folder with the wheels in wheels.txt")
    parser.add_argument("--manual", type=Path, help="the folder that `make manual` has built")
    parser.add_argument("--address", type=web_address, default="", help="where it is published")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        site = work / "site"
        (ours,) = WheelBuilder(str(ROOT)).build(directory=str(site), versions=["standard"])
        wheels = [Path(ours), *sorted(arguments.wheels.glob("*.whl"))]
        build_game(wheels, work / "game", site)
        build_course(wheels, arguments.address, work / "course", site / "course")
        if arguments.manual:
            shutil.copytree(arguments.manual, site / "manual")
        write_licences(site)
        (site / ".nojekyll").touch()  # or GitHub Pages leaves out names that start with _
        shutil.rmtree(ROOT / "site", ignore_errors=True)  # only now that the new one is whole
        shutil.move(site, ROOT / "site")
    print("Built site/. To see it: make serve")


if __name__ == "__main__":
    main()

"""Reading the command line."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from importlib import import_module
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from ...engine import NotationError
from ...engine.deals import deal_number
from ...engine.errors import quoted
from ...engine.rules import BUILDS, SPACES
from ...formats.own.link import checked_site

_FAILED, _BAD_INPUT, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141
_HINT_EXAMPLE = """\
Type a line for each pile, with the playable card last. <3> is three cards that you cannot see.

  Rules: draw 3
  Stock: <14>
  Waste: <1> 4C 7H 9H
  Foundations: AH AS
  1: KC QH JS 10H 9S 8H
  2: KH
  3: 6H 5C 4H 3C 2D
  4: <3> 8D
  5: <3> QS JD
  6: <3> QD
  7: <5> 3H 2C"""


def main(arguments: Sequence[str] | None = None) -> None:
    """Carry out a subcommand or, with none, serve the game until Ctrl+C."""
    parser = _parser()
    options = parser.parse_args(arguments)
    if not options.command:
        _play(options)
    elif options.deal or options.draw or options.port or options.no_browser:
        parser.error(f"the deals and options of {options.command} go after its name")
    else:
        sys.exit(_exit_code_of(options))


def _exit_code_of(options: argparse.Namespace) -> int:
    if isinstance(sys.stdout, TextIOWrapper):  # a pipe on Windows could not take ♣
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        # Imported only now, so that `--help` waits for no solver, and `solve` for no IPython.
        module = ".marking" if options.command == "mark" else ".subcommands"
        import_module(module, __package__).run(options)
    except KeyboardInterrupt:
        has_rows = getattr(options, "output", None)
        advice = ". The same command goes on from here." if has_rows else ""
        print(f"klondike-widget: interrupted{advice}", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's exit complains
        return _PIPE_CLOSED
    except (ValueError, OSError, BrokenExecutor) as error:
        cause = str(error)
        if isinstance(error, OSError) and error.filename:
            cause = f"{error.filename}: {error.strerror}"
        print(f"klondike-widget: {cause}", file=sys.stderr)
        return _BAD_INPUT if isinstance(error, ValueError) else _FAILED
    return 0


def _play(options: argparse.Namespace) -> None:
    if find_spec("tornado") is None:
        sys.exit(
            "klondike-widget: the game's own page needs tornado. Install with:\n"
            '    pip install "klondike-widget[app]"'
        )
    try:
        site = checked_site(None)
    except ValueError as error:
        sys.exit(f"klondike-widget: {error}")
    from .server import serve

    flags = {name: str(value) for name in ("deal", "draw") if (value := getattr(options, name))}
    serve(flags, site, port=options.port, open_browser=not options.no_browser)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="klondike-widget",
        description="Play Klondike solitaire in your browser. Only this computer can reach the "
        "page. The browser keeps your game and your record.",
        epilog="An address such as /?deal=42&draw=3 opens that game, whatever the options say.",
    )
    add = parser.add_argument
    add("--deal", type=_deal, metavar="N", help="open Game #N (default: your last game)")
    add("--draw", type=int, choices=(1, 3), help="cards turned at a time (default: as last, or 1)")
    add("--port", type=_port, help="the port to use (default: 8866, or a free one near it)")
    add("--no-browser", action="store_true", help="print the address without opening it")
    _add_subcommands(parser.add_subparsers(dest="command", title="or, instead of playing"))
    return parser


def _add_subcommands(commands: Any) -> None:
    add = _subcommand(commands, "solve", "say whether each deal can be won, and how")
    _add_budget(add)
    add("--shortest", action="store_true", help="spend the rest of the budget on a shorter win")
    add = _subcommand(commands, "explain", "say why each deal is lost, and what would save it")
    add("--seconds", type=float, metavar="S", help="for each deal (default: 2)")
    add("--max-nodes", type=float, metavar="N", help="positions to search, for a repeatable answer")
    add = _subcommand(commands, "hint", "say what to play next, from the cards that you can see")
    add("--seconds", type=float, metavar="S", help="for the chances (3, without --guesses)")
    add("--guesses", type=int, metavar="N", help="at the unknown cards (default: up to 100)")
    add = _subcommand(commands, "survey", "count how many of the deals can be won")
    _add_budget(add)
    add("--output", metavar="FILE", help="a CSV file of rows, from which a stopped survey goes on")
    add("--difficulty", action="store_true", help="add each deal's difficulty to its row")
    add = commands.add_parser(
        "mark",
        help="mark a folder of students' work",
        description="Mark students' work. It runs with your permissions: this is no sandbox.",
    ).add_argument
    add("homework", metavar="HOMEWORK", help="a Python file of questions")
    add("folder", metavar="FOLDER", help="the students' .py, .ipynb and .zip files, at any depth")
    add("--model", type=Path, metavar="FILE", help="your own answers, which must get full marks")
    grades = "the CSV file (default: grades.csv). The feedback and the secret puzzles go beside it"
    add("--output", dest="grades", default="grades.csv", metavar="FILE", help=grades)
    loading = "CPU time for each top-level statement of a student's file (default: 30)"
    add("--load-seconds", type=float, default=30, metavar="S", help=loading)


def _subcommand(commands: Any, name: str, purpose: str) -> Callable[..., object]:
    """Add it with the options that all share, and return the function that adds more."""
    parser = commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.")
    add: Callable[..., object] = parser.add_argument
    if name == "hint":
        parser.epilog, parser.formatter_class = _HINT_EXAMPLE, argparse.RawDescriptionHelpFormatter
        add("file", nargs="?", metavar="FILE", help="the cards, or - for standard input")
    else:
        deals = "a number, a list such as 1-100,200, a link, a file, or - for standard input"
        add("deals", nargs="*", metavar="DEAL", help=deals)
    add("--json", action="store_true", help="print each answer as one line of JSON")
    rule = parser.add_argument_group("rules, for deals that state none").add_argument
    rule("--draw", dest="draw_count", type=int, metavar="N", help="cards at a time (default: 1)")
    rule("--passes", type=int, metavar="N", help="passes through the stock (default: no limit)")
    take_back = "no card returns from a foundation"
    rule("--no-take-back", dest="take_back", action="store_false", default=None, help=take_back)
    rule("--build", choices=BUILDS, help="what goes on a column (default: alternating)")
    rule("--spaces", choices=SPACES, help="what goes to an empty column (default: kings)")
    return add


def _add_budget(add: Callable[..., object]) -> None:
    add("--seconds", type=float, metavar="S", help="for each deal (10, without --max-nodes)")
    add("--max-nodes", type=float, metavar="N", help="positions to search in each deal")
    add("--max-memory", type=float, metavar="BYTES", help="for each core (default: 8e8)")


def _deal(text: str) -> int:
    try:
        return deal_number(text)
    except NotationError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {quoted(text)}")
    return int(text)

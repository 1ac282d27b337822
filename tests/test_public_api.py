"""public-api.txt lists today's public names. Each release's list, in released/, must still hold.

To write today's anew: python tests/test_public_api.py > tests/public-api.txt
"""

import ast
import inspect
import re
from enum import Enum
from pathlib import Path

import pytest
from klondike_widget.autosave import Record
from klondike_widget.review import Review
from klondike_widget.solver.survey import Row, Survey
from klondike_widget.widget.explorer import Explorer
from klondike_widget.win_rate import WinRate
from traitlets import TraitType

import klondike_widget
from klondike_widget import course, formats, pictures, players, search, solver
from klondike_widget.players.view import SeenColumn
from klondike_widget.search.checker import Check
from klondike_widget.search.feedback import Feedback
from klondike_widget.search.heuristic_checker import HeuristicCheck
from klondike_widget.studies.analysis import Analysis, Chances
from klondike_widget.studies.comparison import RulesComparison
from klondike_widget.studies.difficulty import Difficulty
from klondike_widget.studies.tournaments import Tournament

MODULES = klondike_widget, course, formats, pictures, players, search, search.reductions, solver
# Programs are handed these, and do not make them.
RESULTS = {
    *(Check, Explorer, Record, Review, Row, SeenColumn, Survey, WinRate),
    *(players.Evaluation, search.Result, solver.Solution),
    *(
        Analysis,
        Chances,
        Difficulty,
        klondike_widget.Explanation,
        Feedback,
        HeuristicCheck,
        RulesComparison,
        Tournament,
    ),
}
INTERNAL = {"with_win", "with_loss", "send_state", "set_state", "setup_instance", "hold_sync"}


def signature(function):
    """Without annotations, which Python versions print in different ways."""
    bare = [
        each.replace(annotation=each.empty, default=default_of(each))
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "cls")
    ]
    return str(inspect.Signature(bare))


def default_of(parameter):
    is_plain = isinstance(parameter.default, int | float | str | None)
    return parameter.default if is_plain or parameter.default is parameter.empty else ...


def members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("klondike_widget")]
    names = {name for base in ours for name in [*vars(base), *inspect.get_annotations(base)]}
    for name in sorted(name for name in names - INTERNAL if not name.startswith("_")):
        member = getattr(cls, name, None)
        if inspect.isfunction(member) or inspect.ismethod(member):
            yield f"  .{name}{signature(member)}"
        else:
            yield f"  .{name}{', a trait' * isinstance(member, TraitType)}"


def described(name, value):
    if inspect.isfunction(value):
        yield name + signature(value)
    elif inspect.isclass(value) and value.__module__.startswith("klondike_widget"):
        is_made = value not in RESULTS and not issubclass(value, Enum | Exception)
        maker = value.__new__ if value.__init__ is object.__init__ else value.__init__
        yield name + (signature(maker) if is_made else "")
        yield from members(value)
    else:
        yield name


def public_api():
    unnamed = set(RESULTS)
    for module in MODULES:
        yield f"# {module.__name__}"
        for name in sorted(module.__all__):
            unnamed -= {each for each in RESULTS if each is getattr(module, name)}
            yield from described(name, getattr(module, name))
    yield "# results"
    names = {"Row" if cls is Row else cls.__name__: cls for cls in unnamed}  # as it was released
    for name in sorted(names):
        yield from described(name, names[name])


def entries(lines):
    """What follows each name, by its place: a module's name, or a class's for a member."""
    found, module, owner = {}, "", ""
    for line in lines:
        if line.startswith("#"):
            module = line[2:]
            continue
        name, rest = re.fullmatch(r" *([.\w]+)(.*)", line).groups()
        owner = owner if name.startswith(".") else name
        found[owner + name if name.startswith(".") else f"{module}.{name}"] = rest
    return found


def parameters(text):
    """The positional names in order, and the default of each name, or None if it has none."""
    given = ast.parse(f"def _{text}: pass").body[0].args
    positional = [each.arg for each in given.posonlyargs + given.args]
    defaults = [None] * (len(positional) - len(given.defaults)) + given.defaults + given.kw_defaults
    names = positional + [each.arg for each in given.kwonlyargs]
    positional += [f"*{given.vararg.arg}"] if given.vararg else []
    return positional, {n: d and ast.unparse(d) for n, d in zip(names, defaults, strict=True)}


def takes_every_call(new, old):
    (order, defaults), (old_order, old_defaults) = parameters(new), parameters(old)
    required = {name for name in defaults if defaults[name] is None}
    return (
        order[: len(old_order)] == old_order
        and old_defaults.keys() <= defaults.keys()
        and all(defaults[name] == default for name, default in old_defaults.items() if default)
        and required <= old_defaults.keys()
    )


def broken(released, lines):
    """The released names that are gone, or that no longer take what they took."""
    now = entries(lines)
    return [
        name
        for name, old in entries(released).items()
        if not name.startswith("results.")  # these are listed by their members
        and not (
            name in now
            and (
                now[name] == old
                or (old[:1] == now[name][:1] == "(" and takes_every_call(now[name], old))
            )
        )
    ]


def lines_of(path):
    return (Path(__file__).parent / path).read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_every_public_name_shows_its_arguments_and_a_docstring(module):
    for value in (getattr(module, name) for name in module.__all__):
        is_class = inspect.isclass(value) and not issubclass(value, Enum | Exception)
        if inspect.isfunction(value) or is_class:
            assert value.__doc__, value
            assert not {"args", "kwargs", "_", "__"} & {*inspect.signature(value).parameters}, value
        for name, member in vars(value).items() if is_class else ():
            if not name.startswith("_") and (
                inspect.isfunction(member) or type(member) is property
            ):
                assert inspect.getdoc(getattr(value, name)), (value, name)


def test_the_list_is_todays():
    assert list(public_api()) == lines_of("public-api.txt")


@pytest.mark.parametrize("release", ["6ab313a", "15ddc5e"])
def test_every_released_name_is_there_and_takes_what_it_took(release):
    assert broken(lines_of(f"released/{release}/public-api.txt"), public_api()) == []


@pytest.mark.parametrize(
    ("now", "is_broken"),
    [
        ("f(a, b=1, *, c=2)", False),
        ("f(a, b=1, d=0, *, c=2, e=0)", False),
        ("g(a, b=1, *, c=2)", True),
        ("f(a, b=1)", True),
        ("f(a, b=2, *, c=2)", True),
        ("f(a, d=0, b=1, *, c=2)", True),
        ("f(a, *, b=1, c=2)", True),
        ("f(a, b=1, *, c=2, e)", True),
    ],
)
def test_a_break_is_noticed(now, is_broken):
    assert bool(broken(["f(a, b=1, *, c=2)"], [now])) == is_broken


if __name__ == "__main__":
    print(*public_api(), sep="\n")

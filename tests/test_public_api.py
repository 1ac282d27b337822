"""The public names: each is documented, and all take their arguments in the same way.

public-api.txt lists them, so that no change goes unnoticed. To write it anew:
python tests/test_public_api.py > tests/public-api.txt
"""

import inspect
from enum import Enum
from pathlib import Path

import pytest
from traitlets import TraitType

import klondike_widget
from klondike_widget import course, formats, pictures, players, search, solver
from klondike_widget.search.checker import Check
from klondike_widget.search.explorer import Explorer

MODULES = klondike_widget, course, formats, pictures, players, search, search.reductions, solver
UNEXPORTED = Check, Explorer  # programs are handed these, and never name them
INTERNAL = {"send_state", "set_state", "setup_instance", "hold_sync"}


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
        is_made = value not in UNEXPORTED and not issubclass(value, Enum | Exception)
        maker = value.__new__ if value.__init__ is object.__init__ else value.__init__
        yield name + (signature(maker) if is_made else "")
        yield from members(value)
    else:
        yield name


def public_api():
    for module in MODULES:
        yield f"# {module.__name__}"
        for name in sorted(module.__all__):
            yield from described(name, getattr(module, name))
    yield "# results"
    for each in UNEXPORTED:
        yield from described(each.__name__, each)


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
    listed = (Path(__file__).parent / "public-api.txt").read_text(encoding="utf-8")
    assert list(public_api()) == listed.splitlines()


if __name__ == "__main__":
    print(*public_api(), sep="\n")

"""The private parts of traitlets and ipywidgets that hosts/jupyter/internals.py leans on."""

import ast
from contextlib import contextmanager
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import pytest
from ipywidgets import IntText
from traitlets import HasTraits, Int, TraitError, observe, validate

from klondike_widget.hosts.jupyter import internals
from tests.widget.conftest import Page


@contextmanager
def relying_on(package, part):
    try:
        yield
    except Exception as error:
        pytest.fail(
            f"{package} {version(package)} has changed its private {part} ({error!r}). "
            "Bring hosts/jupyter/internals.py into line with it."
        )


class Counter(HasTraits):
    count = Int()

    @validate("count")
    def _even(self, proposal):
        return proposal.value // 2 * 2

    @observe("count")
    def _note(self, change):
        self.noted = change


def test_a_value_is_validated_without_being_set():
    counter = Counter()
    with relying_on("traitlets", "TraitType._validate"):
        assert (internals.validated(Counter.count, counter, 5), counter.count) == (4, 0)
        with pytest.raises(TraitError):
            internals.validated(Counter.count, counter, "five")


def test_observers_of_every_kind_are_found_in_order():
    counter, heard = Counter(), []
    counter.observe(lambda _: heard.append("any trait"))
    counter.observe(lambda _: heard.append("count"), "count")
    counter.observe(lambda _: heard.append("another trait"), "other")
    with relying_on("traitlets", "HasTraits._trait_notifiers"):
        for observer in internals.observers_of(counter, "count"):
            observer("a change")
        assert (counter.noted, heard) == ("a change", ["count", "any trait"])


def test_a_widget_is_set_without_a_message_and_sends_as_usual_afterwards():
    field, deferred = IntText(), []
    page = Page(field)
    with relying_on("ipywidgets", "Widget._holding_sync or Widget._states_to_send"):
        internals.without_sending(
            lambda: setattr(field, "value", 1), field, "value", lambda *it: deferred.append(it)
        )
        assert (page.updates, deferred) == ([], [(field, "value")])
        field.value = 2
        assert page.traits["value"] == 2


def test_no_other_module_uses_a_private_part():
    theirs = {*dir(IntText()), *dir(Int())}
    private = {name for name in theirs if name.startswith("_") and not name.endswith("_")}
    users = {
        path.name
        for path in Path(str(files("klondike_widget.hosts"))).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute) and node.attr in private
    }
    assert users == {"internals.py"}

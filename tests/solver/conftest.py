import pytest

from klondike_widget.solver import any_rules, shortest, usual
from tests.machine_code import require


@pytest.fixture(scope="session")
def compiled():
    """Waits for the usual search."""
    require(usual.MACHINE_CODE)


@pytest.fixture(scope="session")
def compiled_for_any_rules():
    """Waits for the other two, which compile side by side."""
    shortest.MACHINE_CODE.start_compiling()
    require(any_rules.MACHINE_CODE)
    require(shortest.MACHINE_CODE)

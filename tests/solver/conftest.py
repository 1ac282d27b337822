from contextlib import contextmanager
from unittest.mock import patch

import pytest

from klondike_widget import Rules
from klondike_widget.solver import prepare
from klondike_widget.solver.usual import MACHINE_CODE


@pytest.fixture(scope="session")
def compiled():
    """Waits for the compiled solver."""
    assert prepare(Rules()), "these tests need Numba"


@pytest.fixture
def plain(compiled):
    """Within `with plain():` the solver runs as plain Python."""

    @contextmanager
    def without_compiled_code():
        with patch.dict(MACHINE_CODE.functions, clear=True):
            yield

    return without_compiled_code

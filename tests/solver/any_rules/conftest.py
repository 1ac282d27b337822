import pytest

from klondike_widget.solver import any_rules, shortest


@pytest.fixture(scope="package", autouse=True)
def machine_code():
    """Waits for both searches, which compile side by side."""
    shortest.MACHINE_CODE.start_compiling()
    assert any_rules.MACHINE_CODE.prepare(), "these tests need Numba"
    assert shortest.MACHINE_CODE.prepare()

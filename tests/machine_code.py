"""For tests that hold compiled code against the same source as plain Python."""

from unittest.mock import patch

import pytest

from klondike_widget.runtime.compiler import has_numba


def require(code):
    """Wait for some machine code. Only a missing Numba is a reason to skip."""
    if not has_numba():
        pytest.skip("needs Numba")
    assert code.prepare(), f"Numba could not compile {code.title}"


def in_plain_python(code):
    """Within this context, it runs as plain Python."""
    require(code)
    return patch.dict(code.functions, clear=True)


def compiled_and_plain(code, work):
    """What `work()` returns with the machine code, which it must use, and then without."""
    require(code)
    with patch.object(code, "run", wraps=code.run) as run:
        compiled = work()
    assert any(call.args[0] in code.functions for call in run.call_args_list)
    with in_plain_python(code):
        return compiled, work()

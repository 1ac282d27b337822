"""Lets Numba compile the judge's own steps, features and search, so that none is written twice."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.extending import intrinsic, overload_method, register_jitable

from klondike_widget.bitboards import cards, moves
from klondike_widget.players.judge import features, network, search, steps
from klondike_widget.players.judge.network import WIDTH
from klondike_widget.runtime import jit

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function, **options: Any) -> _Function:
    """Let compiled code call a function."""
    register_jitable(error_model="numpy", **options)(function)
    return function


def compiled_lean(function: _Function) -> _Function:
    """The same for one that allocates nothing, where counting references would only cost time."""
    return compiled(function, fastmath=True, _nrt=False)


def _add_row_code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    matrix, target, source, factor = arguments
    row, index = ir.VectorType(ir.FloatType(), WIDTH), ir.IntType(32)
    data = context.make_array(signature.args[0])(context, builder, matrix).data
    to, of = (builder.gep(builder.bitcast(data, row.as_pointer()), [i]) for i in (target, source))
    factors = builder.insert_element(row(None), factor, index(0))
    factors = builder.shuffle_vector(factors, factors, ir.VectorType(index, WIDTH)(None))
    added = builder.fmul(factors, builder.load(of, align=4))
    builder.store(builder.fadd(builder.load(to, align=4), added), to, align=4)


def _add_row_types(context: Any, matrix: Any, target: Any, source: Any, factor: Any) -> Any:
    return numba.void(matrix, numba.int64, numba.int64, numba.float32), _add_row_code


add_row: Any = intrinsic(_add_row_types)
"""`matrix[target] += factor * matrix[source]`, as a few vector instructions with no loop."""


def _append(facts: Any, fact: int) -> None:
    """An array that starts with its length stands in for a list, which would be slower."""
    facts[0] += 1
    facts[facts[0]] = fact


_overload_method: Any = overload_method
_options = {"_nrt": False, "forceinline": True}
_overload_method(numba.types.Array, "append", jit_options=_options, strict=False)(
    lambda facts, fact: _append
)
jit.register([cards, moves, steps])
compiled(network.logistic)
for module in features, search:
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__:
            (compiled_lean if function is features.note else compiled)(function)

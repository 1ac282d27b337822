"""What Numba needs to compile the judge's own source, for the trainer and the benchmarks.

Where plain Python is fastest with lists and big integers, machine code gets arrays. The arithmetic
is the same, so both give the same answer.
"""

import inspect
from functools import cache
from typing import Any, NamedTuple

import numba.core.cgutils
import numba.extending
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.extending import register_jitable
from numpy.typing import NDArray

from klondike_widget.bitboards import cards, moves
from klondike_widget.players.judge import features, network, search, steps
from klondike_widget.players.judge.features import describe, fact_number, new_digits
from klondike_widget.players.judge.network import (
    DENSE_ROWS,
    FIRST_BIAS,
    LEAK,
    ONE,
    OUTPUT,
    SECOND_BIAS,
    WIDTH,
    estimate,
    logistic,
    trained_network,
)
from klondike_widget.players.judge.search import (
    Breadth,
    Search,
    best_way,
    extend,
    is_finished,
    new_search,
)
from klondike_widget.players.judge.steps import Layout, State, is_sure_win
from klondike_widget.runtime import jit

# Numba annotates only part of what extends it.
cgutils: Any = numba.core.cgutils
extending: Any = numba.extending

FACT_LIMIT = 14 << 17  # every fact's number is below this
WITH_LISTS: Any = {**jit.OPTIONS, "_nrt": True}
_MOST_FACTS = 600  # of one state
_DIGITS = len(new_digits())


class Facts(NamedTuple):
    """Stands in for the list that `describe` fills."""

    numbers: NDArray[np.int32]  # how many facts there are, and then the number of each


class Tables(NamedTuple):
    """A `Network` as arrays."""

    weights: NDArray[np.int16]
    row_of: NDArray[np.uint16]  # by fact; an unknown one has the last row, which is zero


@cache
def tables_for(draw_count: int) -> Tables:
    """The network that comes with the package."""
    trained = trained_network(draw_count)
    count = DENSE_ROWS + len(trained.row_of)
    weights = np.array([*map(trained.row, range(count)), [0] * WIDTH], np.int16)
    row_of = np.full(FACT_LIMIT, count, np.uint16)
    row_of[list(trained.row_of)] = list(trained.row_of.values())
    return Tables(weights, row_of)


def with_arrays(layout: Layout) -> Layout:
    """A layout that machine code takes."""
    arrays: Any = np.array(layout.depth, np.int64), np.array(layout.stock_order, np.int64)
    return Layout(layout.draw_count, layout.buried, *arrays)


def _estimate(network: Tables, layout: Layout, state: State) -> float:
    weights, row_of = network
    facts, first, second = new_facts(), _new_sums(), _new_sums()
    describe(Facts(facts), layout, state)  # type: ignore[arg-type]
    add_row(first, weights[FIRST_BIAS], 1)
    for i in range(1, facts[0] + 1):
        add_row(first, weights[row_of[np.uint32(facts[i])]], 1)
    add_row(second, weights[SECOND_BIAS], ONE * LEAK)
    for i in range(WIDTH):
        add_row(second, weights[i], max(first[i] * LEAK, first[i]))
    logit = 0
    for i in range(WIDTH):
        logit += max(second[i] * LEAK, second[i]) * weights[OUTPUT, i]
    return logistic(logit / (ONE**3 * LEAK**2))


def new_facts() -> Any:
    """Room for `Facts.numbers`, in machine code."""


def _new_sums() -> Any:
    """A layer's sums, in machine code."""


def _append(facts: Facts, fact: tuple[int, ...]) -> None:
    count = facts.numbers[0] + 1
    facts.numbers[0], facts.numbers[np.uint32(count)] = count, fact_number(fact)


def _replaced(numbers: Any, index: int, value: int) -> Any:
    copy = numbers.copy()
    copy[index] = value
    return copy


def put_on_stack(function: Any, item: Any, length: int, zeros: int) -> None:
    """Have `function()` give an array on its caller's stack, which takes no time to allocate."""
    kind = numba.types.Array(item, 1, "C")

    def code(context: Any, builder: Any, *_: object) -> Any:
        items = cgutils.alloca_once(builder, context.get_data_type(item), length)
        size = item.bitwidth // 8
        sizes = [context.get_constant(numba.intp, n) for n in (length, size, size * zeros)]
        cgutils.memset(builder, items, sizes[2], 0)
        array = context.make_array(kind)(context, builder)
        context.populate_array(
            array, data=items, shape=sizes[:1], strides=sizes[1:2], itemsize=sizes[1], meminfo=None
        )
        return array._getvalue()

    extending.type_callable(function)(lambda _: lambda: kind)
    extending.lower_builtin(function)(code)


def _add_row_code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    to, of = (
        builder.bitcast(
            context.make_array(kind)(context, builder, array).data,
            ir.VectorType(context.get_data_type(kind.dtype), WIDTH).as_pointer(),
        )
        for kind, array in zip(signature.args[:2], arguments, strict=False)
    )
    sums, row, index = builder.load(to, align=4), builder.load(of, align=2), ir.IntType(32)
    factors = builder.insert_element(sums.type(None), arguments[2], index(0))
    factors = builder.shuffle_vector(factors, factors, ir.VectorType(index, WIDTH)(None))
    if signature.args[0].dtype == numba.float32:
        sums = builder.fadd(sums, builder.fmul(factors, row))
    else:
        sums = builder.add(sums, builder.mul(factors, builder.sext(row, sums.type)))
    builder.store(sums, to, align=4)


def _add_row_types(context: Any, sums: Any, row: Any, factor: Any) -> Any:
    return numba.void(sums, row, sums.dtype), _add_row_code


add_row: Any = extending.intrinsic(_add_row_types)
"""`sums += factor * row`, as a few vector instructions with no loop."""

put_on_stack(new_digits, numba.int8, _DIGITS, zeros=_DIGITS)
put_on_stack(new_facts, numba.int32, 1 + _MOST_FACTS, zeros=1)
put_on_stack(_new_sums, numba.int32, WIDTH, zeros=WIDTH)
extending.overload_method(
    numba.types.NamedUniTuple, "append", jit_options=jit.INLINED, strict=False
)(lambda facts, fact: _append if facts.instance_class is Facts else None)
extending.overload(estimate, jit.OPTIONS, strict=False)(
    lambda network, layout, state: _estimate if network.instance_class is Tables else None
)
extending.overload(steps.replaced, WITH_LISTS, strict=False)(
    lambda numbers, index, value: _replaced
)
jit.register([cards, moves])
for module in steps, features, network, search:
    for _, function in inspect.getmembers(module, inspect.isfunction):
        options = WITH_LISTS if module is search or function is steps.turned else jit.INLINED
        is_overloaded = function in (new_digits, estimate, steps.replaced)
        if function.__module__ == module.__name__ and not is_overloaded:
            register_jitable(**options)(function)


@register_jitable(**WITH_LISTS)
def searched(network: Any, layout: Layout, state: State, breadth: Breadth) -> tuple[Search, float]:
    """A finished search, and the chance that it finds. A sure win needs no way."""
    search = new_search(layout, state)
    if is_sure_win(layout, state):
        return search, 1.0
    while not is_finished(search, breadth):
        extend(search, network)
    return search, search.ways[best_way(search)].chance

"""The judge's network in floating point, with one step of gradient descent.

Its rows are those of `players/judge/network.py`, with four more to work in before the facts' rows.
"""

import bz2
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.extending import overload, register_jitable
from numpy.typing import NDArray

from klondike_widget.players.judge.features import describe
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
)
from klondike_widget.players.judge.steps import Layout, State
from klondike_widget.runtime import jit

from .compiled import FACT_LIMIT, Facts, add_row, new_facts, put_on_stack

_describe: Any = describe  # in machine code, it takes `Facts`
_compiled = register_jitable(fastmath=True, **jit.OPTIONS)

_FIRST, _SECOND, _FIRST_ERROR, _SECOND_ERROR, _FACT_ROWS = range(DENSE_ROWS, DENSE_ROWS + 5)
_MOST_ROWS = 1 << 15
_SLOPE = np.float32(1 / LEAK)
# A row learns at the rate divided by the root of how often it is used, so rare facts keep up.
_RARE = 0.003
_DENSE_RATE = 0.4


class Model(NamedTuple):
    """A network that is being trained."""

    weights: NDArray[np.float32]
    uses: NDArray[np.float64]  # by row: how often it has been taught; entry 0 counts all lessons
    row_of: NDArray[np.uint16]  # by fact, 0 until it is first taught; entry -1 is the next free row


def new_model(seed: int) -> Model:
    """A network that knows nothing."""
    room = np.zeros(_MOST_ROWS * WIDTH + 16, np.float32)
    start = -room.ctypes.data % 64 // 4  # so that rows begin on cache lines
    weights = room[start : start + _MOST_ROWS * WIDTH].reshape(_MOST_ROWS, WIDTH)
    rng = np.random.default_rng(seed)
    weights[:WIDTH] = rng.normal(0, 0.25, (WIDTH, WIDTH))
    weights[OUTPUT], weights[FIRST_BIAS] = rng.normal(0, 0.25, WIDTH), 0.1
    row_of = np.zeros(FACT_LIMIT + 1, np.uint16)
    row_of[-1] = _FACT_ROWS
    return Model(weights, np.zeros(_MOST_ROWS), row_of)


def export(model: Model, path: Path, most_facts: int) -> None:
    """Write the weights as integers, for the facts that matter most."""
    whole = np.rint(model.weights * ONE).astype(int)
    facts = np.flatnonzero(model.row_of[:-1])
    importance = (model.uses * np.square(whole).sum(axis=1))[model.row_of[facts]]
    kept = np.sort(facts[np.argsort(-importance, kind="stable")[:most_facts]])
    index = np.array([len(kept), *np.diff(kept, prepend=0)], "<u4")
    rows = whole[[*range(DENSE_ROWS), *model.row_of[kept]]]
    if np.abs(rows).max() >= 1 << 15:
        raise OverflowError("a weight is too large for the file's 16 bits")
    path.write_bytes(bz2.compress(index.tobytes() + rows.astype("<i2").tobytes()))


def _estimate(network: Model, layout: Layout, state: State) -> float:
    facts = new_facts()
    _describe(Facts(facts), layout, state)
    return forward(network, facts)


overload(estimate, jit.OPTIONS, strict=False)(
    lambda network, layout, state: _estimate if network.instance_class is Model else None
)


def _new_sums() -> Any:
    """A layer's sums, in machine code."""


put_on_stack(_new_sums, numba.float32, WIDTH, zeros=WIDTH)


@_compiled
def forward(model: Model, facts: NDArray[np.int32]) -> float:
    """The chance of winning. Each layer's sums are left in its row."""
    weights = model.weights
    first, second = _new_sums(), _new_sums()
    add_row(first, weights[FIRST_BIAS], 1)
    for i in range(1, facts[0] + 1):
        row = model.row_of[np.uint32(facts[i])]
        if row:
            add_row(first, weights[row], 1)
    add_row(second, weights[SECOND_BIAS], 1)
    for i in range(WIDTH):
        add_row(second, weights[i], max(first[i], first[i] * _SLOPE))
    for i in range(WIDTH):
        weights[_FIRST, i], weights[_SECOND, i] = first[i], second[i]
    logit = np.float32(0)
    for i in range(WIDTH):
        logit += max(weights[_SECOND, i], weights[_SECOND, i] * _SLOPE) * weights[OUTPUT, i]
    return logistic(float(logit))


@_compiled
def backward(model: Model, facts: NDArray[np.int32], push: float) -> None:
    """Move the weights by `push` times the gradient of the logit. `forward` comes first."""
    weights, uses, row_of = model
    for i in range(WIDTH):
        slope = push if weights[_SECOND, i] > 0 else push * _SLOPE
        weights[_SECOND_ERROR, i] = slope * weights[OUTPUT, i]
        weights[OUTPUT, i] += _DENSE_RATE * slope * weights[_SECOND, i]
    add_row(weights[SECOND_BIAS], weights[_SECOND_ERROR], _DENSE_RATE)
    for i in range(WIDTH):
        slope, error = 1 if weights[_FIRST, i] > 0 else _SLOPE, np.float32(0)
        for j in range(WIDTH):
            error += weights[i, j] * weights[_SECOND_ERROR, j]
        weights[_FIRST_ERROR, i] = slope * error
        add_row(weights[i], weights[_SECOND_ERROR], _DENSE_RATE * slope * weights[_FIRST, i])
    uses[0] += 1
    for i in range(1, facts[0] + 1):
        if not row_of[facts[i]]:
            row_of[facts[i]] = row_of[-1]
            row_of[-1] += 1
        row = row_of[facts[i]]
        uses[row] += 1
        add_row(
            weights[row],
            weights[_FIRST_ERROR],
            1 / np.sqrt(np.float32(_RARE + uses[row] / uses[0])),
        )


@_compiled
def teach(model: Model, layout: Layout, state: State, target: float, rate: float) -> None:
    """Move a state's chance towards `target`."""
    facts = new_facts()
    _describe(Facts(facts), layout, state)
    backward(model, facts, rate * (target - forward(model, facts)))


@_compiled
def teach_gap(
    model: Model, layout: Layout, one: State, other: State, gap: float, rate: float
) -> None:
    """Move the chance of `other` less that of `one` towards `gap`."""
    facts, other_facts = new_facts(), new_facts()
    _describe(Facts(facts), layout, one)
    _describe(Facts(other_facts), layout, other)
    push = rate * (forward(model, facts) + gap - forward(model, other_facts))
    backward(model, other_facts, push)
    forward(model, facts)
    backward(model, facts, -push)

"""The judge's network in floating point, with one step of gradient descent.

Its rows are those of `players/judge/network.py`, with four more to work in before the facts' rows.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from klondike_widget.players.judge.features import FACT_LIMIT, describe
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
    network_file,
    trained_network,
)
from klondike_widget.players.judge.steps import Layout, State

from .compiling import add_row, compiled, compiled_lean

_FIRST, _SECOND, _FIRST_ERROR, _SECOND_ERROR, _FACT_ROWS = range(DENSE_ROWS, DENSE_ROWS + 5)
_MOST_ROWS, _MOST_FACTS = 1 << 15, 600
_SLOPE = np.float32(1 / LEAK)
# A row learns at the rate divided by the root of how often it is used, so rare facts keep up.
_RARE = 0.003
_DENSE_RATE = 0.4


class Model(NamedTuple):
    """A network that is being trained."""

    weights: NDArray[np.float32]
    uses: NDArray[np.float64]  # by row: how often it has been taught; entry 0 counts all lessons
    row_of: NDArray[np.uint16]  # by fact, 0 until it is first taught; entry -1 is the next free row
    facts: NDArray[np.int32]  # of the latest state: how many, and then the facts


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
    return Model(weights, np.zeros(_MOST_ROWS), row_of, np.zeros(_MOST_FACTS, np.int32))


@cache
def trained_model(draw_count: int) -> Model:
    """The network that comes with the package, to play with at the speed of machine code."""
    model, network = new_model(0), trained_network(draw_count)
    model.weights[:DENSE_ROWS] = [network.row(row) for row in range(DENSE_ROWS)]
    for row, (fact, source) in enumerate(network.row_of.items(), start=_FACT_ROWS):
        model.row_of[fact], model.weights[row] = row, network.row(source)
    model.row_of[-1] += len(network.row_of)
    model.weights[:] /= ONE
    return model


def export(model: Model, path: Path, most_facts: int) -> None:
    """Write the weights as integers, for the facts that matter most."""
    whole = np.rint(model.weights * ONE).astype(int)
    facts = np.flatnonzero(model.row_of[:-1])
    importance = (model.uses * np.square(whole).sum(axis=1))[model.row_of[facts]]
    kept = facts[np.argsort(-importance, kind="stable")[:most_facts]]
    by_fact = {int(fact): whole[model.row_of[fact]].tolist() for fact in kept}
    path.write_bytes(network_file(whole[:DENSE_ROWS].tolist(), by_fact))


def _estimate(network: Model, layout: Layout, state: State) -> float:
    network.facts[0] = 0
    describe(network.facts, layout, state)  # type: ignore[arg-type]
    return forward(network, network.facts)


overload(estimate, strict=False)(lambda network, layout, state: _estimate)


@compiled_lean
def forward(model: Model, facts: NDArray[np.int32]) -> float:
    """The chance of winning. Each layer's sums are left in its row."""
    weights = model.weights
    for i in range(WIDTH):
        weights[_FIRST, i], weights[_SECOND, i] = weights[FIRST_BIAS, i], weights[SECOND_BIAS, i]
    for i in range(1, facts[0] + 1):
        row = model.row_of[np.uint32(facts[i])]
        if row:
            add_row(weights, _FIRST, row, 1)
    for i in range(WIDTH):
        add_row(weights, _SECOND, i, max(weights[_FIRST, i], weights[_FIRST, i] * _SLOPE))
    logit = np.float32(0)
    for i in range(WIDTH):
        logit += max(weights[_SECOND, i], weights[_SECOND, i] * _SLOPE) * weights[OUTPUT, i]
    return logistic(float(logit))


@compiled_lean
def backward(model: Model, facts: NDArray[np.int32], push: float) -> None:
    """Move the weights by `push` times the gradient of the logit. `forward` comes first."""
    weights, uses, row_of, _ = model
    for i in range(WIDTH):
        slope = push if weights[_SECOND, i] > 0 else push * _SLOPE
        weights[_SECOND_ERROR, i] = slope * weights[OUTPUT, i]
        weights[OUTPUT, i] += _DENSE_RATE * slope * weights[_SECOND, i]
    add_row(weights, SECOND_BIAS, _SECOND_ERROR, _DENSE_RATE)
    for i in range(WIDTH):
        slope, error = 1 if weights[_FIRST, i] > 0 else _SLOPE, np.float32(0)
        for j in range(WIDTH):
            error += weights[i, j] * weights[_SECOND_ERROR, j]
        weights[_FIRST_ERROR, i] = slope * error
        add_row(weights, i, _SECOND_ERROR, _DENSE_RATE * slope * weights[_FIRST, i])
    uses[0] += 1
    for i in range(1, facts[0] + 1):
        if not row_of[facts[i]]:
            row_of[facts[i]] = row_of[-1]
            row_of[-1] += 1
        row = row_of[facts[i]]
        uses[row] += 1
        add_row(weights, row, _FIRST_ERROR, 1 / np.sqrt(np.float32(_RARE + uses[row] / uses[0])))


@compiled
def teach(model: Model, layout: Layout, state: State, target: float, rate: float) -> None:
    """Move a state's chance towards `target`."""
    backward(model, model.facts, rate * (target - _opinion(model, layout, state)))


@compiled
def teach_gap(
    model: Model, layout: Layout, one: State, other: State, gap: float, rate: float
) -> None:
    """Move the chance of `other` less that of `one` towards `gap`."""
    chance = _opinion(model, layout, one)
    facts = model.facts.copy()
    push = rate * (chance + gap - _opinion(model, layout, other))
    backward(model, model.facts, push)
    forward(model, facts)
    backward(model, facts, -push)


_opinion = compiled(_estimate)

"""Turns the line that the search found into one that a person would play.

The search sends cards to the foundations only to fetch them back, and takes stock cards in any
order. Here a line is an array of steps, in which 0 is a step that was dropped. A change is kept if
the line still wins and is no longer, draws included.
"""

from typing import TypeAlias

from ...bitboards.cards import ALL, due_cards, placeable
from ...bitboards.moves import TO_FOUNDATION, Bitboard, Numbers, after, is_legal, is_won
from ..kernel.setup import Setup
from ..kernel.stock import NEVER, draws_between, waste_size_after
from .moves import stepped

LineState: TypeAlias = tuple[Bitboard, int, int]
"""A board, the size of the waste, and the passes left."""


def tidy(
    setup: Setup, state: LineState, steps: Numbers, part: tuple[int, int], saves_draws: bool
) -> tuple[LineState, bool]:
    """Improve part of a winning line in place, by saving draws or else by dropping detours.

    The line must end in a 0 for each stock card, as room to grow. Returns the state after the
    part, and whether a detour was dropped.
    """
    has_dropped, moves_left = False, 0
    for now in range(part[0], min(part[1], len(steps))):
        if steps[now]:
            if saves_draws:
                moves_left = save_draws(setup, state, steps, now, moves_left)
            elif drop_detour(setup, state, steps, now):
                has_dropped = True
        if steps[now]:
            state, moves = played(setup, state, steps[now])
            moves_left = max(0, moves_left - moves)
    return state, has_dropped


def drop_detour(setup: Setup, state: LineState, steps: Numbers, now: int) -> bool:
    """Where a card moves twice, let it stay put or go straight to the second place."""
    first, (bases, _, stock, _) = steps[now], state[0]
    merged = first ^ TO_FOUNDATION if first & (bases | stock) else 0
    if merged and not is_legal(state[0], merged, setup.rules.take_back):
        if merged & (TO_FOUNDATION | stock):
            return False
        merged = 0  # a base that comes back onto the card that it turned up may not need to move
    for later in range(now + 1, len(steps)):
        if steps[later] == first ^ TO_FOUNDATION:
            steps[now], steps[later] = merged, 0
            if length(setup, state, steps, now) < NEVER:
                return True
            steps[now], steps[later] = first, first ^ TO_FOUNDATION
            break
    return False


def save_draws(setup: Setup, state: LineState, steps: Numbers, now: int, shortest: int) -> int:
    """Before drawing on to the next step's card, play a nearer one, if that costs no move.

    Takes and returns the length of the rest of the line, or 0 while that has not been needed.
    """
    bases, built, stock, foundations = board = state[0]
    nearest = played(setup, state, steps[now])[1] if steps[now] & stock else 1
    if nearest == 1:
        return shortest
    fits = placeable(bases, built)
    untried = (fits | due_cards(foundations)) & ~(steps[now] & ALL)
    for later in range(now + 1, len(steps)):
        card = steps[later] & untried
        if not card:
            continue
        untried ^= card
        step, source = steps[later], later
        if card & stock & fits and not is_legal(board, step, setup.rules.take_back):
            step, source = card, len(steps) - 1  # it can wait in a column until its turn comes
        moves = played(setup, state, step)[1]
        if moves < nearest:
            shortest = shortest or length(setup, state, steps, now)
            replaced, steps[source] = steps[source], step
            shift(steps, source, now)
            new_length = length(setup, state, steps, now)
            if new_length <= shortest:
                nearest, shortest = moves, new_length
            else:
                shift(steps, now, source)
                steps[source] = replaced
    return shortest


def shift(steps: Numbers, source: int, target: int) -> None:
    """Move one step to another place in the line."""
    step, direction = steps[source], 1 if target > source else -1
    for place in range(source, target, direction):
        steps[place] = steps[place + direction]
    steps[target] = step


def length(setup: Setup, state: LineState, steps: Numbers, now: int) -> int:
    """How many moves the rest of a line takes to win, or `NEVER`."""
    total = 0
    for place in range(now, len(steps)):
        if steps[place]:
            if is_won(state[0]):
                break
            state, moves = played(setup, state, steps[place])
            if moves == NEVER:
                return NEVER
            total += moves
    return total if is_won(state[0]) else NEVER


def played(setup: Setup, state: LineState, step: int) -> tuple[LineState, int]:
    """The state after a step, and how many moves that takes with its draws, or `NEVER`."""
    board, waste_size, passes_left = state
    if not is_legal(board, step, setup.rules.take_back):
        return state, NEVER
    stock = board[2]
    if step & stock:
        left = waste_size_after(setup, stock, step)
        draws, passes_left = draws_between(setup, stock, waste_size, left + 1, passes_left)
        if draws == NEVER:
            return state, NEVER
        return (after(board, step, 0), left, passes_left), draws + 1
    return (stepped(setup, board, step), waste_size, passes_left), 1

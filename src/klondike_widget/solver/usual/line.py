"""From the search's records to ordinary moves, which compiled code knows by number."""

from typing import NamedTuple

from ...bitboards.cards import ALL, CARD, KINGS, above, below, number, twins
from ...bitboards.moves import TO_FOUNDATION, Numbers, is_legal, is_won
from ...engine import DRAW
from ...engine.moves import COLUMNS, FOUNDATION, MOVES, Destination
from ..kernel.deciding import lower_stock_cards, move_in
from ..kernel.setup import Setup
from ..kernel.stock import NEVER
from .moves import forced_card, stepped
from .tidy import LineState, played

_DESTINATIONS: tuple[Destination, ...] = FOUNDATION, *COLUMNS
NUMBERED_MOVES = (*(MOVES[CARD[card]][to] for card in sorted(CARD) for to in _DESTINATIONS), DRAW)
_DRAW_NUMBER = len(NUMBERED_MOVES) - 1


class Line(NamedTuple):
    """Moves as they are written out."""

    runs: Numbers  # each column's face-up cards, of which the lowest is on top
    moves: Numbers  # how many there are so far, and then their numbers


def list_steps(setup: Setup, records: Numbers, path: Numbers, steps: Numbers) -> int:
    """Write a step for each card that moved along a path, and return how many there are."""
    board, count = setup.start, 0
    for record in path:
        step, fetched = move_in(records, record)
        lower = lower_stock_cards(board, step)
        while True:
            if fetched:
                each = fetched
                while each & each - 1:  # the highest first
                    each &= each - 1
                fetched ^= each
            elif lower:
                each, lower = lower & -lower | TO_FOUNDATION, lower & lower - 1
            elif step:
                each, step = step, 0
            else:
                each = forced_card(setup, board) | TO_FOUNDATION
            if each == TO_FOUNDATION:
                break
            board, steps[count] = stepped(setup, board, each), each
            count += 1
    return count


def write_moves(setup: Setup, steps: Numbers, line: Line) -> bool:
    """Put back the draws, and which twin each card lies on. Returns whether the line wins.

    A covered card's move to its foundation is deferred, since it may come free, or the game may
    finish first. When a later step needs the deferred moves, they can always be made, lowest
    first, for the same reason that cards can be fetched highest first.
    """
    state, deferred, now = (setup.start, setup.waste_size, setup.passes_left), 0, 0
    while not is_won(state[0]):
        step, later = _uncovered_and_due(state, line, deferred), len(steps)
        if not step:
            if now == len(steps):
                return False
            step = steps[now]
            if not step or step & deferred or (step & TO_FOUNDATION and step & state[0][1]):
                deferred ^= step & ALL  # defer this move, or cancel it against its take-back
                now += 1
                continue
            if deferred and not is_legal(state[0], step, setup.rules.take_back):
                step = deferred & -deferred | TO_FOUNDATION
            else:
                now, later = now + 1, now
        deferred &= ~step

        card = step & ALL
        under = setup.under[number(card)] if card & state[0][0] else 0
        state, count = played(setup, state, step)
        if count == NEVER:
            return False
        for _ in range(count - 1):
            _write(line, _DRAW_NUMBER)
        if step & TO_FOUNDATION:
            _to_foundation(line, card, under)
        else:
            spared = _first_to_leave(above(card | twins(card)), deferred, steps, later)
            _build(line, card, under, spared)
    return True


def _uncovered_and_due(state: LineState, line: Line, cards: int) -> int:
    if cards:
        for run in line.runs:
            step = run & -run & cards | TO_FOUNDATION
            if step != TO_FOUNDATION and is_legal(state[0], step, False):
                return step
    return 0


def _first_to_leave(pair: int, deferred: int, steps: Numbers, later: int) -> int:
    """Which of two twins goes to its foundation first, or 0 if neither does."""
    waiting = pair & deferred
    if waiting:
        return waiting & -waiting
    for place in range(later, len(steps)):
        if steps[place] & pair and steps[place] & TO_FOUNDATION:
            return steps[place] & ALL
    return 0


def _to_foundation(line: Line, card: int, under: int) -> None:
    for run in line.runs:
        if run & card and run & card - 1:  # what lies on it moves across to its twin
            _build(line, run & below(card | twins(card)), 0, 0)
            break
    _lift(line, card, under)
    _write(line, 8 * number(card))


def _build(line: Line, card: int, under: int, spared: int) -> None:
    """Move a card to a column, and leave the `spared` card uncovered if there is a choice."""
    runs, parents, place = line.runs, above(card | twins(card)), -1
    for column in range(7):
        takes_it = runs[column] & -runs[column] & parents if runs[column] else card & KINGS
        if takes_it and (place < 0 or runs[place] & spared):
            place = column
    lifted = _lift(line, card, under)
    runs[place] |= lifted
    _write(line, 8 * number(card) + place + 1)


def _lift(line: Line, card: int, under: int) -> int:
    """Take a card out of the columns, if it is there, and return it with the cards on it."""
    for column in range(7):
        run = line.runs[column]
        if run & card:
            lifted = run & 2 * card - 1
            line.runs[column] = run ^ lifted or under
            return lifted
    return card


def _write(line: Line, move: int) -> None:
    line.moves[0] += 1
    line.moves[line.moves[0]] = move

"""From the search's records to ordinary moves."""

from array import array

from ..engine import DRAW, Move, Position
from ..engine.moves import FOUNDATION, MOVES
from .attempt import Attempt
from .card_sets import ALL, BIT, CARD, KINGS, above, members, size, twins
from .compiler import run
from .layout import HOMEWARD, Numbers, Setup, after, is_won, read_position, zeros
from .memory import PARENT, move_in
from .moves import forced_card, forerunners
from .tidy import played, tidy


def winning_line(position: Position, attempt: Attempt) -> tuple[Move, ...]:
    """The moves with which an attempt won, tidied."""
    steps = array("q", _steps(attempt.setup, attempt.memory.records, attempt.winner))
    steps += zeros(size(attempt.setup.start[2]))
    real = read_position(position)
    run(tidy, real, steps)
    return tuple(_moves(position, real, [step for step in steps if step]))


def _steps(setup: Setup, records: Numbers, last: int) -> list[int]:
    """Each card that moved on the way to a record, and whether it went home."""
    path = []
    while last:
        path.append(move_in(records, last))
        last = records[last + PARENT]
    steps, layout = [], setup.start
    for step, fetched in reversed(path):
        early = [card | HOMEWARD for card in members(forerunners(layout, step))]
        for each in [*members(fetched)[::-1], *early, step] if step else []:
            layout = after(setup, layout, each)
            steps.append(each)
        while card := forced_card(setup, layout):
            layout = after(setup, layout, card | HOMEWARD)
            steps.append(card | HOMEWARD)
    return steps


def _moves(position: Position, setup: Setup, steps: list[int]) -> list[Move]:
    """Put back what the search left out: the clicks, and which column each card goes to."""
    columns = [[BIT[card] for card in column] for column in position.columns]
    table = setup.start, setup.waste, setup.turns
    moves: list[Move] = []

    def lift(card: int) -> list[int]:
        for column in columns:
            if card in column:
                run = column[column.index(card) :]
                del column[-len(run) :]
                return run
        return [card]

    def build(card: int, later: list[int]) -> None:
        parents = above(card | twins(card))
        places = [
            place
            for place, column in enumerate(columns)
            if (column[-1] & parents if column else card & KINGS) and card not in column
        ]
        place = places[0]
        if len(places) > 1 and parents:  # leave uncovered the twin that goes home first
            first = next((step & ALL for step in later if step > ALL and step & parents), 0)
            place = next(place for place in places if columns[place][-1] != first)
        columns[place] += lift(card)
        moves.append(MOVES[CARD[card]][place + 1])

    for number, step in enumerate(steps):
        if is_won(table[0]):
            break
        card, face_up = step & ALL, table[0][0] | table[0][1]
        table, count = played(setup, table, step)
        moves += [DRAW] * (count - 1)
        if step == card:
            build(card, steps[number:])
            continue
        if card & face_up:
            column = next(column for column in columns if card in column)
            if column[-1] != card:  # what lies on it moves across to its twin
                build(column[column.index(card) + 1], [])
            column.pop()
        moves.append(MOVES[CARD[card]][FOUNDATION])
    return moves

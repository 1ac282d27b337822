"""Turns the steps that the search found into a line of moves that a person would play.

The search says which cards move, but not where to. And it sends cards to the foundations only to
fetch them back.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ...bitboards.cards import ALL, BIT, CARD, members, number, suit_of
from ...bitboards.moves import TO_FOUNDATION
from ...engine import IllegalMoveError, Move, Position
from ...slices import Sliced
from ..kernel.board import moved, play
from ..kernel.deciding import lower_stock_cards, move_in
from ..kernel.rule_tables import SPACE
from ..kernel.runner import Search
from ..kernel.setup import Setup
from .moves import forced_card

# Besides the cards and `SPACE`, the stock and each foundation have a bit, as a source or a target.
# A free stock card has the source 0, since playing it depends on no other move.
_STOCK = 1 << 53


def _foundation_of(card: int) -> int:
    return 1 << 54 + number(suit_of(card))


class Transfer(NamedTuple):
    """A move. Two that touch nothing in common can be swapped, unless the rules have a cycle."""

    card: int
    source: int
    target: int
    is_progress: bool  # it turns a card up, or plays one from the stock

    @property
    def touches(self) -> int:
        """The card and both its places."""
        return self.card | self.source | self.target


def winning_line(position: Position, search: Search) -> Sliced[tuple[Move, ...]]:
    """The moves to a search's goal, or () if a cycle in the build rule makes them unplayable."""
    columns = _Columns(position, search.setup)
    with suppress(IllegalMoveError):
        for step in _steps(search):
            columns.take(step)
            yield
        with suppress(IllegalMoveError):
            return (
                yield from _as_needed(position, (yield from _without_detours(columns.transfers)))
            )
        # With a cycle, the moves may be playable only in the order that was found.
        return (yield from _as_needed(position, columns.transfers, in_order=True))
    return ()


def _steps(search: Search) -> Iterator[int]:
    """Every step of the win, with those that the records only imply."""
    setup, board = search.setup, search.setup.start
    for record in search.path():
        step, fetched = move_in(search.store.records, record)
        lower = [card | TO_FOUNDATION for card in members(lower_stock_cards(board, step))]
        for implied in [*reversed(members(fetched)), *lower, step] if step else []:
            yield implied
            board = moved(setup, board, implied)
        while card := forced_card(setup, search.store.scratch, board):
            yield card | TO_FOUNDATION
            board = moved(setup, board, card | TO_FOUNDATION)
    if board[3] | board[2] & setup.free == ALL:
        yield from (card | TO_FOUNDATION for card in members(board[2]))


class _Columns:
    """Follows the steps, and finds each card a place."""

    def __init__(self, position: Position, setup: Setup) -> None:
        self.setup, self.board = setup, setup.start
        self.transfers: list[Transfer] = []
        self.lies_on: dict[int, int] = {}
        for column in position.columns:
            cards = [BIT[card] for card in column]
            self.lies_on.update(zip(cards, [SPACE, *cards], strict=False))

    def take(self, step: int) -> None:
        card = step & ALL
        if step & TO_FOUNDATION:
            for carried in self._cards_on(card):
                self._find_place(carried, avoided=card)
            self._transfer(card, _foundation_of(card))
        else:
            self._find_place(card, avoided=0)
        self.board = moved(self.setup, self.board, step)

    def _find_place(self, newcomer: int, avoided: int) -> None:
        """Move a card to a new place, along with the fewest cards that must make way."""
        bases, built, _, _ = self.board
        unseen = (bases | built | SPACE) & ~avoided
        chains: list[tuple[int, list[tuple[int, int]]]] = [(newcomer, [])]
        for card, later in chains:
            for place in members(self.setup.rules.places[number(card)] & unseen & ~self._run(card)):
                unseen ^= place
                chain, holders = [(card, place), *later], self._cards_on(place)
                if len(holders) < (7 if place == SPACE else 1):
                    for link in chain:
                        self._transfer(*link)
                    return
                chains += [(holder, chain) for holder in holders if holder & built]
        raise IllegalMoveError(f"{CARD[newcomer]} has no place")

    def _run(self, card: int) -> int:
        return card + sum(map(self._run, self._cards_on(card)))

    def _cards_on(self, place: int) -> list[int]:
        return [card for card, under in self.lies_on.items() if under == place]

    def _transfer(self, card: int, target: int) -> None:
        bases, _, stock, foundations = self.board
        source = self.lies_on.pop(card, 0)
        if card & stock & ~self.setup.free:
            source = _STOCK
        elif card & foundations:
            source = _foundation_of(card)
        if target <= SPACE:
            self.lies_on[card] = target
        is_progress = bool(card & (stock | bases & ~self.setup.bottoms))
        self.transfers.append(Transfer(card, source, target, is_progress))


def _without_detours(transfers: list[Transfer]) -> Sliced[list[Transfer]]:
    """Where a card moves twice, let it go straight to the second place or stay put, if it can."""
    line: list[Transfer] = []
    unread = transfers[::-1]
    while unread:
        second, between = unread.pop(), 0
        for index in reversed(range(len(line))):
            first = line[index]
            if first.card != second.card:
                between |= first.touches
                continue
            direct = first._replace(target=second.target)
            stays = direct.source == direct.target
            if (stays and first.is_progress) or (
                first.touches & between and second.touches & between
            ):
                line.append(second)
            elif first.touches & between:
                line[index : index + 1] = [] if stays else [direct]
            else:
                del line[index]
                unread += [] if stays else [direct]
            break
        else:
            line.append(second)
        yield
    return line


def _as_needed(
    position: Position, transfers: list[Transfer], *, in_order: bool = False
) -> Sliced[tuple[Move, ...]]:
    """Make progress where it takes the fewest draws, and other moves only as that needs them."""
    # Sets of transfers are bits too. For each transfer: itself, and all that must come before it.
    needs: list[int] = []
    latest: dict[int, int] = {}
    for index, transfer in enumerate(transfers):
        needs.append((2 << index) - 1 if in_order else 1 << index)
        for place in members(transfer.touches):
            needs[index] |= latest.get(place, 0)
        latest.update(dict.fromkeys(members(transfer.touches), needs[index]))

    left = (1 << len(transfers)) - 1
    progress = sum(1 << index for index, transfer in enumerate(transfers) if transfer.is_progress)
    moves: list[Move] = []
    while left and not position.is_won:
        upcoming = [
            BIT[card] for card in position.waste[-1:] + position.stock + position.waste[:-1]
        ]
        draws = {card: count for count, card in enumerate(upcoming)}
        ready = [
            number(one)
            for one in members(progress & left)
            if needs[number(one)] & progress & left == one
        ]
        chosen = min(ready, key=lambda i: draws.get(transfers[i].card, -1), default=number(left))
        for one in members(needs[chosen] & left):
            transfer = transfers[number(one)]
            position, played = play(position, transfer.card, transfer.target)
            moves += played
            left ^= one
            if position.is_won:
                break
        yield
    return tuple(moves)

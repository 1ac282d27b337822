"""Deals by number: our own, and those of three other programs, whose shuffles differ."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...engine import DECK, Card, NotationError, Position, Rules
from ...engine.deals import deal_number
from ..own.position import Mention
from ..plain_text import Line
from .digits import dealt

OURS, GREEN_FELT, KPAT, KLONDIKE_SOLVER = "Game", "Green Felt", "KPat", "Klondike-Solver"


class NumberedDeal(NamedTuple):
    """A program's name for a deal, such as Green Felt #815."""

    program: str
    number: int

    @staticmethod
    def read(program: str, typed: str) -> "NumberedDeal":
        """Raises `NotationError` unless the program has a deal of that number."""
        if program == OURS:
            return NumberedDeal(OURS, deal_number(typed))
        number, numbers = int("".join(filter(str.isdigit, typed))), _SHUFFLES[program][1]
        if number not in numbers:
            raise NotationError(f"{program}'s games run from {numbers[0]} to {numbers[-1]}")
        return NumberedDeal(program, number)

    def position(self, rules: Rules, pass_number: int = 1) -> Position:
        """The opening position."""
        if pass_number != 1:
            raise NotationError(f"a deal starts in pass 1, not in pass {pass_number}")
        if self.program == OURS:
            return Position.deal(self.number, rules)
        deck = _SHUFFLES[self.program][0](self.number)
        return dealt([Mention(Line(1, str(self)), card) for card in deck]).position(rules)

    def __str__(self) -> str:
        return f"{self.program} #{self.number}"


# Each shuffle gives the cards in the order in which they are dealt.


def _green_felt(seed: int) -> list[Card]:
    deck = _suit_by_suit("CDHS")
    for i in [*range(52)] * 7:
        seed = seed * 16807 % (2**31 - 1)
        _swap(deck, i, seed % 52)
    return deck[::-1]


def _kpat(seed: int) -> list[Card]:
    deck = list(DECK)
    for size in range(52, 1, -1):
        seed = (seed * 214013 + 2531011) % 2**31
        _swap(deck, size - 1, (seed >> 16) % size)
    return deck[::-1]


def _klondike_solver(seed: int) -> list[Card]:
    deck, numbers = _suit_by_suit("CDSH"), islice(_klondike_solver_numbers(seed), 1000, None)
    for _ in range(269):
        _swap(deck, next(numbers) % 52, next(numbers) % 52)
    return deck


def _klondike_solver_numbers(seed: int) -> Iterator[int]:
    """Its own generator, in signed 32-bit arithmetic. It throws the first 1,000 numbers away."""
    value, mix, twist = seed, 51651237, 895213268
    for step in range(1000 + 2 * 269):
        if step == 50:
            value = _signed(0x9417B3AF ^ seed ^ (seed >> 15))
        blend = (twist - mix) ^ twist ^ value ^ mix
        mix ^= twist ^ value
        value ^= twist - mix
        twist = _signed(twist ^ value ^ blend)
        value = _signed(value ^ (twist << 7) ^ (mix >> 16) ^ (blend << 8))
        yield value % 2**31


def _signed(number: int) -> int:
    return (number + 2**31) % 2**32 - 2**31


def _suit_by_suit(suits: str) -> list[Card]:
    return [card for suit in suits for card in DECK if card.suit == suit]


def _swap(deck: list[Card], i: int, j: int) -> None:
    deck[i], deck[j] = deck[j], deck[i]


_SHUFFLES = {
    GREEN_FELT: (_green_felt, range(1, 2**32)),
    KPAT: (_kpat, range(1, 2**31)),
    KLONDIKE_SOLVER: (_klondike_solver, range(2**31)),
}

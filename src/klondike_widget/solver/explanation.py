"""`explain`: why a position is lost, how far one can get, and what would have saved it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from textwrap import fill
from time import monotonic
from typing import Any

from ..engine import Card, Move, Position, Rules
from ..engine.words import counted, listed
from ..game import position_of
from ..slices import Sliced, finish
from .budget import DEFAULT_MEMORY, Budget
from .pins import Pins
from .remedies import Swap, find_rule_change, find_swaps
from .solution import Verdict
from .solving import solve_in_slices
from .turning import Turning, face_down_count


@dataclass(frozen=True, repr=False)
class Explanation:
    """Why a position can or cannot be won, by a player who knows where every card lies.

    For a lost one, `never_turned` has face-down cards that are proved never to turn up, in any
    line. `furthest` is the line found that turns up the most. Each of `swaps`, the nearest first,
    is found to make it winnable, and so is playing under `rule_change`.

    For a winnable one, `furthest` wins, and `losing_moves` are proved to lose.
    """

    position: Position
    verdict: Verdict
    never_turned: tuple[Card, ...] = ()
    furthest: tuple[Move, ...] = ()
    swaps: tuple[Swap, ...] = ()
    rule_change: Rules | None = None
    losing_moves: tuple[Move, ...] = ()
    _undecided_moves: int = 0

    @property
    def pins(self) -> tuple[Card, ...]:
        """The cards that lie on those that never turn up, and so can never move."""
        return self._pins.cards

    @property
    def waits_for(self) -> tuple[Card, ...]:
        """The cards that the pins named in `sentences` wait for."""
        return tuple(dict.fromkeys(c for pin in self._pins.told for c in self._pins.waits_for(pin)))

    @property
    def reasons(self) -> dict[Card, str]:
        """For each pin, a sentence on what it waits for and where those cards lie."""
        return {pin: f"{self._pins.reason(pin)}." for pin in self.pins}

    @property
    def sentences(self) -> tuple[str, ...]:
        """The explanation in at most three sentences. Of many pins, it tells of the first few."""
        if self.position.is_won:
            return ("This game is won.",)
        if self.verdict is Verdict.WINNABLE:
            return f"This can be won, in {counted(len(self.furthest), 'move')}.", self._dangers()
        if self.verdict is Verdict.UNKNOWN:
            return ("The time ran out before it was known whether this can be won.",)
        return *self._cause(), self._remedy()

    @cached_property
    def _pins(self) -> Pins:
        return Pins(self.position, self.never_turned)

    def _dangers(self) -> str:
        if self.losing_moves:
            moves = listed(self.losing_moves, joined_by="or")
            return f"It is lost if the next move is {moves}."
        return (
            "No next move was found to lose it."
            if self._undecided_moves
            else "No next move loses it."
        )

    def _cause(self) -> tuple[str, str]:
        if self.never_turned:
            buried = counted(len(self.never_turned), "card never turns", "cards never turn")
            pins = listed([pin.label for pin in self.pins], at_most=7)
            claim = f"This cannot be won: {buried} up, because {pins} can never move."
            return claim, "; ".join(map(self._pins.reason, self._pins.told)) + "."
        end = self.position
        for move in self.furthest:
            end = end.after(move)
        if left := face_down_count(end):
            return (
                "This cannot be won, though no one card was proved to stay face down.",
                f"The best line found leaves {counted(left, 'card')} face down.",
            )
        return (
            "This cannot be won, though no card need stay face down.",
            "The cards cannot all be reached in an order that the foundations take.",
        )

    def _remedy(self) -> str:
        ways = [f"with {one.label} and {other.label} swapped" for one, other in self.swaps[:1]]
        if self.rule_change:
            ways.append(_change_in_words(self.position.rules, self.rule_change))
        if not ways:
            return "No swap of two cards or change of one rule was found to save it."
        return f"It can be won {', or '.join(ways)}."

    def __str__(self) -> str:
        return " ".join(self.sentences)

    def __repr__(self) -> str:
        return f"<Explanation: {self.sentences[0]}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text("\n".join(fill(sentence, 80) for sentence in self.sentences))

    def _repr_svg_(self) -> str:
        from ..pictures.explanation import explanation_picture

        marked = self.never_turned, self.pins, self.waits_for
        return explanation_picture(self.position, *marked, self.sentences)


def _change_in_words(old: Rules, new: Rules) -> str:
    if new.take_back != old.take_back:
        return "if cards may be taken back from the foundations"
    if new.passes != old.passes:
        return "with one more pass" if new.passes else "with no limit on passes"
    if new.spaces != old.spaces:
        return f"if {'any card' if new.spaces == 'any' else 'a King'} may fill an empty column"
    if new.build != old.build:
        return f"if columns are built in any {'other ' if new.build == 'other suit' else ''}suit"
    return f"in Draw {new.draw_count}"


def explain(position: object, rules: Rules | None = None, *, seconds: float = 2) -> Explanation:
    """Say why a Position, a Game, a board or a numbered deal under `rules` can or cannot be won.

    It looks at the face-down cards. What is not proved or found within `seconds` is left out.
    """
    return finish(explain_in_slices(position_of(position, rules), seconds=seconds))


def explain_in_slices(position: Position, *, seconds: float) -> Sliced[Explanation]:
    """`explain` as a generator that pauses every few milliseconds. The pauses cost no `seconds`."""
    budget = Budget(seconds, None, DEFAULT_MEMORY, None)
    return (yield from budget.timing(_explanation(position, seconds, budget)))


def _explanation(position: Position, seconds: float, budget: Budget) -> Sliced[Explanation]:
    solution = yield from solve_in_slices(position, seconds=seconds)
    if solution.verdict is Verdict.UNKNOWN:
        return Explanation(position, solution.verdict)

    if solution.verdict is Verdict.WINNABLE:
        moves = [move for move in position.legal_moves if move != solution.moves[0]]
        verdicts: dict[Move, Verdict] = {}

        def judge(move: Move) -> Sliced[None]:
            verdicts[move] = (yield from solve_in_slices(position.after(move))).verdict

        yield from _by_turns(map(judge, moves), budget)
        losing = tuple(move for move in moves if verdicts.get(move) is Verdict.UNWINNABLE)
        winning = list(verdicts.values()).count(Verdict.WINNABLE)
        return Explanation(
            position,
            solution.verdict,
            furthest=solution.moves,
            losing_moves=losing,
            _undecided_moves=len(moves) - len(losing) - winning,
        )

    turning = Turning(position)
    swaps: list[Swap] = []
    rules: list[Rules] = []
    remedies = find_swaps(position, swaps), find_rule_change(position, rules)
    yield from _by_turns([turning.prove(), turning.go_furthest(), *remedies], budget)
    found = turning.never_turned, turning.furthest, tuple(swaps), next(iter(rules), None)
    return Explanation(position, solution.verdict, *found)


def _by_turns(jobs: Iterable[Sliced[None]], budget: Budget) -> Sliced[None]:
    """Share the time evenly between some jobs, until they are done or it is up."""
    spent = dict.fromkeys(jobs, 0.0)
    while spent and not budget.interruption():
        job, start = min(spent, key=spent.__getitem__), monotonic()
        try:
            next(job)
            spent[job] += monotonic() - start
        except StopIteration:
            del spent[job]
        yield

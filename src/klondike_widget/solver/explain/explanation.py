"""`explain`: why a position is lost, how far one can get, and what would have saved it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from textwrap import fill
from time import monotonic
from typing import TYPE_CHECKING, Any, NoReturn

from ...engine import Card, Move, Position, Rules
from ...engine.position import deal_of, position_of
from ...engine.rules import RulesLike
from ...engine.words import counted, listed
from ...slices import Sliced, finish
from ..budget import DEFAULT_MEMORY, Budget
from ..solution import ENDINGS, Limit, Solution, Verdict, neither_true_nor_false
from ..solving import solve_in_slices
from .remedies import Remedies, Swap
from .story import Story, story_of, story_of_a_search
from .turning import Turning

if TYPE_CHECKING:
    from ...pictures.viewing import Viewer

_DEFAULT_SECONDS = 2


@dataclass(frozen=True, repr=False)
class Explanation:
    """Why a position can or cannot be won, by a player who knows where every card lies.

    `print` tells it. In a notebook it shows the cards that it names, and steps along `furthest`.

    Attributes:
        position: The position that is explained.
        verdict: Whether it can be won.
        never_turned: Face-down cards that are proved never to turn up, in any line of play. There
            may be others.
        furthest: The line found that turns up the most cards. In a winnable position it wins.
        swaps: Up to three pairs of cards whose exchange makes it winnable. Those that move a card
            of the story come first, and then the nearest.
        rule_change: `Rules` that differ in one point and under which it can be won, or None.
            Take-backs are tried first, then passes, the draw, spaces and building.
        losing_moves: In a winnable position, the next moves that are proved to lose it.
        limit: `"seconds"` or `"max_nodes"`, if that limit left something undecided.
        deal: The deal's number, if `position` is the opening position of one that was named.

    Example:
        >>> why = explain(68, max_nodes=10_000)
        >>> why.sentences[0]
        'This cannot be won: Q♠ can never move.'
        >>> solve(why.position.swapped(*why.swaps[0])).verdict
        Verdict.WINNABLE
    """

    position: Position
    verdict: Verdict
    never_turned: tuple[Card, ...] = ()
    furthest: tuple[Move, ...] = ()
    swaps: tuple[Swap, ...] = ()
    rule_change: Rules | None = None
    losing_moves: tuple[Move, ...] = ()
    limit: Limit | None = None
    _story: Story = field(default_factory=Story)
    deal: int | None = field(default=None, compare=False)

    @property
    def pins(self) -> tuple[Card, ...]:
        """The cards to blame, each of which is proved never to move.

        Where `solve` or `Game.review` blames cards, they are these, on every machine. For a few
        hard deals only `explain` looks long enough to find any.
        """
        return self._story.stuck

    @property
    def reasons(self) -> dict[Card, str]:
        """For each pin, and each other card of the story, the sentence that says what stops it."""
        return dict.fromkeys(self.pins, self._story.lines[0]) | self._story.reasons

    @property
    def closes(self) -> bool:
        """Whether `sentences` prove the loss by themselves, with a cause for every card needed.

        If not, the only proof is that every line of play was tried.
        """
        return self._story.closes

    @property
    def sentences(self) -> tuple[str, ...]:
        """The verdict, a line for each card of the story, and what would have saved the game."""
        ending = ENDINGS[self.limit or "seconds"]
        if self.position.is_won:
            return ("This game is won.",)
        if self.verdict is Verdict.UNKNOWN:
            return (f"{ending} before it was known whether this can be won.",)
        if self.verdict is Verdict.UNWINNABLE:
            headline = ": ".join(filter(None, ["This cannot be won", self._story.headline]))
            return f"{headline}.", *self._story.lines, self._remedy(ending)
        losing = listed(self.losing_moves, joined_by="or")
        dangers = [f"It is lost if the next move is {losing}."] if losing else []
        dangers += [f"{ending} before every next move was tried."] if self.limit else []
        win = f"This can be won, in {counted(len(self.furthest), 'move')}."
        return win, *(dangers or ["It can still be won after any next move."])

    @property
    def marks(self) -> dict[str, tuple[Card, ...]]:
        """The cards that `sentences` name: as "stuck", "rival" or "needed", and to "swap"."""
        story, swap = self._story, self.swaps[0] if self.swaps else ()
        marks = {"stuck": story.stuck, "rival": story.rivals, "needed": story.needed, "swap": swap}
        return {kind: cards for kind, cards in marks.items() if cards}

    def _remedy(self, ending: str) -> str:
        ways = [f"with {one.label} and {other.label} swapped" for one, other in self.swaps[:1]]
        if self.rule_change:
            ways.append(_change_in_words(self.position.rules, self.rule_change))
        if ways:
            return f"It can be won {', or '.join(ways)}."
        if self.limit:
            return f"{ending} before a way to save it was found."
        return "No swap of two cards or change of one rule was found to save it."

    def __bool__(self) -> NoReturn:
        raise neither_true_nor_false("an Explanation")

    def __str__(self) -> str:
        return "\n".join(self.sentences)

    def __repr__(self) -> str:
        return f"<Explanation: {self.sentences[0]}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text("\n".join(fill(line, 100, subsequent_indent="  ") for line in self.sentences))

    def _repr_svg_(self) -> str:
        from ...pictures.explanation import explanation_picture

        return explanation_picture(self.position, self.marks, self.sentences)

    def _repr_html_(self) -> str | None:
        return self._viewer_()._repr_html_()

    def _viewer_(self) -> Viewer:
        from ...pictures.viewing import Viewer

        return Viewer(
            self.position,
            self.furthest,
            deal=self.deal,
            still=self._repr_svg_(),
            summary=str(self),
            marks=self.marks,
        )


def _change_in_words(old: Rules, new: Rules) -> str:
    if new.take_back != old.take_back:
        return "if cards may be taken back from the foundations"
    if new.passes != old.passes:
        return "with one more pass" if new.passes else "with no limit on passes"
    if new.spaces != old.spaces:
        return f"if {'any card' if new.spaces == 'any' else 'a King'} may fill an empty column"
    if new.build != old.build:
        but = " but its own" if new.build == "other suit" else ""
        return f"if a card may be built on any suit{but}"
    return f"in Draw {new.draw_count}"


def explain(
    position: object,
    rules: RulesLike = None,
    *,
    seconds: float | None = None,
    max_nodes: int | None = None,
) -> Explanation:
    """Why can it not be won? Names the cards that lock each other in, and what would save it.

    It sees the face-down cards, and works under any rules. For a position that can be won, it
    names the next moves that would lose it.

    The search for a story is the same whatever the limits, and may take a second or two
    more. Anything else that is not found within the limits is left out.

    Args:
        position: A deal's number, a `Position`, a `Game` or a board.
        rules: For a deal's number: `Rules`, or the number of cards to draw.
        seconds: The time allowed. It is 2 by default, or no limit if `max_nodes` is given.
        max_nodes: How many positions each of its searches may look at. Given without `seconds`,
            it makes the result the same on every machine.

    Returns:
        An `Explanation`.

    Example:
        >>> print(explain(68, max_nodes=10_000))
        This cannot be won: Q♠ can never move.
        Q♠ needs K♥ or K♦ (both under it) to lie on, or 5♠ (under it) to reach its foundation.
        It can be won with 5♠ and Q♠ swapped, or if any card may fill an empty column.
    """
    start = position_of(position, rules)
    found = finish(explain_in_slices(start, seconds=seconds, max_nodes=max_nodes))
    return replace(found, deal=deal_of(position))


def explain_in_slices(
    position: Position,
    *,
    seconds: float | None = None,
    max_nodes: int | None = None,
    is_lost: bool = False,
) -> Sliced[Explanation]:
    """`explain` as a generator that pauses every few milliseconds. The pauses cost no `seconds`.

    A caller that has proved the loss says so, and it is not proved again.
    """
    seconds = _DEFAULT_SECONDS if seconds is None and max_nodes is None else seconds
    began, solution = monotonic(), Solution(Verdict.UNWINNABLE)
    if not is_lost:
        solution = yield from solve_in_slices(position, seconds=seconds, max_nodes=max_nodes)
        seconds = seconds and max(seconds - (monotonic() - began), 0)
    is_open = solution.verdict is Verdict.UNKNOWN
    is_worth_a_look = solution.nodes if is_open else solution.verdict is Verdict.UNWINNABLE
    story = (yield from story_of(position)) if is_worth_a_look else None
    if is_open and not (story and story.headline):  # a card to blame would prove the loss
        return Explanation(position, solution.verdict, limit=solution.limit)
    budget = Budget(seconds, max_nodes, DEFAULT_MEMORY, None)
    work = _loss(position, story, budget) if story else _win(position, solution.moves, budget)
    return (yield from budget.timing(work))


def _win(position: Position, line: tuple[Move, ...], budget: Budget) -> Sliced[Explanation]:
    def judge(move: Move) -> Sliced[None]:
        after[move] = yield from solve_in_slices(position.after(move), max_nodes=budget.nodes)

    after: dict[Move, Solution] = {}
    moves = [move for move in position.legal_moves if move != line[0]]
    limit = yield from _by_turns(map(judge, moves), budget)
    limit = limit or next((each.limit for each in after.values() if each.limit), None)
    losing = tuple(m for m in moves if m in after and after[m].verdict is Verdict.UNWINNABLE)
    return Explanation(position, Verdict.WINNABLE, (), line, losing_moves=losing, limit=limit)


def _loss(position: Position, story: Story, budget: Budget) -> Sliced[Explanation]:
    turning, remedies = Turning(position), Remedies(position, budget.nodes)
    jobs = turning.prove(budget.nodes), turning.go_furthest(budget.nodes)
    more = remedies.find_swaps({*story.stuck, *story.reasons}), remedies.find_rule_change()
    limit = yield from _by_turns([*jobs, *more], budget)
    never_turned = tuple(
        card
        for column in position.columns
        for depth, card in enumerate(column.face_down)
        if card in turning.never_turned or {*story.stuck} & {*tuple(column)[depth + 1 :]}
    )
    story = story if story.headline else story_of_a_search(position, never_turned)
    found = never_turned, turning.furthest, tuple(remedies.swaps), remedies.rule_change
    return Explanation(position, Verdict.UNWINNABLE, *found, (), limit or remedies.limit, story)


def _by_turns(jobs: Iterable[Sliced[None]], budget: Budget) -> Sliced[Limit | None]:
    """Share the time evenly between some jobs, and return the limit if it cuts them short."""
    spent = dict.fromkeys(jobs, 0.0)
    while spent:
        if limit := budget.interruption():
            return limit
        job, start = min(spent, key=spent.__getitem__), monotonic()
        try:
            next(job)
            spent[job] += monotonic() - start
        except StopIteration:
            del spent[job]
        yield
    return None

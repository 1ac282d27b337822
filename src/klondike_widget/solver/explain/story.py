"""Which cards lose a game, in words. `solve`, `explain` and a review all quote this."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...bitboards.cards import ALL, BIT, CARD, card_set, due_cards, members, size, suit_of
from ...engine import Card, Position
from ...engine.words import listed
from ...slices import Sliced, cached
from ..kernel.rule_tables import SPACES
from .proof import EasierGame, Proof, Stage
from .turning import Turning

_NODES_FOR_STUCK_CARDS = 10_000
_MOST_STUCK_CARDS = 3  # of those that only a search can blame
_MOST_STORIES_KEPT = 16


@dataclass(frozen=True)
class Story:
    """The cause of a loss. It *closes* if its lines prove the loss by themselves."""

    headline: str = ""  # a clause, such as "Q♠ can never move"
    lines: tuple[str, ...] = ()
    stuck: tuple[Card, ...] = ()  # the cards of the headline, if they can never move
    rivals: tuple[Card, ...] = ()  # the cards of the headline, if any one of them might
    needed: tuple[Card, ...] = ()  # the other cards that the lines name
    reasons: dict[Card, str] = field(default_factory=dict, compare=False)  # each card's own line
    closes: bool = False


_stories: dict[Position, Story] = {}


def story_of(position: Position) -> Sliced[Story]:
    """The story of a lost position. It is the same on every machine.

    One with a headline proves the loss, so it may also be asked of a position that is undecided.
    """
    return cached(_stories, _MOST_STORIES_KEPT, position, _find_story(position))


def _find_story(position: Position) -> Sliced[Story]:
    game = EasierGame(position)
    if proof := (yield from game.prove()):
        return _Teller(position, game, proof).story()
    turning = Turning(position)
    yield from turning.prove(_NODES_FOR_STUCK_CARDS)
    return story_of_a_search(position, turning.never_turned)


def story_of_a_search(position: Position, never_turned: tuple[Card, ...]) -> Story:
    """With no proof to tell, blame the cards that lie on the most of those that never turn up."""
    depths = [sum(card in never_turned for card in column) for column in position.columns]
    deepest = sorted(zip(depths, position.columns, strict=True), reverse=True)[:_MOST_STUCK_CARDS]
    stuck = card_set(column[depth] for depth, column in deepest if depth)
    return Story(
        f"{_labels(stuck)} can never move" if stuck else "",
        ("No short reason was found. The only proof is that every line of play was tried.",),
        _cards(stuck),
    )


class _Teller:
    """Puts a proof into words: for each bound card, what it needs and what keeps that from it."""

    def __init__(self, position: Position, game: EasierGame, proof: Proof) -> None:
        self._game, (self._bound, self._stages) = game, proof
        self._columns = [[BIT[card] for card in column] for column in position.columns]
        self._waste, self._outside = card_set(position.waste), game.stock | game.foundations
        self._staying = _union(stage.staying for stage in self._stages)
        self._out_of_reach = game.stock & ~self._stages[0].ready
        self._named: list[int] = []  # so far, in order

    def story(self) -> Story:
        """Each line is about a card that an earlier one names, where possible."""
        unmoved = self._bound & ~_union(stage.moved for stage in self._stages)
        stuck = unmoved & ~self._outside or unmoved & self._game.stock
        if not self._bound:  # the order of the stock is enough
            stuck = self._name(self._out_of_reach & -self._out_of_reach)
        blamed = stuck or self._bound
        rivalry = "block each other" if size(blamed) > 1 else "blocks the way"
        alike: dict[tuple[str, str], int] = {}  # cards that can share a line
        while untold := self._bound & ~sum(alike.values()):
            card = next(c for c in self._named + members(blamed) + members(untold) if c & untold)
            words = self._where(self._name(card)), self._needs(card)
            alike[words] = alike.get(words, 0) | card
        lines = {
            cards: f"{_labels(cards)}{where} {'need' if size(cards) > 1 else 'needs'} {needs}."
            for (where, needs), cards in alike.items()
        }
        return Story(
            f"{_labels(blamed)} {'can never move' if stuck else rivalry}",
            (*lines.values(), *self._last_lines(" ".join(lines.values()))),
            _cards(stuck),
            _cards(blamed ^ stuck),
            _cards(_union(self._named) & ~blamed),
            {card: line for cards, line in lines.items() for card in _cards(cards)},
            closes=True,
        )

    def _where(self, card: int) -> str:
        """Where a card lies, unless it simply covers some face-down ones."""
        if card & self._game.in_own_space:
            return ", at the bottom of a column,"
        if card & self._game.built:
            return f", on {_labels(self._name(self._lies_on(card)))},"
        return f", {self._pile(card)}," if card & self._outside else ""

    def _needs(self, card: int) -> str:
        """Each way in which a card could leave, with what stands in that way."""
        game, needs = self._game, []
        stages = [s for s in self._stages if card & s.ready & (s.staying | ~s.moved | ~s.places)]
        seen = _union(stage.places for stage in stages)
        rivals = game.group[card] & self._bound & ~card
        contest = f"wanted by {_labels(rivals)} too" if rivals else "which then cannot go up"
        places = game.places[card] & ~(self._lies_on(card) if card & game.built else 0)
        if causes := {p: self._why_no_place(p, card, seen, contest) for p in members(places & ALL)}:
            needs.append(f"{self._with_causes(causes, 'or')} to lie on")
        if places & SPACES and not card & game.in_own_space:
            needs.append("an empty column" + (f" ({contest})" if rivals and seen & SPACES else ""))
        # A card that is wanted only as a place gains nothing by going to its foundation.
        if card & (self._staying | ~self._outside) or (card & game.stock and self._out_of_reach):
            needs.append(self._way_up(card, stages))
        return ", or ".join(filter(None, needs)) or "a place that these rules do not give"

    def _why_no_place(self, place: int, card: int, seen: int, contest: str) -> str:
        """`seen` has the places that are in the columns at some time when the card waits."""
        cause = self._why_not_free(place, card)
        if not cause and place & self._outside & (self._bound | ~seen):
            is_placed = any(place & stage.places for stage in self._stages)
            cause = "waiting for a place" if is_placed else "with nowhere to go"
            cause = cause if place & self._bound else "on the foundations for good"
        is_contested = place & seen and not sum(self._over(place)) & self._game.built
        return ", and ".join(filter(None, [cause, contest if is_contested else ""]))

    def _way_up(self, card: int, stages: list[Stage]) -> str:
        """What keeps a card from its foundation: at each stage, one card of its suit is enough."""
        causes: dict[int, str] = {}
        for stage in reversed(stages):
            lower = suit_of(card) & 2 * card - 1 & ~stage.sent
            if not lower or sum(causes) & lower & ~stage.ready:
                continue
            if buried := members(lower & ~stage.ready):
                best = max(buried, key=lambda c: (card in self._over(c), c in self._named, c))
                causes[best] = self._why_not_free(best, card)
            else:
                due = lower & due_cards(stage.sent)
                holders = self._name(self._game.holding_back(due, stage.places, stage.staying))
                held = _union(self._game.places[c] for c in members(holders)) & suit_of(due)
                cause = "no {} on it" if held & -held == card else "where {} must lie"
                causes[held & -held] = cause.format(_labels(holders, "or"))
        itself = causes.pop(card, "")
        ways = [self._with_causes(dict(reversed(causes.items())), "and"), itself]
        return f"{' and '.join(filter(None, ways))} to reach its foundation" if any(ways) else ""

    def _why_not_free(self, needed: int, card: int) -> str:
        if over := self._over(needed):
            return "under it" if card in over else f"under {_labels(self._name(sum(over)))}"
        return f"out of reach {self._pile(needed)}" if needed & self._out_of_reach else ""

    def _last_lines(self, told: str) -> Iterator[str]:
        """The causes that several cards share."""
        game, start = self._game, self._stages[0]
        if "an empty column" in told:
            held = self._bound & ~game.built & ~(game.in_own_space & start.places)
            if count := sum(bool(sum(column) & held) for column in self._columns):
                which = {1: "One column holds", 7: "Every column holds"}.get(
                    count, f"{count} columns hold"
                )
                yield f"{which} one of these cards, and cannot be emptied before it moves."
        if hidden := self._out_of_reach & _union(self._named):
            first = game.stock & start.ready & ~start.moved
            what = _labels(hidden) if size(hidden) == 1 else "A card that is out of reach"
            until = f", unless {_labels(first, 'or')} is played first" if first else ""
            yield f"{what} never comes to the top of the waste{until}."

    def _over(self, card: int) -> list[int]:
        """The bound cards that cover it. Those of a run go along when its first card moves."""
        above = next((c[c.index(card) + 1 :] for c in self._columns if card in c), [])
        return [c for c in above if c & self._bound and (c == above[0] or not c & self._game.built)]

    def _lies_on(self, card: int) -> int:
        return next((c[c.index(card) - 1] for c in self._columns if card in c[1:]), 0)

    def _pile(self, card: int) -> str:
        pile = "waste" if card & self._waste else "stock"
        return "on the foundations" if card & self._game.foundations else f"in the {pile}"

    def _with_causes(self, causes: dict[int, str], joined_by: str) -> str:
        """For example `K♦ or K♥ (both under it)`."""
        alike: dict[str, int] = {}
        for card, cause in causes.items():
            alike[cause] = alike.get(cause, 0) | self._name(card)
        every = {1: "", 2: "both "}
        return f" {joined_by} ".join(
            f"{_labels(cards, joined_by)} ({every.get(size(cards), 'all ')}{cause})"
            for cause, cards in alike.items()
        )

    def _name(self, cards: int) -> int:
        """Note that the story names some cards."""
        self._named += members(cards)
        return cards


def _union(sets: Iterable[int]) -> int:
    return sum({card for cards in sets for card in members(cards)})


def _cards(cards: int) -> tuple[Card, ...]:
    """Highest first."""
    return tuple(CARD[card] for card in reversed(members(cards)))


def _labels(cards: int, joined_by: str = "and") -> str:
    return listed([card.label for card in _cards(cards)], at_most=52, joined_by=joined_by)

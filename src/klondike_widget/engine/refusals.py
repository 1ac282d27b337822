"""Why a move is not allowed, in a player's words. `Position.legal_moves` decides; this explains."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from .cards import ACE, DECK, SUITS, Card
from .moves import Destination
from .piles import Column, Pile
from .rules import Rules
from .words import counted, listed

_RANK_NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
_MOST_NAMED = 4  # a longer list of cards explains nothing


def why_no_draw(waste: Pile, rules: Rules) -> str:
    """Why a click on the empty stock does nothing."""
    if not waste:
        return "the stock and the waste are both empty"
    passes = counted(rules.passes or 0, "pass", "passes")
    return f"the stock is empty, and the rules allow only {passes}"


def why_not_moved(
    card: Card,
    to: Destination | None,
    waste: Pile,
    foundations: Sequence[Pile],
    columns: Sequence[Column],
    rules: Rules,
) -> str:
    """The rule that keeps a card from going there."""
    foundation = foundations[SUITS.index(card.suit)]
    # One answer for the stock and the columns, so that a refusal gives no hidden card away.
    if not any(card in pile for pile in (waste, foundation, *(c.face_up for c in columns))):
        return f"{card.label} is still face down"
    if card in waste[:-1]:
        return f"only the waste's top card plays, and that is {waste[-1].label}"
    if card in foundation[:-1]:
        return f"{card.label} is on its foundation, under {foundation[-1].label}"
    if not isinstance(to, int):
        return _why_not_up(card, foundation, columns)
    if card in foundation and not rules.take_back:
        return f"these rules do not let {card.label} come back from its foundation"
    run = columns[to - 1].face_up
    if card in run:
        return f"{card.label} is already in column {to}"
    return _why_not_on(card, run[-1], to, rules) if run else _why_not_to_space(card, rules)


def _why_not_up(card: Card, foundation: Pile, columns: Sequence[Column]) -> str:
    if card in foundation:
        return f"{card.label} is already on its foundation"
    for column in columns:
        if card in column.face_up[:-1]:
            cover = column.face_up[-1].label
            return f"cards go to a foundation one at a time, and {card.label} is under {cover}"
    wanted = Card(ACE + len(foundation), card.suit)
    return f"{card.label} cannot go up yet: its foundation needs {wanted.label} next"


def _why_not_on(card: Card, last: Card, number: int, rules: Rules) -> str:
    needs = _names(under for under in DECK if rules.allows(card, under))
    if not needs and rules.allows(card, None):
        needs = ["an empty column"]
    if not needs:
        return f"these rules do not let {card.label} go on any card"
    if len(needs) > _MOST_NAMED:
        return f"these rules do not let {card.label} go on {last.label}"
    need = listed(needs, joined_by="or")
    return f"{card.label} needs {need}, and column {number} ends in {last.label}"


def _why_not_to_space(card: Card, rules: Rules) -> str:
    allowed = _names(each for each in DECK if rules.allows(each, None))
    if not 0 < len(allowed) <= _MOST_NAMED:
        refused = card.label if allowed else "any card"
        return f"these rules do not let {refused} go to an empty column"
    only = listed(allowed, joined_by="or")
    return f"only {only} goes to an empty column, and {card.label} is not one"


def _names(cards: Iterable[Card]) -> list[str]:
    """Cards that come rank by rank, in few words: `a King`, `a black 8`, `7♥`."""
    names = []
    for rank, group in groupby(cards, lambda card: card.rank):
        alike, name = list(group), _RANK_NAMES.get(rank, rank)
        if len(alike) == 4:
            names.append(f"{'an' if rank in (ACE, 8) else 'a'} {name}")
        elif len(alike) == 2 and alike[0].is_red == alike[1].is_red:
            names.append(f"a {'red' if alike[0].is_red else 'black'} {name}")
        else:
            names += [card.label for card in alike]
    return names

"""The checks of lesson 2, on the rules."""

from collections.abc import Callable, Iterable
from itertools import pairwise, product
from typing import Any

from .. import search
from ..engine import DECK, Card, Position, Rules
from ..engine.errors import quoted
from ..engine.position import FULL_FOUNDATIONS
from ..studies.surveys import Survey
from .exercises import NotYet, exercise, require

FEWEST_PASSES = {352: 2, 424: 1, 63: 3, 10: None, 710: None}  # the last can be won in four


@exercise("goes-up")
def goes_up(rule: Callable[..., object]) -> None:
    for suit, height in product(FULL_FOUNDATIONS, range(14)):
        pile = suit[:height]
        name = f"the {pile[-1].label}" if pile else "an empty foundation"
        right = " ".join(c.label for c in (suit if pile else DECK) if c.rank == height + 1)
        try:
            yours = " ".join(card.label for card in DECK if rule(card, pile))
        except IndexError:
            raise NotYet(f"on {name}, your rule looks for a card that is not there.") from None
        words = f"{name} takes {right or 'nothing'}. Your rule allows {yours or 'nothing'}."
        require(yours == right, words)


@exercise("fatal")
def fatal(fatal_moves: Callable[[search.Graph, Position], Any]) -> None:
    graph = search.graph(search.puzzle(2, "micro"))
    for position in graph.positions:
        yours = fatal_moves(graph, position)
        require(isinstance(yours, Iterable), f"return a list of moves, not {quoted(yours)}.")
        moves = () if position in graph.lost else position.legal_moves
        right = sorted(str(move) for move in moves if position.after(move) in graph.lost)
        said = sorted(map(str, yours))
        state = "This position is lost already" if position in graph.lost else "Here it can be won"
        require(said == right, f"you said {said}, not {right}. {state}.", position)


@exercise("passes")
def passes(fewest_passes: Callable[[int], object]) -> None:
    for deal, fewest in FEWEST_PASSES.items():
        right, yours = fewest or "None, since three passes are not enough", fewest_passes(deal)
        words = f"for Game #{deal} the answer is {right}, and you said {quoted(yours)}."
        require(yours == fewest, words)


@exercise("interval")
def interval(survey: Any) -> str:
    require(isinstance(survey, Survey), "`mine` should be what `survey` returns.")
    deals = sorted(row.deal for row in survey.rows if isinstance(row.deal, int))
    steps = {later - deal for deal, later in pairwise(deals)}
    require(
        survey.rules == Rules(draw_count=1) and len(deals) == len(survey),
        "keep to Draw 1, with the usual rules and numbered deals.",
    )
    require(not survey.interrupted, "that survey was cut short. Let it finish.")
    require(0 not in steps, "a deal that is solved twice tells us nothing new. Use each once.")
    require(
        len(steps) <= 1 or len(deals) not in (len(survey.winnable), len(survey.unwinnable)),
        "deals that were picked for their verdict are no fair sample. Use a range.",
    )
    low, high = survey.win_rate.interval
    width = f"interval is {100 * (high - low):.1f} points wide."
    require(high - low < 0.2, f"the {width}")
    return f"The {width}"


@exercise("corner")
def corner(build: Callable[[Card, Card], bool]) -> None:
    try:
        rules = Rules(build=build)
    except ValueError as error:
        raise NotYet(f"{error}.") from None
    for under, card in product(DECK, DECK):
        fits = (under.rank - card.rank) % 13 == 1 and card.is_red != under.is_red
        words = f"{'refuses' if fits else 'allows'} the {card.label} on the {under.label}"
        require(rules.allows(card, under) == fits, f"your rule {words}.")

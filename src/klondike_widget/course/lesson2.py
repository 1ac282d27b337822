"""The checks of lesson 2, on the rules."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise, product

from ..engine import DECK, Card, IllegalMoveError, Position, Rules
from ..engine.errors import quoted
from ..engine.piles import Pile
from ..engine.position import FULL_FOUNDATIONS
from ..formats.moves import MovesLike, read_moves
from ..search.feedback import Feedback
from ..studies.surveys import Survey
from .exercises import correct, exercise, not_yet

FEWEST_PASSES = {352: 2, 424: 1, 63: 3, 10: None, 710: None}  # the last can be won in four


@exercise("goes-up")
def goes_up(rule: Callable[[Card, Pile], object]) -> Feedback:
    for suit, height in product(FULL_FOUNDATIONS, range(14)):
        pile = suit[:height]
        name = f"the {pile[-1].label}" if pile else "an empty foundation"
        fits = [card for card in (suit if pile else DECK) if card.rank == height + 1]
        try:
            yours = [card for card in DECK if rule(card, pile)]
        except IndexError:
            return not_yet(f"on {name}, your rule looks for a card that is not there.")
        if yours != fits:
            right, wrong = (" ".join(c.label for c in each) or "nothing" for each in (fits, yours))
            return not_yet(f"{name} takes {right}. Your rule allows {wrong}.")
    return correct()


@exercise("refusal")
def refusal(line: MovesLike) -> Feedback:
    try:
        moves = list(read_moves(line))
    except ValueError as error:
        return not_yet(f"{error}.")
    position = Position.deal(42)
    for number, move in enumerate(moves, start=1):
        try:
            position = position.after(move)
        except IllegalMoveError as error:
            if number < len(moves):
                return not_yet(f"{move} is refused, and it is not your last move.")
            if "only a King" not in str(error):
                return not_yet(f"it is refused for another reason: {error}.")
            return correct(f"The answer was: {error}.")
    return not_yet("no move was refused.")


@exercise("passes")
def passes(fewest_passes: Callable[[int], object]) -> Feedback:
    for deal, fewest in FEWEST_PASSES.items():
        if (yours := fewest_passes(deal)) != fewest:
            right = fewest or "None, since three passes are not enough"
            return not_yet(f"for Game #{deal} the answer is {right}, and you said {quoted(yours)}.")
    return correct()


@exercise("interval")
def interval(survey: object) -> Feedback:
    if not isinstance(survey, Survey):
        return not_yet("`mine` should be what `survey` returns.")
    deals = sorted(row.deal for row in survey.rows if isinstance(row.deal, int))
    steps = {later - deal for deal, later in pairwise(deals)}
    if survey.rules != Rules(draw_count=1) or len(deals) < len(survey):
        return not_yet("keep to Draw 1, with the usual rules and numbered deals.")
    if survey.interrupted:
        return not_yet("that survey was cut short. Let it finish.")
    if 0 in steps:
        return not_yet("a deal that is solved twice tells us nothing new. Use each once.")
    if len(steps) > 1 and len(deals) in (len(survey.winnable), len(survey.unwinnable)):
        return not_yet("deals that were picked for their verdict are no fair sample. Use a range.")
    low, high = survey.win_rate.interval
    width = f"interval is {100 * (high - low):.1f} points wide."
    return correct(f"The {width}") if high - low < 0.2 else not_yet(f"the {width}")


@exercise("corner")
def corner(build: Callable[[Card, Card], bool]) -> Feedback:
    try:
        rules = Rules(build=build)
    except ValueError as error:
        return not_yet(f"{error}.")
    for under, card in product(DECK, DECK):
        fits = (under.rank - card.rank) % 13 == 1 and card.is_red != under.is_red
        if rules.allows(card, under) != fits:
            does = "refuses" if fits else "allows"
            return not_yet(f"your rule {does} the {card.label} on the {under.label}.")
    return correct()

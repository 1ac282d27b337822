"""A story is read as a student would read it, and each claim is held against a plain search."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from klondike_widget import Card, NotationError, Position, Rules, Verdict, solve
from klondike_widget.engine import DECK
from klondike_widget.slices import finish
from klondike_widget.solver.explain.proof import EasierGame
from klondike_widget.solver.explain.story import story_of
from tests.positions import KINDS_OF_BUILD, cards, endgame, laid_out, random_rules

MOST_POSITIONS = 150
CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
CARDS = rf"{CARD}(?:(?:, | or | and ){CARD})*"


def named(text):
    return [Card.parse(name) for name in re.findall(CARD, text)]


def story(position):
    return finish(story_of(position))


def reached(start, barred=()):
    """The first positions that legal moves reach, if no barred card is moved."""
    found = {start: None}
    for position in (queue := [start]):
        for move in position.legal_moves:
            if move.card not in barred and (later := position.after(move)) not in found:
                found[later] = queue.append(later)
        if len(found) > MOST_POSITIONS:
            break
    return queue


def cards_over(position, card):
    return next((tuple(c)[tuple(c).index(card) + 1 :] for c in position.columns if card in c), ())


def check(start, told):
    """Fail if a claim is false, or a cause is missing. Returns the kinds of claim made."""
    positions, kinds, text = reached(start), set(), " ".join(told.lines)
    movable = {move.card for position in positions for move in position.legal_moves}
    assert not any(position.is_won for position in positions)
    assert not movable & set(told.stuck)
    assert named(told.headline) == [*told.stuck, *told.rivals] != []
    assert set(named(text)) == {*told.stuck, *told.rivals, *told.needed}

    hidden = set()
    for card, line in told.reasons.items():
        subject, needs = re.split(" needs? ", line)
        places = {place for place in DECK if start.rules.allows(card, place)}
        assert places <= set(named(line)), "a place is passed over"
        if "bottom of a column" not in subject:
            assert ("an empty column" in needs) == start.rules.allows(card, None)
        assert not named(re.sub(rf"({CARDS} |an empty column )\(.*?\)|no {CARDS} on it", "", needs))
        for names, cause in re.findall(rf"({CARDS}) \((?:both |all )?(.*?)\)", needs):
            assert set(named(cause)) <= set(told.reasons), "a card in the way is not explained"
            kinds |= {kind := re.match("under|out|with no|wait|on the|want|wh[ie]", cause)[0]}
            for needed in named(names):
                if kind == "under":
                    over = named(cause.split(", and")[0]) or [card]
                    assert set(over) <= set(cards_over(start, needed))
                if kind in ("with no", "wait"):
                    assert needed in told.reasons
                if kind in ("with no", "on the"):
                    assert not any(needed in c for p in positions for c in p.columns)
                if kind == "out":
                    hidden.add(needed)
                for rival in named(cause.partition("wanted by")[2]):
                    assert start.rules.allows(rival, needed)

    if hidden:
        first = named(told.lines[-1].partition("unless")[2])
        assert "never comes to the top of the waste" in told.lines[-1]
        assert set(first) <= set(told.reasons)
        assert not hidden & {card for p in reached(start, first) for card in p.waste[-1:]}
    return kinds


def closed_stories(random, rules, count):
    while count:
        start = endgame(random, rules(), random.randint(8, 24))
        if finish(EasierGame(start).prove()):
            count -= 1
            yield start, story(start)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS_OF_BUILD)
def test_every_claim_holds_under_any_rules(kind):
    random = Random(kind)
    for start, told in closed_stories(random, lambda: random_rules(random, kind), 8):
        check(start, told)
        assert solve(start, max_nodes=2000).verdict is not Verdict.WINNABLE, repr(start)


@pytest.mark.slow
def test_every_kind_of_claim_holds_under_the_usual_columns():
    random, kinds = Random(1), Counter()

    def rules():
        return Rules(random.choice([1, 3]), take_back=random.random() < 0.7)

    for start, told in closed_stories(random, rules, 40):
        kinds.update(check(start, told))
    assert kinds.keys() >= {"under", "out", "with no", "want", "on the"}


@pytest.mark.slow
@pytest.mark.parametrize(("deal", "draw_count"), [(12, 1), (54, 1), (72, 1), (73, 1), (10, 3)])
def test_a_deal_stays_lost_wherever_the_cards_lie_that_its_story_does_not_name(deal, draw_count):
    start, random = Position.deal(deal, draw_count), Random(deal)
    told = story(start)
    check(start, told)
    others = sorted(set(DECK) - set(named(" ".join(told.lines))))
    for _ in range(3):
        for card in others:
            with suppress(NotationError):
                start = start.swapped(card, random.choice(others))
        assert solve(start, max_nodes=3000).verdict is not Verdict.WINNABLE


def test_the_check_refuses_a_story_of_another_position():
    start = Position.deal(68)
    with pytest.raises(AssertionError):
        check(start.swapped("KD", "AS"), story(start))


def test_two_cards_that_compete_for_one_place():
    told = story(Position.deal(12))
    assert (told.headline, told.closes) == ("Q♦ can never move", True)
    assert told.lines[0] == (
        "Q♦ needs K♣ (wanted by Q♥ too) or K♠ (under it) to lie on, "
        "or A♦ (under it) to reach its foundation."
    )
    assert len(told.lines) == 2


def test_a_stock_card_that_has_nowhere_to_go_gets_a_line_of_its_own():
    told = story(Position.deal(95))
    assert "Q♥ (with nowhere to go)" in told.lines[0]
    assert told.lines[1] == "Q♥, in the stock, needs K♠ or K♣ (both under J♣) to lie on."


def test_where_either_card_could_move_neither_is_said_to_be_stuck():
    start = laid_out(
        "<6H> <5D> 7D", "<6D> <5H> 7H", "8S", up="8C 4D 4H 7S", rules=Rules(take_back=False)
    )
    told = story(start)
    check(start, told)
    assert (told.headline, told.stuck) == ("7♥ and 7♦ block each other", ())


def test_a_stock_whose_order_is_enough():
    rules = Rules(3, 1, spaces="none")
    start = laid_out(up="KC KD KH 10S", stock="JS QS KS", rules=rules)
    told = story(start)
    check(start, told)
    assert told.lines[-1] == "Q♠ never comes to the top of the waste, unless K♠ is played first."


@pytest.mark.slow
def test_a_loss_with_no_short_reason_says_that_every_line_was_tried():
    told = story(Position.deal(402))
    assert not told.closes
    assert told.lines[0].endswith("The only proof is that every line of play was tried.")
    assert told.stuck == cards("4H 4D 3H")

from contextlib import suppress
from random import Random

import pytest

from klondike_widget import IllegalMoveError, Position, Rules, solve
from klondike_widget.bitboards.cards import card_set
from klondike_widget.engine import DRAW
from klondike_widget.solver.kernel.setup import read_position
from klondike_widget.solver.kernel.stock import NEVER, draws_between, reach_by_pass
from tests.positions import endgame, wins
from tests.solver.cases import (
    EVERY_DRAW_COUNT,
    EVERY_KIND_OF_RULES,
    written,
)

pytestmark = pytest.mark.usefixtures("compiled")


def lines(rules, deals):
    starts = [Position.deal(deal, rules) for deal in deals]
    found = [(start, solve(start, max_nodes=20_000).moves) for start in starts]
    assert sum(bool(moves) for _, moves in found) >= len(deals) / 2
    return [(start, moves) for start, moves in found if moves]


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, 4), Rules(1, None, False)], ids=str)
def test_no_position_comes_twice(rules):
    for position, moves in lines(rules, range(1, 31)):
        seen = {position}
        for move in moves:
            position = position.after(move)
            seen.add(position)
        assert len(seen) == len(moves) + 1


@pytest.mark.parametrize("draw_count", [1, 3])
def test_no_card_comes_back_from_a_foundation_for_nothing(draw_count):
    taken_back = 0
    for start, moves in lines(Rules(draw_count), range(1, 41)):
        position, went_home = start, {}
        for now, move in enumerate(moves):
            if move.to == "F":
                went_home[move.card] = now
            elif move.card in sum(position.foundations, ()):
                taken_back += 1
                then = went_home[move.card]
                with suppress(IllegalMoveError):
                    assert not wins(start, moves[:then] + moves[then + 1 : now] + moves[now + 1 :])
            position = position.after(move)
    assert taken_back


def test_stock_cards_are_played_as_they_come():
    position = written("10C 10D 10H 10S", "KS", stock="JS JH JD JC QS QH QD QC KH KD KC")
    assert solve(position).moves.count(DRAW) == 11


def test_reach_and_draws_agree_with_the_engine():
    random = Random(1)
    for rules in EVERY_KIND_OF_RULES * 10 + EVERY_DRAW_COUNT:
        position = start = endgame(random, rules, 30)
        draws, this_pass, turned = {}, set(), False
        for count in range(60):
            for card in position.waste[-1:]:
                draws.setdefault(card, count)
                this_pass |= set() if turned else {card}
            if DRAW in position.legal_moves:
                turned |= not position.stock
                position = position.after(DRAW)
        setup = read_position(start)
        stock, waste_size = setup.start[2], setup.waste_size
        reach, next_reach = reach_by_pass(setup, stock, waste_size)
        assert reach == card_set(this_pass)
        assert reach | (next_reach if setup.passes_left else 0) == card_set(draws)
        for place, card in enumerate(start.waste + start.stock, start=1):
            count, _ = draws_between(setup, stock, waste_size, place, setup.passes_left)
            assert count == draws.get(card, NEVER)

import hashlib

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PySolGame
from pysol_cards.random_base import RandomBase

from klondike_widget import NotationError, Position


@pytest.mark.parametrize("number", [*range(1, 40), 31999, 32001, 9999999, 2**53 + 1, 10**20 - 1])
def test_a_deal_has_the_cards_of_pysol(number):
    layout = PySolGame("klondike", number, RandomBase.DEALS_PYSOLFC).calc_layout_string(
        CardRenderer(print_ts=False)
    )
    talon, *columns = layout.strip().splitlines()
    start = Position.deal(number)
    assert talon.split()[1:] == [str(card) for card in start.stock]
    assert [line.removeprefix(": ") for line in columns] == [str(c) for c in start.columns]


def test_deals_never_change():
    """32000 is here since pysol-cards shuffles that one the old way, and PySolFC the new."""
    text = "\n".join(str(Position.deal(number)) for number in (1, 31999, 32000, 10**20 - 1))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "cfe208f6758d462b"


@pytest.mark.parametrize("number", [0, -1, 1.5, 2.0, True, None, 10**20, "", "one"])
def test_a_bad_deal_number_is_refused(number):
    with pytest.raises(NotationError, match="deal number"):
        Position.deal(number)

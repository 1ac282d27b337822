from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from klondike_widget import Position, Rules
from klondike_widget.studies.finding import find_deals


def shows_two_aces(position):
    return sum(column[-1].rank == 1 for column in position.columns) == 2


EXPECTED = [deal for deal in range(1, 201) if shows_two_aces(Position.deal(deal))]


def test_it_yields_every_such_deal_in_order_from_the_first():
    assert len(EXPECTED) > 5
    assert list(islice(find_deals(shows_two_aces), len(EXPECTED))) == EXPECTED
    with ThreadPoolExecutor(3) as executor:
        found = find_deals(shows_two_aces, deals=range(200, 0, -1), executor=executor)
        assert list(found) == EXPECTED[::-1]


def test_the_positions_have_the_rules_given():
    assert next(find_deals(lambda position: position == Position.deal(4, Rules(3)), Rules(3))) == 4


def test_the_bar_shows_unless_switched_off(capsys):
    next(find_deals(shows_two_aces, progress=False))
    assert capsys.readouterr().err == ""
    next(find_deals(shows_two_aces))
    assert "Searching" in capsys.readouterr().err


def test_an_interrupt_is_raised_and_does_not_pass_for_the_end():
    with pytest.raises(KeyboardInterrupt):
        list(find_deals(lambda position: exec("raise KeyboardInterrupt"), deals=[1]))


def test_an_error_in_the_condition_names_the_deal():
    with pytest.raises(RuntimeError, match="deal 5: `where` raised IndexError"):
        next(find_deals(lambda position: position.waste[0], deals=[5]))


def test_bad_arguments_are_refused_at_the_call():
    with pytest.raises(TypeError, match="where is a function"):
        find_deals("three Aces")
    with pytest.raises(TypeError, match="rules must be"):
        find_deals(shows_two_aces, "3")
    with pytest.raises(ValueError, match="deal number"):
        find_deals(shows_two_aces, deals=range(5))

"""Which game a tab opens, given the command line, the address and what the browser has kept."""

import json

import pytest

from klondike_widget.hosts.command.tab import FlaggedHost

OWN = {"view": "page", "serial": 0}


def opened(flags, fields=None, saves=(), *moves, site=None, is_new=True):
    """The last state and the last save that a tab is sent."""
    news = {}
    host = FlaggedHost(
        lambda text: news.update(json.loads(text)), flags, site, is_reload=not is_new
    )
    address = fields and {"do": "address", "fields": fields, **OWN}
    host.receive(json.dumps({"saves": saves, "clock": None, "address": address}))
    for move in moves:
        host.receive(json.dumps({"do": "move", "move": move, "game": news["state"]["key"], **OWN}))
    return news["state"], news["save"]


@pytest.mark.parametrize(
    ("flags", "fields", "is_new", "query", "moves"),
    [
        ({}, None, True, "deal=1&draw=1", 1),
        ({"draw": "1"}, None, True, "deal=1&draw=1", 1),
        ({"deal": "1"}, None, True, "deal=1&draw=1", 1),
        ({"deal": "7", "draw": "3"}, None, True, "deal=7&draw=3", 0),
        ({"deal": "7", "draw": "3"}, {"deal": "9"}, True, "deal=9&draw=3", 0),
        ({"deal": "7", "draw": "3"}, {"deal": "9", "draw": "1"}, True, "deal=9&draw=1", 0),
        ({"deal": "7", "draw": "3"}, None, False, "deal=1&draw=1", 1),
    ],
)
def test_the_address_outranks_the_flags_and_they_a_save_but_not_on_a_reload(
    flags, fields, is_new, query, moves
):
    _, save = opened({"deal": "1"}, None, [], "AS>F")
    state, _ = opened(flags, fields, [save | {"key": "this tab"}], is_new=is_new)
    assert (state["query"], state["moveCount"]) == (query, moves)
    assert len(state["setAside"]) == 1 - moves


def test_the_flags_hold_for_a_reload_of_a_page_that_never_had_a_game():
    state, _ = opened({"deal": "7", "draw": "3"}, is_new=False)
    assert state["query"] == "deal=7&draw=3"


def test_another_draw_deals_afresh_and_keeps_the_way_back():
    _, save = opened({"deal": "1"}, None, [], "AS>F")
    state, _ = opened({"draw": "3"}, None, [save], site="https://example.org/")
    assert (state["rules"]["draw"], state["moveCount"], len(state["setAside"])) == (3, 0, 1)
    assert state["site"] == "https://example.org/"

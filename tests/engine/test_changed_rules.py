"""Named rules and people's own: as values, in play, in refusals and as text."""

import dataclasses
import pickle
import random

import numpy as np
import pytest

from klondike_widget import (
    Card,
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    Position,
    Rules,
    formats,
)
from klondike_widget.engine import DECK
from klondike_widget.formats.own.rules import (
    read_rules,
    rules_from_fields,
    rules_in_words,
    rules_to_fields,
    write_rules,
)
from tests.positions import laid_out, random_walk


def upwards(card, under):
    return card.rank == under.rank + 1


def in_a_ring(card, under):
    return (under.rank - card.rank) % 13 == 1 and card.is_red != under.is_red


def by_chance(*cards):
    return random.Random(str(cards)).random() < 0.3


OWN = [
    Rules(build=upwards, spaces=lambda card: card.rank == 1),
    Rules(2, 3, False, in_a_ring, "any"),
    Rules(24, build=by_chance, spaces=by_chance),
    Rules(build=lambda card, under: True),
    Rules(build=lambda card, under: False),
]
NAMED = [
    Rules(2, None, True, build, spaces)
    for build in ("alternating", "same suit", "any suit", "other suit")
    for spaces in ("kings", "any", "none")
]
every_rule = pytest.mark.parametrize("rules", OWN + NAMED, ids=rules_in_words)


@pytest.mark.parametrize(
    ("build", "taken"),
    [
        ("alternating", "7C 7S"),
        ("same suit", "7H"),
        ("any suit", "7C 7D 7H 7S"),
        ("other suit", "7C 7D 7S"),
        (upwards, "9C 9D 9H 9S"),
    ],
)
def test_what_goes_on_the_eight_of_hearts(build, taken):
    rules = Rules(build=build)
    tried = {
        card: laid_out("8H", waste=str(card), rules=rules) for card in DECK if str(card) != "8H"
    }
    assert [str(c) for c in tried if Move(c, 1) in tried[c].legal_moves] == taken.split()


def test_a_function_is_asked_once_and_then_is_data():
    asked = []
    rules = Rules(build=lambda *cards: asked.append(cards) or upwards(*cards))
    copies = [pickle.loads(pickle.dumps(rules)), dataclasses.replace(rules), Rules(build=upwards)]
    list(random_walk(Position.deal(1, rules), 1, 20))
    assert len(asked) == len(set(asked)) == 52 * 51
    assert {rules, *copies} == {rules} != {Rules(build=in_a_ring)}


def test_a_function_that_agrees_with_a_name_is_that_rule():
    assert Rules(build=Card.builds_on, spaces=lambda card: np.int8(card.rank) == 13) == Rules()


def test_a_function_that_raises_is_refused_with_the_cards():
    with pytest.raises(ValueError, match="build rule, asked about A♣ on 7♣, raised ZeroDivisionE"):
        Rules(build=lambda card, under: 1 / (under.rank - 7) > 0)
    with pytest.raises(ValueError, match="spaces rule, asked about A♣, raised TypeError"):
        Rules(spaces=upwards)


@pytest.mark.parametrize("answer", [None, "yes", 2, 1.0, [True], np.array([True, False])])
def test_a_function_that_returns_nonsense_is_refused_with_the_cards(answer):
    with pytest.raises(ValueError, match=r"asked about 5♣, returned .*, not True or False"):
        Rules(spaces=lambda card: answer if card.rank == 5 else False)


def test_a_run_in_a_ring_cannot_move_onto_itself():
    ring = "KS QH JS 10H 9S 8H 7S 6H 5S 4H 3S 2H AS KH QC"
    position = laid_out(ring, "JD", rules=Rules(build=in_a_ring))
    assert Move.parse("JD>1") in position.legal_moves
    with pytest.raises(IllegalMoveError, match="already in column 1"):
        laid_out(ring[:-3], rules=position.rules).after("QH>1")


def test_the_rest_go_up_only_if_they_can():
    def endgame(*columns):
        return laid_out(*columns, up="KC KD JH JS", rules=Rules(build=upwards, spaces="any"))

    assert endgame("QH", "KH", "QS", "KS").is_won
    blocked = endgame("QH KS", "QS KH")
    assert not blocked.is_won
    assert blocked.after("KS>3").is_won


@pytest.mark.parametrize(
    ("changes", "move", "reason"),
    [
        ({"build": "same suit"}, "7H>2", "7♥ needs 8♥, and column 2 ends in 9♠"),
        ({"build": "any suit"}, "7H>2", "7♥ needs an 8, and column 2 ends in 9♠"),
        ({"build": "other suit"}, "7H>2", "7♥ needs 8♣, 8♦ or 8♠, and column 2 ends in 9♠"),
        ({"build": upwards}, "7H>2", "7♥ needs a 6, and column 2 ends in 9♠"),
        ({"build": in_a_ring}, "KD>2", "K♦ needs a black Ace, and column 2 ends in 9♠"),
        ({"build": lambda c, u: u.is_red}, "7H>2", "these rules do not let 7♥ go on 9♠"),
        ({"spaces": "none"}, "KD>2", "these rules do not let K♦ go on any card"),
        ({"spaces": "none"}, "KD>4", "these rules do not let any card go to an empty column"),
        ({"spaces": lambda c: c.is_red}, "9S>4", "these rules do not let 9♠ go to an empty column"),
        (
            {"spaces": lambda card: card.rank > 11},
            "7H>4",
            "only a Queen or a King goes to an empty column, and 7♥ is not one",
        ),
    ],
)
def test_a_refusal_follows_the_rules(changes, move, reason):
    with pytest.raises(IllegalMoveError) as refusal:
        laid_out("7H", "9S", "KD", rules=Rules(**changes)).after(move)
    assert str(refusal.value) == reason


def test_a_column_is_checked_by_its_own_rules():
    assert len(laid_out("9S 8S", rules=Rules(build="same suit")).columns[0]) == 2
    with pytest.raises(NotationError, match="not built by these rules: 8♥ lies on 9♠"):
        laid_out("9S 8H", rules=Rules(build="same suit"))


@every_rule
def test_a_game_reopens_from_its_text_its_link_and_its_pickle(rules):
    game = Game(3, rules)
    game.play([move for _, move in random_walk(game.start, 1, 60)])
    assert str(game).startswith("Klondike game, format 2")
    for copy in (
        Game.parse(str(game)),
        Game.parse(str(game).upper()),
        pickle.loads(pickle.dumps(game)),
    ):
        assert (copy.position, copy.history) == (game.position, game.history)
    assert eval(repr(game.position)) == game.position
    assert rules_from_fields(rules_to_fields(rules), Rules()) == rules


def test_rules_as_text_are_pinned():
    line = "draw 2, pass 2 of 3, no take-back, build own-0x13-6996x13-0x143, spaces any"
    assert (write_rules(OWN[1], 2), read_rules(line)) == (line, (OWN[1], 2))
    assert rules_to_fields(OWN[0])["spaces"] == "own-f-0x12"
    assert len(write_rules(OWN[2])) < 1000
    assert rules_in_words(NAMED[4]) == "Draw 2, build in the same suit, any card to a space"
    assert [read_rules(rules_in_words(rules))[0] for rules in NAMED] == NAMED


@pytest.mark.parametrize("data", ["own-0x12", "own-0x14", "own-ffx13", "own-0x999-0x999", "own-x"])
def test_a_damaged_rule_is_refused(data):
    with pytest.raises(NotationError, match=r"the spaces rule .* is damaged"):
        read_rules(f"draw 1, spaces {data}")


def test_a_link_changes_only_the_fields_that_it_has():
    changed = rules_from_fields({"build": "Same-Suit", "passes": ""}, Rules(3, 2, spaces="any"))
    assert changed == Rules(3, build="same suit", spaces="any")
    for name in ("draw", "passes", "take_back", "build", "spaces"):
        for value in ("-1", "<b>", ["1"]):
            with pytest.raises(ValueError, match=name):
                rules_from_fields({name: value}, Rules())


@pytest.mark.parametrize("form", ["pysol", "solvitaire", "digits"])
@pytest.mark.parametrize("rules", [OWN[0], Rules(build="any suit"), Rules(spaces="any")])
def test_another_programs_form_cannot_hold_them(form, rules):
    with pytest.raises(NotationError, match=f"the {form} form cannot hold the rules 'Draw 1, "):
        formats.write(Position.deal(1, rules), form)

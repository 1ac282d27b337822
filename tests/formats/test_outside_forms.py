import json
import re
import textwrap

import pytest
from pyksolve.solver import Solitaire
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PysolGame
from pysol_cards.random_base import RandomBase

from klondike_widget import Card, Game, Klondike, Move, NotationError, Position, Rules, formats
from tests.formats.samples import LAST_CARD, SAVED_AS, TYPED_AS, random_game

DEAL_1 = Position.deal(1)
DIGITS = (
    "123073052111093022112104094131132053071051133121012054041134024033031122092013114014"
    "043011042074034102044103083021113072062084082124061032081101064091023063"
)
JSON = """{"tableau piles": [
["QH"],
["7h","10S"],
["5d","9s","5C"],
["Jc","Kc","Kh","4C"],
["9h","Kd","Qc","Ks","3C"],
["2d","5h","Ad","2s","Qd","AH"],
["Jd","7c","5s","3h","9d","Js","AS"]
],"stock": ["6H","2H","9C","6S","10C","8C","3D","6C","QS","8D","8S","6D",
"7D","JH","2C","8H","10H","4S","10D","3S","7S","4D","AC","4H"],
"foundation": [[],[],[],[]]}"""
PYSOL = formats.write(DEAL_1, "pysol").replace("\n: ", "\n")


@pytest.mark.parametrize("number", [*range(1, 21), 31999, 32001, 2**53 + 1, 10**20 - 1])
def test_both_ways_against_pysol_cards(number):
    def layout(ten_is_t):
        game = PysolGame("klondike", number, RandomBase.DEALS_PYSOLFC)
        return game.calc_layout_string(CardRenderer(ten_is_t))

    deal = Position.deal(number)
    assert Position.parse(layout(True)) == Position.parse(layout(False)) == deal
    assert formats.write(deal, "pysol").replace("\n: ", "\n") == layout(True)


def peer(draw_count=1, *, seed=None, digits=None, pysol=None):
    solitaire = Solitaire()
    solitaire.draw_count = draw_count
    if seed is not None:
        solitaire.shuffle1(seed)
    else:
        assert solitaire.load_solitaire(digits) if digits else solitaire.load_pysol(pysol)
    solitaire.reset_game()
    return solitaire


@pytest.mark.parametrize("seed", range(1, 21))
def test_both_ways_against_pyksolve(seed):
    theirs = peer(seed=seed)
    position = Position.parse(theirs.get_solitaire())
    assert position == Position.parse(theirs.get_pysol())
    assert position == Position.parse(theirs.game_diagram_pysol())
    assert formats.write(position, "digits") == theirs.get_solitaire()

    digits, pysol = (formats.write(Position.deal(seed), form) for form in ("digits", "pysol"))
    assert peer(digits=digits).get_pysol() == pysol.replace("\n: ", "\n").strip()
    assert peer(pysol=pysol).get_solitaire() == digits


def test_pyksolve_diagram_in_mid_game_has_its_waste_the_right_way_up():
    theirs = peer(3, seed=7)
    game = Game(Position.parse(theirs.get_solitaire(), Rules(3)))
    theirs.solve_minimal(50)  # gives up, and leaves its best line played
    for word in theirs.moves_made().split():
        if word.startswith("DR"):
            game.play(["draw"] * int(word[2:]))
        else:
            assert word[0] == "W"
            game.play(Move(game.position.waste[-1], int(word[1]) if word[1].isdigit() else "F"))
    assert len(game.position.waste) > 1
    assert Position.parse(theirs.game_diagram_pysol(), Rules(3)) == game.position


@pytest.mark.parametrize("text", [PYSOL, JSON, DIGITS], ids=["pysol", "json", "digits"])
class TestEachForm:
    def test_rules_are_draw_1_unless_given(self, text):
        assert Position.parse(text) == DEAL_1
        assert Position.parse(text, rules=Rules(3, 3)) == Position.deal(1, Rules(3, 3))

    def test_a_rules_line_above_counts(self, text):
        assert Position.parse("Rules: draw 3\n" + text) == Position.deal(1, Rules(3))

    @pytest.mark.parametrize("change", SAVED_AS.values(), ids=SAVED_AS)
    def test_however_it_was_saved(self, text, change):
        assert Position.parse(change(text)) == DEAL_1

    def test_two_deals_are_not_taken_for_one(self, text):
        with pytest.raises(NotationError, match=r"^line \d+"):
            Position.parse(f"{text}\n{text}")


@pytest.mark.parametrize("change", TYPED_AS.values(), ids=TYPED_AS)
def test_pysol_however_it_was_typed(change):
    for position in (DEAL_1, DEAL_1.after("AS>F").after("AH>F")):
        assert Position.parse(change(formats.write(position, "pysol"))) == position


@pytest.mark.parametrize(
    "text",
    [
        textwrap.fill(DIGITS, 50),
        textwrap.fill(DIGITS, 155),
        " ".join(textwrap.wrap(DIGITS, 3)),
        ", ".join(textwrap.wrap(DIGITS, 3)),
        f"“{DIGITS}”",
        f'deal = "{DIGITS}"',
        f"Deal 1: {DIGITS}",
        f'(\n  "{DIGITS[:80]}"\n  "{DIGITS[80:]}"\n)',
        f"2026-12-25\n{DIGITS}",
        str(json.loads(JSON)),
        json.dumps(json.loads(JSON), indent=2, sort_keys=True),
        f"deal = {JSON};",
        JSON.upper(),
        JSON.replace('"]', '",]'),
        JSON.replace('"QH"', "“QH”"),
        JSON.replace("10", "T"),
        JSON.replace('"Jc"', '"11c"').replace('"AS"', '"1S"').replace('"Kc"', '"kc"'),
        JSON.replace('"6H"', '"6h"').replace('"4H"', '"4♥"'),
        JSON.replace("tableau piles", "Tableau Piles").replace("foundation", "foundations"),
        JSON.replace('"stock"', '"about": {"seed": 1, "by": ["me"]}, "waste": [], "stock"'),
        re.sub(r"\n(?=.)", "\n: ", PYSOL),
        "Foundations: H-0 C-0 D-0 S-0\n" + PYSOL,
    ],
    ids=range(22),
)
def test_other_ways_to_give_game_1(text):
    assert Position.parse(text) == DEAL_1


def test_json_is_written_with_the_next_card_last_and_hidden_suits_in_lower_case():
    expected = json.loads(JSON)
    del expected["foundation"]
    assert json.loads(formats.write(DEAL_1, "solvitaire")) == expected
    later = json.loads(
        formats.write(DEAL_1.after("draw").after("draw").after("AS>F"), "solvitaire")
    )
    assert later["waste"] == ["4H", "AC"]
    assert later["foundations"] == ["AS"]


@pytest.mark.parametrize("foundation", [[["AH"], [], [], ["AS"]], ["AS", "AH"]])
def test_json_foundations_come_in_any_suit_order(foundation):
    position = DEAL_1.after("AS>F").after("AH>F")
    fields = json.loads(formats.write(position, "solvitaire")) | {"foundation": foundation}
    assert fields.pop("foundations") == ["AH", "AS"]
    assert Position.parse(json.dumps(fields)) == position


@pytest.mark.parametrize("seed", range(1, 11))
def test_a_form_holds_a_position_exactly_or_says_why_not(seed):
    game = random_game(seed, 60)
    while game.undo():
        position = game.position
        holds = {
            "solvitaire": position.pass_number == 1,
            "pysol": position.pass_number == 1 and not position.waste,
            "digits": position == game.start,
        }
        for form, can in holds.items():
            if can:
                assert Position.parse(formats.write(position, form), game.rules) == position
            else:
                with pytest.raises(NotationError, match=r"str\(position\)"):
                    formats.write(position, form)


def test_pysol_keeps_empty_columns_and_foundations():
    position = Position((Card.parse("KS"),), (), LAST_CARD.foundations, LAST_CARD.columns)
    text = formats.write(position, "pysol")
    assert text == "Foundations: H-K C-K D-K S-Q\nTalon: KS\n" + ":\n" * 7
    assert Position.parse(text) == position


def test_write_names_its_forms():
    with pytest.raises(ValueError, match="'pysol', 'solvitaire' or 'digits', not 'json'"):
        formats.write(DEAL_1, "json")
    with pytest.raises(TypeError, match=r"a Game, a board or a deal number, not 1\.5"):
        formats.write(1.5, "pysol")


def test_write_takes_a_game_or_a_board():
    board = Klondike(1)
    board.play("AS>F")
    text = formats.write(DEAL_1.after("AS>F"), "pysol")
    assert formats.write(board, "pysol") == formats.write(board.game, "pysol") == text
    board.close()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DIGITS[:-1], "line 1: a deal has 156 digits, three a card, not 155"),
        (DIGITS.replace("0", "O", 1), "line 1: 'O' is not a digit"),
        (f"{DIGITS[:153]}\n145", "line 2: card 52 is 145, which is not a rank"),
        (f"{DIGITS[:153]}\n123", "lines 1 and 2: Q♥ appears twice"),
        (PYSOL.replace("QH\n", "\n"), "PySolFC's layout has 7 columns, not 6"),
        (PYSOL.replace(" 2H", "\n2H"), "line 9: this is an eighth column"),
        (PYSOL.replace("<7H>", "7H>"), "line 3: '>' is not a card"),
        (PYSOL.replace("<7H>", "??"), "line 3: '??' is an unknown card"),
        (PYSOL.replace("<", "").replace(">", ""), "line 3: column 2 is not built down"),
        (PYSOL + "Freecells: -", "line 9: 'freecells' has no place here"),
        (JSON.replace("7h", "7H"), "line 3: column 2 is not built down"),
        (JSON.lower(), "line 2: column 1 ends in a face-down card"),
        (JSON.replace("Qc", "7h"), "lines 3 and 6: 7♥ appears twice (columns 2 and 5)"),
        ("Title\n\n" + JSON.replace("Qc", "??"), "line 8: '??' is an unknown card"),
        (JSON.replace('["QH"],\n', ""), "line 1: 'tableau piles' must be a list of 7 columns"),
        (JSON.replace('"QH"', "12"), "line 1: a pile in 'tableau piles' must be a list of cards"),
        (JSON.replace('"7h",', '"7h"'), "line 3: the JSON cannot be read"),
        (JSON[:-1], "line 11: the JSON cannot be read: it stops short"),
        (JSON.replace("foundation", "stock"), "line 11: the JSON has 'stock' twice"),
        (JSON.replace("foundation", "Stock"), "line 11: the JSON has 'Stock' twice"),
        (JSON.replace('"stock"', '"draw": 3, "stock"'), "line 9: 'draw' is no part of this form"),
        ('{"stock": []}', 'the JSON has no "tableau piles"'),
        ('{"a":' + "[" * 50_000, "the JSON is nested more than 20 deep"),
        ('{"a":' + "9" * 50_000 + "}", "the JSON has a number of more than 100 digits"),
    ],
    ids=range(24),
)
def test_a_fault_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(NotationError) as refusal:
        Position.parse(text)
    assert str(refusal.value).startswith(message)

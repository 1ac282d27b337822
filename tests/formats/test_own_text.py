import re
import textwrap

import pytest

from klondike_widget import NotationError, Position, Rules
from tests.formats.samples import GAME_1, SAVED_AS, TYPED_AS, random_game

DEAL_1 = Position.deal(1, Rules(3))


def test_a_deal_is_written_as_documented():
    assert str(DEAL_1) == GAME_1


@pytest.mark.parametrize("seed", range(1, 16))
def test_every_position_of_a_game_reads_back(seed):
    game = random_game(seed, 80)
    while game.undo():
        assert Position.parse(str(game.position)) == game.position


@pytest.mark.parametrize("change", {**SAVED_AS, **TYPED_AS}.values(), ids={**SAVED_AS, **TYPED_AS})
def test_pasted_text_reads_as_clean_text(change):
    for position in (DEAL_1, random_game(2).position, random_game(3).position):
        assert Position.parse(change(str(position))) == position


@pytest.mark.parametrize(
    "text",
    [
        repr(DEAL_1),
        "\n".join(textwrap.fill(line, 24) for line in GAME_1.splitlines()),
        "\n".join(reversed(GAME_1.splitlines())),
        re.sub(r"(?m)^(\d)", r"Column \1", GAME_1),
        GAME_1.replace("Waste:\nFoundations:\n", ""),
        GAME_1.replace("Waste:", "Waste: -"),
        GAME_1.replace("Foundations:", "Foundations: none"),
        GAME_1.replace("> <", "><").replace("<7H>", "< 7H >"),
        GAME_1.replace("4H AC", "<4H> <AC>"),
        GAME_1.replace("draw 3", "Draw-Three."),
    ],
)
def test_other_ways_to_lay_it_out(text):
    assert Position.parse(text) == DEAL_1


@pytest.mark.parametrize("tops", ["AH AS - -", "-, -, AH, AS", "none none AH AS"])
def test_a_mark_for_each_empty_foundation(tops):
    position = DEAL_1.after("AS>F").after("AH>F")
    assert Position.parse(str(position).replace("AH AS", tops)) == position


def test_text_that_was_opened_in_the_wrong_encoding_is_refused():
    for text in (GAME_1.encode("utf-8-sig"), TYPED_AS["suit symbols"](GAME_1).encode()):
        assert Position.parse(text) == DEAL_1
        with pytest.raises(NotationError, match=r"^line [12]: "):
            Position.parse(text.decode("cp1252"))


def test_rules_serve_only_text_that_has_none():
    bare = GAME_1.partition("\n")[2]
    assert Position.parse(bare) == Position.deal(1)
    assert Position.parse(bare, Rules(3, 2)) == Position.deal(1, Rules(3, 2))
    assert Position.parse(GAME_1, Rules(3)) == DEAL_1
    with pytest.raises(NotationError, match=r"line 1: .*'Draw 3', but you asked for 'Draw 1'"):
        Position.parse(GAME_1, Rules(1))


def test_rules_may_come_in_any_order():
    text = GAME_1.replace("draw 3", "no takeback; 2 passes; draw 3")
    assert Position.parse(text).rules == Rules(3, 2, take_back=False)


def test_a_position_that_would_finish_by_itself_is_won():
    assert Position.parse("Foundations: KC KD QH JS\n1: KH QS\n2: KS\n3:\n4:\n5:\n6:\n7:").is_won


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<QC>", "<7H>", "lines 6 and 9: 7♥ appears twice (columns 2 and 5) and Q♣ is missing"),
        ("7D", "7H", "lines 2 and 6: 7♥ appears twice (the stock and column 2) and 7♦ is missing"),
        ("4H AC", "4H 4H 4H", "line 2: 4♥ appears 3 times (the stock) and A♣ is missing"),
        ("4H AC ", "", "A♣ and 4♥ are missing"),
        ("<9S>", "9S", "line 7: column 3 is not built down in alternating colours: 5♣ lies on 9♠"),
        ("1: QH", "1: <QH>", "line 5: column 1 ends in a face-down card, Q♥"),
        ("<5D>", "5D", "line 7: column 3 has the face-down 9♠ on the face-up 5♦"),
        ("<7H>", "??", "line 6: '??' is an unknown card"),
        ("<7H>", "<??>", "line 6: '??' is an unknown card"),
        ("<7H>", "<7H", "line 6: '<' is not a card"),
        ("<7H>", "[7H]", "line 6: '[7H]' is not a card"),
        ("QH", "1H", "line 5: '1H' is not a card"),
        ("6H\nWaste:", "\nWaste: <6H>", "line 3: 6♥ is face down in the waste"),
        ("Foundations:", "Foundations: AS 2S", "line 4: 2♠ is a second top card"),
        ("3: ", "2: ", "line 7: this is a second line for column 2"),
        ("3: ", "8: ", "line 7: '8' is not a pile"),
        ("1: QH\n", "", "there is no line for column 1"),
        ("Stock:", "Stok:", "line 2: 'Stok: 4H AC"),
        ("Waste:", "Rules: draw 1", "line 3: this is a second Rules line"),
        ("draw 3", "draw 25", "line 1: draw_count must be a whole number from 1 to 24, not 25"),
        ("draw 3", "draw 3, draw 1", "line 1: 'draw 1' is unknown or said twice"),
        ("draw 3", "draw 3, jokers", "line 1: 'jokers' is unknown"),
        ("draw 3", "no take-back", "line 1: the draw is not stated"),
        ("draw 3", "draw 3, pass 4 of 3", "line 1: there is no pass 4 of 3"),
        ("draw 3", "draw 3, 0 passes", "line 1: passes must be a whole number from 1"),
        ("<JS> AS", "<JS> AS\nThanks!", "line 12: 'Thanks!' is not a card"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_cause(old, new, message):
    with pytest.raises(NotationError) as refusal:
        Position.parse(GAME_1.replace(old, new))
    assert str(refusal.value).startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the text is empty"),
        ("hello", "'hello' is not a deal number, a position (with lines such as '1: QH')"),
        (None, "a position is read from text, not from None"),
        (42, "a position is read from text, not from 42"),
        (GAME_1 + " " * 100_000, "the limit is 100,000 characters"),
    ],
    ids=range(5),
)
def test_what_is_no_position_at_all(text, message):
    with pytest.raises(NotationError, match=re.escape(message)):
        Position.parse(text)


def test_a_position_built_in_code_is_checked_too():
    with pytest.raises(NotationError, match=r"^4♥ appears twice \(the stock and the waste\)$"):
        Position(DEAL_1.stock, DEAL_1.stock[:1], DEAL_1.foundations, DEAL_1.columns)
    with pytest.raises(NotationError, match="no pass True"):
        Position(DEAL_1.stock, (), DEAL_1.foundations, DEAL_1.columns, Rules(), True)

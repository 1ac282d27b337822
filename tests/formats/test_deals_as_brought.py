"""Deals and moves in the shapes that other solvers print, on our own Game #7."""

import json
import re

import pytest
from pyksolve.solver import Solitaire

from klondike_widget import Game, IllegalMoveError, Move, NotationError, Position, Rules, formats
from klondike_widget.formats.paste.game import read_pasted
from klondike_widget.formats.paste.moves import read_moves
from tests.formats.samples import SAVED_AS, TYPED_AS, random_game
from tests.positions import laid_out, winning_line

DRAW_1, DRAW_3 = Position.deal(7), Position.deal(7, Rules(3))
D7 = (
    "051083052092044084032113123022024021063122093124013102091121074101053131104132"
    "061134111012073014043081112082094071103033133041034023042031062072114011064054"
)
DIAGRAM = """\
 0:
 1: 5C
 2: JH -8H
 3: QD -QH-5D
 4: 9C -9H-2D-9D
 5: 5H -QC-QS-2S-4S
 6: KD -KC-7S-AH-2C-8S
 7: KS -6C-TS-TC-TD-6H-3D
 8: JC AD 7H AS 4H 8C JD 8D 9S 7C TH 3H KH 4C 3S 2H 4D 3C 6D 7D JS AC 6S 5S
 9:
10:
11:
12:
Minimum Moves Needed: 103"""
SIGODEN = """\
Stock: 5♠6♠A♣J♠7♦6♦3♣4♦2♥3♠4♣K♥3♥T♥7♣9♠8♦J♦8♣4♥A♠7♥A♦J♣
Tableau1: |5♣
Tableau2: 8♥|J♥
Tableau3: 5♦Q♥|Q♦
Tableau4: 9♦2♦9♥|9♣
Tableau5: 4♠2♠Q♠Q♣|5♥
Tableau6: 8♠2♣A♥7♠K♣|K♦
Tableau7: 3♦6♥T♦T♣T♠6♣|K♠"""
MINIMAL_KLONDIKE = f"""\
Deal: {D7}

  A        B  C  D  E

  F  G  H  I  J  K  L
+5C 8H 5D 9D 4S 8S 3D
   +JH QH 2D 2S 2C 6H
      +QD 9H QS AH TD
         +9C QC 7S TC
            +5H KC TS
               +KD 6C
                  +KS

 JC AD 7H AS 4H 8C JD
 8D 9S 7C TH 3H KH 4C
 3S 2H 4D 3C 6D 7D JS
 AC 6S 5S

Moves: HL @AL @AC

(Deal Result: Unknown Foundation: 1 Moves: 5 Rounds: 1 States: 10 Took: 00:00:00.0100000)
Done 00:00:00.0200000"""
KLONDIKE_SOLVER = f"""\
C:\\games> KlondikeSolver64.exe /D {D7} /MOVES
{DIAGRAM}

Solved in 144 moves. Took 812 ms.
37 F3 DR1 W7 DR1 WD"""
OPENING = list(read_moves("QD>7 draw JC>7 draw AD>F"))


def in_every_form(position):
    forms = {form: formats.write(position, form) for form in ("digits", "pysol", "solvitaire")}
    return {name: text.strip() for name, text in forms.items()} | {
        "ours": str(position).partition("\n")[2]
    }


FORMS = in_every_form(DRAW_1) | {"diagram": DIAGRAM, "sigoden": SIGODEN}
each_form = pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)


@each_form
@pytest.mark.parametrize(
    "title",
    [
        *("Draw 3", "DrawCount: 3", "Klondike by Threes", "draw_count = 3", "Turn three"),
        *("Game #7 (draw-3)", "3-card draw", "My game, Draw Three.", "--draw 3"),
    ],
)
def test_a_draw_count_beside_a_deal_counts(text, title):
    assert Position.parse(f"{title}\n{text}") == DRAW_3
    assert Position.parse(f"{text}\n{title}", Rules(3, 2)) == Position.deal(7, Rules(3, 2))
    with pytest.raises(NotationError, match=r"^line 1: .*'Draw 3', but you asked for 'Draw 1'"):
        Position.parse(f"{title}\n{text}", Rules(1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"Draw 3\n{D7}\nDraw 1", "line 3: the text gives draw_count as both 3 and 1"),
        (f"Draw 3\n{DRAW_1}", "line 2: the text gives draw_count as both 3 and 1"),
        (f"{D7}\nQD>7 QD>1", "line 2: move 2 (QD>1) is illegal"),
        ("Game 1\nAS>G", "line 2: move 1: 'AS>G' is not a move"),
        ("Game 1\nAS-F AH-F", "line 2: move 1: 'AS-F' is not a move"),
        ("Game 1\ndrwa", "line 2: move 1: 'drwa' is not a move"),
        ("Game 1\nAS-F drwa", "line 2: move 1: 'AS-F' is not a move"),
        (f"{D7}\ndraw darw", "line 2: move 2: 'darw' is not a move"),
        ("Game 1\ndraw as to F", "line 2: move 2: 'as' is not a move"),
        ("Game 1\nAS -> foundation", "line 2: move 1: 'AS>foundation' is not a move"),
        (f'Klondike.exe -M "HL" {D7}', "line 1: -M plays moves first"),
        (
            f"KlondikeSolver /D {D7[1:]} /DC 3",
            "line 1: a deal has 156 digits, three a card, not 155",
        ),
        (f"{D7} {D7}", "line 1: there are two deals"),
        (f"{D7}\nGame #8", "line 2: there are two deals, at lines 1 and 2"),
        (DIAGRAM.replace("JH -8H", "JH -8X"), "line 3: '8X' is not a card"),
        (KLONDIKE_SOLVER.replace("JH -8H", "JH -8X"), "line 4: '8X' is not a card"),
        (SIGODEN.replace("Tableau2", "Tableau1"), "line 3: this is a second line for column 1"),
    ],
    ids=range(17),
)
def test_what_bears_on_the_game_is_refused_by_name(text, message):
    with pytest.raises(NotationError, match="^" + re.escape(message)):
        Position.parse(text)


@each_form
@pytest.mark.parametrize("other", ["digits", "pysol", "solvitaire", "ours", "with rules"])
def test_a_second_deal_is_refused(text, other):
    another = in_every_form(Position.deal(8)).get(other, str(Position.deal(8)))
    for first, second in [(text, another), (another, text)]:
        where = f"two deals, at lines 1 and {len(first.splitlines()) + 2}"
        for read in (Position.parse, read_pasted):
            with pytest.raises(NotationError, match=where):
                read(f"{first}\n\n{second}", Rules())


@pytest.mark.parametrize(
    ("text", "position"),
    [
        (f"KlondikeSolver /D {D7} /DC 3 /MOVES", DRAW_3),
        (f"./KlondikeSolver -draw 3 -deck {D7} -s 5000000", DRAW_3),
        (f"Klondike.exe -D 3 {D7}", DRAW_3),
        (f"Klondike.exe -D 3 {D7}\n{MINIMAL_KLONDIKE}", DRAW_3),
        (f"Draw 3: {D7}", DRAW_3),
        (f"{SIGODEN}\nDrawCount: 3", DRAW_3),
        (f"Deal: {D7}\nNo luck after an hour", DRAW_1),
        (MINIMAL_KLONDIKE, DRAW_1),
        (KLONDIKE_SOLVER, DRAW_1),
        (FORMS["solvitaire"].upper(), DRAW_1),
    ],
    ids=range(10),
)
def test_commands_and_output(text, position):
    assert Position.parse(text) == position


@each_form
def test_a_report_may_follow_any_deal(text):
    assert Position.parse(f"{text}\nSolved in 144 moves. Took 812 ms.") == DRAW_1


@pytest.mark.parametrize("change", SAVED_AS.values(), ids=SAVED_AS)
def test_however_it_was_saved(change):
    for text in (DIAGRAM, MINIMAL_KLONDIKE, KLONDIKE_SOLVER):
        assert Position.parse(change(text)) == DRAW_1
    for text in (MINIMAL_KLONDIKE, KLONDIKE_SOLVER):
        assert read_pasted(change(text), Rules()).game.moves == OPENING


@pytest.mark.parametrize("change", TYPED_AS.values(), ids=TYPED_AS)
def test_a_diagram_however_it_was_typed(change):
    assert Position.parse(change(DIAGRAM)) == Position.parse(change(FORMS["ours"])) == DRAW_1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_suit_symbols_in_any_encoding(encoding):
    assert Position.parse(SIGODEN.encode(encoding)) == DRAW_1
    assert Move.parse("A♠→F".encode(encoding)) is Move.parse("AS>F")


def test_sigoden_in_mid_game():
    position = laid_out("<2C> KS QH", "", "9D", waste="5H 6H 7H", up="2S AD")

    def packed(cards):
        return "".join(card.label for card in cards).replace("10", "T")

    text = "Waste: 5♥|6♥7♥\nFoundation2: A♦\nFoundation3: 2♠\nTableau1: 2♣|K♠Q♥\nTableau3: |9♦"
    assert Position.parse(f"Stock: {packed(position.stock[::-1])}\n{text}") == position


@pytest.mark.parametrize("text", ["#ms7", "ms7", "Game #MS7"])
def test_a_number_as_pysolfc_shows_it(text):
    assert Position.deal(text) == DRAW_1
    assert Game(text.replace("7", "31999")).deal == 31999
    with pytest.raises(NotationError, match="another shuffle"):
        Game(text.replace("7", "32000"))


def test_solvitaire_gets_one_flat_list_of_foundation_cards():
    position = laid_out("KS", up="2D AS")
    fields = json.loads(formats.write(position, "solvitaire"))
    assert (fields["foundations"], "foundation" in fields) == (["AD", "2D", "AS"], False)


@pytest.mark.parametrize(
    "moves",
    [
        *("37 F3 DR1 W7 DR1 WD", "HL @AL @AC", "Moves: HL @AL @AC", "- Steps: hl @al\n@ac"),
        "Solved in 5 moves. Took 1 ms.\n37 F3 DR1\nW7 DR1 WD",
        ["HL", "@AL", "@", "AC"],
    ],
)
def test_other_solvers_moves(moves):
    assert list(read_moves(moves, DRAW_1)) == OPENING


@pytest.mark.parametrize(
    ("moves", "error", "message"),
    [
        ("37 F3 W7", NotationError, "move 3: Klondike-Solver's 'W7' .* the waste is empty"),
        ("37-2", NotationError, "column 3 has only 1 to move"),
        ("DR2 WS", NotationError, "A♦ does not go to the ♠ foundation"),
        ("DR1 NEW", NotationError, "the stock is not empty"),
        ("HL @AF", IllegalMoveError, "move 2: MinimalKlondike's '@AF' .* J♣ needs a red Queen"),
        ("37 F3 DR1 QD>7", NotationError, "'QD>7' is not a move in Klondike-Solver's notation"),
        ("3D", NotationError, "'3D' is not a move: write 7H>3"),
        (["QD>7", "draw", "W7 DR1 WD"], NotationError, "'W7' is not a move: write 7H>3"),
        ("Game #7, Draw 3\nQD>7", NotationError, "line 1: .* other rules than this game's: Draw 1"),
    ],
)
def test_a_move_that_does_not_fit_is_refused_by_name(moves, error, message):
    with pytest.raises(error, match=message):
        list(read_moves(moves, DRAW_1))


def solver_with(position):
    solitaire = Solitaire()
    solitaire.draw_count = position.rules.draw_count
    assert solitaire.load_solitaire(formats.write(position, "digits"))
    solitaire.reset_game()
    return solitaire


@pytest.mark.parametrize(("deal", "draw_count"), [(2, 3), (2, 1), (3, 1), (5, 3), (7, 3), (9, 3)])
def test_klondike_solver_itself(deal, draw_count):
    game = Game(deal, Rules(draw_count))
    theirs = solver_with(game.start)
    assert Position.parse(theirs.game_diagram(), game.rules) == game.start
    theirs.solve_fast(0, 0, 20_000)  # it leaves its best line played
    game.play(read_moves(theirs.moves_made(), game.position))
    assert game.move_count > 5
    assert Position.parse(theirs.game_diagram(), game.rules) == game.position
    assert game.is_won or (deal, draw_count) != (2, 3)


@pytest.mark.parametrize("draw_count", [1, 3])
def test_minimal_klondike_leaves_out_turning_the_waste_over(draw_count):
    start = position = Position.deal(2, Rules(draw_count))
    line, text, turnovers = list(winning_line(2, draw_count)), "", 0
    for move in line:
        if move.is_draw:
            text += "@" * bool(position.stock)
            turnovers += not position.stock
        else:
            suits = [position.foundations["CDHS".index(suit)] for suit in "CDSH"]
            piles = [position.waste, *suits, *position.columns]
            source = next(index for index, pile in enumerate(piles) if move.card in pile)
            target = 1 + "CDSH".index(move.card.suit) if move.to == "F" else 4 + move.to
            text += f"{chr(65 + source)}{chr(65 + target)} "
        position = position.after(move)
    assert turnovers or draw_count == 1
    assert list(read_moves(text + "FB GE", start)) == line  # it plays on to the last card


@pytest.mark.parametrize(
    ("text", "deal", "start", "moves"),
    [
        *((text, 7, DRAW_3, []) for text in ("7", " #7\n", "ms7", "#ms7", "Deal: 7", b"Game 7")),
        ("Game #7 (Draw 1)", 7, DRAW_1, []),
        ("#7, draw 1\n37 F3 DR1 W7\nDR1 WD", 7, DRAW_1, OPENING),
        ("7\nDraw 1\n37\nDR1\nW7\nDR1\nWD", 7, DRAW_1, OPENING),
        ("Deal: 7\nRules: draw 1\nMoves:\nQD>7\ndraw\nJC>7 draw AD>F", 7, DRAW_1, OPENING),
        ("https://example.org/play/?deal=7&draw=1", 7, DRAW_1, []),
        (D7, None, DRAW_3, []),
        (f"Game #7\n{D7}", 7, DRAW_3, []),
        (f"Game #8\n{D7}", None, DRAW_3, []),
        (f"{DRAW_1}\n\nSolution:\nQD>7 draw JC>7 draw AD>F", None, DRAW_1, OPENING),
        (f"Draw 1\n{MINIMAL_KLONDIKE}", None, DRAW_1, OPENING),
        (KLONDIKE_SOLVER.replace("/MOVES", "/DC 1"), None, DRAW_1, OPENING),
        (str(random_game(5)), 5, Position.deal(5), list(random_game(5).history)),
    ],
    ids=range(18),
)
def test_anything_that_is_pasted(text, deal, start, moves):
    saved = read_pasted(text, Rules(3)).game
    assert (saved.deal, saved.start, saved.moves) == (deal, start, moves)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the text is empty"),
        ("hello", "'hello' is not a deal number, a position .* or a saved game"),
        ("Game 7\n\nGame 8", "two deals, at lines 1 and 3"),
        ("0", "line 1: a deal number is"),
        (f"{D7}\nturn\ndraw", "line 2: move 1: 'turn' is not a move"),
        (f"{D7}\ndraw\nQD>1", r"line 3: move 2 \(QD>1\) is illegal"),
        (MINIMAL_KLONDIKE, "line 19: move 2: MinimalKlondike's '@AL' cannot be played in Draw 3"),
        ("?deal=7&draw=99", "draw_count must be"),
        (f"{D7}\nQD>7\ndraw 3\nJC>7", "line 3: move 3: '3' is not a move"),
        (f"{D7}\nQD>7\nUndone: 1\ndraw", "line 3: move 2: 'Undone:' is not a move"),
    ],
    ids=range(10),
)
def test_anything_else_is_refused(text, message):
    def opened():
        saved = read_pasted(text, Rules(3)).game
        saved.replay(Game(saved.start).play)

    with pytest.raises(NotationError, match=message):
        opened()

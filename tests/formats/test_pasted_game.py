"""What the menu and the command read: numbers, links, results and lonelybot's output."""

import pytest
from pyksolve.solver import Solitaire

from klondike_widget import Game, NotationError, Position, Rules, formats
from klondike_widget.formats.paste.game import read_pasted
from klondike_widget.session.attempt import Options
from klondike_widget.session.protocol.snapshot import snapshot
from klondike_widget.session.session import Session
from tests.formats.samples import SAVED_AS, random_game
from tests.positions import winning_line

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("text", "deal", "rules"),
    [
        ("Game #12 Draw 3", 12, Rules(3)),
        ("Klondike (Draw 3) #1234", 1234, Rules(3)),
        ("12 draw 1", 12, Rules(1)),
        ("Klondike 7", 7, Rules(2, 5)),
        ("Game 7\n3 passes", 7, Rules(2, 3)),
        ("# a comment\n#1,234\n# 3 passes", 1234, Rules(2, 5)),
        ("Game #1\n" * 3000, 1, Rules(2, 5)),
        ("https://example.org/?deal=7&amp;draw=3&amp;passes=3", 7, Rules(3, 3)),
        ("https://example.org/?draw=3&amp;deal=7", 7, Rules(3)),
    ],
    ids=range(9),
)
def test_a_number_with_its_rules(text, deal, rules):
    game, name, skipped, result, *_ = read_pasted(text, Rules(2, 5))
    assert (game.deal, game.start) == (deal, Position.deal(deal, rules))
    assert (name, skipped, result) == (f"Game #{deal}", (), None)


def test_titles_are_listed_and_not_warned_of():
    pasted = read_pasted("From Tuesday\nHarder than game 3\nGame 7", Rules())
    assert (pasted.game.start, pasted.skipped) == (Position.deal(7), ((2, "Harder than game 3"),))
    pasted = read_pasted("Game 7\nQD>7\ngo back\ndraw", Rules())
    assert (len(pasted.game.moves), pasted.skipped) == (2, ((3, "go back"),))
    assert read_pasted(f"Week 3\n{Game(7)}", Rules()).skipped == ((1, "Week 3"),)


@pytest.mark.parametrize(
    ("text", "name", "face_up"),
    [
        ("Green Felt #1", "Green Felt #1", "6S 5C 4C AS KC 8D 3D"),
        ("Green Felt #815", "Green Felt #815", "JD 8D 3H 8H 6S KD 9H"),
        ("https://greenfelt.net/klondike?game=815", "Green Felt #815", "JD 8D 3H 8H 6S KD 9H"),
        ("lonecli print greenfelt 815", "Green Felt #815", "JD 8D 3H 8H 6S KD 9H"),
        ("KPat 1", "KPat #1", "JD 5H QC 9D AH 5C QH"),
        ("KPatience Klondike deal 24", "KPat #24", "4C 7S JS 6H 6S AC 5C"),
        ("/game 1", "Klondike-Solver #1", "4D 4C 6H JD AS 5C KD"),
        ("C:\\> KlondikeSolver.exe /G 123 /MVS", "Klondike-Solver #123", "6S QC 6H 3C 10D AD 7S"),
    ],
)
def test_another_programs_number_opens_as_a_position(text, name, face_up):
    pasted = read_pasted(text, Rules())
    assert (pasted.name, pasted.game.deal, pasted.skipped) == (name, None, ())
    assert [str(column[-1]) for column in pasted.game.start.columns] == face_up.split()
    assert Position.parse(text) == pasted.game.start
    assert read_pasted(name, Rules()) == pasted


@pytest.mark.parametrize("seed", [0, 2, 77, 40_000, 2**31 - 1])
def test_klondike_solvers_numbers_against_the_solver_itself(seed):
    theirs = Solitaire()
    theirs.shuffle1(seed)
    assert formats.write(Position.parse(f"/G {seed}"), "digits") == theirs.get_solitaire()


@pytest.mark.parametrize(
    "text",
    [
        *("Green Felt #815, Draw 3", "greenfelt.net/klondike3?game=815"),
        *("$ lonecli solve greenfelt 815 3", "cargo run --release -- hop greenfelt 815 3"),
    ],
)
def test_another_programs_number_with_its_draw_count(text):
    assert Position.parse(text) == Position.parse("Green Felt #815", Rules(3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("KPat #2147483648", "KPat's games run from 1 to 2147483647"),
        ("Game #7 Draw 30", "draw_count must be"),
        ("Game 1.234", "could be a fraction"),
        ("Game #815 on Green Felt", "is not a deal number"),
        ("Microsoft Solitaire Game #815", "is not a deal number"),
        ("Klondike.exe -D 3 815", "is not a deal number"),
        ("lonecli solve default 815 3", "is not a deal number"),
        ("Green Felt #815\nGame #815", "two deals, at lines 1 and 2"),
        ("Game 7, pass 2 of 3", "a deal starts in pass 1"),
    ],
)
def test_a_number_is_never_taken_for_ours_on_a_guess(text, message):
    with pytest.raises(NotationError, match=message):
        read_pasted(text, Rules())


def lonelybot_output(start, line):
    """A win in the three ways that it prints one. It plays on to the last card."""
    words, position = [], start
    for move in line:
        if move.card:
            columns = [n for n, cards in enumerate(position.columns, 1) if move.card in cards]
            suit = move.card.label[-1]
            source = "D" if move.card in position.waste else (*columns, suit)[0]
            words.append(f"{move.card.label}:{source}▸{suit if move.to == 'F' else move.to}")
        else:
            words.append("=")
        position = position.after(move)
    return (
        f"$ lonecli solve default 41 3\n{formats.write(start, 'solvitaire')}"
        "Run in 0.18 ms\nStatistic\nTotal visit: 118\nTransposition hit: 5 (rate 0.04)\n"
        "Miss state: 113\nMax depth search: 91\nCurrent progress: 0/1 0/5\nSolvable in 92 moves\n\n"
        f"DP 10♠, R 9♥, PS A♠, \n\n{'  '.join(words)}  K♠:1▸♠  \n\nHL @AL @@@AB \n"
    )


def test_lonelybots_command_and_output():
    start, line = Position.deal(2, Rules(3)), list(winning_line(2, 3))
    text = lonelybot_output(start, line)
    assert Position.parse(text) == start
    for name in ("crlf", "utf-16", "indented"):
        pasted = read_pasted(SAVED_AS[name](text), Rules())
        assert (pasted.game.start, pasted.game.moves, pasted.skipped) == (start, line, ())
    game = Game(start)
    game.play(text[text.index("Run in") :])
    assert list(game.history) == line


@pytest.mark.parametrize(
    ("query", "result", "skipped"),
    [
        ("&moves=121&time=205", (121, 205), ()),
        ("&moves=121", (121, None), ()),
        ("&moves=121&time=null", (121, None), ()),
        ("&moves=<b&time=205", None, ((1, "moves=<b"),)),
    ],
)
def test_a_link_keeps_the_senders_result(query, result, skipped):
    pasted = read_pasted(f"https://example.org/play/?deal=7&draw=3{query}#top", Rules(1, 1))
    assert pasted.game.start == Position.deal(7, Rules(3))
    assert (pasted.result, pasted.skipped, pasted.help) == (result, skipped, ())


def test_a_link_keeps_the_senders_help():
    link = "https://example.org/?deal=7&draw=3&moves=121&help=undo.hints"
    assert read_pasted(link, Rules()).help == ("undo", "hints")


@pytest.mark.parametrize(
    "game",
    [
        Game(12, Rules(3)),
        Game(10**20 - 1, Rules(2, 3, False, "same suit", "any")),
        Game(12, Rules(spaces=lambda card: card.is_red)),
        Game(random_game(2).position),
    ],
    ids=["usual", "named rules", "own rule", "position"],
)
def test_the_boards_own_result(game):
    state = snapshot(Session(Session.fresh(game, Options()), game))
    name = f"Game #{game.deal}" if game.deal else "A set position"
    top = (
        f"Klondike: {name} · {state['rulesName']} · rated hard · deal of the day, 5 January 2027\n"
        "Won in 121 moves and 1:03:25, vegas score −$12, par 98\n"
        "With undo, the chance shown and pasted moves · face-down cards shown"
        " · the coach played moves"
        " · edited layout, not counted\n"
    )
    link = f"http://localhost:8888/lab?{state['query']}&moves=121&time=3805"
    endings = [state["python"], link, f"On this computer: {link}\n{state['python']}"]
    for ending in endings if game.deal else endings[:1]:
        pasted = read_pasted(top + ending, Rules(4))
        assert (pasted.game.start, pasted.name, pasted.result) == (game.start, name, (121, 3805))
        assert pasted.help == ("undo", "chance", "pasted", "peeking", "shown", "edited")
        assert [line for line in pasted.skipped if "own rule" not in line.text] == []
    assert read_pasted(state["python"], Rules(4)).game.start == game.start

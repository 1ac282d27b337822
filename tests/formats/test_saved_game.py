import re
from pathlib import Path

import pytest

from klondike_widget import Game, NotationError, Position, Rules
from klondike_widget.engine import DRAW, moves
from klondike_widget.formats.own import saved_game
from klondike_widget.formats.own.saved_game import SavedGame, read_game, write_game
from klondike_widget.formats.plain_text import Line, content_lines
from tests.formats.samples import ARROWS, GAME_1, LAST_CARD, SAVED_AS, TYPED_AS, random_game

FIXTURE = Path(__file__).with_name("format-1.klondike")
TEXT = FIXTURE.read_text(encoding="utf-8")
CHANGES = {**SAVED_AS, **TYPED_AS, **ARROWS}


def everything(game):
    return game.deal, game.start, game.history, game.score(), list(iter(game.redo, None))


def from_a_position(seed):
    whole = random_game(seed, 60)
    for _ in range(10):
        whole.undo()
    game = Game(whole.position)
    game.play(iter(whole.redo, None))
    return game


def test_format_1_is_pinned():
    game = Game.load(FIXTURE)
    assert f"{game}\n" == TEXT
    assert (game.deal, game.rules, game.move_count, game.score()) == (2, Rules(3, 3), 28, 40)
    assert str(game.position).splitlines()[2:5] == [
        "Waste: 6S 4H AC",
        "Foundations: AS",
        "1: 7C 6D",
    ]
    assert list(map(str, iter(game.redo, None))) == ["6D>4", "6D>1"]


def test_a_new_game_is_five_short_lines():
    assert str(Game(42)) == "Klondike game, format 1\nDeal: 42\nRules: draw 1\nMoves: 0\nEnd"


@pytest.mark.parametrize("make", [random_game, from_a_position])
@pytest.mark.parametrize("seed", [1, 2, 3, 4, 10**20 - 1])
def test_a_game_comes_back_whole_with_its_redo(make, seed, tmp_path):
    game = make(seed)
    for _ in range(seed % 4):
        game.undo()
    game.save(tmp_path / "mine.klondike")
    loaded, parsed = Game.load(str(tmp_path / "mine.klondike")), Game.parse(str(game))
    assert everything(loaded) == everything(parsed) == everything(game)


def test_a_won_game_and_a_won_start():
    game = Game(LAST_CARD)
    game.play("KS>F")
    assert Game.parse(str(game)).is_won
    assert Game.parse(str(Game(game.position))).is_won


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_pasted_text_reads_as_clean_text(change, tmp_path):
    for text in (TEXT, str(from_a_position(4))):
        changed = change(text)
        (tmp_path / "f").write_bytes(changed if isinstance(changed, bytes) else changed.encode())
        assert str(Game.parse(changed)) == str(Game.load(tmp_path / "f")) == text.strip()


def test_a_game_written_by_hand_needs_no_count():
    game = Game.parse("Klondike game, format 1\nRules: draw 3\nDeal: #1\nMoves: AS>F\ndraw\nEnd")
    assert game.position == Position.deal(1, Rules(3)).after("AS>F").after("draw")


@pytest.mark.parametrize("text", [TEXT.strip(), str(from_a_position(4))], ids=["deal", "position"])
class TestDamage:
    def test_every_truncation_is_refused(self, text):
        for length in range(len(text)):
            with pytest.raises(NotationError, match="cut short" if length > 22 else None):
                Game.parse(text[:length])

    def test_no_lost_line_gives_another_game(self, text):
        lines = text.splitlines()
        for index, line in enumerate(lines):
            if line not in ("Waste:", "Foundations:"):
                with pytest.raises(NotationError):
                    Game.parse("\n".join(lines[:index] + lines[index + 1 :]))


def test_an_illegal_move_37_is_named_with_its_line_and_rule():
    text = write_game(SavedGame(1, Position.deal(1), [DRAW] * 36 + [moves.Move.parse("QH>2")], []))
    with pytest.raises(NotationError) as refusal:
        Game.parse(text)
    assert str(refusal.value) == (
        "line 8: move 37 (QH>2) is illegal: Q♥ needs a black King, and column 2 ends in 10♠"
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "format 1",
            "format 5",
            "line 1: the game is in format 5, and this version reads formats 1 to 4",
        ),
        ("format 1", "format 12", "a newer klondike-widget wrote it"),
        ("format 1", "format l", "line 1: the game is in format 'l'"),
        ("Deal: 2", "Deal: 0", "line 2: a deal number is"),
        ("Deal: 2", "Deal: 3", "line 5: move 1 (QH>2) is illegal"),
        ("Deal: 2", "Deal: 2\nDeal: 3", "line 3: expected the Moves line"),
        ("Deal: 2", "Seed: 2", "line 2: expected a Deal line or a position"),
        ("Deal: 2", "Deal: 2\n" + "x" * 100_000, "line 2: the deal and its rules run to more than"),
        ("pass 1", "pass 2", "line 3: a deal starts in pass 1"),
        ("Moves: 28", "Moves: 27", "line 4: the count says 27, but 28 moves follow"),
        ("Moves: 28", "Moves: 2000001", "line 4: a saved game holds at most 2,000,000 moves"),
        ("AS>F", "AS>G", "line 6: move 19: 'AS>G' is not a move"),
        ("6D>4 6D>1\nEnd", "6D>4 KH>F\nEnd", "line 9: move 30 (KH>F) is illegal"),
        ("Undone", "Moves", "line 8: this is a second Moves line"),
        ("End", "End\ndraw", "line 11: 'draw' comes after the End line"),
        (TEXT, GAME_1, "To start from a position, use Game(Position.parse(text))"),
    ],
    ids=range(16),
)
def test_a_fault_is_refused_with_its_file_line_and_cause(old, new, message, tmp_path):
    path = tmp_path / "mine.klondike"
    path.write_text(TEXT.replace(old, new))
    with pytest.raises(NotationError, match=f"^{re.escape(str(path))}: .*{re.escape(message)}"):
        Game.load(path)


@pytest.mark.very_slow
def test_the_longest_game_that_can_be_written_can_be_read():
    longest_move = moves.Move.parse("10H>3")
    text = write_game(SavedGame(1, Position.deal(1), [longest_move] * 1_999_999, [DRAW]))
    saved = read_game(text.replace("\n", "\r\n").encode("utf-16"))
    assert (len(saved.moves), len(saved.undone)) == (1_999_999, 1)


def test_a_longer_game_is_not_saved_and_the_file_stays(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_game, "MAX_MOVES", 10)
    game, path = random_game(1, 10), tmp_path / "mine.klondike"
    game.save(path)
    game.play("draw")
    with pytest.raises(NotationError, match="at most 10 moves, and this one has 11"):
        game.save(path)
    assert Game.load(path).move_count == 10


@pytest.mark.parametrize(
    ("opening", "message"),
    [
        ("", "this is not a saved game"),
        ("Klondike game, format 1\n", "line 2: the deal and its rules run to more than"),
        (str(Game(1)).removesuffix("End"), "line 5: move 1: 'x' is not a move"),
    ],
    ids=range(3),
)
def test_a_long_text_is_refused_at_its_first_fault(opening, message, monkeypatch):
    numbers = []

    def watched(text):
        for line in content_lines(text):
            numbers.append(line.number)
            yield line

    monkeypatch.setattr(saved_game, "content_lines", watched)
    with pytest.raises(NotationError, match=message):
        Game.parse(opening + "x\n" * 1_600_000 + "End")
    assert numbers[-1] < 60_000


def test_format_2_is_written_only_when_format_1_will_not_do():
    plain = SavedGame(1, Position.deal(1, Rules(3, 3)), [DRAW], [])
    assert read_game(write_game(plain)).format == 1
    saved = read_game(write_game(plain, ["Help: []", 'Options: {"coach": true}']))
    assert (saved.format, saved.moves) == (4, [DRAW])
    assert saved.notes == {"help": Line(6, "[]"), "options": Line(7, '{"coach": true}')}


def test_a_note_is_limited_only_by_the_size_of_the_whole(monkeypatch):
    plain, long = SavedGame(1, Position.deal(1), [], []), "7" * 1_000_000
    assert read_game(write_game(plain, [f"Records: {long}"])).notes["records"].text == long
    monkeypatch.setattr(saved_game, "MAX_LONG_TEXT", len(long))
    with pytest.raises(NotationError, match="at most 1,000,000 characters"):
        write_game(plain, [f"Records: {long}"])


def test_a_huge_file_is_refused_without_being_read_whole(tmp_path):
    with (tmp_path / "film").open("wb") as file:
        file.truncate(2**36)  # sparse, and more than memory holds
    with pytest.raises(NotationError, match="the limit is 32,000,000 characters"):
        Game.load(tmp_path / "film")

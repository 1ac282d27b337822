"""A game as text: where it started, and every move since.

    Klondike game, format 1
    Deal: 1
    Rules: draw 3
    Moves: 3
      AS>F AH>F draw
    End

The counts show when a line has been lost, and `End` shows when the text has been cut short.
Format 2 allows any rules. An autosave adds notes before `End`, such as `Options: {...}`, and
formats 3 and 4 differ only in those. This module carries the notes, and `session` reads them.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, islice
from operator import itemgetter

from ...engine import IllegalMoveError, Move, NotationError, Position, Rules
from ...engine.deals import deal_number
from ...engine.errors import WHERE_TO_GO, quoted
from ...engine.rules import has_usual_columns
from ..files import PathLike, naming, write_file
from ..plain_text import MAX_LONG_TEXT, MAX_SHORT_TEXT, Line, content_lines, plain_text
from .moves import MAX_MOVES, moves_in, words_in
from .position import PILE_LABELS, read_piles
from .rules import rules_line, rules_said, write_rules

FORMAT = 4

_HEADER = re.compile(r"klondike\W{1,9}game\W{1,9}format\b\W{0,9}(.*)", re.IGNORECASE)
_END = re.compile(r"end\W{0,9}", re.IGNORECASE)
_NOTES = ("attempt", "record", "records", "games", "aside", "help", "options")
# A header, and then a line of JSON. It fits a damaged autosave too, and one of a later format.
_AUTOSAVE = re.compile(rb"(?is)(?=.*?klondike\W{1,9}game\W{1,9}format).*?[a-z] *:\s*[{\[]")
_MOVES_PER_LINE = 12
_MAX_TITLE_LINES = 100
_MAX_START_LINES = 1000
_NO_HEADER = (
    "this is not a saved game: it does not start with 'Klondike game, format 1'. "
    f"To start from a position, use Game(Position.parse(text)). {WHERE_TO_GO}"
)
_CUT_SHORT = "the saved game is cut short: its last line should be 'End'"


@dataclass(frozen=True)
class SavedGame:
    """All that a saved game holds. `undone` lists first the move that a redo would play."""

    deal: int | None
    start: Position
    moves: Sequence[Move]
    undone: Sequence[Move]
    notes: Mapping[str, Line] = field(default_factory=dict)
    move_lines: Sequence[int] = ()
    format: int = FORMAT

    def replay(self, play: Callable[[Move], object]) -> None:
        """Play every move, the undone ones too. An illegal one is refused with its line."""
        for index, move in enumerate(chain(self.moves, self.undone)):
            try:
                play(move)
            except IllegalMoveError as error:
                raise NotationError(
                    f"line {self.move_lines[index]}: move {index + 1} ({move}) is illegal: {error}"
                ) from None

    def position(self) -> Position:
        """The position after the moves that stand."""
        positions = [self.start]
        self.replay(lambda move: positions.append(positions[-1].after(move)))
        return positions[len(self.moves)]


def write_game(game: SavedGame, notes: Sequence[str] = (), format: int = FORMAT) -> str:
    """The text of a game. `notes` are an autosave's own lines, and `format` is theirs."""
    if (count := len(game.moves) + len(game.undone)) > MAX_MOVES:
        raise NotationError(
            f"a saved game holds at most {MAX_MOVES:,} moves, and this one has {count:,}"
        )
    rules = game.start.rules
    oldest_that_fits = 1 if rules.draw_count in (1, 3) and has_usual_columns(rules) else 2
    lines = [f"Klondike game, format {format if notes else oldest_that_fits}"]
    if game.deal is None:
        lines.append(str(game.start))
    else:
        lines += [f"Deal: {game.deal}", f"Rules: {write_rules(rules)}"]
    lines += _write_moves("Moves", game.moves)
    if game.undone:
        lines += _write_moves("Undone", game.undone)
    text = "\n".join([*lines, *notes, "End"])
    if len(text) >= MAX_LONG_TEXT:  # a file adds a last line ending
        raise NotationError(f"a saved game holds at most {MAX_LONG_TEXT:,} characters")
    return text


def save_game(path: PathLike, game: SavedGame) -> None:
    """Write a game to a file. If the file is an autosave, the player's record stays in it."""

    def text_after(old: bytes) -> bytes:
        if not _AUTOSAVE.match(old.replace(b"\0", b"")):  # UTF-16 has a zero in every letter
            return f"{write_game(game)}\n".encode()
        with naming(f"{path} holds a player's record that cannot be read, so it is not replaced"):
            autosave = read_game(old)
        # The attempt is the clock and the help of the game that is being replaced.
        notes = [
            f"{n.title()}: {line.text}" for n, line in autosave.notes.items() if n != "attempt"
        ]
        return f"{write_game(game, notes, autosave.format)}\n".encode()

    write_file(path, text_after)


def read_game(text: str | bytes) -> SavedGame:
    """Read what `write_game` writes, under any title. `replay` shows if the moves are legal."""
    text = plain_text(text, "a saved game", MAX_LONG_TEXT)
    lines = content_lines(text)
    if not (header := find_header(lines)):
        raise NotationError(
            _NO_HEADER if text.strip() else "there is no saved game: the text is empty"
        )
    version = _read_format(header)
    try:
        return _read_body(lines, version)
    except NotationError:
        # A cut explains any other fault, such as half a move.
        if not re.search(r"(?i)end\b(?<!\wend)", text):
            raise NotationError(_CUT_SHORT) from None
        raise


def find_header(lines: Iterator[Line]) -> Line | None:
    """The line with which a saved game starts, if the text is one."""
    candidates = islice(lines, _MAX_TITLE_LINES + 1)
    return next((line for line in candidates if _HEADER.fullmatch(line.text)), None)


def _write_moves(label: str, moves: Sequence[Move]) -> list[str]:
    rows = (moves[at : at + _MOVES_PER_LINE] for at in range(0, len(moves), _MOVES_PER_LINE))
    return [f"{label}: {len(moves)}", *("  " + " ".join(map(str, row)) for row in rows)]


def _read_format(header: Line) -> int:
    version = _HEADER.sub(r"\1", header.text).rstrip(" .,;'\"")
    if version not in map(str, range(1, FORMAT + 1)):
        is_newer = re.fullmatch("[0-9]{1,9}", version) and int(version) > FORMAT
        advice = "a newer klondike-widget wrote it, so upgrade" if is_newer else "it may be damaged"
        raise header.error(
            f"the game is in format {version if is_newer else quoted(version)}, "
            f"and this version reads formats 1 to {FORMAT}: {advice}"
        )
    return int(version)


def _read_body(lines: Iterator[Line], version: int) -> SavedGame:
    """Reads each line as it comes, so that a long text is refused at its first fault."""
    start = None
    lists: dict[str, tuple[list[Move], list[int]]] = {}
    notes = {}
    for name, group in groupby(_by_section(lines), itemgetter(0)):
        section = map(itemgetter(1), group)
        if name == "start":
            start = _read_start(list(islice(section, _MAX_START_LINES + 1)))
        elif name in _NOTES:
            note = list(section)
            notes[name] = Line(note[0].number, " ".join(line.text for line in note))
        else:
            lists[name] = _read_moves(section, sum(len(moves) for moves, _ in lists.values()))
    if "moves" not in lists:
        raise NotationError("the saved game has no Moves line")
    (moves, numbers), (undone, more) = lists["moves"], lists.get("undone", ([], []))
    return SavedGame(*(start or _read_start([])), moves, undone, notes, numbers + more, version)


def _by_section(lines: Iterator[Line]) -> Iterator[tuple[str, Line]]:
    """The lines up to `End`, each with the name of its section."""
    names = ["start"]
    for line in lines:
        if _END.fullmatch(line.text):
            if extra := next(lines, None):
                raise extra.error(f"{quoted(extra.text)} comes after the End line")
            return
        label, rest = line.split_label()
        if label in ("moves", "undone", *_NOTES):
            if label in names:
                raise line.error(f"this is a second {label.title()} line")
            names.append(label)
            line = rest
        yield names[-1], line
    raise NotationError(_CUT_SHORT)


def _read_start(lines: list[Line]) -> tuple[int | None, Position]:
    if lines[_MAX_START_LINES:] or sum(len(line.text) for line in lines) > MAX_SHORT_TEXT:
        raise lines[0].error(
            f"the deal and its rules run to more than {MAX_SHORT_TEXT:,} characters "
            f"or {_MAX_START_LINES:,} lines"
        )
    if not (stated := rules_line(lines)):
        raise NotationError("the saved game has no Rules line")
    if not (others := [line for line in lines if line != stated[0]]):
        raise NotationError("the saved game has neither a Deal line nor a position")
    rules, pass_number = rules_said(stated[1], Rules())
    label, number = others[0].split_label()
    if label in PILE_LABELS:
        return None, read_piles(others).position(rules, pass_number)
    if label != "deal":
        raise others[0].error(f"expected a Deal line or a position, not {quoted(others[0].text)}")
    if others[1:]:
        raise others[1].error(f"expected the Moves line, not {quoted(others[1].text)}")
    if pass_number != 1:
        raise stated[0].error(f"a deal starts in pass 1, not in pass {pass_number}")
    with number.blamed():
        deal = deal_number(number.text)
    return deal, Position.deal(deal, rules)


def _read_moves(lines: Iterator[Line], earlier: int) -> tuple[list[Move], list[int]]:
    """A section's moves and their line numbers. Text written by hand may leave out the count."""
    first, count = next(lines), None
    if digits := re.fullmatch(r"([0-9]{1,20})[ ,;]*", first.text):
        count = int(digits[1])
        if earlier + count > MAX_MOVES:
            raise first.error(f"a saved game holds at most {MAX_MOVES:,} moves, not {count:,}")
    moves = list(moves_in(words_in(lines if digits else chain([first], lines)), earlier))
    if count not in (None, len(moves)):
        raise first.error(f"the count says {count}, but {len(moves)} moves follow")
    return [move for _, move in moves], [line.number for line, _ in moves]

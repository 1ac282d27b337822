"""Finding the moves in pasted text, such as `1. A♠ -> F, 2. draw`."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import chain, islice
from operator import itemgetter
from typing import TypeAlias

from ..engine import DRAW, IllegalMoveError, Move, NotationError, Position
from ..engine.errors import quoted
from ..engine.moves import MOVES
from .cards import CARD_SPELLINGS
from .grammar import REPORT
from .pasted import MAX_LONG_TEXT, Line, content_lines, plain_text
from .pile_moves import NOTATIONS, Notation
from .rules import rules_in_words
from .titles import contradicts, understood, warn_of

_Word: TypeAlias = tuple[Line, str]
MovesLike: TypeAlias = "Move | str | Iterable[MovesLike]"

MAX_MOVES = 2_000_000  # in a saved game, or played at once
_MAX_NESTING = 20
_SPELLINGS = {
    f"{spelling}>{to}": move
    for spelling, card in CARD_SPELLINGS.items()
    for to, move in MOVES[card].items()
} | {"draw": DRAW, "DRAW": DRAW}
_TOO_MANY = f"there are more than {MAX_MOVES:,} moves, which is the limit"
_WORDS_TO_TELL_BY = 30
_MAX_TITLE_LINES = 20
_ONE_WORD_TITLES = ("game", "klondike", "moves", "solitaire", "solution")
_ARROW = re.compile(r" ?[-=]{0,3}> ?")
_OPENING = re.compile(r"(?:[-*•] )?(?:moves|steps|solution): ?|[-*•] ", re.IGNORECASE)
_NUMBERING = re.compile(r"(?<![^ ,;])[0-9]{1,7}[.):] ?(?=\w)")
_SEPARATORS = re.compile(r"""[,;|"'`()\[\]]|\.(?!\S)""")
_RULE = re.compile(r"draw\W?(?:[0-9]{1,2}|one|two|three)\b|no take.?back", re.IGNORECASE)
_VERB = re.compile(r"(?:turn|flip|deal)\b", re.IGNORECASE)  # `Turn 3` may be meant as a move


def parse_move(text: str) -> Move:
    """Read one move."""
    if isinstance(text, str) and text in _SPELLINGS:
        return _SPELLINGS[text]
    reader = MoveReader(None, [])
    moves = list(reader.in_text(plain_text(text, "a move")))
    if len(moves) != 1:
        raise NotationError(
            f"{quoted(text)} holds {len(moves)} moves, not one; Game.play takes any number"
        )
    warn_of(reader.skipped)
    return moves[0]


def read_moves(moves: MovesLike, position: Position | None = None) -> Iterator[Move]:
    """The moves in a Move, a text, or any nesting of lists of them.

    Given the position that they start from, it also reads other solvers' moves.
    """
    line: list[Move] = []
    reader = MoveReader(position, line)
    for item in _flattened(moves, _MAX_NESTING):
        if isinstance(item, str):
            line += reader.in_text(item)
        else:
            line.append(item)
        if len(line) > MAX_MOVES:
            raise NotationError(_TOO_MANY)
    warn_of(reader.skipped)
    return iter(line)


class MoveReader:
    """Reads a line of play, text by text. Its caller adds each text's moves to `moves`."""

    def __init__(self, start: Position | None, moves: list[Move]) -> None:
        self._position, self._moves, self._played = start, moves, 0
        self._notation: Notation | None = None
        self.skipped: list[Line] = []

    def in_text(self, text: str) -> Iterator[Move]:
        """The moves that follow any title."""
        words = _words(self._without_title(content_lines(text)))
        first = list(islice(words, _WORDS_TO_TELL_BY))
        if not first and text.strip().strip("[]()"):
            raise NotationError(_why_unreadable(text))
        if len(first) == 1 and first[0][1].upper() not in _SPELLINGS and not self._tell(first):
            raise NotationError(_why_unreadable(first[0][1]))  # no need to say where
        return map(itemgetter(1), self._in_words(first, words))

    def in_lines(self, lines: Iterable[Line]) -> Iterator[tuple[Line, Move]]:
        """The moves in lines that have no title, each with its line."""
        words = _words(lines)
        return self._in_words(list(islice(words, _WORDS_TO_TELL_BY)), words)

    def _in_words(self, first: list[_Word], rest: Iterator[_Word]) -> Iterator[tuple[Line, Move]]:
        if notation := self._tell(first):
            return self._by_piles(chain(first, rest), notation)
        return _by_cards(chain(first, rest), 0)

    def _tell(self, first: list[_Word]) -> Notation | None:
        """Whose notation the words are in, if not in ours."""
        words = [word.upper() for _, word in first]
        if self._position is None or not words or words[0] in _SPELLINGS:
            return None
        self._notation = self._notation or _notation_of(words)
        return self._notation

    def _by_piles(self, words: Iterable[_Word], notation: Notation) -> Iterator[tuple[Line, Move]]:
        position = self._position_now()
        for number, (line, word) in enumerate(words, start=1):
            # Those programs go on to play each card that goes up here by itself, and lonelybot
            # then gives the whole win again in another notation.
            if position.is_won and any(each.word.fullmatch(word.upper()) for each in NOTATIONS):
                continue
            if not (match := notation.word.fullmatch(word.upper())):
                cause = f"{quoted(word)} is not a move in {notation.program}'s notation"
                raise line.error(f"move {number}: {cause}")
            try:
                moves = notation.moves(match, position)
                for move in moves:
                    position = position.after(move)
            except (IllegalMoveError, NotationError) as error:
                raise type(error)(
                    f"line {line.number}: move {number}: {notation.program}'s {quoted(word)} "
                    f"cannot be played in Draw {position.rules.draw_count}: {error}"
                ) from None
            yield from ((line, move) for move in moves)

    def _position_now(self) -> Position:
        assert self._position is not None
        for move in self._moves[self._played :]:
            self._played += 1
            try:
                self._position = self._position.after(move)
            except IllegalMoveError as error:
                raise IllegalMoveError(
                    f"move {self._played} ({move}) is illegal: {error}"
                ) from None
        return self._position

    def _without_title(self, lines: Iterator[Line]) -> Iterator[Line]:
        first = list(islice(lines, _MAX_TITLE_LINES + 1))
        while len(first) > 1 and may_be_title(first[0].text):
            title = first.pop(0)
            if _VERB.match(title.text) or (said := understood(title)) is None:
                self.skipped.append(title)
            elif self._position and contradicts(said, self._position.rules):
                raise title.error(
                    f"{quoted(title.text)} states other rules than this game's: "
                    f"{rules_in_words(self._position.rules)}"
                )
        return chain(first, lines)


def moves_in_lines(lines: Iterable[Line], earlier: int = 0) -> Iterator[tuple[Line, Move]]:
    """Each of our own moves with its line. A refusal counts on from the `earlier` moves."""
    return _by_cards(_words(lines), earlier)


def holds_our_moves(line: Line) -> bool:
    """Whether a line has a move such as `7H>3`, or nothing but draws."""
    words = [word.upper() for _, word in _words([line])]
    return any(">" in word and word in _SPELLINGS for word in words) or {*words} == {"DRAW"}


def is_all_our_moves(line: Line) -> bool:
    """Whether a line is our own moves and nothing else."""
    words = {word.upper() for _, word in _words([line])}
    return bool(words) and words <= _SPELLINGS.keys()


def holds_moves(line: Line) -> bool:
    """Whether a line is moves, in any notation."""
    words = [word.upper() for _, word in _words([line])]
    return bool(words and _notation_of(words)) or holds_our_moves(line)


def may_be_title(text: str) -> bool:
    """A line that might be a mistyped move is no title: the game hangs on it."""
    if REPORT.match(text) or not re.search(r"[\w@=]", text):
        return True
    if ">" in text or len(text) > 200 or text.lower().startswith(("draw", "undone:")):
        return False
    text, rules_stated = _RULE.subn("", text)
    words = re.findall(r"[\w♣♦♥♠]+", text)
    if any(map(_resembles_move, words)) or holds_moves(Line(0, text)):
        return False
    if not any(word.isalpha() and (len(word) > 2 or not word.isascii()) for word in words):
        return False
    is_phrase = len(words) + rules_stated > 1
    return is_phrase or text.endswith(":") or words[0].lower() in _ONE_WORD_TITLES


def _by_cards(words: Iterable[_Word], earlier: int) -> Iterator[tuple[Line, Move]]:
    for number, (line, word) in enumerate(words, start=earlier + 1):
        if number > MAX_MOVES:
            raise line.error(_TOO_MANY)
        if (move := _SPELLINGS.get(word.upper())) is None:
            raise line.error(f"move {number}: {_why_unreadable(word)}")
        yield line, move


def _notation_of(words: list[str]) -> Notation | None:
    """`7H` or `AC` alone is more likely a card without its destination, so those do not tell."""
    for notation in NOTATIONS:
        fitting = [word for word in words if notation.word.fullmatch(word)]
        if 2 * len(fitting) > len(words) and not CARD_SPELLINGS.keys() >= {*fitting}:
            return notation
    return None


def _flattened(moves: object, depth: int) -> Iterator[Move | str]:
    if isinstance(moves, Move):
        yield moves
    elif isinstance(moves, str) and moves in _SPELLINGS:
        yield _SPELLINGS[moves]
    elif isinstance(moves, str | bytes | bytearray):
        yield plain_text(moves, "a list of moves", MAX_LONG_TEXT)
    elif not isinstance(moves, Iterable) or getattr(moves, "ndim", None) == 0:
        raise NotationError(f"{quoted(moves)} is not a move: give a Move or text such as '7H>3'")
    elif not depth:
        raise NotationError(f"the lists of moves are nested more than {_MAX_NESTING} deep")
    else:
        for item in moves:
            yield from _flattened(item, depth - 1)


def _why_unreadable(word: str) -> str:
    card, arrow, _ = word.partition(">")
    is_bad_card = arrow and card.upper() not in CARD_SPELLINGS
    cause = f", as {quoted(card)} is not a card" if is_bad_card else ""
    return (
        f"{quoted(word)} is not a move{cause}: write 7H>3 (to a column from 1 to 7), "
        "AS>F (to the foundation) or draw"
    )


def _words(lines: Iterable[Line]) -> Iterator[_Word]:
    """Each word that should be a move, such as `A♠>F`, with the line that it is on."""
    for line in lines:
        text = " ".join(line.text.partition(" #")[0].split())
        if ">" in text:
            text = _ARROW.sub(">", text)
        elif REPORT.match(text):
            continue
        if opening := _OPENING.match(text):
            text = text[opening.end() :]
        if _NUMBERING.match(text):  # only in a numbered line: elsewhere, "draw 3." is a mistake
            text = _NUMBERING.sub("", text)
        for word in _SEPARATORS.sub(" ", text).split():
            yield line, word


def _resembles_move(word: str) -> bool:
    """A card, a move that has lost its arrow, or a slip for `draw`."""
    if word != "as" and re.sub("[1-7F]$", "", word.upper()) in CARD_SPELLINGS:
        return True
    return SequenceMatcher(None, word.lower(), "draw").ratio() > 0.7

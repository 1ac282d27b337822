"""Moves as people paste them: ours or another solver's, perhaps under a title."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import chain, groupby, islice
from typing import Any

from ...engine import IllegalMoveError, Move, NotationError, Position
from ...engine.errors import quoted
from ..foreign.pile_moves import NOTATIONS, REPORT, Notation
from ..own.cards import CARD_SPELLINGS
from ..own.moves import (
    MAX_MOVES,
    MOVE_SPELLINGS,
    TOO_MANY,
    MovesLike,
    Word,
    moves_in,
    why_no_move,
    words_in,
)
from ..own.rules import rules_in_words
from ..plain_text import MAX_LONG_TEXT, Line, content_lines, plain_text
from .titles import contradicts, understood, warn_of

_MAX_NESTING = 20
_WORDS_TO_TELL_BY = 30
_MAX_TITLE_LINES = 20
_ONE_WORD_TITLES = ("game", "klondike", "moves", "solitaire", "solution")
_RULE = re.compile(r"draw\W?(?:[0-9]{1,2}|one|two|three)\b|no take.?back", re.IGNORECASE)
_CARD = f"(?:{'|'.join(CARD_SPELLINGS)})"
_MEANT_AS_OURS = re.compile(
    rf"""(?:^|\ ) {_CARD} > (?! < | {_CARD}(?![A-Z]) )  # but `7H> 10S` is a pile that lost a `<`
       | ^ (?: (?: DRAW | {_CARD} (?:-|\ |\ TO\ ) [1-7F] ) (?:\ |$) )+ $""",
    re.VERBOSE,
)
_VERB = re.compile(r"(?:turn|flip|deal)\b", re.IGNORECASE)  # `Turn 3` may be meant as a move


def parse_move(text: str) -> Move:
    """Read one move."""
    if isinstance(text, str) and text in MOVE_SPELLINGS:
        return MOVE_SPELLINGS[text]
    skipped: list[Line] = []
    moves = list(moves_in_lines(_without_title(plain_text(text, "a move"), None, skipped)))
    if len(moves) != 1:
        raise NotationError(
            f"{quoted(text)} holds {len(moves)} moves, not one; Game.play takes any number"
        )
    warn_of(skipped)
    return moves[0][1]


def read_moves(moves: MovesLike, position: Position | None = None) -> Iterator[Move]:
    """The moves in a Move, a text, or any nesting of lists of them.

    Given the position that they start from, it also reads another solver's moves, if they come
    first.
    """
    found, skipped = list[Move](), list[Line]()
    for kind, items in groupby(_flattened(moves, _MAX_NESTING), type):
        if kind is not Move:  # texts in a row are read together, to tell whose notation they are in
            lines = (line for text in items for line in _without_title(text, position, skipped))
            items = (move for _, move in moves_in_lines(lines, None if found else position))
        found += islice(items, MAX_MOVES + 1)
        if len(found) > MAX_MOVES:
            raise NotationError(TOO_MANY)
    warn_of(skipped)
    return iter(found)


def moves_in_lines(
    lines: Iterable[Line], start: Position | None = None
) -> Iterator[tuple[Line, Move]]:
    """Each move with its line. Another solver's moves are read only from a known `start`."""
    rest = _words(lines)
    first = list(islice(rest, _WORDS_TO_TELL_BY))
    spelt = [word.upper() for _, word in first]
    if spelt and spelt[0] not in MOVE_SPELLINGS:
        if start and (notation := _notation_of(spelt)):
            return _by_piles(chain(first, rest), notation, start)
        if len(first) == first[0][0].number == 1:  # one word, so there is no need to say where
            raise NotationError(why_no_move(first[0][1]))
    return moves_in(chain(first, rest))


def _by_piles(
    words: Iterable[Word], notation: Notation, position: Position
) -> Iterator[tuple[Line, Move]]:
    for number, (line, word) in enumerate(words, start=1):
        # Those programs go on to play each card that goes up here by itself, and lonelybot
        # then gives the whole win again in another notation.
        if position.is_won and any(each.word.fullmatch(word.upper()) for each in NOTATIONS):
            continue
        if not (match := notation.word.fullmatch(word.upper())):
            cause = f"{quoted(word)} is not a move in {notation.program}'s notation"
            raise line.error(f"move {number}: {cause}")
        try:
            for move in notation.moves(match, position):
                position = position.after(move)
                yield line, move
        except (IllegalMoveError, NotationError) as error:
            raise type(error)(
                f"line {line.number}: move {number}: {notation.program}'s {quoted(word)} "
                f"cannot be played in Draw {position.rules.draw_count}: {error}"
            ) from None


def _without_title(text: str, position: Position | None, skipped: list[Line]) -> Iterator[Line]:
    """The lines after any titles, which are added to `skipped`."""
    lines = content_lines(text)
    first = list(islice(lines, _MAX_TITLE_LINES + 1))
    while len(first) > 1 and may_be_title(first[0].text):
        title = first.pop(0)
        if _VERB.match(title.text) or (said := understood(title)) is None:
            skipped.append(title)
        elif position and contradicts(said, position.rules):
            raise title.error(
                f"{quoted(title.text)} states other rules than this game's: "
                f"{rules_in_words(position.rules)}"
            )
    if len(first) < 2 and not any(_words(first)) and text.strip().strip("[]()"):
        raise NotationError(why_no_move(text))  # such as `#42`, which would pass for a comment
    return chain(first, lines)


def holds_our_moves(line: Line) -> bool:
    """Whether a line is meant as our moves, though perhaps with a slip, as in `7H>8` or `7H 3`."""
    return bool(_MEANT_AS_OURS.search(" ".join(word.upper() for _, word in _words([line]))))


def is_all_our_moves(line: Line) -> bool:
    """Whether a line is our own moves and nothing else."""
    words = {word.upper() for _, word in _words([line])}
    return bool(words) and words <= MOVE_SPELLINGS.keys()


def with_draws_respelt(line: Line) -> Line:
    """The line's words, with `draw` for each slip such as `drwa`."""
    words = ("draw" if _resembles_draw(word) else word for _, word in _words([line]))
    return Line(line.number, " ".join(words))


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


def _notation_of(words: list[str]) -> Notation | None:
    """`7H` or `AC` alone is more likely a card without its destination, so those do not tell."""
    for notation in NOTATIONS:
        fitting = [word for word in words if notation.word.fullmatch(word)]
        if 2 * len(fitting) > len(words) and not CARD_SPELLINGS.keys() >= {*fitting}:
            return notation
    return None


def _flattened(moves: object, depth: int) -> Iterator[Any]:
    """Each `Move`, and each text."""
    if isinstance(moves, Move):
        yield moves
    elif isinstance(moves, str) and moves in MOVE_SPELLINGS:
        yield MOVE_SPELLINGS[moves]
    elif isinstance(moves, str | bytes | bytearray):
        yield plain_text(moves, "a list of moves", MAX_LONG_TEXT)
    elif not isinstance(moves, Iterable) or getattr(moves, "ndim", None) == 0:
        if callable(moves):
            advice = "game.hint(player) for a player's move"
        else:
            advice = "its .moves" if hasattr(moves, "moves") else "a Move or text such as '7H>3'"
        raise NotationError(f"{quoted(moves)} is not a move: give {advice}")
    elif not depth:
        raise NotationError(f"the lists of moves are nested more than {_MAX_NESTING} deep")
    else:
        for item in moves:
            yield from _flattened(item, depth - 1)


def _words(lines: Iterable[Line]) -> Iterator[Word]:
    """The words of all lines but those that a solver prints around its moves."""
    return words_in(line for line in lines if not REPORT.match(" ".join(line.text.split())))


def _resembles_move(word: str) -> bool:
    """A card, a move that has lost its arrow, or a slip for `draw`."""
    if word != "as" and re.sub("[1-7F]$", "", word.upper()) in CARD_SPELLINGS:
        return True
    return _resembles_draw(word)


def _resembles_draw(word: str) -> bool:
    return SequenceMatcher(None, word.lower(), "draw").ratio() > 0.7

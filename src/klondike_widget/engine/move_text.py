"""Finding the moves in pasted text, such as `1. A♠ -> F, 2. draw`."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from .cards import CARD_SPELLINGS
from .pasted import Line, content_lines

_MAX_TITLE_LINES = 20
_ONE_WORD_TITLES = ("game", "klondike", "moves", "solitaire", "solution")
_ARROW = re.compile(r" ?[-=]{0,3}> ?")
_BULLET = re.compile(r"[-*•] ")
_NUMBERING = re.compile(r"(?<![^ ,;])[0-9]{1,7}[.):] ?(?=\w)")
_SEPARATORS = re.compile(r"""[,;|"'`()\[\]]|\.(?!\S)""")
_DRAW_RULE = re.compile(r"draw\W?(?:1|3|one|three)\b", re.IGNORECASE)


def move_words(lines: Iterable[Line]) -> Iterator[tuple[Line, str]]:
    """Each word that should be a move, such as `A♠>F`, with the line that it is on."""
    for line in lines:
        text = _ARROW.sub(">", " ".join(line.text.partition(" #")[0].split()))
        if _BULLET.match(text):
            text = text[2:]
        if _NUMBERING.match(text):  # only in a numbered line: elsewhere, "draw 3." is a mistake
            text = _NUMBERING.sub("", text)
        for word in _SEPARATORS.sub(" ", text).split():
            yield line, word


def lines_of_moves(text: str) -> list[Line]:
    """The lines of a list of moves, without the title."""
    lines = content_lines(text)
    titles = 0
    while titles < min(len(lines) - 1, _MAX_TITLE_LINES) and _is_title(lines[titles].text):
        titles += 1
    return lines[titles:]


def _is_title(text: str) -> bool:
    """A line that might be a mistyped move is no title: skipping it would change the game."""
    if ">" in text or len(text) > 200:
        return False
    words = re.findall(r"[\w♣♦♥♠]+", _DRAW_RULE.sub("", text))
    if text.lower().startswith("draw") or any(map(_resembles_move, words)):
        return False
    if not any(word.isalpha() and (len(word) > 2 or not word.isascii()) for word in words):
        return False
    return len(words) > 1 or text.endswith(":") or words[0].lower() in _ONE_WORD_TITLES


def _resembles_move(word: str) -> bool:
    """A card, a move that has lost its arrow, or a slip for `draw`."""
    if word != "as" and re.sub("[1-7F]$", "", word.upper()) in CARD_SPELLINGS:
        return True
    return SequenceMatcher(None, word.lower(), "draw").ratio() > 0.7

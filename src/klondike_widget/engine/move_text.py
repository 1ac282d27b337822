"""Finding the moves in pasted text, such as `1. A♠ -> F, 2. draw`."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from .cards import CARD_SPELLINGS
from .pasted import Line, content_lines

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
    while titles < len(lines) - 1 and _is_title(lines[titles].text):
        titles += 1
    return lines[titles:]


def _is_title(text: str) -> bool:
    """A line that might be a mistyped move is no title: skipping it would change the game."""
    if ">" in text or len(text) > 200:
        return False
    words = re.findall(r"[\w♣♦♥♠]+", _DRAW_RULE.sub("", text))
    if not words or text.lower().startswith("draw"):
        return False
    if any(_resembles_move(word) for word in words if word != "as"):
        return False
    return len(words) > 1 or text.endswith(":") or words[0].lower() in ("moves", "solution")


def _resembles_move(word: str) -> bool:
    word = word.upper()
    starts_with_card = len(word) <= 4 and (word[:-1] in CARD_SPELLINGS or word in CARD_SPELLINGS)
    return starts_with_card or SequenceMatcher(None, word, "DRAW").ratio() > 0.7

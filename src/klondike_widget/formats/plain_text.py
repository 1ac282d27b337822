"""Text as people paste and save it, made plain. Every reader starts here."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..engine.errors import NotationError, quoted

MAX_SHORT_TEXT = 100_000  # characters in a card, a move, a deal number or a position
MAX_LONG_TEXT = 32_000_000  # characters in a saved game or a list of moves

_LOOK_ALIKES = {
    # Padding, byte-order marks, emoji selectors, direction marks, soft hyphens, zero-width spaces.
    "": "\0\ufeff\ufe0e\ufe0f\u200e\u200f\u202a\u202c\u202d\u00ad\u200b\u200c\u200d\u2060",
    " ": "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000",
    "-": "\u2010\u2011\u2013\u2014\u2212",
    "'": "\u2018\u2019",
    '"': "“”„«»",
    ">": "→⟶⇒➔➜➡▸",
    **dict(zip("♣♦♥♠", ["♧", "♢", "♡❤", "♤"], strict=True)),
}
_PLAIN = {ord(odd): plain for plain, odds in _LOOK_ALIKES.items() for odd in odds}
_PLAIN.update({code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)})  # full width

_LINE = re.compile(r"([^\n-\r\x1c-\x1e\x85\u2028\u2029]*)(?:\r\n|[\s\S]|$)")  # as `splitlines`
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_DECORATION = re.compile(r"""(?:#|//).*|```\w*|[-=_*~]{3,}|[\s"'`,;()\[\]]*""")
_LABEL = re.compile(r"([a-z0-9 ]{0,20}):(.*)", re.IGNORECASE | re.ASCII)


class Line(NamedTuple):
    """A line of text, and its number as an editor shows it."""

    number: int
    text: str

    def split_label(self) -> tuple[str | None, "Line"]:
        """`Stock: 4H` gives `stock` and the line `4H`. Without a colon, the label is None."""
        if ":" in self.text and (match := _LABEL.fullmatch(self.text)):
            return match[1].strip().lower(), Line(self.number, match[2].strip())
        return None, self

    def error(self, cause: object) -> NotationError:
        """An error that points at this line."""
        return NotationError(f"line {self.number}: {cause}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Make any refusal inside the block point at this line."""
        try:
            yield
        except ValueError as error:
            raise self.error(str(error).removeprefix("line 1: ")) from None


def plain_text(text: object, what: str, limit: int = MAX_SHORT_TEXT, *, tab: str = " ") -> str:
    """Decode `text`, and replace what only looks like a space, a quote, an arrow or a suit.

    `what` names the text in an error, as in "a position". Each tab becomes `tab`.
    """
    if not isinstance(text, str | bytes | bytearray):
        raise NotationError(f"{what} is read from text, not from {quoted(text)}")
    if not isinstance(text, str) and len(text) <= max_bytes(limit):
        from ftfy import guess_bytes  # only now, as it is slow to import

        try:
            text = guess_bytes(bytes(text))[0]
        except UnicodeDecodeError as error:
            raise NotationError(f"the text is damaged: {error}") from None
    if not isinstance(text, str) or len(text) > limit:
        raise NotationError(f"the text is too long for {what}: the limit is {limit:,} characters")
    text = text.translate(_PLAIN)
    if "\\n" in text and "\n" not in text.strip():  # a string, as a notebook shows it
        text = text.strip().strip("'\"").replace("\\r", "").replace("\\n", "\n")
    return _TERMINAL_COLOUR.sub("", text).replace("\t", tab)


def max_bytes(characters: int) -> int:
    """The size of that many characters in UTF-16, with its byte-order mark."""
    return 2 * characters + 2


def content_lines(text: str) -> Iterator[Line]:
    """The lines that say something: no blanks, comments, rulers or code fences.

    A long text is split as it is read, so that its reader can refuse it early.
    """
    for number, match in enumerate(_LINE.finditer(text), start=1):
        if not _DECORATION.fullmatch(line := match[1].strip()):
            yield Line(number, line)

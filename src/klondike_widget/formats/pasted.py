"""Text as people paste and save it, made plain. Every reader starts here."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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

_UNEXPECTED = re.compile("[^\0-\x7f♣♦♥♠]")
_LINE_END = re.compile(r"\n|\r(?!\n)")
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
            raise self.error(error) from None


def plain_text(text: object, what: str, limit: int = MAX_SHORT_TEXT) -> str:
    """Decode `text`, and replace what only looks like a space, a quote, an arrow or a suit."""
    if not isinstance(text, str | bytes | bytearray):
        raise NotationError(f"{what} is read from text, not from {quoted(text)}")
    if not isinstance(text, str) and len(text) <= max_bytes(limit):
        text = _decoded(bytes(text))
    if not isinstance(text, str) or len(text) > limit:
        raise NotationError(f"the text is too long for {what}: the limit is {limit:,} characters")
    if not text.isascii() or "\0" in text:
        text = _repaired(text)
    if "\\n" in text and "\n" not in text.strip():  # a string, as a notebook shows it
        text = text.strip().strip("'\"").replace("\\r", "").replace("\\n", "\n")
    return _TERMINAL_COLOUR.sub("", text).replace("\t", " ")


def max_bytes(characters: int) -> int:
    """The size of that many characters in UTF-16, with its byte-order mark."""
    return 2 * characters + 2


def content_lines(text: str) -> Iterator[Line]:
    """The lines that say something: no blanks, comments, rulers or code fences.

    A long text is split a piece at a time, so that its reader can refuse it early.
    """
    start, first = 0, 1
    while start < len(text):
        line_end = _LINE_END.search(text, start + MAX_SHORT_TEXT)
        end = line_end.end() if line_end else len(text)
        lines = text[start:end].splitlines()
        for number, line in enumerate(map(str.strip, lines), start=first):
            if line and not _DECORATION.fullmatch(line):
                yield Line(number, line)
        start, first = end, first + len(lines)


# ftfy is slow to import, and nearly all text does without it.


def _decoded(data: bytes) -> str:
    if 0 in data[:2]:  # UTF-16 without its mark, the one encoding that ftfy does not know
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    if data.isascii():
        return data.decode()
    from ftfy import guess_bytes

    try:
        return guess_bytes(data)[0]
    except UnicodeDecodeError as error:
        raise NotationError(f"the text is damaged: {error}") from None


def _repaired(text: str) -> str:
    if text.startswith(("ÿþ", "þÿ")):  # UTF-16 that was opened as Windows-1252
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode("utf-16")
    plain = text.translate(_PLAIN)
    if not _UNEXPECTED.search(plain):
        return plain
    from ftfy import fix_encoding  # a file that was opened in the wrong encoding has â™¥ for ♥

    # A misread byte-order mark in front gives ftfy enough to go on, even in one short move.
    return fix_encoding(f"ï»¿{text}").lstrip("\ufeffï»¿ÿþ").translate(_PLAIN)

"""Games and texts that the tests of formats and autosave share."""

import re
import textwrap

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from klondike_widget import Game, Position, Rules
from klondike_widget.engine.rules import BUILDS, SPACES
from tests.positions import random_walk

quick = settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)

_OWN = Rules(build=lambda card, under: card.rank < under.rank, spaces=lambda card: card.is_red)
any_rules = st.builds(
    Rules,
    st.integers(1, 24),
    st.none() | st.integers(1, 1000),
    st.booleans(),
    st.sampled_from([*BUILDS, _OWN.build]),
    st.sampled_from([*SPACES, _OWN.spaces]),
)

ALL_RULES = [Rules(), Rules(3), Rules(3, 3), Rules(1, 1, False), Rules(3, None, False)]

GAME_1 = """\
Rules: draw 3
Stock: 4H AC 4D 7S 3S 10D 4S 10H 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C 10C 6S 9C 2H 6H
Waste:
Foundations:
1: QH
2: <7H> 10S
3: <5D> <9S> 5C
4: <JC> <KC> <KH> 4C
5: <9H> <KD> <QC> <KS> 3C
6: <2D> <5H> <AD> <2S> <QD> AH
7: <JD> <7C> <5S> <3H> <9D> <JS> AS"""

# Won by KS>F, or by any other move of the King.
LAST_CARD = Position.parse(
    "Waste: KS\nFoundations: KC KD KH QS\n" + "".join(f"{n}:\n" for n in range(1, 8))
)


def random_game(seed, moves=40):
    """A game of random legal moves, under rules that vary with the seed."""
    game = Game(seed, ALL_RULES[seed % len(ALL_RULES)])
    game.play(move for _, move in random_walk(game.start, seed, moves))
    return game


def with_suits(symbols):
    table = dict(zip("CDHS", symbols, strict=True))
    return lambda text: re.sub(r"\b(10|[2-9ATJQK])([CDHS])\b", lambda m: m[1] + table[m[2]], text)


# Changes that mean nothing in any form.
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "utf-8 bytes": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: ("Partie de Zoé\n" + text.replace(" ", "\xa0")).encode("cp1252"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "double spaces": lambda text: text.replace(" ", "  "),
    "zero-width spaces": lambda text: text.replace(" ", " \u200b"),
    "indented": lambda text: textwrap.indent(text, "    "),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n") + "\n\n",
    "title": lambda text: "The one from Tuesday, saved as text\n=====\n" + text,
    "title with a colon": lambda text: "Game #7: 25 December 2026\n\n" + text,
    "comment": lambda text: f"# 7H is the trouble\n{text}\n# so there",
    "code fence": lambda text: f"```text\n{text}\n```",
    "triple quotes": lambda text: f'"""\n{text}\n"""',
    "as a notebook shows a string": repr,
    "terminal colours": lambda text: f"\x1b[32m{text}\x1b[0m",
}

# Changes that mean nothing where cards are words and their case carries no meaning.
TYPED_AS = {
    "lower case": str.lower,
    "upper case": str.upper,
    "T for ten": lambda text: re.sub(r"10(?=[CDHS])", "T", text),
    "suit symbols": with_suits("♣♦♥♠"),
    "white suit symbols": with_suits("♧♢♡♤"),
    "emoji suits": with_suits([suit + "\ufe0f" for suit in "♣♦♥♠"]),
    "commas": lambda text: re.sub(r"(?<=[^:\s]) ", ", ", text),
    "full width": lambda text: re.sub("[!-~]", lambda m: chr(ord(m[0]) + 0xFEE0), text),
}

ARROWS = {
    f"arrow {arrow!r}": lambda text, arrow=arrow: re.sub(r">(?=[1-7F])", arrow, text)
    for arrow in ["->", " -> ", "→", " → ", " > ", "-->", "=>", "–>", "➡\ufe0f"]
}

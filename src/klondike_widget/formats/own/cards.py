"""Cards and deal numbers as people type them."""

import re

from ...engine import DECK, Card, NotationError
from ...engine.deals import FIRST_TWISTER_DEAL
from ...engine.errors import WHERE_TO_GO, quoted
from ..plain_text import plain_text

CARD_SPELLINGS = {
    spelling: card
    for card in DECK
    for name in (str(card), card.label)
    for spelling in (name, name.replace("10", "T"))
}

_PILE_LINE = re.compile(r"\b(?:stock|talon|waste|foundations?|7) ?:", re.IGNORECASE)
_TYPED_NUMBER = re.compile(
    r"""(?:klondike\ )? (?:game|deal)? :? \ ? (?:\#|№|no\.?|number)? \ ? (?P<ms>ms\ ?)?
        (?P<digits> [0-9]{1,40}
                  | [1-9][0-9]{0,2} (?P<gap>[,_'\ ]) [0-9]{3} (?:(?P=gap)[0-9]{3}){0,9} )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def parse_card(text: str) -> Card:
    """Read a card such as `10H`, `TH`, `th` or `10♥`."""
    if isinstance(text, str) and text in CARD_SPELLINGS:
        return CARD_SPELLINGS[text]
    card = CARD_SPELLINGS.get(plain_text(text, "a card").strip().strip("'\"").upper())
    if card is None:
        raise NotationError(
            f"{quoted(text)} is not a card: write a rank (A, 2-10, J, Q, K) "
            "and a suit (C, D, H, S), as in 10H"
        )
    return card


def typed_number(typed: str) -> int | None:
    """The number in text such as `Game #1,234`, if there is one."""
    if len(typed) <= 40 and typed.isascii() and typed.isdigit():  # a table may have millions
        return int(typed)
    text = " ".join(plain_text(typed, "a deal number").split()).strip("'\" ")
    if _PILE_LINE.search(text) and len(text.split()) > 7:
        raise NotationError(
            "this text is a position, not a deal number: if it names all 52 cards, read it with "
            f"Position.parse(text). {WHERE_TO_GO}"
        )
    if re.fullmatch(r"[^0-9]{0,20}[1-9][0-9]{0,2}(\.[0-9]{3})+", text):
        raise NotationError(
            f"{quoted(typed)} could be a fraction: write a deal number without full stops"
        )
    match = _TYPED_NUMBER.fullmatch(text)
    if not match:
        return None
    number = int(re.sub("[^0-9]", "", match["digits"]))
    if match["ms"] and number >= FIRST_TWISTER_DEAL:
        raise NotationError(
            f"{quoted(typed)} is not a deal number here: from {FIRST_TWISTER_DEAL}, "
            f"PySolFC's 'ms' means another shuffle than that of Game #{number}"
        )
    return number

"""Gathering the cards that a text names into piles, whatever its form."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..engine import DECK, SUITS, Card, Column, NotationError, Position, Rules
from ..engine.checks import COLUMN_NAMES, FOUNDATIONS, STOCK, WASTE, check_piles
from ..engine.errors import quoted
from ..engine.piles import Pile
from .cards import CARD_SPELLINGS, parse_card
from .pasted import Line

_FULL_STOCK = 24
_WORD = re.compile(r"""<[^<>]*>|[^\s,;|"'<>]+|[<>]""")
_UNKNOWN = re.compile(r"\?\??|xx|##|\*\*|<>", re.IGNORECASE)
_HIDDEN = r"(?:\ ?(?:face[- ]?down|down|hidden|unknown|unseen|cards?)\b){1,3}"
_COUNT = re.compile(  # (3), [3], 3 face down, 3?, 3x??, ?x3: all are <3>
    rf"""(?<![\w?]) [<(\[]? (?: ([0-9]{{1,2}}) (?: {_HIDDEN} | (?:\ ?[x×*]\ ?)?\?\?? | (?=[)\]]) )
                              | \?\??\ ?[x×*]\ ?([0-9]{{1,2}})\b ) [>)\]]? (?:\ ?\+)?""",
    re.IGNORECASE | re.VERBOSE,
)
_EMPTY = re.compile(r"[ ,-]*|\(?(?:empty|none)\)?", re.IGNORECASE)
_NOT_SEEN = re.compile(r"^(?:not (?:yet )?|un)(?:seen|known)(?: yet)?$", re.IGNORECASE)


class Mention(NamedTuple):
    """A card as a text gives it. One that is not known keeps its mark, such as `??`."""

    line: Line
    card: Card | str
    is_face_down: bool = False


class Piles:
    """The piles read so far, by name. Each lists its cards in the order that `Position` does."""

    def __init__(self) -> None:
        self._piles: dict[str, list[Mention]] = {}

    def __contains__(self, pile: str) -> bool:
        return pile in self._piles

    def begin(self, pile: str, line: Line) -> None:
        """Take note of the one line that names a pile."""
        if pile in self:
            raise line.error(f"this is a second line for {pile}")
        self._piles[pile] = []

    def add(self, pile: str, mentions: Iterable[Mention]) -> None:
        """Put cards on a pile."""
        self._piles.setdefault(pile, []).extend(mentions)

    def add_foundations(self, tops: Iterable[Mention]) -> None:
        """Fill foundations from their Aces up to these cards."""
        for mention in tops:
            top = _known(mention)
            if any(card.suit == top.suit for card in self._face_up(FOUNDATIONS)):
                raise mention.line.error(
                    f"{top.label} is a second top card for its foundation: list one for each suit"
                )
            cards = DECK[SUITS.index(top.suit) : 4 * top.rank : 4]
            self.add(FOUNDATIONS, (mention._replace(card=card) for card in cards))

    def fill_in(self) -> set[Card]:
        """Put the cards that the text does not name in the unknown places, and return them."""
        for name, pile in self._piles.items():
            if name != STOCK:
                _check_unknown_are_covered(name, pile)
        mentions = [mention for pile in self._piles.values() for mention in pile]
        unknown = [mention for mention in mentions if isinstance(mention.card, str)]
        if not unknown:
            return set()
        stock, short = self._piles.get(STOCK), len(DECK) - len(mentions)
        # A stock that is left out, or is a lone `?`, holds whatever is nowhere else.
        is_the_rest = stock is None or (len(stock) == 1 and str(stock[0].card).strip("?") == "")
        drawable = len(stock or ()) + len(self._piles.get(WASTE, ())) + short
        if is_the_rest and short >= 0 and drawable <= _FULL_STOCK:
            self.add(STOCK, unknown[:1] * short)
        elif short:
            raise NotationError(
                f"there are {len(mentions)} cards, not 52: {len(mentions) - len(unknown)} named "
                f"or on the foundations, and {len(unknown)} unknown"
            )
        named: set[Card] = set()
        for line, card, _ in mentions:
            if isinstance(card, Card):
                if card in named:
                    raise line.error(f"{card.label} appears twice")
                named.add(card)
        unnamed = [card for card in DECK if card not in named]
        supply = iter(unnamed)
        for name, pile in self._piles.items():
            pile[:] = [
                Mention(m.line, next(supply), name != WASTE) if isinstance(m.card, str) else m
                for m in pile
            ]
        return set(unnamed)

    def position(self, rules: Rules, pass_number: int = 1) -> Position:
        """The position that the piles make. Raises `NotationError`, with the line and the cause."""
        stock = tuple(map(_known, self._piles.get(STOCK, ())))
        waste, gone_up = self._face_up(WASTE), self._face_up(FOUNDATIONS)
        foundations = tuple(tuple(card for card in gone_up if card.suit == suit) for suit in SUITS)
        columns = tuple(map(self._column, COLUMN_NAMES))
        try:
            return Position(stock, waste, foundations, columns, rules, pass_number)
        except NotationError as error:
            fault = error
        lines = {(n, _known(m)): m.line.number for n, pile in self._piles.items() for m in pile}
        check_piles(stock, waste, foundations, columns, rules, lines)  # again, to name the lines
        raise fault

    def _face_up(self, name: str) -> Pile:
        for mention in self._piles.get(name, ()):
            if mention.is_face_down:
                raise mention.line.error(
                    f"{_known(mention).label} is face down in {name}, where cards lie face up"
                )
        return tuple(map(_known, self._piles.get(name, ())))

    def _column(self, name: str) -> Column:
        face_down: list[Card] = []
        face_up: list[Card] = []
        for mention in self._piles.get(name, ()):
            card = _known(mention)
            if mention.is_face_down and face_up:
                raise mention.line.error(
                    f"{name} has the face-down {card.label} on the face-up {face_up[-1].label}"
                )
            (face_down if mention.is_face_down else face_up).append(card)
        return Column(tuple(face_down), tuple(face_up))


def read_cards(line: Line) -> Iterator[Mention]:
    """The cards in a line such as `<7H> 10S`, `?? ?? 5C` or `<2> 5C`."""
    if is_empty_pile(line.text):
        return
    for word in _words(line.text):
        is_face_down = len(word) > 2 and word[0] == "<"
        name = word[1:-1].strip() if is_face_down else word
        if name.isascii() and name.isdigit() and len(name) < 3:
            yield from [Mention(line, name, True)] * int(name)
        else:
            yield read_card(name, line, is_face_down)


def read_card(word: str, line: Line, is_face_down: bool = False) -> Mention:
    """One of a position's cards."""
    if card := CARD_SPELLINGS.get(word.upper()):
        return Mention(line, card, is_face_down)
    if _UNKNOWN.fullmatch(word):
        return Mention(line, word, True)
    with line.blamed():
        return Mention(line, parse_card(word), is_face_down)


def is_empty_pile(text: str) -> bool:
    """Whether this is what people write for a pile with no cards."""
    return bool(_EMPTY.fullmatch(text))


def is_row_of_cards(text: str) -> bool:
    """Whether a line is all cards, and names at least one."""
    is_named = (word.strip("<>").upper() in CARD_SPELLINGS for word in _words(text))
    return share_of_cards(text) == 1 and any(is_named)


def share_of_cards(text: str) -> float:
    """How much of a line is cards, known or not, from 0 to 1."""
    words = [word.upper() for word in _words(text)]
    cards = sum(word in CARD_SPELLINGS or word in ("?", "??") or word[0] == "<" for word in words)
    return cards / len(words) if words else 0


def _words(text: str) -> list[str]:
    words = _WORD.findall(text)
    if all(word.strip("<>") in CARD_SPELLINGS for word in words):
        return words
    return _WORD.findall(_COUNT.sub(r" <\1\2> ", _NOT_SEEN.sub("?", text)))


def _check_unknown_are_covered(name: str, pile: list[Mention]) -> None:
    for depth, (line, card, _) in enumerate(pile):
        if isinstance(card, Card):
            continue
        if name == FOUNDATIONS or depth == len(pile) - 1:
            raise line.error(f"{quoted(card)} is in {name}, where a face-up card must be")
        if name != WASTE and depth and not pile[depth - 1].is_face_down:
            raise line.error(f"{name} has an unknown card on a face-up one")


def _known(mention: Mention) -> Card:
    if isinstance(mention.card, str):
        what = "not a card" if mention.card.isdigit() else "an unknown card"
        raise mention.line.error(
            f"{quoted(mention.card)} is {what}: a position names all 52, the face-down ones too. "
            "View.parse reads one with unknown cards"
        )
    return mention.card

"""Our own text of a position, and the piles in which a text of any form gathers its cards."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...engine import DECK, SUITS, Card, Column, NotationError, Position, Rules
from ...engine.checks import COLUMN_NAMES, FOUNDATIONS, STOCK, WASTE, check_piles
from ...engine.errors import WHERE_TO_GO, quoted
from ...engine.words import listed
from ..plain_text import Line
from .cards import CARD_SPELLINGS, parse_card
from .rules import write_rules

PILE_LABELS = {
    "stock": STOCK,
    "waste": WASTE,
    "foundations": FOUNDATIONS,
    "foundation": FOUNDATIONS,
    **{label: name for name in COLUMN_NAMES for label in (name, name[-1])},
}
_NO_CARD = re.compile(r"(?<![^ ,])(?:-+|none|empty)(?![^ ,])", re.IGNORECASE)  # `AH AS - -`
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


class Piles(dict[str, list[Mention]]):
    """The piles read so far, by name. Each lists its cards in the order that `Position` does."""

    def begin(self, pile: str, line: Line) -> None:
        """Take note of the one line that names a pile."""
        if pile in self:
            raise line.error(f"this is a second line for {pile}")
        self[pile] = []

    def add(self, pile: str, mentions: Iterable[Mention]) -> None:
        """Put cards on a pile."""
        self.setdefault(pile, []).extend(mentions)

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
        for name, pile in self.items():
            _check_unknown_are_covered(name, pile)
        mentions = [mention for pile in self.values() for mention in pile]
        unknown = [mention for mention in mentions if isinstance(mention.card, str)]
        if not unknown:
            return set()
        stock, short = self.get(STOCK), len(DECK) - len(mentions)
        # A stock that is left out, or is a lone `?`, holds whatever is nowhere else.
        is_the_rest = stock is None or (len(stock) == 1 and str(stock[0].card).strip("?") == "")
        drawable = len(stock or ()) + len(self.get(WASTE, ())) + short
        if is_the_rest and short >= 0 and drawable <= _FULL_STOCK:
            self.add(STOCK, unknown[:1] * short)
        elif short:
            raise NotationError(
                f"there are {len(mentions)} cards, not 52: {len(mentions) - len(unknown)} named "
                f"or on the foundations, and {len(unknown)} unknown. Count each pile's unknown "
                "cards again. For a stock that holds all the rest, write 'Stock: ?'"
            )
        named: set[Card | str] = set()
        for line, card, _ in mentions:
            if isinstance(card, Card) and card in named:
                raise line.error(f"{card.label} appears twice")
            named.add(card)
        unnamed = [card for card in DECK if card not in named]
        supply = iter(unnamed)
        for name, pile in self.items():
            pile[:] = [
                Mention(m.line, next(supply), name != WASTE) if isinstance(m.card, str) else m
                for m in pile
            ]
        return set(unnamed)

    def position(self, rules: Rules, pass_number: int = 1) -> Position:
        """The position that the piles make. Raises `NotationError`, with the line and the cause."""
        stock = tuple(map(_known, self.get(STOCK, ())))
        waste, gone_up = self._face_up(WASTE), self._face_up(FOUNDATIONS)
        foundations = tuple(tuple(card for card in gone_up if card.suit == suit) for suit in SUITS)
        columns = tuple(map(self._column, COLUMN_NAMES))
        lines = {(n, _known(m)): m.line.number for n, pile in self.items() for m in pile}
        check_piles(stock, waste, foundations, columns, rules, lines)  # to name the lines
        return Position(stock, waste, foundations, columns, rules, pass_number)

    def _face_up(self, name: str) -> tuple[Card, ...]:
        for mention in self.get(name, ()):
            if mention.is_face_down:
                raise mention.line.error(
                    f"{_known(mention).label} is face down in {name}, where cards lie face up"
                )
        return tuple(map(_known, self.get(name, ())))

    def _column(self, name: str) -> Column:
        mentions = self.get(name, [])
        for under, over in pairwise(mentions):
            if over.is_face_down and not under.is_face_down:
                raise over.line.error(
                    f"{name} has the face-down {_known(over).label} "
                    f"on the face-up {_known(under).label}"
                )
        return Column(
            face_down=tuple(_known(each) for each in mentions if each.is_face_down),
            face_up=tuple(_known(each) for each in mentions if not each.is_face_down),
        )


def write_position(position: Position) -> str:
    """`str(position)`."""
    lines = [
        f"Rules: {write_rules(position.rules, position.pass_number)}",
        f"Stock: {' '.join(map(str, position.stock))}",
        f"Waste: {' '.join(map(str, position.waste))}",
        f"Foundations: {' '.join(str(cards[-1]) for cards in position.foundations if cards)}",
        *(f"{number}: {column}" for number, column in enumerate(position.columns, start=1)),
    ]
    return "\n".join(line.rstrip() for line in lines)


def read_piles(lines: Sequence[Line]) -> Piles:
    """The piles in the lines that follow the rules."""
    piles, pile = Piles(), None
    for line in lines:
        label, rest = line.split_label()
        if label in PILE_LABELS:
            pile = PILE_LABELS[label]
            piles.begin(pile, line)
        elif pile is None or label is not None:
            raise line.error(
                f"{quoted(label or line.text)} is not a pile: "
                "use Stock, Waste, Foundations, or 1 to 7"
            )
        # A line without a label carries on a pile that was too long for somebody's window.
        if pile == FOUNDATIONS:
            piles.add_foundations(read_cards(Line(line.number, _NO_CARD.sub("", rest.text))))
        else:
            piles.add(pile, read_cards(rest))
    if absent := [name for name in COLUMN_NAMES if name not in piles]:
        raise NotationError(
            f"there is no line for {listed(absent, at_most=2)}: "
            f"even an empty column has one, such as '{absent[0][-1]}:'"
        )
    return piles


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
        if isinstance(card, Card) or name == STOCK:
            continue
        if name == FOUNDATIONS or depth == len(pile) - 1:
            raise line.error(f"{quoted(card)} is in {name}, where a face-up card must be")
        if name != WASTE and depth and not pile[depth - 1].is_face_down:
            raise line.error(f"{name} has an unknown card on a face-up one")


def _known(mention: Mention) -> Card:
    if isinstance(mention.card, str):
        what = "a count of unknown cards" if mention.card.isdigit() else "an unknown card"
        raise NotationError(
            f"line {mention.line.number}: {quoted(mention.card)} is {what}, but this needs all 52 "
            f"cards, the face-down ones too. {WHERE_TO_GO}"
        )
    return mention.card

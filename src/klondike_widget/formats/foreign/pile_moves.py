"""Other solvers' moves. Most name piles, not cards, so each is read against its position.

Klondike-Solver   37 F3 DR1 W7 42-3 NEW WD
MinimalKlondike   HL @AL @AC
lonelybot         Q♦:3▸7  =  J♣:D▸7  =  A♦:D▸♦
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...engine import DRAW, SUITS, Move, NotationError, Position
from ...engine.cards import SUIT_SYMBOLS
from ...engine.piles import Pile
from ..own.cards import CARD_SPELLINGS

_WASTE = "W"  # a pile is named as Klondike-Solver does: W, a column's number, or a suit
_LETTERED_PILES = dict(zip("ABCDEFGHIJKL", "WCDSH1234567", strict=True))

REPORT = re.compile(  # whole lines that the solvers print around their moves
    r"""(?: (?:minimal\ solution|solved|solvable)\ in\ [0-9]+\ moves\.? (?:\ took\ [0-9]+\ ms\.?)?
          | (?:impossible|unknown)\.\ max\ cards\ .* | (?:minimum\ moves\ needed|moves):\ *[0-9]+
          | \(deal\ (?:state|result):.* | done\ [0-9:.]+
          | run\ in\ [0-9.]+\ ms | statistic | impossible | terminated
          | (?: total\ visit | transposition\ hit | miss\ state | max\ depth\ search
              | current\ progress ):.*
          | (?: (?:dp|ds|ps|sp|r)\ \w{1,2}[♣♦♥♠],?\ ? )+  # lonelybot's internal moves
        )$""",
    re.IGNORECASE | re.VERBOSE,
)


class Notation(NamedTuple):
    """What a program's words look like, and the moves that one of them makes in a position."""

    program: str
    word: re.Pattern[str]
    moves: Callable[[re.Match[str], Position], list[Move]]


def _klondike_solver(word: re.Match[str], position: Position) -> list[Move]:
    if word["draws"]:
        return _draws(int(word["draws"]), position)
    if word[0] == "NEW":
        if position.stock:
            raise NotationError("the stock is not empty, so the waste cannot be turned over")
        return [DRAW]
    if not word["source"]:
        return []  # a card turns up, which it does here by itself
    return [_card_move(word["source"], word["target"], int(word["count"] or 1), position)]


def _minimal_klondike(word: re.Match[str], position: Position) -> list[Move]:
    moves = _draws(len(word["draws"]), position)
    if word["source"]:
        for move in moves:
            position = position.after(move)
        source, target = _LETTERED_PILES[word["source"]], _LETTERED_PILES[word["target"]]
        moves.append(_card_move(source, target, None, position))
    return moves


def _lonelybot(word: re.Match[str], _: Position) -> list[Move]:
    if not word["card"]:
        return [DRAW]
    return [Move(CARD_SPELLINGS[word["card"]], int(word["column"]) if word["column"] else "F")]


NOTATIONS = (
    Notation(
        "Klondike-Solver",
        re.compile(
            "DR(?P<draws>[0-9]{1,2})|NEW|F[1-7]"
            "|(?P<source>[1-7WCDHS])(?P<target>(?<![CDHS])[CDHS]|[1-7])(?:-(?P<count>[1-9][0-9]?))?"
        ),
        _klondike_solver,
    ),
    Notation(
        "MinimalKlondike",
        re.compile("(?=.)(?P<draws>@{0,99})(?:(?P<source>[A-L])(?P<target>[B-L]))?"),
        _minimal_klondike,
    ),
    Notation(
        "lonelybot",
        re.compile("=|(?P<card>(?:10|[2-9AJQK])[♣♦♥♠]):[D1-7♣♦♥♠]>(?:(?P<column>[1-7])|[♣♦♥♠])"),
        _lonelybot,
    ),
)


def _draws(count: int, position: Position) -> list[Move]:
    """Neither program counts turning the waste over as a draw, as we do."""
    moves = []
    for _ in range(count):
        for _ in range(1 if position.stock else 2):
            position = position.after(DRAW)
            moves.append(DRAW)
    return moves


def _card_move(source: str, target: str, count: int | None, position: Position) -> Move:
    """With no `count`, as many cards move as the target takes."""
    name, cards = _movable(source, position)
    if len(cards) < (count or 1):
        raise NotationError(
            f"{name} has only {len(cards)} to move" if cards else f"{name} is empty"
        )
    if target in SUITS:
        card = cards[-(count or 1)]
        if card.suit != target:
            raise NotationError(
                f"{card.label} does not go to the {SUIT_SYMBOLS[target]} foundation"
            )
        return Move(card, "F")
    if count:
        return Move(cards[-count], int(target))
    moves = [Move(card, int(target)) for card in cards]
    legal = [move for move in moves if move in position.legal_moves]
    if len(legal) > 1:
        raise NotationError(f"under these rules it could be {legal[0]} or {legal[1]}")
    return (legal or moves)[0]


def _movable(pile: str, position: Position) -> tuple[str, Pile]:
    if pile == _WASTE:
        return "the waste", position.waste[-1:]
    if pile in SUITS:
        return f"the {SUIT_SYMBOLS[pile]} foundation", position.foundations[SUITS.index(pile)][-1:]
    return f"column {pile}", position.columns[int(pile) - 1].face_up

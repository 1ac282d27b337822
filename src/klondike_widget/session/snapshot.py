"""The session as the page sees it, with where each card may go, so that the page needs no rule."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import urlencode

from ..engine import DRAW, Card, Move, Position, Rules
from ..formats.rules import rules_in_words, rules_to_fields
from ..formats.saved_game import write_game
from ..game import Progress
from .advice_fields import advice_fields
from .editor import Editor
from .layout import Layout, names, pile_of
from .notices import Notice, game_name, way_back
from .session import Session
from .statistics import record_fields


def snapshot(session: Session) -> dict[str, object]:
    """Its size does not grow with the length of the game."""
    attempt, advice, editor = session.attempt, session.advice, session.editor
    progress, position = attempt.progress, session.position
    par = advice.par if progress.end.position.is_won else None
    return {
        **_cards(Layout.of(position)),
        **_start(progress.deal, progress.start),
        **_rules(session.rules),
        **advice_fields(session),
        "destinations": {
            str(card): [pile_of(move) for move in moves]
            for card, moves in moves_by_card(position, advice.arrows).items()
        },
        "canDraw": DRAW in position.legal_moves,
        "isWon": position.is_won,
        "key": progress.key,
        "day": attempt.day,
        "ownRules": {name: name in session.own_rules for name in ("build", "spaces")},
        "moveCount": progress.now.count,
        "lineLength": progress.end.count,
        "canUndo": bool(progress.now.count if progress.end.count else session.earlier),
        "canRedo": progress.undone is not None,
        "scores": {"standard": progress.now.score.standard, "vegas": progress.now.score.vegas},
        "seconds": attempt.seconds,
        "isTimed": attempt.is_timed,
        "challenge": attempt.challenge and attempt.challenge._asdict(),
        "aids": sorted(session.aids | {"edited"} if attempt.is_edited else session.aids),
        "level": advice.level,
        "par": {"moves": len(par.moves), "isShortest": par.is_shortest}
        if par is not None and par.moves
        else None,
        "isDealing": "deal" in session.jobs,
        "isReplaying": "replay" in session.jobs,
        "notice": session.notice and _notice(session.notice),
        "saveError": session.save_error,
        "site": session.site,
        "setAside": _ways_back([attempt.progress for _, attempt in session.shelf]),
        "record": record_fields(session.records.under(progress.start.rules)),
        "lastDayWon": session.records.last_day,
        **(_editing(editor) if editor else {"editing": None}),
    }


def moves_by_card(position: Position, arrows: Sequence[Move]) -> dict[Card, list[Move]]:
    """Each card's legal moves. The first is the one that a tap plays.

    A move that an arrow shows comes first, then a foundation, then the columns from the card's
    right, wrapping round, so that further taps reach each.
    """
    column_of = {
        card: number
        for number, column in enumerate(position.columns, start=1)
        for card in column.face_up
    }

    def order(move: Move) -> tuple[int, int]:
        shown = arrows.index(move) if move in arrows else len(arrows)
        return shown, (move.to - column_of.get(card, 0) - 1) % 7 if isinstance(move.to, int) else -1

    table: dict[Card, list[Move]] = {}
    for move in position.legal_moves:
        if move.card:
            table.setdefault(move.card, []).append(move)
    for card in table:
        table[card].sort(key=order)
    return table


def _cards(layout: Layout) -> dict[str, object]:
    return {
        "piles": {name: names(cards) for name, cards in layout.piles.items()},
        "faceDown": layout.face_down,
        "pass": layout.pass_number,
    }


def _editing(editor: Editor) -> dict[str, object]:
    """The fields that differ in Edit, where cards are laid out and not played."""
    return {
        **_cards(editor.layout),
        **dict.fromkeys(("canDraw", "canFinish", "isStuck", "isTimed", "isWon"), False),
        **({"coach": None, "canExplain": False} if editor.problem else {}),
        "editing": {"problem": editor.problem},
        "destinations": {},
        "canUndo": editor.can_undo,
        "canRedo": editor.can_redo,
    }


def _ways_back(games: Sequence[Progress]) -> list[dict[str, str]]:
    """Games of one name are numbered, from the first that was set aside."""
    goes = Counter(map(game_name, games))
    to_come, rows = goes.copy(), []
    for progress in games:
        name, label = game_name(progress), way_back(progress)
        if goes[name] > 1:
            label += f" (go {to_come[name]} of {goes[name]})"
        to_come[name] -= 1
        rows.append({"key": progress.key, "label": label})
    return rows


@lru_cache(maxsize=8)
def _rules(rules: Rules) -> dict[str, object]:
    return {
        "rules": {
            "draw": rules.draw_count,
            "passes": rules.passes,
            "takeBack": rules.take_back,
            "build": "own" if callable(rules.build) else rules.build,
            "spaces": "own" if callable(rules.spaces) else rules.spaces,
        },
        "rulesName": rules_in_words(rules),
        "isUsual": rules in (Rules(1), Rules(3)),
    }


@lru_cache(maxsize=8)
def _start(deal: int | None, start: Position) -> dict[str, object]:
    rules = start.rules
    if deal is None:
        imports, arguments = "Klondike, Position", f"Position.parse({str(start)!r})"
    elif callable(rules.build) or callable(rules.spaces):
        text = write_game(Progress.begin(deal, start).saved())
        imports, arguments = "Game, Klondike", f"Game.parse({text!r})"
    elif rules == Rules(rules.draw_count):
        imports, arguments = "Klondike", f"deal={deal}, draw_count={rules.draw_count}"
    else:
        imports, arguments = "Klondike, Rules", f"deal={deal}, rules={rules!r}"
    return {
        "deal": deal and str(deal),  # JavaScript would round a number
        "query": deal and urlencode({"deal": deal, **rules_to_fields(rules)}),
        "python": f"from klondike_widget import {imports}; Klondike({arguments})",
    }


def _notice(notice: Notice) -> dict[str, object]:
    return {
        "serial": notice.serial,
        "text": notice.text,
        "isRefusal": notice.is_refusal,
        "card": notice.card,
        "button": notice.button,
        "intent": notice.intent,
    }

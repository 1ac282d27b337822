"""The session as the page sees it, with where each card may go, so that the page needs no rule."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ...engine import DRAW, Card, Move, Position, Rules
from ...formats.own.link import link_query
from ...formats.own.rules import rules_in_words
from ...formats.own.saved_game import write_game
from ...pictures.piles import pile_of
from ...progress import Progress
from ..attempt import Attempt
from ..editor.draft import Draft
from ..editor.layout import Layout, names
from ..notices import Notice, game_name, sentence, way_back
from ..record.rows import WON
from ..record.statistics import record_fields, result_fields
from ..session import Session
from .advice_fields import advice_fields

_LATEST_DAYS = 10  # a friend further east may have sent tomorrow's deal


def snapshot(session: Session) -> dict[str, object]:
    """Its size does not grow with the length of the game."""
    attempt, advice, games = session.attempt, session.advice, session.games
    progress, position, result = attempt.progress, session.position, games.result
    par = advice.par if progress.is_won else None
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
        "canUndo": bool(progress.now.count or games.origin),
        "canRedo": progress.undone is not None,
        "scores": {"standard": progress.now.score.standard, "vegas": progress.now.score.vegas},
        "seconds": attempt.seconds,
        "isTimed": attempt.is_timed,
        "challenge": attempt.challenge and attempt.challenge._asdict(),
        "earlierWin": attempt.challenge and _earlier_win(session),
        "aids": result.aids if result else sorted(games.aids),
        "result": result and result_fields(result),
        "copy": _copy(attempt, games.table[-1]) if attempt.is_copy else None,
        "level": advice.level,
        "par": {"moves": len(par.moves), "isShortest": par.is_shortest}
        if par is not None and par.moves
        else None,
        "isDealing": "deal" in session.jobs,
        "isReplaying": "replay" in session.jobs,
        "notice": session.notice and _notice(session.notice),
        "site": session.site,
        "setAside": _ways_back(games.aside),
        "record": record_fields(session.records.under(progress.start.rules)),
        "latestDaysWon": session.records.days[-_LATEST_DAYS:],
        **(_editing(attempt.draft) if attempt.draft else {"editing": None}),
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


def _earlier_win(session: Session) -> dict[str, object] | None:
    """The player's shortest win of the deal that a friend has sent."""
    goes = session.records.goes_at(session.attempt.progress.start)
    wins = [row for row in goes if row.state == WON and row.moves]
    return result_fields(min(wins, key=lambda row: row.moves or 0)) if wins else None


def _copy(copy: Attempt, own: Attempt) -> dict[str, object]:
    if copy.role == "copy":
        text = "You are playing on a copy, which does not count."
    elif copy.progress.undone:
        text = "Stopped. This is a copy of your game."
    else:
        ending = "That wins" if copy.progress.is_won else "That is as far as it goes"
        text = f"{ending}. This is a copy of your game."
    return {"text": text, "key": None if own.is_copy else own.progress.key}


def _editing(draft: Draft) -> dict[str, object]:
    """The fields that differ in Edit, where cards are laid out and not played."""
    problem = draft.problem
    return {
        **_cards(draft.layout),
        **dict.fromkeys(("canDraw", "canFinish", "isStuck", "isWon"), False),
        **({"coach": None, "canExplain": False} if problem else {}),
        "editing": {"problem": problem and sentence(problem)},
        "destinations": {},
        "result": None,
        "canUndo": draft.step > 0,
        "canRedo": draft.step < len(draft.layouts) - 1,
    }


def _ways_back(attempts: Sequence[Attempt]) -> list[dict[str, str]]:
    """Games of one name are numbered, from the first that was set aside."""
    goes = Counter(game_name(each.progress) for each in attempts)
    to_come, rows = goes.copy(), []
    for attempt in attempts:
        name, label = game_name(attempt.progress), way_back(attempt)
        if goes[name] > 1:
            label += f" (go {to_come[name]} of {goes[name]})"
        to_come[name] -= 1
        rows.append({"key": attempt.progress.key, "label": label})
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
        "query": deal and link_query(deal, rules),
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

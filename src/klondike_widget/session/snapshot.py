"""The session as the page sees it, with where each card may go, so that the page needs no rule."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from urllib.parse import urlencode

from ..engine import DRAW, Card, Move, Position, Rules
from ..formats.rules import rules_in_words, rules_to_fields
from ..formats.saved_game import write_game
from ..game import Progress
from ..solver import Verdict
from ..solver.review import Review
from .advice import Advice
from .editor import Editor
from .layout import Layout
from .notices import Notice, game_name, move_as_subject, move_in_words, sentence, way_back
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
        **_help(session),
        "destinations": {
            str(card): [_pile_name(move) for move in moves]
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
        "piles": {name: _names(cards) for name, cards in layout.piles.items()},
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


def _help(session: Session) -> dict[str, object]:
    advice, position = session.advice, session.position
    hint, pointed_out, lost = advice.hint, advice.pointed_out, advice.coach.review
    return {
        "hint": hint and hint.move and {**_arrow(hint.move, position), "why": hint.why},
        "isHinting": "hint" in session.jobs,
        "blunder": pointed_out and _blunder(pointed_out, position),
        "better": pointed_out
        and pointed_out.better_move
        and _arrow(pointed_out.better_move, position),
        "coach": advice.coach.badge if session.has_coach else None,
        "canRewind": bool(session.has_coach and lost and lost.last_winnable is not None),
        "review": _review(advice),
        "why": None,
        "canExplain": False,
        "canFinish": advice.can_finish,
        "isStuck": advice.is_stuck,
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


def _review(advice: Advice) -> dict[str, object] | None:
    review, lost_at = advice.review, None
    if advice.reviewed is None:
        return None
    if review is None:
        text = "Looking back over the game…"
    elif advice.reviewed.position.is_won:
        text = "Every move kept the win."
    elif review.verdict is Verdict.WINNABLE:
        text = "No move has thrown the win away: this game can still be won."
    elif review.losing_move and review.last_winnable is not None:
        lost_at = review.last_winnable
        move = move_as_subject(review.losing_move, advice.reviewed.path()[lost_at].position)
        text = f"Move {lost_at + 1}, {move}, threw the win away."
    else:
        text = str(review)
    return {"isThinking": review is None, "text": text, "lostAt": lost_at}


def _blunder(review: Review, position: Position) -> dict[str, object] | None:
    if not review.losing_move:
        return None
    text = sentence(f"{move_as_subject(review.losing_move, position)} threw the win away")
    if better := review.better_move:
        text += " " + sentence(f"{move_as_subject(better, position)} keeps it")
    return {**_arrow(review.losing_move, position), "text": text, "stuck": [], "goal": None}


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def _pile_name(move: Move) -> str:
    if move.card is None:
        return "stock"
    return str(move.to) if isinstance(move.to, int) else f"foundation-{move.card.suit}"


def _arrow(move: Move, position: Position) -> dict[str, object]:
    card = move.card and str(move.card)
    return {"card": card, "to": _pile_name(move), "label": move_in_words(move, position)}


def _notice(notice: Notice) -> dict[str, object]:
    return {
        "serial": notice.serial,
        "text": notice.text,
        "isRefusal": notice.is_refusal,
        "card": notice.card,
        "button": notice.button,
        "intent": notice.intent,
    }

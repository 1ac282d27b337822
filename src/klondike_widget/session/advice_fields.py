"""The part of a snapshot that gives advice, in the words and marks that the page shows."""

from __future__ import annotations

from ..engine import Move, Position
from ..engine.words import listed
from ..formats.rules import rules_in_words
from ..solver import Verdict
from ..solver.explanation import Explanation
from ..solver.review import Review
from .advice import Advice
from .layout import names, pile_of
from .notices import move_as_subject, move_in_words, sentence
from .session import Session


def advice_fields(session: Session) -> dict[str, object]:
    """The hint, the coach's badge, the review and Why?."""
    advice, position, has_coach = session.advice, session.position, session.has_coach
    hint, pointed_out, lost = advice.hint, advice.pointed_out, advice.coach.review
    better = pointed_out and pointed_out.better_move
    return {
        "hint": hint and hint.move and {**_arrow(hint.move, position), "why": hint.why},
        "isHinting": "hint" in session.jobs,
        "blunder": pointed_out and _blunder(pointed_out, position),
        "better": better and _arrow(better, position),
        "coach": advice.coach.badge if has_coach else None,
        "canRewind": bool(has_coach and lost and lost.last_winnable is not None),
        "review": _review(advice),
        "why": _why(session),
        "canExplain": advice.first_lost(session.attempt.progress, has_coach) is not None,
        "canFinish": advice.can_finish,
        "isStuck": advice.is_stuck,
    }


def _arrow(move: Move, position: Position) -> dict[str, object]:
    card = move.card and str(move.card)
    return {"card": card, "to": pile_of(move), "label": move_in_words(move, position)}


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
    text = f"{move_as_subject(review.losing_move, position)} threw the win away"
    if review.stuck:
        text += (
            f": after it, {listed([card.label for card in review.stuck], at_most=3)} can never move"
        )
    text, goal = sentence(text), review.goal
    if goal:
        draws = "" if goal is review.better_move else "go through the stock to "
        text += f" Instead, {draws}play {move_in_words(goal, position)}."
    return {
        **_arrow(review.losing_move, position),
        "text": text,
        "stuck": names(review.stuck),
        "goal": goal and str(goal.card),
    }


def _why(session: Session) -> dict[str, object] | None:
    why = session.advice.why
    if why is None:
        marks: dict[str, object] = {name: [] for name in ("neverTurned", "pins", "waitsFor")}
        thinking = {"isThinking": True, "text": "Looking for the reason…", "offers": []}
        return {**thinking, **marks, "swap": None} if "why" in session.jobs else None
    return {
        "isThinking": False,
        "text": str(why),
        "neverTurned": names(why.never_turned),
        "pins": names(why.pins),
        "waitsFor": names(why.waits_for),
        "swap": names(why.swaps[0]) if why.swaps else None,
        "offers": [
            {"label": label, "intent": {"do": "try", "what": what}}
            for what, label in _offers(why, session).items()
        ],
    }


def _offers(why: Explanation, session: Session) -> dict[str, str]:
    offers = {}
    if why.furthest and not session.editor:
        offers["furthest"] = "Show how far it goes"
    if why.swaps:
        offers["swap"] = f"Swap {listed([card.label for card in why.swaps[0]])}"
    if why.rule_change and not session.game.move_count:  # other rules start the deal again
        offers["rules"] = f"Play it in {rules_in_words(why.rule_change)}"
    return offers

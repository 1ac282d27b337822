"""The part of a snapshot that gives advice, in the words and marks that the page shows."""

from __future__ import annotations

from ..engine import Move, Position
from ..engine.words import counted, listed
from ..formats.rules import rules_in_words
from ..game import Entry
from ..players.judge.chance import covers
from ..players.judge.review import FairReview, Mistake
from ..solver import Verdict
from ..solver.explanation import Explanation
from ..solver.review import Review, could_not_have_known, summed_up
from .advice import Advice, why_not_fairly
from .layout import names, pile_of
from .notices import move_as_subject, move_in_words, sentence
from .session import Session


def advice_fields(session: Session) -> dict[str, object]:
    """The hint, the coach's badge, the review, the chance and Why?."""
    advice, position, has_coach = session.advice, session.position, session.has_coach
    hint, pointed_out, lost = advice.hint, advice.pointed_out, advice.coach.review
    better = pointed_out and pointed_out.better_move
    return {
        "hint": hint and hint.move and {**_arrow(hint.move, position), "why": hint.why},
        "isHinting": "hint" in session.jobs,
        "blunder": pointed_out and _blunder(pointed_out, advice, position),
        "better": better and _arrow(better, position),
        "coach": advice.coach.badge if has_coach else None,
        "canRewind": bool(has_coach and lost and lost.last_winnable is not None),
        "review": _review(advice),
        "why": _why(session),
        "canExplain": advice.first_lost(session.attempt.progress, has_coach) is not None,
        "chance": None if advice.chance is None else _percent(advice.chance),
        "canJudge": covers(session.rules),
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
        text = f"Move {lost_at + 1}, {move}, threw the win away.{_excuse(review, advice)}"
    else:
        text = str(review)
    return {
        "isThinking": review is None,
        "text": text,
        "lostAt": lost_at,
        "fair": advice.fair and _fair(advice.fair, advice.reviewed),
        "note": why_not_fairly(advice.reviewed),
    }


def _fair(fair: FairReview, end: Entry) -> dict[str, object]:
    entries = end.path()
    return {
        "chances": [_percent(each.chance) for each in fair.chances],
        "luck": [round(100 * each.luck) for each in fair.chances],
        "mistakes": [_mistake(each, entries[each.number - 1].position) for each in fair.mistakes],
        "summary": summed_up(fair) if len(fair.chances) == len(entries) else None,
    }


def _mistake(mistake: Mistake, position: Position) -> dict[str, object]:
    number, move, points, better, why = mistake
    cost = f"Move {number}, {move_as_subject(move, position)}, cost {counted(points, 'point')}."
    instead = f"Instead, {move_as_subject(better, position)} {why}."
    return {"number": number, "points": points, "text": f"{cost} {instead}"}


def _excuse(review: Review, advice: Advice) -> str:
    """What to add to the blame for a losing move, once the fair review has got past it."""
    fair = advice.fair
    is_judged = fair and len(fair.chances) > (review.last_winnable or 0) + 1
    return (
        " You could not have known."
        if fair and is_judged and could_not_have_known(review, fair)
        else ""
    )


def _percent(chance: float) -> int:
    """Only what is certain is 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(1, round(100 * chance)), 99)


def _blunder(review: Review, advice: Advice, position: Position) -> dict[str, object] | None:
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
        "text": text + _excuse(review, advice),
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

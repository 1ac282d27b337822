"""The part of a snapshot that gives advice, in the words and marks that the page shows."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ...engine import Card, Move, Position
from ...engine.words import listed
from ...formats.own.rules import rules_in_words
from ...pictures.piles import pile_of
from ...pictures.viewing import percent
from ...players.hints import move_in_words
from ...players.judge.chance import covers
from ...progress import Entry
from ...review.fair import FairReview
from ...review.review import Review
from ...solver.explain.explanation import Explanation
from ..advice.advice import Advice, why_not_fairly
from ..editor.layout import names
from ..notices import move_as_subject
from ..session import Session


def advice_fields(session: Session) -> dict[str, object]:
    """The hint, the coach's badge, the review, the chance and Why?."""
    advice, position, has_coach = session.advice, session.position, session.has_coach
    hint, pointed_out, lost = advice.hint, advice.pointed_out, advice.coach.review
    reason = {"why": hint and hint.reason, "isCoachs": advice.is_coachs_hint}
    shows_chance = session.options.show_chance
    better = None if pointed_out is None else pointed_out.better_move
    return {
        "hint": hint and hint.move and {**_arrow(hint.move, position), **reason},
        "isHinting": "hint" in session.jobs,
        "blunder": None if pointed_out is None else _blunder(pointed_out, position),
        "better": better and _arrow(better, position),
        "coach": advice.coach.badge if has_coach else None,
        "canRewind": has_coach and lost is not None and lost.last_winnable is not None,
        "review": _review(advice),
        "why": _why(session),
        "canExplain": advice.first_lost(session.attempt.progress, has_coach) is not None,
        "chance": percent(advice.chance) if shows_chance and advice.chance is not None else None,
        "canJudge": covers(session.rules),
        "canFinish": advice.can_finish,
        "isFinishing": "finish" in session.jobs,
        "isStuck": advice.is_stuck,
    }


def _arrow(move: Move, position: Position) -> dict[str, object]:
    card = move.card and str(move.card)
    return {"card": card, "to": pile_of(move), "label": move_in_words(move, position)}


def _review(advice: Advice) -> dict[str, object] | None:
    review, end = advice.review, advice.reviewed
    if end is None:
        return None
    return {
        "isThinking": review is None,
        "text": "" if review is None else review.told(move_as_subject),
        "lostAt": review.last_winnable if review is not None and review.losing_move else None,
        "fair": advice.fair and _fair(advice.fair, end),
        "note": why_not_fairly(end),
    }


def _fair(fair: FairReview, end: Entry) -> dict[str, object]:
    entries = end.path()
    return {
        "chances": [percent(each.chance) for each in fair.chances],
        "luck": [round(100 * each.luck) for each in fair.chances],
        "mistakes": [
            {
                "number": each.number,
                "points": each.points,
                "text": each.told(move_as_subject, entries[each.number - 1].position),
            }
            for each in fair.mistakes
        ],
        "summary": fair.summary if len(fair.chances) == len(entries) else None,
    }


def _blunder(review: Review, position: Position) -> dict[str, object] | None:
    words = {"text": review.told(move_as_subject), "marks": _marks(review.marks)}
    return _arrow(review.losing_move, position) | words if review.losing_move else None


def _why(session: Session) -> dict[str, object] | None:
    why = session.advice.why
    if why is None:
        thinking = {"isThinking": True, "text": "", "lines": [], "marks": {}, "offers": []}
        return thinking if "why" in session.jobs else None
    return {
        "isThinking": False,
        "text": why.sentences[0],
        "lines": why.sentences[1:],
        "marks": _marks(why.marks),
        "offers": [
            {"label": label, "intent": {"do": "try", "what": what}}
            for what, label in _offers(why, session).items()
        ],
    }


def _marks(marks: Mapping[str, Iterable[Card]]) -> dict[str, list[str]]:
    return {kind: names(cards) for kind, cards in marks.items()}


def _offers(why: Explanation, session: Session) -> dict[str, str]:
    offers = {}
    if why.furthest and not session.attempt.draft:
        offers["furthest"] = "Show how far it goes"
    if why.swaps:
        offers["swap"] = f"Swap {listed([card.label for card in why.swaps[0]])}"
    if why.rule_change and not session.game.move_count:  # other rules start the deal again
        offers["rules"] = f"Play it in {rules_in_words(why.rule_change)}"
    return offers

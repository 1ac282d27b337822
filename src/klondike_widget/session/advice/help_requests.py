"""The help that a player asks for. Each request puts away what the last one showed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ...engine import Move
from ...players import Hint, View
from ...players.hints import STUCK, hint_for
from ...solver.explain.explanation import explain_in_slices
from ..jobs import Span, Work
from ..notices import Notice
from .finishing import short_finish

if TYPE_CHECKING:
    from ..session import Session

_WHY_SECONDS = 6  # a limit for plain Python: compiled code seldom comes near it


def dismiss(session: Session) -> None:
    """Put away every message and mark, and drop the work on those to come."""
    session.say(None)
    session.end(Span.REQUEST, Span.LINE)


def hint(session: Session) -> None:
    """Look for a hint, unless that is under way."""

    def search() -> Work:
        while "coach" in session.jobs and session.advice.coach.badge == "thinking":
            yield 0.02  # rather than search the same position twice
        found = yield from session.advice.find_hint(position, has_coach)
        return partial(show_hint, session, *found)

    position, has_coach = session.position, session.has_coach
    if "hint" not in session.jobs:
        session.end(Span.REQUEST)
        session.start("hint", search(), Span.REQUEST)


def show_hint(session: Session, hint: Hint, coachs_line: Sequence[Move] = ()) -> None:
    """Outline a hint for the session's position, or say that there is none."""
    advice = session.advice
    session.say(None)
    session.end(Span.REQUEST)
    session.games.use_aids(["hints"])
    advice.coach.keep(session.position, coachs_line)
    if hint.move:
        advice.hint, advice.is_coachs_hint = hint, bool(coachs_line)
    elif hint.reason == STUCK:
        advice.is_stuck = True
    elif not session.position.is_won:
        session.say(Notice(str(hint)))


def review(session: Session) -> None:
    """Look back over the player's own line, undone moves included."""
    if session.attempt.is_copy:
        session.games.go_back(session.games.table[-1].progress.key)
    dismiss(session)
    session.games.use_aids(["coach"])
    session.advice.start_review(session.attempt.progress.end)


def rewind(session: Session) -> None:
    """Go to the last winnable position, and point out the move that was played there."""
    found = session.advice.told_review(session.has_coach)
    if found is None or found.last_winnable is None:
        raise ValueError("the coach knows of no winnable position to go back to")
    _go_to(session, found.last_winnable)
    session.advice.pointed_out = found
    if not found.losing_move:
        session.say(Notice("This is the last position that the coach could prove winnable."))


def retry(session: Session, number: int) -> None:
    """Go to just before one of the review's mistakes, and show the better move."""
    fair = session.advice.fair
    mistake = fair and next((each for each in fair.mistakes if each.number == number), None)
    if not mistake:
        raise ValueError("the review has no such mistake")
    _go_to(session, number - 1)
    better = hint_for(View(session.position), [mistake.better_move])
    show_hint(session, better._replace(reason=mistake.why))


def explain(session: Session) -> None:
    """Go to the first position that is known to be lost, and say why it is."""
    count = session.advice.first_lost(session.attempt.progress, session.has_coach)
    if count is None:
        raise ValueError("this game is not known to be lost")
    _go_to(session, count)
    search = explain_in_slices(session.position, seconds=_WHY_SECONDS, is_lost=True)
    session.advice.find("why", search, Span.REQUEST)


def follow_up(session: Session, what: str) -> None:
    """Try what an explanation offers: its "furthest" line, its "swap" or its "rules"."""
    why = session.advice.why
    if why is not None and why.furthest and what == "furthest" and not session.attempt.draft:
        first_lost = session.attempt.progress
        session.seek(first_lost.end.count)  # the way back leads to where the player had got
        session.catch_up()
        session.demonstrate(first_lost, why.furthest)
    elif why is not None and why.swaps and what == "swap":
        draft = session.games.edit()
        session.games.show_draft(draft.changed_to(draft.layout.swapped(*why.swaps[0])))
    elif why is not None and why.rule_change and what == "rules":
        session.change_rules(why.rule_change)
    else:
        raise ValueError("that is no longer on offer")


def show_the_win(session: Session) -> None:
    """Play the coach's line."""
    line = session.has_coach and session.advice.coach.winning_line(session.position)
    if not line:
        raise ValueError("the coach knows of no win from here")
    session.demonstrate(session.attempt.progress, line)


def finish(session: Session) -> None:
    """Win a game in which no card is hidden, in few moves, which one undo takes back."""

    def play(line: Sequence[Move]) -> None:
        if not line:
            raise ValueError("the game cannot be finished for you from here")
        session.games.note(is_guarded=True)
        session.play(line)

    def search() -> Work:
        line = yield from session.advice.finishing_line(position)
        return partial(play, line and (yield from short_finish(position, line)))

    position = session.position
    if "finish" not in session.jobs:
        session.end(Span.REQUEST)
        session.start("finish", search(), Span.REQUEST)


def _go_to(session: Session, count: int) -> None:
    session.seek(count)
    session.end(Span.REQUEST)

"""The help that a player asks for. Each request puts away what the last one showed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ..engine import Move
from .advice import Hint
from .finishing import short_finish
from .jobs import Job, Work
from .notices import Notice
from .session import PACE_SECONDS, Session


def dismiss(session: Session) -> None:
    """Put away every message and mark, and drop the work on those to come."""
    session.notice = None
    session.advice.put_away()
    session.advice.drop_review()


def hint(session: Session) -> None:
    """Look for a hint, unless that is under way."""

    def search() -> Work:
        while "coach" in session.jobs and session.advice.coach.badge == "thinking":
            yield 0.02  # rather than search the same position twice
        found = yield from session.advice.find_hint(position, has_coach)
        return partial(show_hint, session, found)

    position, has_coach = session.position, session.has_coach
    if "hint" not in session.jobs:
        session.advice.put_away()
        session.jobs["hint"] = Job(search())


def show_hint(session: Session, hint: Hint) -> None:
    """Outline a hint for the session's position, or say that there is none."""
    session.notice = None
    session.advice.put_away()
    session.advice.coach.keep(session.position, hint.line)
    session.use_aid("hints")
    if hint.move:
        session.advice.hint = hint
    elif hint.why:
        session.notice = Notice(hint.why)
    elif not session.position.is_won:
        session.advice.is_stuck = True


def review(session: Session) -> None:
    """Look back over the whole line, undone moves included."""
    dismiss(session)
    session.use_aid("coach")
    session.advice.start_review(session.attempt.progress.end)


def rewind(session: Session) -> None:
    """Go to the last winnable position, and point out the move that was played there."""
    found = session.advice.review or (session.has_coach and session.advice.coach.review)
    if not found or found.last_winnable is None:
        raise ValueError("the coach knows of no winnable position to go back to")
    _go_to(session, found.last_winnable)
    session.advice.pointed_out = found
    if not found.losing_move:
        session.notice = Notice("This is the last position that the coach could prove winnable.")


def retry(session: Session, number: int) -> None:
    """Go to just before one of the review's mistakes, and show the better move."""
    fair = session.advice.fair
    mistake = fair and next((each for each in fair.mistakes if each.number == number), None)
    if not mistake:
        raise ValueError("the review has no such mistake")
    _go_to(session, number - 1)
    show_hint(session, Hint(mistake.better_move, mistake.why))


def explain(session: Session) -> None:
    """Go to the first position that is known to be lost, and say why it is."""
    count = session.advice.first_lost(session.attempt.progress, session.has_coach)
    if count is None:
        raise ValueError("this game is not known to be lost")
    _go_to(session, count)
    session.advice.start_explaining(session.position)


def follow_up(session: Session, what: str) -> None:
    """Try what an explanation offers: its "furthest" line, its "swap" or its "rules"."""
    why = session.advice.why
    if why and what == "furthest":
        session.advice.put_away()
        session.start_replay(why.furthest, PACE_SECONDS, "shown")
    elif why and why.swaps and what == "swap":
        editor = session.edit()
        editor.change_to(editor.layout.swapped(*why.swaps[0]))
    elif why and why.rule_change and what == "rules":
        session.change_rules(why.rule_change)
    else:
        raise ValueError("that is no longer on offer")


def show_the_win(session: Session) -> None:
    """Play the coach's line."""
    line = session.has_coach and session.advice.coach.winning_line(session.position)
    if not line:
        raise ValueError("the coach knows of no win from here")
    session.start_replay(line, PACE_SECONDS, "shown")


def finish(session: Session) -> None:
    """Win a game in which no card is hidden, in few moves, which one undo takes back."""

    def play(line: Sequence[Move]) -> None:
        if not line:
            raise ValueError("the game cannot be finished for you from here")
        session.play(line)

    def search() -> Work:
        line = yield from session.advice.finishing_line(position)
        return partial(play, line and (yield from short_finish(position, line)))

    position = session.position
    if "finish" not in session.jobs:
        session.advice.put_away()
        session.jobs["finish"] = Job(search())


def _go_to(session: Session, count: int) -> None:
    session.seek(count)
    session.catch_up()
    session.notice = None
    session.advice.put_away()

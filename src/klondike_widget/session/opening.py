"""The ways to ask for another game: at random, by link, text or day, or again."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import partial

from ..engine import Position, Rules
from ..engine.errors import quoted
from ..engine.words import listed
from ..formats.pasted_game import read_pasted
from ..formats.rules import rules_from_fields, rules_in_words
from ..game import Game, Progress, game_at
from .attempt import Challenge
from .daily import daily_deal_in_slices
from .dealing import winnable_game
from .jobs import Job, Work
from .notices import Notice, brief, sentence
from .session import Session
from .statistics import past_attempt

_MOST_LINES_SHOWN = 20
_UNTOUCHED_DEALS_KEPT = 8


def new_game(session: Session) -> None:
    """Open a random deal under the same rules, a winnable one if the player asks for those."""

    def open_new(game: Game) -> None:
        session.cancel_editing()
        if not session.attempt.progress.end.count:  # Undo brings back an untouched deal too
            left = session.game, session.attempt
            session.earlier = [*session.earlier, left][-_UNTOUCHED_DEALS_KEPT:]
        session.open(game)

    def deal(rules: Rules, level: str | None) -> Work:
        return partial(open_new, (yield from winnable_game(rules, level)))

    if session.options.winnable:
        session.jobs["deal"] = Job(deal(session.rules, session.options.level))
    else:
        open_new(Game(None, session.rules))


def go_back(session: Session, key: str) -> None:
    """Return to a game that was set aside."""
    game = next((game for game, attempt in session.shelf if attempt.progress.key == key), None)
    if game is None:
        raise ValueError("that game is no longer kept")
    session.open(game)


def open_link(session: Session, fields: Mapping[str, object]) -> None:
    """Open the game that a link's fields name, or only offer it if another has moves."""
    try:
        # A link leaves out the rules that are the default, unless it names none at all.
        rules = rules_from_fields(fields, Rules() if "draw" in fields else session.rules)
        game = Game(str(fields["deal"]), rules)
    except ValueError as error:
        raise ValueError(f"the page address names no game: {error}") from None
    challenge, attempt = _challenge(fields), session.attempt
    if attempt.is_go_at(game.start):
        session.attempt = attempt._replace(challenge=challenge or attempt.challenge)
    elif attempt.progress.end.count or session.editor:
        session.propose(game, "The page address names", challenge)
    else:
        session.open(game, challenge)
    if not challenge and fields.keys() & {"moves", "time"} and not session.notice:
        session.notice = Notice("The link's result cannot be read, so it is left out.")


def preview(text: str, rules: Rules) -> dict[str, object]:
    """What `open_text` would make of a text."""
    try:
        pasted = read_pasted(text, rules)
        progress = Progress.read(pasted.game)
    except ValueError as error:
        nothing = {"game": "", "rulesName": "", "moves": 0, "challenge": None, "skipped": []}
        return {"problem": brief(sentence(str(error))), **nothing}
    skipped = [brief(line.text) for line in pasted.skipped[:_MOST_LINES_SHOWN]]
    if more := len(pasted.skipped) - len(skipped):
        skipped.append(f"and {more:,} more")
    return {
        "problem": None,
        "game": pasted.name,
        "rulesName": rules_in_words(progress.start.rules),
        "moves": progress.now.count,
        "challenge": pasted.result and Challenge(*pasted.result)._asdict(),
        "skipped": skipped,
    }


def open_text(session: Session, text: str, *, was_previewed: bool = False) -> None:
    """Open a game in any form. Lines that are skipped are named, unless a preview did that."""
    pasted = read_pasted(text, session.rules)
    session.open(game_at(Progress.read(pasted.game)), pasted.result and Challenge(*pasted.result))
    if pasted.skipped and not was_previewed:
        lines = listed([quoted(line.text) for line in pasted.skipped], at_most=3)
        words = f"Skipped {lines}: a title sets no rule, card or move."
        session.notice = replace(session.notice or Notice(""), text=words)


def open_daily(session: Session, day: date, rules: Rules) -> None:
    """Open a day's deal, or go on with it if it is under way."""

    def open_deal(deal: int) -> None:
        start = Position.deal(deal, rules)
        session.cancel_editing()
        if not session.attempt.is_go_at(start) or session.position.is_won:
            session.open(session.shelf.begun_from(start) or Game(deal, rules))
        session.name_day(day)

    def search() -> Work:
        return partial(open_deal, (yield from daily_deal_in_slices(day, rules)))

    session.jobs["deal"] = Job(search())


def play_again(session: Session, name: str) -> None:
    """Open a past game from its start."""
    session.open(game_at(past_attempt(session.records, name).progress.restarted()))


def revisit(session: Session, name: str) -> None:
    """Open a past game with its moves. It keeps its name, and so is not counted again."""
    session.cancel_editing()
    if session.attempt.name != name:
        shelved = next((each for each in session.shelf if each[1].name == name), None)
        attempt = shelved[1] if shelved else past_attempt(session.records, name)
        session.open(shelved[0] if shelved else game_at(attempt.progress), attempt=attempt)


def _challenge(fields: Mapping[str, object]) -> Challenge | None:
    texts = [str(fields.get("moves")), *([str(fields["time"])] if "time" in fields else [])]
    if all(re.fullmatch("[0-9]{1,8}", text) for text in texts):
        return Challenge(*map(int, texts))
    return None

"""The ways to ask for another game: at random, by link, text or day, or again."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from ...engine import Rules
from ...engine.errors import quoted
from ...engine.words import listed
from ...formats.own.rules import RULE_FIELDS, rules_from_fields, rules_in_words, rules_to_fields
from ...formats.paste.game import PastedGame, read_pasted
from ...formats.paste.titles import UnstatedRuleError
from ...game import Game, game_at, progress_of
from ...progress import Progress
from ..attempt import AIDS, Challenge
from ..jobs import Span, Work
from ..notices import Notice, brief, game_name, sentence
from .daily import daily_deal_in_slices
from .dealing import MOST_SECONDS, winnable_game

if TYPE_CHECKING:
    from ..session import Session

_MOST_LINES_SHOWN = 20


def new_game(session: Session) -> None:
    """Open a random deal under the same rules, a winnable one if the player asks for those."""

    def deal(rules: Rules, level: str | None) -> Work:
        return partial(session.games.open, (yield from winnable_game(rules, level)), is_new=True)

    if session.options.winnable:
        session.start("deal", deal(session.rules, session.options.level), Span.POSITION)
    else:
        session.games.open(Game(None, session.rules), is_new=True)


def open_deal(session: Session, game: Game, challenge: Challenge | None = None) -> None:
    """Go on with the latest unfinished go at a deal, or else open it."""
    goes = (each for each in (session.attempt, *session.games.aside) if each.is_go_at(game.start))
    if go := next(goes, None):
        session.games.go_back(go.progress.key)
    else:
        session.games.open(game)
    session.games.note(challenge=challenge or session.attempt.challenge)


def propose(session: Session, game: Game, reason: str, challenge: Challenge | None = None) -> None:
    """Offer to open a game, rather than putting it in the place of this one."""
    intent = {"do": "back", "key": session.games.offer(game, challenge)}
    text = f"{reason} {game_name(progress_of(game))}."
    session.say(Notice(text, button="Open it", intent=intent))


def open_link(session: Session, fields: Mapping[str, object], *, asks_first: bool) -> None:
    """Open the game that a link's fields name, or only offer it if another has moves."""
    try:
        # A link leaves out the rules that are the default, unless it names none at all.
        rules = rules_from_fields(fields, Rules() if "draw" in fields else session.rules)
        game = Game(str(fields["deal"]), rules)
    except ValueError as error:
        raise ValueError(f"the page address names no game: {error}") from None
    figures = [fields.get("moves"), *{str(fields.get("time", "null"))} - {"null"}]
    challenge = _challenge(figures, str(fields.get("help", "")).replace(".", " ").split())
    attempt = session.attempt
    is_busy = (attempt.progress.end.count or attempt.draft) and not attempt.is_go_at(game.start)
    if asks_first and is_busy:
        propose(session, game, "The page address names", challenge)
    else:
        open_deal(session, game, challenge)
    session.catch_up()
    if not challenge and fields.keys() & {"moves", "time"} and not session.notice:
        session.say(Notice("The link's result cannot be read, so it is left out."))


def preview(text: str, rules: Rules, chosen: Rules | None) -> dict[str, object]:
    """What `open_text` would make of a text. If it is unclear on a rule, the player may choose."""
    try:
        pasted = _read(text, rules, chosen)
        progress = Progress.read(pasted.game)
    except UnstatedRuleError as error:
        choices = [{"label": rules_in_words(r), "rules": rules_to_fields(r)} for r in error.choices]
        return {"problem": f"Which rules does {quoted(error.title.text)} mean?", "choices": choices}
    except ValueError as error:
        return {"problem": brief(sentence(str(error)))}
    skipped = [brief(line.text) for line in pasted.skipped[:_MOST_LINES_SHOWN]]
    if more := len(pasted.skipped) - len(skipped):
        skipped.append(f"and {more:,} more")
    challenge = _challenge_in(pasted)
    return {
        "problem": None,
        "game": pasted.name,
        "rulesName": rules_in_words(progress.start.rules),
        "moves": progress.now.count,
        "challenge": challenge and challenge._asdict(),
        "skipped": skipped,
    }


def open_text(
    session: Session, text: str, chosen: Rules | None = None, *, was_previewed: bool = False
) -> None:
    """Open a game in any form. Lines that are skipped are named, unless a preview did that."""
    pasted = _read(text, session.rules, chosen)
    game, attempt = game_at(Progress.read(pasted.game)), session.attempt
    is_on_board = game.deal and not progress_of(game).end.count and attempt.is_go_at(game.start)
    if not is_on_board:
        session.games.open(game)
    session.games.note(challenge=_challenge_in(pasted) or session.attempt.challenge)
    session.catch_up()
    if pasted.skipped and not was_previewed:
        lines = listed([quoted(line.text) for line in pasted.skipped], at_most=3)
        words = f"Skipped {lines}: a title sets no rule, card or move."
        session.say(replace(session.notice or Notice(""), text=words))


def open_daily(session: Session, day: date, rules: Rules) -> None:
    """Open a day's deal, or go on with it if it is under way."""

    def open_found(game: Game) -> None:
        if session.attempt.is_go_at(game.start) and session.position.is_won:
            session.games.open(game)
        open_deal(session, game)
        session.games.name_day(day.isoformat())

    def search() -> Work:
        deadline, work = monotonic() + MOST_SECONDS, daily_deal_in_slices(day, rules)
        try:
            while monotonic() < deadline:
                yield next(work)
        except StopIteration as end:
            return partial(open_found, Game(end.value, rules))
        text = f"No deal of the day has turned up yet under these rules ({rules_in_words(rules)})."
        intent = {"do": "daily", "day": day.isoformat(), "rules": rules_to_fields(rules)}
        return partial(session.say, Notice(text, button="Keep looking", intent=intent))

    session.start("deal", search(), Span.POSITION)


def play_again(session: Session, name: str) -> None:
    """Open a past game from its start."""
    session.games.open(game_at(session.records.past_attempt(name).progress.restarted()))


def revisit(session: Session, name: str) -> None:
    """Open a past game with its moves. It keeps its name, and so is not counted again."""
    if kept := next((each for each in session.games.attempts if each.name == name), None):
        session.games.go_back(kept.progress.key)
    else:
        attempt = session.records.past_attempt(name)
        session.games.open(game_at(attempt.progress), attempt)


def _read(text: str, rules: Rules, chosen: Rules | None) -> PastedGame:
    return read_pasted(text, chosen or rules, stated=RULE_FIELDS if chosen else ())


def _challenge_in(pasted: PastedGame) -> Challenge | None:
    return _challenge([each for each in pasted.result or [""] if each is not None], pasted.help)


def _challenge(figures: Sequence[object], aids: Sequence[str]) -> Challenge | None:
    """A result is read whole or not at all, so that none is shown without the help that it had."""
    texts = list(map(str, figures))
    if not (all(re.fullmatch("[0-9]{1,8}", text) for text in texts) and {*aids} <= {*AIDS}):
        return None
    return Challenge(int(texts[0]), int(texts[1]) if texts[1:] else None, tuple(sorted({*aids})))

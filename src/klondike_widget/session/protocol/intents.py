"""The page's side of a session: what the player asks for by hand, checked as it arrives."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from typing import Any

from ...engine import Card, Move, Rules
from ...engine.errors import quoted
from ...engine.words import counted
from ...formats.own.rules import rules_from_fields
from ...formats.own.saved_game import find_header
from ...formats.plain_text import MAX_LONG_TEXT, content_lines, plain_text
from ...game import advance
from ...progress import Progress
from ..advice import help_requests
from ..editor.draft import Draft
from ..games import open_game
from ..notices import Notice, refusal
from ..record.autosave import read_autosave, write_autosave
from ..record.checks import is_day, is_time
from ..record.statistics import calendar, statistics
from ..session import Session
from .snapshot import moves_by_card, snapshot

_VIEW = re.compile(r"[ -~]{0,40}")
_VIEWS_REMEMBERED = 16
_PLAY = ("move", "tap", "seek", "finish", "restart", "rewind", "retry", "show")
_ABOUT_THE_CARDS = (*_PLAY, "undo", "redo", "edit", "swap", "place", "turn", "play", "why", "try")
_QUESTIONS = ("calendar", "statistics", "preview")
_IN_PASSING = (*_QUESTIONS, "address", "export", "import", "reset")  # these stop no replay


class Page:
    """Carries out the intents from all the views of one session, and says what they should show."""

    def __init__(self, session: Session, *, reads_address: bool) -> None:
        self.session = session
        self._reads_address = reads_address
        self._answered: dict[str, int] = {}  # for each view, the serial of its last intent
        self._address: tuple[object, object] | None = None  # the last visit, and its fields
        self._opened_by_hand: tuple[object, str] | None = None
        self._handed_out: dict[str, object] = {}  # text to copy or to download
        self._question: tuple[Progress, str, Callable[[], object]] | None = None
        self.save_error: str | None = None

    def state(self) -> dict[str, object]:
        """All that a view needs. `js/src/types.js` describes the same shape."""
        answers: dict[str, object] = dict.fromkeys(("copied", "exported", *_QUESTIONS))
        if self._question and self._question[0] is self.session.attempt.progress:
            _, name, answer = self._question
            answers[name] = answer()
        return {
            **snapshot(self.session),
            **answers,
            **self._handed_out,
            "answered": dict(self._answered),
            "saveError": self.save_error,
            "readsAddress": self._reads_address,
        }

    def receive(self, message: object) -> None:
        """Carry out one message, as one change. A bad one is answered with a notice."""
        if isinstance(message, dict) and message.get("do") == "clock":
            self._read_clock(message)  # which is worth saving, but is no news to the page
        else:
            self.session.change(partial(self._handle, message))

    def _handle(self, message: object) -> None:
        session = self.session
        try:
            if not isinstance(message, dict):
                raise ValueError(f"the page sent {quoted(message)}, which is not a request")
            self._acknowledge(message)
            self._read_clock(message)
            seen, key = message.get("game"), session.attempt.progress.key
            # A click meant for one game must not land in another that a cell has opened since.
            is_stale = seen != key and (seen, key) != self._opened_by_hand
            if is_stale and message.get("do") in _ABOUT_THE_CARDS:
                raise ValueError("the board has changed to another game since that move was made")
            if message.get("do") not in _IN_PASSING:
                session.stop_replay()
            if message.get("do") != "address":
                self._handed_out = {}
            if not (session.attempt.draft and self._edit(session.attempt.draft, message)):
                self._carry_out(message)
            session.catch_up()
            if session.attempt.progress.key != key:
                self._opened_by_hand = seen, session.attempt.progress.key
        except ValueError as error:
            session.say(refusal(error))

    def _acknowledge(self, message: Mapping[str, object]) -> None:
        view, serial = message.get("view"), message.get("serial")
        if not (isinstance(view, str) and _VIEW.fullmatch(view) and type(serial) is int):
            raise ValueError("the page sent a request with no view or serial number")
        self._answered.pop(view, None)
        self._answered[view] = serial if 0 <= serial < 2**53 else 0
        if len(self._answered) > _VIEWS_REMEMBERED:
            del self._answered[next(iter(self._answered))]

    def _read_clock(self, message: Mapping[str, Any]) -> None:
        key = self.session.attempt.progress.key
        if is_time(message.get("seconds")) and message.get("game") == key:
            self.session.games.read_clock(float(message["seconds"]))

    def _carry_out(self, message: Mapping[str, object]) -> None:
        session, game = self.session, self.session.game
        match message:
            # Play
            case {"do": "move", "move": str(text)}:
                session.play([Move.parse(text)])
            case {"do": "tap", "card": str(name)}:
                self._tap(Card.parse(name))
            case {"do": "undo"}:
                session.undo()
            case {"do": "redo"}:
                advance(game, Progress.after_redo)
            case {"do": "seek", "to": int(count)}:
                session.seek(count)
            case {"do": "restart"}:
                advance(game, Progress.restarted)
            case {"do": "edit"}:
                session.games.edit()
            case {"do": "stop"}:  # a replay has stopped already
                session.jobs.pop("deal", None)
            case {"do": "play" | "cancel"}:
                pass  # Edit has ended already

            # Help
            case {"do": "finish"}:
                help_requests.finish(session)
            case {"do": "hint"}:
                help_requests.hint(session)
            case {"do": "review"}:
                help_requests.review(session)
            case {"do": "rewind"}:
                help_requests.rewind(session)
            case {"do": "show"}:
                help_requests.show_the_win(session)
            case {"do": "retry", "number": int(number)}:
                help_requests.retry(session, number)
            case {"do": "why"}:
                help_requests.explain(session)
            case {"do": "try", "what": str(what)}:
                help_requests.follow_up(session, what)
            case {"do": "dismiss"}:
                help_requests.dismiss(session)

            # Other games
            case {"do": "new"}:
                open_game.new_game(session)
            case {"do": "open", "deal": str(text)}:
                open_game.open_text(session, text)
            case {"do": "paste", "text": str(text)}:
                open_game.open_text(session, text, _chosen(message), was_previewed=True)
            case {"do": "daily", "day": day}:
                open_game.open_daily(session, _date(day), _chosen(message) or session.rules)
            case {"do": "again", "id": str(name)}:
                open_game.play_again(session, name)
            case {"do": "revisit", "id": str(name)}:
                open_game.revisit(session, name)
                help_requests.review(session)
            case {"do": "rules"}:
                self._change_rules(message)
            case {"do": "back", "key": str(key)}:
                session.games.go_back(key)
            case {"do": "address", "fields": dict(fields)} if "deal" in fields:
                self._follow_address(fields, message.get("visit"), bool(message.get("isReload")))

            # The menu and the panels
            case {"do": "option", "name": str(name), "value": value}:
                session.set_option(name, value)
            case {"do": "copy", "what": "position" | "game" as what}:
                self._hand_out("copied", text=str(game if what == "game" else game.position))
            case {"do": "preview", "text": str(text)}:
                shown = open_game.preview(text, session.rules, _chosen(message))
                self._ask("preview", lambda: shown)
            case {"do": "calendar", "today": day}:
                today = _date(day)
                self._ask("calendar", lambda: calendar(session.records, today))
            case {"do": "statistics"}:
                self._ask("statistics", lambda: statistics(session.records))
            case {"do": "export"}:
                self._hand_out(
                    "exported", name="klondike-record.txt", text=write_autosave(session.saved)
                )
            case {"do": "import", "text": str(text)}:
                self._import(text)
            case {"do": "reset"}:
                session.games.records = session.records.reset()
                session.say(Notice("The record is reset."))
            case _:
                asked = quoted(message.get("do"))
                raise ValueError(f"the page sent a request, {asked}, that the board cannot read")

    def _edit(self, draft: Draft, message: Mapping[str, object]) -> bool:
        """Carry out a request in Edit. Returns False for one that works as it does elsewhere."""
        games, layout = self.session.games, draft.layout
        match message:
            case {"do": "swap", "card": str(card), "other": str(other)}:
                cards = Card.parse(card), Card.parse(other)
                games.show_draft(draft.changed_to(layout.swapped(*cards)))
            case {"do": "place", "card": str(card), "pile": str(pile)}:
                games.show_draft(draft.changed_to(layout.placed(Card.parse(card), pile)))
            case {"do": "turn", "card": str(card)}:
                games.show_draft(draft.changed_to(layout.turned(Card.parse(card))))
            case {"do": "undo" | "redo" as way}:
                games.show_draft(draft.stepped(1 if way == "redo" else -1))
            case {"do": "play" | "copy" | "why"} if draft.problem:
                raise ValueError(draft.problem)
            case {"do": "cancel"} if games.origin:
                games.go_to_origin()
            case {"do": "play" | "cancel"}:
                games.play_draft()
            case {"do": task} if task in (*_PLAY, "hint", "review"):
                raise ValueError("the layout is being edited: play from here first")
            case _:
                return False
        return True

    def _ask(self, name: str, answer: Callable[[], object]) -> None:
        """Have each state hold an answer, until the cards move."""
        self._question = self.session.attempt.progress, name, answer

    def _hand_out(self, field: str, /, **content: str) -> None:
        self._handed_out = {field: {"serial": self.session.version, **content}}

    def _tap(self, card: Card) -> None:
        session = self.session
        if moves := moves_by_card(session.position, session.advice.arrows).get(card):
            session.play(moves[:1])
        else:
            text = f"{card.label} has nowhere to go."
            session.say(Notice(text, is_refusal=True, card=str(card)))

    def _change_rules(self, message: Mapping[str, object]) -> None:
        session, day = self.session, self.session.attempt.day
        own = {name: rule for name, rule in session.own_rules.items() if message.get(name) == "own"}
        rules = rules_from_fields({**message, **own}, session.rules)
        if day and rules != session.rules:  # these cards may not be winnable under the new rules
            open_game.open_daily(session, date.fromisoformat(day), rules)
        else:
            session.change_rules(rules)

    def _import(self, text: str) -> None:
        session, before = self.session, self.session.records.overall.played
        try:
            if not find_header(content_lines(plain_text(text, "a record", MAX_LONG_TEXT))):
                raise ValueError("that is not a record. Choose a file that Export has saved")
            records = read_autosave(text).records
            if not records.overall.played:
                raise ValueError("that file has no record of games")
            records = session.records.with_imported(records)
            read_autosave(write_autosave(session.saved._replace(records=records)))  # it must reopen
        except ValueError as error:
            raise ValueError(f"nothing was imported: {error}") from None
        session.games.records, added = records, records.overall.played - before
        news = f"Added {counted(added, 'game')}."
        session.say(Notice(news if added else "All its games were counted already."))

    def _follow_address(self, fields: Mapping[str, object], visit: object, is_reload: bool) -> None:
        """Open or offer a link's game at each visit. A reload or a second view changes nothing."""
        last, self._address = self._address, (visit, fields)
        is_repeat = last and last[1] == fields and (is_reload or last[0] == visit)
        if self._reads_address and not is_repeat:
            open_game.open_link(self.session, fields, asks_first=True)


def _chosen(message: Mapping[str, object]) -> Rules | None:
    """The rules that a message names, such as those chosen for a text whose title is unclear."""
    fields = message.get("rules")
    return rules_from_fields(fields, Rules()) if isinstance(fields, dict) else None


def _date(text: object) -> date:
    if not is_day(text):
        raise ValueError(f"a day is written as 2027-01-05, not as {quoted(text)}")
    return date.fromisoformat(str(text))

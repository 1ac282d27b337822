import itertools
import json

import pytest

from klondike_widget import Game
from klondike_widget.session.advice import advice
from klondike_widget.session.attempt import Options
from klondike_widget.session.jobs import take_turn
from klondike_widget.session.protocol.intents import Page
from klondike_widget.session.record.autosave import read_autosave, write_autosave
from klondike_widget.session.session import Session


class Seat:
    """A player at a session whose jobs, and whose time, move on only when a test says so."""

    def __init__(self, session):
        self.session, self.page, self.now = session, Page(session, reads_address=True), 0.0
        self._serials = itertools.count(1)

    @property
    def game(self):
        return self.session.game

    @property
    def state(self):
        self.session.catch_up()
        return json.loads(json.dumps(self.page.state()))

    @property
    def notice(self):
        return (self.state["notice"] or {}).get("text")

    @property
    def record(self):
        self.session.catch_up()
        return self.session.records.overall

    @property
    def counts(self):
        return self.record.played, self.record.won, self.record.streak

    def send(self, do, **fields):
        stamp = {"view": "v", "serial": next(self._serials), "game": self.state["key"]}
        self.page.receive({**stamp, "do": do, **fields})

    def play(self, moves, **fields):
        for move in moves.split() if isinstance(moves, str) else moves:
            self.send("move", move=str(move), **fields)

    def open(self, game):
        self.session.change(lambda: self.session.games.open(game))

    def reloaded(self):
        self.session.catch_up()
        return Seat(Session(read_autosave(write_autosave(self.session.saved))))

    @property
    def set_aside(self):
        return [each["label"].removeprefix("Back to ") for each in self.state["setAside"]]

    def press_notice(self):
        self.send(**self.state["notice"]["intent"])

    def step(self):
        """Let time pass until a slice is due, and do it. Returns whether any work is left."""
        rest = take_turn(self.session.jobs, self.session.deliver, self.now)
        self.now += (rest or 0) + 1e-6
        return rest is not None

    def settle(self):
        self.session.catch_up()
        while self.step():
            pass
        return self.state


@pytest.fixture
def seat(monkeypatch):
    monkeypatch.setattr(advice, "_PAR_NODES", 1500)  # or each win would take seconds

    def make(deal=None, rules=None, *, saved=None, **options):
        if saved:
            return Seat(Session(saved))
        game = deal if isinstance(deal, Game) else Game(deal, rules)
        return Seat(Session(Session.fresh(game, Options(**options)), game))

    return make

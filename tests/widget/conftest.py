import itertools
import json

import pytest

from klondike_widget import Klondike


class Page:
    """Stands where a view would: it sees only the messages that a board sends."""

    def __init__(self, board):
        self.board, self.updates = board, []
        self.traits = board.get_state()
        self._serials = itertools.count(1)
        board.comm.send = self._receive

    def _receive(self, data, **_):
        self.updates.append(json.dumps(data))
        self.traits.update(json.loads(self.updates[-1]).get("state", {}))

    @property
    def state(self):
        self.board._throttle.flush()
        return self.traits["_board"]

    @property
    def notice(self):
        return (self.state["notice"] or {}).get("text")

    def post(self, message):
        self.board._handle_custom_msg(message, [])

    def send(self, do, **fields):
        stamp = {"view": "v", "serial": next(self._serials), "game": self.state["key"]}
        self.post({**stamp, "do": do, **fields})

    def press_notice(self):
        self.send(**self.state["notice"]["intent"])


@pytest.fixture
def open_board():
    """Makes a board and its page, and closes it after the test."""
    boards = []

    def make(*args, **kwargs):
        boards.append(Klondike(*args, **kwargs))
        return boards[-1], Page(boards[-1])

    yield make
    for board in boards:
        board.close()

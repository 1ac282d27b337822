"""The shipped bundle filling a window of an exact size, with a session for its Python."""

import json
import time
from importlib.resources import files

from klondike_widget.session.attempt import Options
from klondike_widget.session.jobs import take_turn
from klondike_widget.session.protocol.intents import Page
from klondike_widget.session.session import Session
from tests.browser.board import BoardOnPage

UPRIGHT = {"width": 390, "height": 720}
SIDEWAYS = {"width": 844, "height": 340}
LAPTOP = {"width": 1366, "height": 657}

ADDRESS = "http://localhost/"  # no request leaves the browser
STATIC = files("klondike_widget") / "static"
PAGE = """<!doctype html><html lang="en"><title>Klondike</title>
<link rel="stylesheet" href="board.css">
<body style="margin: 0"><main style="height: 100vh; --klondike-height: 100%"></main>"""

HOST = """async ([state, options]) => {
  const { Board } = await import("/board.js");
  window.hear = ([state, options]) => {
    board.setOptions(options);
    board.setState(state);
  };
  const send = message => tellPython(message).then(hear);
  const setOption = (name, value) => send({ do: "option", name, value, view: "", serial: 0 });
  const host = { send, setOption, onPlayed() {} };
  const board = new Board(document.querySelector("main"), state, options, host);
}"""


class Window(BoardOnPage):
    """Each intent is answered once all the jobs that it began are done."""

    def __init__(self, page, game, size=LAPTOP, **options):
        self.session = Session(Session.fresh(game, Options(**options)), game)
        self.intents = []
        self._python = Page(self.session, reads_address=False)
        page.set_viewport_size(size)
        page.emulate_media(reduced_motion="reduce")
        page.route(ADDRESS, lambda route: route.fulfill(body=PAGE, content_type="text/html"))
        page.route(f"{ADDRESS}board.js", lambda route: route.fulfill(path=STATIC / "board.js"))
        page.route(f"{ADDRESS}board.css", lambda route: route.fulfill(path=STATIC / "board.css"))
        page.goto(ADDRESS)
        page.expose_function("tellPython", self._receive)
        page.evaluate(HOST, self._answer())
        super().__init__(page.locator(".klondike"))

    @property
    def state(self):
        return self._answer()[0]

    def send(self, intent):
        """Give Python an intent as if from another view. This one shows it after `refresh`."""
        stamp = {"view": "other", "serial": 0, "game": self._python.state()["key"]}
        self._python.receive(intent | stamp)

    def refresh(self):
        self.page.evaluate("answer => hear(answer)", self._answer())

    def _receive(self, intent):
        self.intents.append(intent)
        self._python.receive(intent)
        return self._answer()

    def _answer(self):
        session = self.session
        while take_turn(session.jobs, session.deliver, time.monotonic()) is not None:
            pass
        return json.loads(json.dumps([self._python.state(), dict(session.options.choices)]))

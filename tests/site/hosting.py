"""A plain static host on loopback, with the site in a subfolder, and the game open on it."""

import functools
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.browser.board import BoardOnPage
from tests.waiting import wait_until

ROOT = Path(__file__).parents[2]
SITE = ROOT / "site"
SUBFOLDER = "/~ai101/klondike/"
WORKER_STATE = "navigator.serviceWorker.getRegistration().then(its => its?.active?.state)"


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        is_ours = path.startswith(SUBFOLDER) and self.server.is_up
        self.directory = str(self.server.folder)
        return super().translate_path(path.removeprefix(SUBFOLDER) if is_ours else "/nowhere")

    def handle_one_request(self):
        if self.server.is_up:  # otherwise the connection just closes
            super().handle_one_request()

    def send_head(self):
        if (target := self.server.redirects.get(self.path.removeprefix(SUBFOLDER))) is None:
            return super().send_head()
        self.send_response(302)
        self.send_header("Location", SUBFOLDER + target)
        self.end_headers()
        return None

    def guess_type(self, path):
        return self.server.types.get(Path(path).suffix) or super().guess_type(path)

    def log_request(self, code="-", size="-"):
        self.server.requests.append((self.path.removeprefix(SUBFOLDER), int(code)))

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder=SITE):
    """Yields the server. A test may change its `folder`, `types`, `redirects` and `is_up`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.folder, server.types, server.is_up, server.requests = folder, {}, True, []
        server.redirects = {}
        server.url = f"http://127.0.0.1:{server.server_port}{SUBFOLDER}"
        server.handle_error = lambda *_: None  # a page that closes hangs up
        threading.Thread(target=functools.partial(server.serve_forever, 0.05)).start()
        try:
            yield server
        finally:
            server.shutdown()


def open_game(page, url=None):
    """Go to `url`, or reload, and wait for the board."""
    page.goto(url) if url else page.reload()
    return BoardOnPage(page.locator(".klondike"))


def wait_until_kept(page):
    """Wait until the service worker has the whole game, for playing offline."""
    wait_until(lambda: page.evaluate(WORKER_STATE) == "activated", "the service worker")

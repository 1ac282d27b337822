"""The command's web server: one page, the board's files, and a websocket for each tab.

Only the player may use it. It listens on loopback, answers to no other host name, and lets no other
site load the page or open a socket.
"""

from __future__ import annotations

import asyncio
import logging
import sys
import threading
import webbrowser
from collections.abc import Iterable
from contextlib import suppress
from importlib.resources import files
from urllib.parse import urlsplit

from tornado.httputil import HTTPServerRequest
from tornado.routing import HostMatches
from tornado.web import Application, ErrorHandler, RequestHandler

from .tab import Tab

_LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(8866, 8916)
_LONGEST_MESSAGE = 2**26  # bytes: a tab's first one holds all that the browser has stored


def serve(flags: dict[str, str], site: str | None, *, port: int | None, open_browser: bool) -> None:
    """Serve the page until interrupted. `flags` may name a deal and a draw for each visit."""
    logging.getLogger("tornado").setLevel(logging.ERROR)  # its warnings are not for a player
    routes = [("/", _Page), (r"/(board\.css|board\.js|command\.js)", _File), ("/tab", Tab)]
    app = Application(
        # Any site can point a name of its own at loopback, so the Host header is checked too.
        [(HostMatches(r"(localhost|127\.0\.0\.1|\[::1\])"), routes)],
        default_handler_class=ErrorHandler,
        default_handler_args={"status_code": 403},
        websocket_max_message_size=_LONGEST_MESSAGE,
        flags=flags,
        site=site,
    )
    with suppress(KeyboardInterrupt):
        asyncio.run(_run(app, [port] if port else _USUAL_PORTS, open_browser))


async def _run(app: Application, ports: Iterable[int], open_browser: bool) -> None:
    address = f"http://{_LOOPBACK}:{_listen(app, ports)}/"
    print(f"Klondike is at {address} (Ctrl+C stops it)", flush=True)
    if open_browser:  # on a thread, as a text-mode browser would block the server
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    await asyncio.Event().wait()


def _listen(app: Application, ports: Iterable[int]) -> int:
    """Take the first of these ports that is free."""
    for port in ports:
        try:
            app.listen(port, _LOOPBACK)
            return port
        except OSError as error:
            cause = error.strerror
    sys.exit(f"klondike-widget: cannot use port {port}: {cause}. Try another with --port.")


class _Page(RequestHandler):
    """The game. If another site asked for it, only a link to it, which the player may follow."""

    def get(self) -> None:
        is_refused = not _is_from_the_player(self.request)
        self.set_status(403 if is_refused else 200)
        self.set_header("Cache-Control", "no-store")
        self.render("page.html", is_refused=is_refused)


class _File(RequestHandler):
    def get(self, name: str) -> None:
        # Not from `mimetypes`: Windows' registry may call a script text/plain.
        self.set_header("Content-Type", "text/css" if name.endswith(".css") else "text/javascript")
        self.write((files("klondike_widget") / "static" / name).read_bytes())


def _is_from_the_player(request: HTTPServerRequest) -> bool:
    """Browsers say where a request comes from, in headers that no page can forge."""
    headers = request.headers
    if "Sec-Fetch-Site" not in headers:  # a program such as curl, or a browser from before 2023
        source = headers.get("Origin") or headers.get("Referer")
        return not source or urlsplit(source).netloc == request.host
    is_own = headers["Sec-Fetch-Site"] in ("none", "same-origin")
    is_click = headers.get("Sec-Fetch-User") == "?1"
    is_tab = headers.get("Sec-Fetch-Dest", "document") == "document"
    return is_tab and (is_own or is_click) and "Sec-Purpose" not in headers  # a prefetch has one

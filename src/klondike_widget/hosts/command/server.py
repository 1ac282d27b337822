"""Voilà, set up to serve one board to each tab."""

from __future__ import annotations

import asyncio
import logging
import mimetypes
import signal
import sys
import tempfile
import threading
import webbrowser
from functools import partial
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server import DEFAULT_STATIC_FILES_PATH
from jupyter_server.services.kernels.kernelmanager import MappingKernelManager
from tornado.web import RequestHandler
from traitlets.config import Config
from voila.app import Voila  # type: ignore[import-untyped]
from voila.tornado.handler import TornadoVoilaHandler  # type: ignore[import-untyped]

from .guard import GuardedPage

_LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(8866, 8916)
_TEMPLATES = Path(__file__).with_name("templates")
# A tab ends its kernel as it closes. This is for one that could not, such as in a crash.
_ABANDONED_SECONDS = 120
# Windows' registry may call a script text/plain, and then a browser refuses to run it.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def serve(flags: dict[str, str], site: str | None, *, port: int | None, open_browser: bool) -> None:
    """Serve the page until interrupted. `flags` may name a deal and a draw for each visit."""
    logging.getLogger("tornado").setLevel(logging.ERROR)  # its warnings are not for a player
    for extension, kind in _TYPES.items():
        mimetypes.add_type(kind, extension)
    with tempfile.TemporaryDirectory(prefix="klondike-") as folder:
        cell = Path(folder, "klondike.py")
        cell.touch()  # Voilà wants a file; `_prepare_tab` fills in the code for each tab
        config = _config(cell)
        config.VoilaConfiguration.prelaunch_hook = partial(_prepare_tab, flags, site)
        server = _Server(config=config, open_browser=open_browser)
        server.ports = _USUAL_PORTS if port is None else [port]
        server.initialize([])
        server.start()


def _prepare_tab(
    flags: dict[str, str], site: str | None, request: RequestHandler, notebook: Any, cwd: str
) -> None:
    """Write the one cell that this tab's kernel runs."""
    _ = request.xsrf_token  # sets the cookie without which a closing tab may not end its kernel
    if (draw := request.get_query_argument("draw", "")) in ("1", "3"):
        flags = flags | {"draw": draw}  # the page reads an address only if it names a deal
    notebook.cells[0].source = f"from {__package__}.tab import Tab\nTab({flags!r}, {site!r})"


def _config(cell: Path) -> Config:
    config = Config(
        Voila={
            "notebook_path": str(cell),
            "connection_dir_root": str(cell.parent),
            "config_file_paths": [],  # a voila.json meant for dashboards must not open this up
            "ip": _LOOPBACK,
            "tornado_settings": {
                "allow_remote_access": False,  # checks the Host header too
                "static_path": DEFAULT_STATIC_FILES_PATH,  # or an error page raises as it is made
            },
            "log_level": logging.ERROR,
        },
        VoilaConfiguration={
            "extension_language_mapping": {".py": "python"},
            "kernel_spec_manager_class": _ThisPython,
            "allow_template_override": "NO",
            "allow_theme_override": "NO",
            "theme": "dark",
            "show_tracebacks": True,
            "extension_allowlist": [
                "anywidget",
                "@jupyter-widgets/jupyterlab-manager",
                "@voila-dashboards/widgets-manager8",
            ],
        },
        MappingKernelManager={
            "cull_idle_timeout": _ABANDONED_SECONDS,
            "cull_interval": _ABANDONED_SECONDS // 4,
            "cull_busy": True,
        },
    )
    # Where Jupyter can encrypt a kernel's traffic, it warns at each new tab if that is not done.
    if hasattr(MappingKernelManager, "transport_encryption") and zmq.has("curve"):
        config.MappingKernelManager.transport_encryption = "auto"
    return config


class _ThisPython(KernelSpecManager):
    """With no folders to look in, the only kernel is ipykernel's own: the running Python."""

    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_dirs=[], **options)


class _Server(Voila):  # type: ignore[misc]
    """Voilà with the game's page, and a player's messages in place of its log."""

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(_TEMPLATES))

    def init_handlers(self) -> list[tuple[Any, ...]]:
        return [
            (route, GuardedPage if handler is TornadoVoilaHandler else handler, *arguments)
            for route, handler, *arguments in super().init_handlers()
        ]

    def listen(self) -> None:
        asyncio.run(self._serve_until_stopped())

    async def _serve_until_stopped(self) -> None:
        loop, stopped = asyncio.get_running_loop(), asyncio.Event()
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(
                    getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stopped.set)
                )
        self._bind()
        print(f"Klondike is at {self.connection_url} (Ctrl+C stops it)", flush=True)
        if self.open_browser:  # on a thread, as a text-mode browser would block the server
            threading.Thread(
                target=webbrowser.open, args=[self.connection_url], daemon=True
            ).start()
        await stopped.wait()
        await self.kernel_manager.shutdown_all(now=True)

    def _bind(self) -> None:
        for port in self.ports:
            try:
                self.app.listen(port, self.ip)
            except OSError as error:
                cause = error.strerror
            else:
                self.port = port
                return
        sys.exit(f"klondike-widget: cannot use port {port}: {cause}. Try another with --port.")

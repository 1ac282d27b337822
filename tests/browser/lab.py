"""Real notebook servers on loopback, and a notebook open in one."""

import ast
import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import urllib.request
from pathlib import Path

from tests.browser.board import BoardOnPage
from tests.waiting import PATIENCE_SECONDS, wait_until

IMPORTS = "from klondike_widget import *\n"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
UNWANTED_FEATURES = [
    # Each window would load these pages of Chromium's own, which costs more than most tests do.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    # Chromium reads only the last list that it is given, so Playwright's own is repeated.
    *("AimEnabled", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
    *("HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay", "MediaRouter"),
    *("NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
    *("SuppressFullscreenFromUnfocusedView", "ThirdPartyStoragePartitioning"),
]
CHROMIUM_FLAGS = [
    *("--disable-quic", "--disable-background-networking", "--disable-sync"),
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
]


def find_chromium():
    return next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serving(command, folder, ready_url):
    """Run a server, with settings of its own, until the block ends."""
    names = ("JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTER_RUNTIME", "JUPYTERLAB_SETTINGS")
    folders = [f"{name}_DIR" for name in (*names, "JUPYTERLAB_WORKSPACES")]
    folders += ["IPYTHONDIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME"]
    env = {**os.environ, **{name: str(folder / f".{name.lower()}") for name in folders}}
    env["PATH"] = os.pathsep.join([str(Path(command[0]).parent), env["PATH"]])
    log_path = folder / ".server.log"
    with log_path.open("w") as log:
        process = subprocess.Popen(
            command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )

    def answers():
        assert process.poll() is None, log_path.read_text()
        with contextlib.suppress(OSError), urllib.request.urlopen(ready_url, timeout=5):
            return True

    try:
        wait_until(answers, "the server")
        yield
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


class Server:
    """JupyterLab, which serves Notebook 7's pages too."""

    def __init__(self, folder, python=sys.executable):
        self.folder, self.token, port = Path(folder), secrets.token_hex(12), free_port()
        self.origin = f"http://127.0.0.1:{port}"
        command = [
            *(str(python), "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
            f"--port={port}",
            f"--IdentityProvider.token={self.token}",
            "--LabApp.expose_app_in_browser=True",
            "--JupyterNotebookApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        settings = self.folder / ".jupyterlab_settings_dir/@jupyterlab/apputils-extension"
        settings.mkdir(parents=True, exist_ok=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        self._serving = serving(command, self.folder, f"{self.origin}/api")

    def __enter__(self):
        self._serving.__enter__()
        return self

    def __exit__(self, *error):
        return self._serving.__exit__(*error)

    def new_notebook(self, *sources):
        name = f"game-{secrets.token_hex(3)}.ipynb"
        cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        notebook = {
            "cells": [{**cell, "source": source} for source in sources],
            "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
            "nbformat": 4,
            "nbformat_minor": 4,
        }
        (self.folder / name).write_text(json.dumps(notebook))
        return name

    def url(self, name, query="", app="lab/tree"):
        reset = "&reset" if app == "lab/tree" else ""
        return f"{self.origin}/{app}/{name}?token={self.token}{reset}{query}"

    def open(self, page, name=None, query="", app="lab/tree"):
        """Open a notebook in a Playwright page. Without a name, it has two empty cells."""
        page.goto(self.url(name or self.new_notebook("", ""), query, app))
        return Notebook(page)


KERNEL_IS_READY = """() => {
  const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
  if (kernel?.connectionStatus !== "connected") return false;
  // The page learns the status only from messages, so ask again in case it missed the last one.
  if (kernel.status !== "idle" && performance.now() > (window.askedAt ?? 0) + 3000) {
    window.askedAt = performance.now();
    kernel.requestKernelInfo().catch(() => {});
  }
  return kernel.status === "idle" && !document.querySelector("#jupyterlab-splash");
}"""

EXECUTE = """async ([code, expression]) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const user_expressions = { answer: expression };
  return (await kernel.requestExecute({ code, user_expressions }).done).content;
}"""

START_CELL = """([index, source]) => {
  const notebook = jupyterapp.shell.currentWidget.content;
  notebook.activeCellIndex = index;
  notebook.activeCell.model.sharedModel.setSource(source);
  notebook.activeCell.inputHidden = true;
  window.cellRun = jupyterapp.commands.execute("notebook:run-cell");
}"""


class Notebook:
    def __init__(self, page):
        self.page = page
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(KERNEL_IS_READY, timeout=PATIENCE_SECONDS * 1000)

    def command(self, name):
        self.page.evaluate("name => jupyterapp.commands.execute(name).then(() => {})", name)

    def start_cell(self, index, source):
        self.page.evaluate(START_CELL, [index, source])

    def run_cell(self, index, source):
        self.start_cell(index, source)
        self.finish_cell()

    def finish_cell(self):
        self.page.evaluate("window.cellRun.then(() => {})")
        errors = self.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
        assert "Traceback" not in "".join(errors.all_inner_texts()), errors.all_inner_texts()

    def show(self, board, setup=""):
        """Show `board = <that expression>` in the first cell, and return it as seen on the page."""
        self.page.locator(".klondike").evaluate_all("all => all.forEach(old => old.id = 'old')")
        self.run_cell(0, f"{IMPORTS}{setup}\nboard = {board}\nboard")
        return BoardOnPage(self.page.locator(".klondike:not(#old)").first)

    def execute(self, code, expression):
        return self.page.evaluate(EXECUTE, [code, expression])

    def run(self, code, then="None"):
        """Run code in the kernel, outside any cell, and return the literal value of `then`."""
        reply = self.execute(code, f"__import__('json').dumps({then})")
        assert reply["status"] == "ok", reply
        answer = reply["user_expressions"]["answer"]
        assert answer["status"] == "ok", answer
        return json.loads(ast.literal_eval(answer["data"]["text/plain"]))

    def value(self, expression):
        return self.run("", expression)

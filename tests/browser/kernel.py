"""A real Jupyter kernel behind a bare page, for tests of the board that are not about its host.

It is used as a `Notebook` is. With no JupyterLab to load, lay out and repaint, it costs far less.
"""

from pathlib import Path

from tests.browser.board import BoardOnPage
from tests.browser.lab import IMPORTS, Notebook

# The board gets the width that JupyterLab leaves it on a laptop.
PAGE = """<!doctype html><html lang="en"><title>Klondike</title>
<body style="margin: 0"><main style="max-width: 950px; margin: 20px auto"></main>"""


class Kernel(Notebook):
    def __init__(self, page, server):
        self.page = page
        page.goto(f"{server.origin}/no-such-page")  # only the server's own pages may open a socket
        page.set_content(PAGE)
        page.evaluate(Path(__file__).with_name("kernel.js").read_text(), server.token)

    def execute(self, code, expression):
        return self.page.evaluate("given => execute(...given)", [code, expression])

    def show(self, board, setup=""):
        self.run(f"{IMPORTS}{setup}\nboard = {board}\ndisplay(board)")
        return BoardOnPage(self.page.locator(".klondike"))

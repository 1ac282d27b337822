"""A viewer on a page, and the short game that every host is made to show."""

import nbformat
from IPython.core.formatters import DisplayFormatter
from playwright.sync_api import expect

from klondike_widget import Game, pictures
from tests.browser.board import IS_STILL, PILES_SEEN, piles_of

MOVES = "AS>F AH>F JS>1 draw draw"
NOTE = "Pay $1 or $2 </script><b>now</b> & {{ then }} ♥"
CELL = f"""from klondike_widget import Game, pictures
game = Game(1, 3)
game.play({MOVES!r})
pictures.viewer(game, notes={{2: {NOTE!r}}})"""


def short_game():
    game = Game(1, 3)
    game.play(MOVES)
    return game


def short_output():
    """What CELL leaves in a notebook."""
    shown, _ = DisplayFormatter().format(pictures.viewer(short_game(), notes={2: NOTE}))
    return nbformat.v4.new_output("execute_result", shown)


class ViewerOnPage:
    def __init__(self, within, index=0):
        self.root = within.locator(".klondike-viewer").nth(index)
        self.page, self.slider = self.root.page, self.root.get_by_role("slider")
        self.caption = self.root.get_by_role("status")
        self.slider.wait_for()

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def marked(self, attribute):
        nodes = self.root.locator(f"[{attribute}]")
        return set(nodes.evaluate_all("all => all.map(n => n.dataset.card ?? n.dataset.pile)"))

    def expect(self, position, moves):
        """Wait for the move count, then check where every card is painted."""
        expect(self.slider).to_have_value(str(moves))
        self.root.evaluate(IS_STILL)
        assert self.root.evaluate(PILES_SEEN) == piles_of(position)

    def step_through_the_short_game(self):
        """By the keys and by the buttons. It opens at its last move."""
        positions = short_game().positions
        self.root.scroll_into_view_if_needed()
        self.expect(positions[-1], len(positions) - 1)
        self.root.click(position={"x": 200, "y": 100})
        self.press("Home")
        for moves, position in enumerate(positions):
            self.expect(position, moves)
            if moves == 2:
                expect(self.root.get_by_text(NOTE, exact=True)).to_be_visible()
            self.press("ArrowRight")
        self.button("Back").click()
        self.expect(positions[-2], len(positions) - 2)

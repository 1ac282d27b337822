"""Takes the manual's pictures of the real board, in Chromium: `python -m docs.screenshots`."""

import io
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from klondike_widget import Game, Rules, solver
from tests.browser.lab import launch_chromium
from tests.browser.window import Window
from tests.positions import slip

IMAGES = Path(__file__).with_name("images")
SIZE = {"width": 960, "height": 560}
PIXELS_PER_POINT = 1.5
SECONDS_PER_MOVE = 2


def hinted(deal: int, rules: Rules, most_moves: int = 400) -> Game:
    """A game that has followed the Hint."""
    game = Game(deal, rules)
    while game.move_count < most_moves and (move := game.hint()):
        game.play(move)
    return game


def played(window: Window, game: Game) -> Window:
    """Opens the game's deal, and makes its moves as a player's hand would."""
    window.send({"do": "open", "deal": f"Game #{game.deal} Draw {game.rules.draw_count}"})
    for count, move in enumerate(game.history, start=1):
        window.send({"do": "move", "move": str(move), "seconds": count * SECONDS_PER_MOVE})
    window.refresh()
    return window


def board(page: Page) -> Window:
    return played(Window(page, Game(1), SIZE), hinted(42, Rules(3), 14))


def hint(page: Page) -> Window:
    window = Window(page, Game(42), SIZE)
    window.press("Hint")
    return window


def review(page: Page) -> Window:
    deal, sound, blunder = slip()
    game = Game(deal, Rules(3))
    game.play(sound, blunder)
    while game.move_count < 30 and (move := game.hint()):
        game.play(move)
    window = played(Window(page, Game(1), SIZE), game)
    window.press("Review")
    window.press("Show the move")
    return window


def why(page: Page) -> Window:
    window = Window(page, Game(68), SIZE, coach=True)
    window.press("Why?")
    return window


def edit(page: Page) -> Window:
    window = Window(page, Game(42), SIZE)
    window.press("Options")
    window.press("Edit the layout")
    return window


def stats(page: Page) -> Window:
    window = Window(page, Game(1), SIZE)
    for deal in range(2, 10):
        played(window, hinted(deal, Rules(3 if deal % 3 == 0 else 1)))
    played(window, Game(42))
    window.press("Stats")
    return window


SCENES: list[Callable[[Page], Window]] = [board, hint, review, why, edit, stats]


def main() -> None:
    solver.prepare()
    IMAGES.mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for scene in SCENES:
            with browser.new_page(device_scale_factor=PIXELS_PER_POINT) as page:
                page.set_default_timeout(120_000)
                window = scene(page)
                page.mouse.move(0, 0)
                window.settle()
                picture = Image.open(io.BytesIO(page.screenshot()))
            picture.save(IMAGES / f"{scene.__name__}.webp", quality=70, method=6)


if __name__ == "__main__":
    main()

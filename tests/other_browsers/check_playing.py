"""Lab and the built site in Firefox and WebKit. `make test-other-browsers` runs this, not CI."""

import glob
import os
import shutil

import pytest
from selenium import webdriver

from klondike_widget import Position, Rules
from tests.browser.board import PILES_SEEN, piles_of
from tests.browser.lab import IMPORTS, KERNEL_IS_READY, START_CELL, Server
from tests.positions import winning_line
from tests.site.hosting import WORKER_STATE, hosting
from tests.waiting import wait_until

os.environ["SE_OFFLINE"] = "true"
IS_STILL = "root => !root.querySelector('.kw-table').getAnimations({ subtree: true }).length"


def firefox():
    binary = shutil.which("firefox") or shutil.which("firefox-esr")
    if not (binary and shutil.which("geckodriver")):
        pytest.skip("needs Firefox and geckodriver on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    binaries = glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")
    if not (binaries and shutil.which("WebKitWebDriver") and os.environ.get("DISPLAY")):
        pytest.skip("needs Debian's webkit2gtk-driver, and a display such as xvfb-run gives")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = binaries[0]
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Visitor:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(1280, 1000)

    def call(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def find(self, selector):
        return wait_until(lambda: self.driver.find_elements("css selector", selector), selector)[0]

    def expect(self, position):
        root = self.find(".klondike:not([data-pending])")
        wait_until(lambda: self.call(PILES_SEEN, root) == piles_of(position), "the cards")
        wait_until(lambda: self.call(IS_STILL, root), "the cards to rest")

    def hand_on(self, selector):
        """At the top strip of a card or a spot, which no other card covers."""
        node, hand = self.find(selector), webdriver.ActionChains(self.driver, duration=0)
        return hand.move_to_element_with_offset(node, 0, -int(0.42 * node.rect["height"]))

    def play(self, move):
        if move.is_draw:
            self.hand_on('[data-pile="stock"]').click().perform()
            return
        pile = "foundation-D" if move.to == "F" else move.to
        self.hand_on(f'[data-card="{move.card}"]').click_and_hold().move_by_offset(9, 9).perform()
        self.hand_on(f'[data-pile="{pile}"]').release().perform()


@pytest.fixture(params=[firefox, webkit])
def visitor(request):
    with request.param() as driver:
        yield Visitor(driver)


def test_a_drag_and_a_tap_in_jupyterlab(visitor, tmp_path):
    with Server(tmp_path) as server:
        visitor.driver.get(server.url(server.new_notebook("")))
        wait_until(lambda: visitor.call(KERNEL_IS_READY), "the kernel")
        visitor.call(START_CELL, [0, f"{IMPORTS}Klondike(1)"])
        visitor.expect(position := Position.deal(1))

        hand = webdriver.ActionChains(visitor.driver)
        ace, spot = visitor.find('[data-card="AS"]'), visitor.find('[data-pile="foundation-C"]')
        hand.click_and_hold(ace).move_to_element(spot).perform()
        wait_until(lambda: ace.rect == pytest.approx(spot.rect, abs=3), "the card to follow")
        hand.release().perform()
        visitor.expect(position := position.after("AS>F"))
        hand.click(visitor.find('[data-card="AH"]')).perform()
        visitor.expect(position.after("AH>F"))


def test_a_game_on_the_site_is_hinted_resumed_offline_and_won(visitor, tmp_path):
    position, (first, *rest) = Position.deal(42, Rules(3)), winning_line(42, 3)
    with hosting() as host:
        visitor.driver.get(f"{host.url}?deal=42&draw=3")
        visitor.expect(position)
        webdriver.ActionChains(visitor.driver).send_keys("h").perform()
        visitor.find("[data-hint]")
        visitor.driver.save_screenshot(tmp_path / "hint.png")
        visitor.play(first)
        visitor.expect(position := position.after(first))
        wait_until(lambda: visitor.call(f"() => {WORKER_STATE}") == "activated", "offline.js")
        host.is_up = False
        visitor.driver.get(host.url)  # WebDriver's refresh in Firefox goes round the service worker
        for move in rest:
            visitor.expect(position)
            visitor.play(move)
            position = position.after(move)
        wait_until(lambda: "Won 1 of 1" in visitor.find(".kw-win").text, "the win panel")
        visitor.driver.save_screenshot(tmp_path / "won.png")

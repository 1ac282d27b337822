"""A drag and a tap in Firefox and WebKit. `make test-other-browsers` runs this, and CI does not."""

import glob
import os
import shutil

import pytest
from selenium import webdriver

from klondike_widget import Position
from tests.browser.board import PILES_SEEN, piles_of
from tests.browser.lab import IMPORTS, KERNEL_IS_READY, START_CELL, Server
from tests.waiting import wait_until

os.environ["SE_OFFLINE"] = "true"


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


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_drag_and_a_tap(launch, tmp_path):
    with launch() as driver, Server(tmp_path) as server:

        def call(function, *arguments):
            return driver.execute_script(f"return ({function})(...arguments)", *arguments)

        def find(selector):
            return wait_until(lambda: driver.find_elements("css selector", selector), selector)[0]

        def expect(position):
            root = find(".klondike:not([data-pending])")
            wait_until(lambda: call(PILES_SEEN, root) == piles_of(position), "the cards")

        driver.set_window_size(1280, 1000)
        driver.get(server.url(server.new_notebook("")))
        wait_until(lambda: call(KERNEL_IS_READY), "the kernel")
        call(START_CELL, [0, f"{IMPORTS}Klondike(1)"])
        position = Position.deal(1)
        expect(position)

        ace, spot = find('[data-card="AS"]'), find('[data-pile="foundation-C"]')
        webdriver.ActionChains(driver).click_and_hold(ace).move_to_element(spot).perform()
        wait_until(lambda: ace.rect == pytest.approx(spot.rect, abs=3), "the card to follow")
        webdriver.ActionChains(driver).release().perform()
        expect(position := position.after("AS>F"))
        webdriver.ActionChains(driver).click(find('[data-card="AH"]')).perform()
        expect(position.after("AH>F"))
        driver.save_screenshot(tmp_path / "board.png")

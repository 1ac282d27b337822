"""The built manual, as a reader meets it. `visitor` fails a test that asks another host."""

import re

import pytest
from playwright.sync_api import expect

from tests.test_public_api import MODULES

pytestmark = pytest.mark.browser


def test_the_reference_has_every_public_name(site):
    pages = "".join(page.read_text("utf-8") for page in site.glob("manual/reference/*.html"))
    names = [
        name
        for module in MODULES
        for name in module.__all__
        if callable(value := getattr(module, name)) and "klondike" in value.__module__
    ]
    assert len(names) > 50
    assert [name for name in names if not re.search(rf'id="[\w.]+\.{name}"', pages)] == []


def test_no_page_names_a_script_or_style_from_elsewhere(site):
    pages = list(site.glob("manual/**/*.html"))
    assert len(pages) > 20
    for page in pages:
        text = page.read_text("utf-8")
        assert 'src="http' not in text, page
        assert 'rel="stylesheet" href="http' not in text, page


def test_on_a_phone_a_reader_searches_and_steps_through_a_win(visitor, host):
    page = visitor.new_page()
    page.set_viewport_size({"width": 375, "height": 600})
    page.goto(f"{host.url}manual/search.html?q=glide")
    page.locator("#search-results").get_by_role("link", name="Start", exact=True).click()
    slider = page.locator("#can-it-be-won .klondike-viewer").get_by_role("slider")
    slider.press("End")
    expect(page.locator("#can-it-be-won [data-card=KS]")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

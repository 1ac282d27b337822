"""The built site on hosts that are not the plainest: redirects, no index, and Debian's nginx."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from klondike_widget import Position
from tests.browser.board import BoardOnPage
from tests.browser.lab import IMPORTS, Notebook, free_port, serving
from tests.site.hosting import open_game, wait_until_kept

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("site")]

# Debian's own settings, but on loopback and with every file in the test's folder.
NGINX_SETTINGS = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  include /etc/nginx/mime.types; default_type application/octet-stream; gzip on; access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
  uwsgi_temp_path .; scgi_temp_path .;
  server {{ listen 127.0.0.1:{port}; location /klondike/ {{ alias "{site}/"; }} }}
}}"""


def test_after_a_visit_a_redirect_is_followed_and_the_game_still_works_offline(visitor, host):
    page = visitor.new_page()
    open_game(page, f"{host.url}?deal=7&draw=1")
    wait_until_kept(page)

    host.redirects = {"": "licences.html"}  # as to a page for signing in
    page.goto(host.url)
    expect(page).to_have_url(f"{host.url}licences.html")
    host.redirects = {"?deal=8&draw=1": "index.html?deal=8&draw=1"}
    open_game(page, f"{host.url}?deal=8&draw=1").expect(Position.deal(8), 0)
    assert page.url == f"{host.url}index.html?deal=8&draw=1"
    host.is_up = False
    open_game(page, f"{host.url}?deal=9&draw=1").expect(Position.deal(9), 0)


@pytest.mark.parametrize("redirects", [{"": "nowhere"}, {"": "index.html"}])
def test_it_works_offline_though_the_folder_has_no_page_of_its_own(visitor, host, redirects):
    host.redirects = redirects
    page = visitor.new_page()
    open_game(page, f"{host.url}index.html?deal=7&draw=1")
    wait_until_kept(page)
    host.is_up = False
    open_game(page, host.url).expect(Position.deal(7), 0)


def test_the_courses_kernel_starts_on_debians_nginx(browser, site, tmp_path):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not (nginx and Path("/etc/nginx/mime.types").exists()):
        pytest.skip("needs Debian's nginx: apt install nginx")
    port = free_port()
    (tmp_path / "nginx.conf").write_text(NGINX_SETTINGS.format(port=port, site=site))
    url = f"http://127.0.0.1:{port}/klondike/"
    command = [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with serving(command, tmp_path, url), browser.new_context() as visitor:
        visitor.set_default_timeout(300_000)
        page = visitor.new_page()
        open_game(page, f"{url}?deal=1")
        page.goto(url + page.locator("nav a", has_text="course").first.get_attribute("href"))
        Notebook(page).run_cell(2, f"{IMPORTS}Klondike(1)")
        board = BoardOnPage(page.locator(".klondike"))
        board.tap("AS")
        board.expect(Position.deal(1).after("AS>F"), 1)

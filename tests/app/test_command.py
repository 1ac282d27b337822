import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from klondike_widget.hosts.command.arguments import main


def test_help_names_every_option(capsys):
    with pytest.raises(SystemExit) as stop:
        main(["--help"])
    assert stop.value.code == 0
    words = capsys.readouterr().out.split()
    assert {"klondike-widget", "--deal", "--draw", "--port", "--no-browser"} <= set(words)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--deal 0", "a deal number is a whole number from 1"),
        ("--deal seven", "not 'seven'"),
        ("--draw 2", "invalid choice"),
        ("--port 65536", "a port is a number from 1 to 65535"),
        ("--port http", "not 'http'"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(arguments, cause, capsys):
    with pytest.raises(SystemExit) as stop:
        main(arguments.split())
    assert stop.value.code == 2
    assert cause in capsys.readouterr().err


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "tornado", None)
    with pytest.raises(SystemExit, match=r'(?s)needs tornado\..*"klondike-widget\[app\]"'):
        main([])


@pytest.mark.slow
def test_a_port_in_use_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "klondike_widget", "--no-browser", f"--port={port}"]
        ran = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (ran.returncode, ran.stdout) == (1, "")
    assert ran.stderr.startswith(f"klondike-widget: cannot use port {port}: ")
    assert "Traceback" not in ran.stderr


@pytest.mark.slow
def test_a_script_is_served_as_one_whatever_the_system_calls_it():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    code = (
        "import mimetypes; mimetypes.add_type('text/plain', '.js')\n"  # as Windows' registry may
        "from klondike_widget.hosts.command.arguments import main\n"
        f"main(['--no-browser', '--port={port}'])"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as server:
        try:
            assert b"Klondike is at" in server.stdout.readline()
            with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
                connection.request("GET", "/board.js")
                reply = connection.getresponse()
                assert (reply.status, reply.getheader("Content-Type")) == (200, "text/javascript")
        finally:
            server.terminate()


def test_a_public_site_that_is_no_address_is_refused_at_the_start(monkeypatch):
    monkeypatch.setenv("KLONDIKE_SITE", "example.org")
    with pytest.raises(SystemExit, match=r"KLONDIKE_SITE.*not 'example\.org'"):
        main([])

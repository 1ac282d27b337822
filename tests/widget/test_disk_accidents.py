"""Real processes, real disks."""

import errno
import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from klondike_widget import Game
from klondike_widget.session.record.autosave import read_autosave
from tests.formats import processes
from tests.formats.processes import names_in, posix_only
from tests.waiting import wait_until

pytestmark = pytest.mark.slow

BOARD = """
        import warnings
        from klondike_widget import Klondike
        warnings.showwarning = lambda message, *_: print(message)
"""


def kernel(code, *arguments):
    return processes.kernel(BOARD + code, *arguments)


def run(code, *arguments, **options):
    return processes.run(BOARD + code, *arguments, **options)


def test_a_pending_save_is_written_at_exit(path):
    code = """
        from klondike_widget.hosts.jupyter import autosave
        autosave._SHORTEST_REST = 3600
        Klondike(7, autosave=path)
        print(os.path.exists(path))
    """
    assert run(code, path) == ["False"]
    assert Game.load(path).deal == 7


def test_a_kernel_killed_in_mid_write_leaves_the_last_save(path, open_board):
    Game(1).save(path)
    code = """
        os.fsync = lambda _: (print("writing"), time.sleep(3600))
        Klondike(2, autosave=path)
        input()
    """
    with kernel(code, path) as doomed:
        assert doomed.stdout.readline() == "writing\n"
    board, _ = open_board(autosave=path)
    board.play("AS>F")
    board.close()
    assert (Game.load(path).deal, Game.load(path).move_count) == (1, 1)
    assert names_in(path.parent) == [path.name]


# Saves deal 1, saves deal 2 during the trouble, and closes after it.
TROUBLE = """
        Game(1).save(path)
        board = Klondike(autosave=path)
        begin()
        board.deal = 2
        while not board.get_state()["_board"]["saveError"]:
            time.sleep(0.01)
        print(Game.load(path).deal)
        end()
        board.close()
        print(Game.load(path).deal, *os.listdir(os.path.dirname(path)))
"""


def test_a_full_disk(path):
    mount = 'mount -t tmpfs -o size=64k tmpfs "$0" && exec "$@"'
    wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, path.parent]
    if not shutil.which("unshare") or subprocess.run([*wrapper, "true"]).returncode:
        pytest.skip("needs a mount namespace, for a small disk of its own")
    code = """
        def begin():
            with open(path + ".filler", "wb", buffering=0) as filler:
                filler.write(bytes(2**20))  # as much of it as fits
        def end():
            os.remove(path + ".filler")
    """
    assert run(code + TROUBLE, path, wrapper=wrapper) == [
        "Not saved to mine.klondike: the disk is full.",
        "1",
        "2 mine.klondike",
    ]


@posix_only
@pytest.mark.parametrize("target", ["os.path.dirname(path)", "path"], ids=["folder", "file"])
def test_read_only(target):
    code = f"""
        Klondike(1, autosave=path + '.first').close()  # loads all that another user could not
        Game.load(path + '.first')
        os.remove(path + '.first')
        if os.geteuid() == 0:  # root may write anywhere
            os.setuid(65534)
        begin = lambda: os.chmod({target}, 0o555)
        end = lambda: os.chmod({target}, 0o755)
    """
    with tempfile.TemporaryDirectory() as folder:  # pytest's own is closed to other users
        if os.geteuid() == 0:
            os.chown(folder, 65534, -1)
        assert run(code + TROUBLE, Path(folder, "mine.klondike")) == [
            "Not saved to mine.klondike: the file or its folder is read-only.",
            "1",
            "2 mine.klondike",
        ]


@posix_only
@pytest.mark.filterwarnings("error")
def test_an_autosave_goes_on_without_locks(path, open_board, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr("fcntl.flock", refuse)
    path.with_name(f".{path.name}.lock").touch()
    board, page = open_board(1, autosave=path)
    for count in (1, 2):
        board.play("draw")
        wait_until(lambda n=count: path.exists() and Game.load(path).move_count == n)
    assert not page.state["saveError"]
    board.close()
    assert names_in(path.parent) == [path.name]


def test_the_second_kernel_to_write_saves_beside_and_says_so(path, open_board):
    Game(1).save(path)
    ours, page = open_board(autosave=path)
    assert run("        Klondike(2, autosave=path)", path) == []
    theirs = path.read_bytes()
    with pytest.warns(UserWarning, match="saved in mine-2"):  # noqa: PT031
        ours.deal = 3
        assert wait_until(lambda: page.state["saveError"]) == (
            "Something else has written to mine.klondike, perhaps another notebook, "
            "so this game is saved in mine-2.klondike."
        )
    ours.deal = 4
    ours.close()
    assert path.read_bytes() == theirs
    assert Game.load(path.with_name("mine-2.klondike")).deal == 4
    assert names_in(path.parent) == ["mine-2.klondike", "mine.klondike"]


def test_kernels_that_write_at_the_same_moment_all_keep_their_games(path):
    code = """
        # Stretches the gap between checking the file and replacing it.
        os.replace = lambda *paths, replace=os.replace: (time.sleep(0.2), replace(*paths))
        board = Klondike(autosave=path)
        print("ready")
        input()
        board.deal = sys.argv[2]
        board.close()
    """
    Game(9).save(path)
    with ExitStack() as stack:
        kernels = [stack.enter_context(kernel(code, path, deal)) for deal in "123"]
        assert [each.stdout.readline() for each in kernels] == ["ready\n"] * 3
        for each in kernels:
            print(file=each.stdin, flush=True)
        told = sorted(each.communicate(timeout=60)[0][-17:] for each in kernels)
    assert told == ["", "mine-2.klondike.\n", "mine-3.klondike.\n"]
    saves = [read_autosave(file.read_bytes()) for file in path.parent.iterdir()]
    assert sorted(saved.attempt.progress.deal for saved in saves) == [1, 2, 3]

import errno
import os
import signal
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from klondike_widget import Game
from klondike_widget.formats import files
from tests.formats.processes import kernel, names_in, posix_only, run


@pytest.fixture
def path(tmp_path):
    Game(1).save(tmp_path / "mine.klondike")
    return tmp_path / "mine.klondike"


def failing(code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    return fail


def test_a_save_leaves_one_file(path):
    Game(2).save(path)
    assert Game.load(path).deal == 2
    assert names_in(path.parent) == [path.name]


@pytest.mark.slow
@posix_only
def test_a_kill_in_the_middle_of_a_write_leaves_the_old_game(path):
    code = """
        import resource
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # the system kills us at the 30th byte
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (30, 30))
        Game(2).save(path)
    """
    run(code, path, status=-signal.SIGXFSZ)
    assert 30 in [file.stat().st_size for file in path.parent.iterdir()]
    assert Game.load(path).deal == 1
    Game(3).save(path)
    assert names_in(path.parent) == [path.name]


@pytest.mark.slow
def test_a_lock_holds_others_off_and_dies_with_its_process(path, monkeypatch):
    code = """
        os.fsync = lambda _: (print("writing"), input())
        Game(2).save(path)
    """
    with kernel(code, path) as other, monkeypatch.context() as patch:
        assert other.stdout.readline() == "writing\n"
        patch.setattr(files, "PATIENCE", 0.02)
        with pytest.raises(TimeoutError, match="keeps the file locked"):
            Game(3).save(path)
    assert Game.load(path).deal == 1
    Game(3).save(path)
    assert Game.load(path).deal == 3
    assert names_in(path.parent) == [path.name]


@posix_only
def test_the_data_is_synced_before_the_rename_and_the_folder_after(path, monkeypatch):
    syncs = []

    def note(descriptor):
        syncs.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), Game.load(path).deal))

    monkeypatch.setattr(os, "fsync", note)
    Game(2).save(path)
    assert syncs == [(False, 1), (True, 2)]


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_save_names_the_file_and_leaves_it(path, monkeypatch, step):
    monkeypatch.setattr(os, step, failing(errno.EIO))
    with pytest.raises(OSError, match=r"mine\.klondike'$"):
        Game(2).save(path)
    assert Game.load(path).deal == 1
    assert names_in(path.parent) == [path.name]


@posix_only
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("leftover", [None, "", "1\nanother-computer\n"])
@pytest.mark.parametrize("code", ["ENOLCK", "ENOSYS", "EOPNOTSUPP", "EINVAL"])
def test_a_file_system_without_locks_still_saves(path, monkeypatch, code, leftover):
    monkeypatch.setattr("fcntl.flock", failing(getattr(errno, code)))
    if leftover is not None:
        path.with_name(f".{path.name}.lock").write_text(leftover)
    Game(2).save(path)
    assert Game.load(path).deal == 2
    assert names_in(path.parent) == [path.name]


@posix_only
def test_without_locks_a_writer_leaves_the_draft_of_another_alone(path, monkeypatch):
    monkeypatch.setattr("fcntl.flock", failing(errno.ENOLCK))
    others = [Game(3)]
    monkeypatch.setattr(os, "fsync", lambda _: others and others.pop().save(path))
    Game(2).save(path)
    assert (others, Game.load(path).deal, names_in(path.parent)) == ([], 2, [path.name])


@posix_only
@pytest.mark.parametrize(
    "make",
    [Path.touch, Path.mkdir, lambda lock: lock.symlink_to("gone"), lambda lock: lock.touch(0)],
    ids=["file", "folder", "link", "unreadable"],
)
def test_a_leftover_lock_file_blocks_no_save(path, make):
    make(path.with_name(f".{path.name}.lock"))
    Game(2).save(path)
    assert Game.load(path).deal == 2


def test_nothing_is_written_unless_the_condition_holds(path):
    assert not files.write_file(path, b"x", only_if=lambda: False)
    assert (Game.load(path).deal, names_in(path.parent)) == (1, [path.name])


@pytest.mark.slow
def test_no_writer_comes_between_the_condition_and_the_write(tmp_path):
    path, writes = tmp_path / "count", []
    path.write_bytes(b"0")

    def count():
        for _ in range(40):
            seen = path.read_bytes()
            data = b"%d" % (int(seen) + 1)
            writes.append(
                files.write_file(path, data, only_if=lambda s=seen: path.read_bytes() == s)
            )

    with ThreadPoolExecutor(3) as pool:
        for counting in [pool.submit(count) for _ in range(3)]:
            counting.result()
    assert int(path.read_bytes()) == sum(writes) >= 40


@posix_only
def test_a_link_stays_a_link_and_a_private_file_private(path):
    path.chmod(0o600)
    link = path.with_name("link")
    link.symlink_to(path)
    Game(2).save(link)
    assert link.is_symlink()
    assert (Game.load(path).deal, stat.S_IMODE(path.stat().st_mode)) == (2, 0o600)


@posix_only
def test_what_is_not_an_ordinary_file_is_left_alone(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for act in (Game(1).save, Game.load):
        with pytest.raises(OSError, match="not an ordinary file"):
            act(tmp_path / "pipe")
        with pytest.raises(IsADirectoryError):
            act(tmp_path)
        with pytest.raises(FileNotFoundError, match=r"nowhere/mine'$"):
            act(tmp_path / "nowhere" / "mine")
    assert (tmp_path / "pipe").is_fifo()


@posix_only
def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    Game(5).save("~/mine")
    assert Game.load("~/mine").deal == Game.load(tmp_path / "mine").deal == 5

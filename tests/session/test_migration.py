"""What the three releases really stored after 130 games: see released/write.py."""

import json
import re
from dataclasses import asdict
from pathlib import Path

import pytest

from klondike_widget import Game, Rules
from klondike_widget.session.record.autosave import read_autosave
from klondike_widget.session.record.statistics import past_games
from tests.positions import ONE_FROM_WINNING
from tests.site.test_saves import Tab

FORMATS = {"6ab313a": 1, "15ddc5e": 2, "1c91ca5": 3}
each_release = pytest.mark.parametrize("release", FORMATS)


def stored(release, name):
    return (Path(__file__).with_name("released") / release / name).read_text(encoding="utf-8")


def shown(release, name):
    return json.loads(stored(release, "shown.json"))[name]


@each_release
@pytest.mark.parametrize("name", ["autosave.klondike", "backup.klondike"])
def test_an_autosave_opens_whole_and_stays_so_in_format_4(seat, release, name):
    assert stored(release, name).startswith(f"Klondike game, format {FORMATS[release]}")
    first = seat(saved=read_autosave(stored(release, name)))
    for player in (first, first.reloaded()):
        state, records = player.state, player.session.records
        assert asdict(player.record) == shown(release, name)
        assert [state[each] for each in ("deal", "moveCount", "lineLength")] == ["1", 1, 2]
        assert (state["seconds"], state["aids"], len(past_games(records))) == (9, ["undo"], 100)
        by_draw = sum(records.under(Rules(draw)).played for draw in (1, 3))
        assert by_draw == (0 if FORMATS[release] == 1 else player.record.played)


@each_release
@pytest.mark.parametrize("names", [("autosave", "backup"), ("backup", "autosave")], ids=str)
def test_a_backup_and_its_later_file_count_each_game_once_beside_new_ones(seat, release, names):
    ours, theirs = (stored(release, f"{name}.klondike") for name in names)
    player = seat(saved=read_autosave(ours))
    player.open(Game(ONE_FROM_WINNING))  # which leaves Game #1
    player.play("KH>F")
    for _ in range(2):
        player.send("import", text=theirs)
        player = player.reloaded()
    later = shown(release, "autosave.klondike")
    assert player.counts[:2] == (later["played"] + 1 + (names[0] == "autosave"), later["won"] + 1)


def test_the_records_of_three_devices_add_up(seat):
    player = seat(1)
    for _ in range(2):
        for release, name in zip(FORMATS, ["autosave.klondike"] * 2 + ["export.txt"], strict=True):
            player.send("import", text=stored(release, name))
    assert (player.counts[:2], player.notice) == ((390, 252), "All its games were counted already.")


def test_an_exported_game_can_still_be_reviewed(seat):
    player = seat(1)
    player.send("import", text=stored("1c91ca5", "export.txt"))
    assert asdict(player.record) == shown("1c91ca5", "autosave.klondike")
    player.send("statistics")
    latest = player.state["statistics"]["games"][0]
    player.send("revisit", id=latest["id"])
    assert player.state["result"] == {"moves": 2, "seconds": 23, "aids": []}
    assert player.game.is_won


@pytest.mark.parametrize("release", ["15ddc5e", "1c91ca5"])
def test_a_browsers_storage_opens_whole(release):
    storage = json.loads(stored(release, "storage.json"))
    assert len(storage) == 2
    for _ in range(2):
        tab = Tab(storage)
        assert (tab.game, tab.state["seconds"], tab.options["left_handed"]) == (("7", 1), 7, True)
        assert tab.set_aside == ["#42 (Draw 1), move 1"]
        assert asdict(tab.host._session.records.overall) == shown(release, "storage.json")
        assert all(text.startswith("Klondike game, format 4") for text in storage.values())


@pytest.mark.parametrize(
    ("pattern", "absurd", "cause"),
    [
        (r'"all": \[\d+, 30, 18', '"all": [1, 30, 500', "500 wins in 30 games"),
        (r'"all": \[\d+', f'"all": [{10**30}', "time cannot be"),
        (r'"all": \[\d+', f'"all": [{10**16 - 1}', "claim to hold games of yours"),
        (r'"all": \[(\d+), 30', rf'"all": [\1, {10**30}', "played cannot be"),
        (r"18, 2, 3\]", "18, 99, 99]", "streaks of 99"),
        (r'"fewest_moves": 121', '"fewest_moves": 0', "fewest_moves cannot be 0"),
        (r'"best_seconds": 75.5', '"best_seconds": 0', "best_seconds cannot be 0"),
        (r'"best_vegas_score": 208', '"best_vegas_score": 9000', "best_vegas_score cannot be"),
        (r'"reset_at": 0', f'"reset_at": {10**99}', "reset_at cannot be"),
        (r"\d{16}, true", f"{10**99}, true", "time cannot be"),
        (r'"days": \[\]', '"days": ["2027-02-30"]', "days cannot be"),
    ],
)
def test_an_absurd_number_is_refused_with_the_cause(seat, pattern, absurd, cause):
    player = seat(saved=read_autosave(stored("1c91ca5", "autosave.klondike")))
    before = player.session.records
    player.send("import", text=re.sub(pattern, absurd, stored("1c91ca5", "export.txt"), count=1))
    assert player.notice.startswith("Nothing was imported: ")
    assert (cause in player.notice, player.session.records) == (True, before)

"""Statistics, past games, and carrying the record from one device to another."""

import json
import random
import re
from datetime import datetime, timezone

import pytest

from klondike_widget import Game, Rules
from klondike_widget.game import progress_of
from klondike_widget.session.attempt import Options
from klondike_widget.session.record.autosave import read_autosave, write_autosave
from klondike_widget.session.record.records import Records
from klondike_widget.session.record.statistics import past_games
from klondike_widget.session.session import Session
from tests.positions import ONE_FROM_WINNING, winning_line
from tests.session.test_record import LEFT, WON, counts, with_games
from tests.session.test_saved_text import FORMAT_1, FORMAT_2


def through_a_file(records):
    return read_autosave(
        write_autosave(Session.fresh(Game(1), Options())._replace(records=records))
    ).records


def long_format_2(first, played):
    """An autosave of the second release, after that many wins, named from `first` on."""
    older = dict.fromkeys(("played", "won", "streak", "best_streak"), played - 100)
    latest = {f"game-{first + number}": "won" for number in range(played - 100, played)}
    record = {**json.loads(re.search("Record: (.*)", FORMAT_2)[1]), "older": older}
    record["latest"] = latest
    text = re.sub("Record: .*", f"Record: {json.dumps(record)}", FORMAT_2)
    return re.sub("Records: .*", f"Records: {json.dumps({'64653be18c': record})}", text)


@pytest.fixture
def regular(seat):
    """Has left Game #1 in Draw 3 after an undo, and then won Game #2 in Draw 1."""
    player = seat(1, Rules(3))
    player.play("draw draw", seconds=7)
    player.send("undo")
    player.open(Game(2))
    player.play(winning_line(2), seconds=80)
    return player


def test_statistics_are_sent_only_from_the_question_to_the_next_move(regular):
    assert regular.state["statistics"] is None
    regular.send("statistics")
    shown = regular.state["statistics"]
    assert (shown["overall"]["played"], shown["trend"]) == (2, [0, 0.5])
    assert {(row["rulesName"], row["won"]) for row in shown["byRules"]} == {
        ("Draw 1", 1),
        ("Draw 3", 0),
    }
    fields = ("name", "rulesName", "isWon", "moves", "seconds", "aids")
    assert [[game[name] for name in fields] for game in shown["games"]] == [
        ["Game #2", "Draw 1", True, len(winning_line(2)), 80, []],
        ["Game #1", "Draw 3", False, 2, 7, ["undo"]],
    ]
    regular.send("undo")
    assert regular.state["statistics"] is None


def test_past_games_are_rows_of_plain_values(regular):
    left, won = past_games(through_a_file(regular.session.records))
    assert abs(datetime.now(timezone.utc) - left.pop("ended")).total_seconds() < 3600
    row = {"deal": 1, "day": None, "rules": "Draw 3", "won": False, "moves": 2, "seconds": 7}
    assert (left, won["won"]) == ({**row, "help": "undo"}, True)


def test_a_past_game_is_reviewed_without_counting_again_or_played_afresh(seat, regular):
    regular.open(Game(ONE_FROM_WINNING))
    regular.play("KH>F")
    regular.send("new")
    player = seat(saved=read_autosave(write_autosave(regular.session.saved)))
    player.send("statistics")
    puzzle, won, left = (game["id"] for game in player.state["statistics"]["games"])
    player.send("revisit", id=won)
    assert (player.game.history, player.state["seconds"]) == (winning_line(2), 80)
    assert player.state["review"]["isThinking"]
    player.send("undo"), player.send("redo")
    player.send("revisit", id=left)
    assert (player.game.deal, player.game.rules, player.state["lineLength"]) == (1, Rules(3), 2)
    player.send("again", id=puzzle)
    assert (player.game.position, player.counts) == (ONE_FROM_WINNING, (3, 2, 2))
    assert past_games(player.session.records) == past_games(regular.session.records)
    player.play("KH>F")
    assert player.counts == (4, 3, 3)
    player.send("again", id="unheard of")
    assert player.notice == "That game is no longer kept."


def test_an_exported_record_is_imported_once(seat, regular):
    regular.send("export")
    text, phone = regular.state["exported"]["text"], seat(ONE_FROM_WINNING)
    phone.play("KH>F")
    phone.send("statistics")
    phone.send("import", text=text)
    assert (phone.notice, phone.counts) == ("Added 2 games.", (3, 2, 2))
    assert (phone.record.best_seconds, len(phone.state["statistics"]["games"])) == (80, 3)
    phone.send("import", text=text)
    assert (phone.notice, phone.counts) == ("All its games were counted already.", (3, 2, 2))
    assert phone.game.start == ONE_FROM_WINNING


@pytest.mark.parametrize("text", ["", "my thesis", str(Game(1)), FORMAT_2[:-30]])
def test_a_file_with_no_record_is_refused(regular, text):
    before = regular.session.records
    regular.send("import", text=text)
    assert regular.notice.startswith("Nothing was imported: ")
    assert "Position.parse" not in regular.notice
    assert regular.session.records == before


def test_two_copies_of_one_record_that_went_far_apart_count_every_game():
    common = with_games(Records(), dict.fromkeys(range(5), WON))
    few = through_a_file(with_games(common, dict.fromkeys(range(10, 20), LEFT)))
    many = through_a_file(with_games(common, dict.fromkeys(range(100, 220), WON)))
    for records in (many.with_imported(few), few.with_imported(many)):
        assert (records.overall.played, len(past_games(records))) == (135, 135)


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("moves", 0, "no moves"),
        ("moves", 3, "whole deal in 3 moves"),
        ("moves", 40, "not what its moves lead to"),
        ("moves", -100, "moves cannot be '-100'"),
        ("time", 10**30, "time cannot be"),
        ("seconds", "0.0", "no time"),
        ("seconds", "1e400", "seconds cannot be"),
        ("deal", 0, "deal cannot be"),
        ("day", "2027-02-30", "the day 2027-02-30"),
        ("vegas", 999, "the scores"),
        ("standard", "-", "the scores"),
        ("line", "aF", "nothing was imported"),
    ],
)
def test_an_import_checks_every_value_of_a_row(seat, regular, field, value, cause):
    row, player = list(regular.session.records.rows.values())[-1], seat(1)
    words = row.text.split()
    words[row._fields.index(field)] = str(value)
    text = write_autosave(regular.session.saved).replace(row.text, " ".join(words))
    player.send("import", text=text)
    assert (cause in player.notice.lower(), player.session.records) == (True, Records())


@pytest.mark.parametrize("seed", range(3))
def test_devices_that_swap_records_at_random_count_each_game_once(seed):
    chance, results = random.Random(seed), {}
    devices, knows = [Records()] * 3, [set(), set(), set()]
    for _ in range(8):
        one, other = chance.sample(range(3), 2)
        for _ in range(chance.choice([1, 30, 130])):
            name = str(len(results))
            results[name] = chance.random() < 0.6
            devices[one] = with_games(devices[one], {name: WON if results[name] else LEFT})
            knows[one].add(name)
        devices[other] = devices[other].with_imported(through_a_file(devices[one]))
        knows[other] |= knows[one]
        expected = len(knows[other]), sum(results[name] for name in knows[other])
        records = devices[other]
        assert counts(records.overall)[:2] == counts(records.under(Rules()))[:2] == expected


def test_a_streak_goes_on_on_a_new_device():
    old = with_games(Records(), dict.fromkeys(range(120), WON))
    new = with_games(Records().with_imported(old), dict.fromkeys(range(120, 240), WON))
    assert counts(new.overall) == counts(old.with_imported(new).overall) == (240,) * 4


def test_long_records_of_the_second_release_migrate_and_merge():
    laptop, backup, phone = (
        read_autosave(long_format_2(*numbers)).records
        for numbers in [(0, 250), (0, 230), (900, 120)]
    )
    assert counts(through_a_file(laptop).under(Rules())) == (250,) * 4
    laptop = with_games(laptop, {"new": WON})
    assert laptop.with_tab(backup).overall.played == backup.with_tab(laptop).overall.played == 251
    for records in (backup, phone, phone, backup):
        laptop = through_a_file(laptop.with_imported(records))
    assert counts(laptop.overall)[:2] == counts(laptop.under(Rules()))[:2] == (371, 371)


@pytest.mark.parametrize(("text", "names"), [(FORMAT_1, 0), (FORMAT_2, 2)], ids=["1", "2"])
def test_the_statistics_name_the_rules_of_migrated_games(seat, text, names):
    player = seat(saved=read_autosave(text))
    player.send("statistics")
    shown = player.state["statistics"]
    assert [row["rulesName"][:4] for row in shown["byRules"]] == ["Draw"] * names
    assert (len(shown["trend"]), shown["games"]) == (shown["overall"]["played"], [])


def test_a_reset_reaches_other_tabs_and_a_backup_undoes_it(regular):
    before = regular.session.records
    regular.send("reset")
    after = through_a_file(regular.session.records)
    assert after.overall == before.with_tab(after).overall == Records().overall
    restored = with_games(after, {"new": LEFT}).with_imported(before)
    assert counts(restored.with_tab(before).overall) == (3, 1, 0, 1)


def test_many_sets_of_rules_are_saved():
    records = Records()
    for passes in range(1, 1001, 5):
        game = Game(1, Rules(passes=passes))
        game.play("draw")
        records = with_games(records, {passes: progress_of(game)})
    assert through_a_file(records) == records
    assert records.under(Rules(passes=1)).played == 1

"""The site's Python, with dicts for the browser's storage."""

import json
from pathlib import Path

import pytest

from klondike_widget import Game
from klondike_widget.hosts.browser import BrowserHost
from tests.positions import ONE_FROM_WINNING


class Tab:
    def __init__(self, storage, *, own=None, clock=None, **fields):
        self.storage, self.own = storage, own
        self.host = BrowserHost(self.hear)
        saves = [("this tab", own), *sorted(storage.items(), reverse=True)]
        address = fields and {"do": "address", "fields": fields, "view": "page", "serial": 0}
        saves = [{"key": key, "text": text} for key, text in saves if text]
        self.tell({"saves": saves, "clock": clock, "address": address or None})

    def hear(self, text):
        news = json.loads(text)
        vars(self).update(news)
        if save := news.get("save"):
            assert save["key"] not in self.storage
            if record := save["record"]:
                self.storage[record["key"]] = record["text"]
            self.own = self.storage[save["key"]] = save["text"]
            for key in save["replaces"]:
                self.storage.pop(key, None)

    def tell(self, message):
        self.host.receive(json.dumps(message))

    def send(self, do, **fields):
        self.tell({"do": do, "view": "v", "serial": 1, "game": self.state["key"], **fields})
        return self

    def play(self, moves):
        for move in moves.split():
            self.send("move", move=move)
        return self

    def win(self):
        self.send("paste", text=str(ONE_FROM_WINNING)).play("KH>F QS>F KS>F KD>F KC>F")
        assert self.state["isWon"]
        return self

    def reloaded(self):
        return Tab(self.storage, own=self.own)

    @property
    def game(self):
        return self.state["deal"], self.state["moveCount"]

    @property
    def set_aside(self):
        return [each["label"].removeprefix("Back to Game ") for each in self.state["setAside"]]

    @property
    def record(self):
        return self.state["record"]["won"], self.state["record"]["played"]


@pytest.fixture
def storage(monkeypatch):
    ticks = iter(range(10**18, 2 * 10**18, 10**6))
    monkeypatch.setattr("time.time_ns", lambda: next(ticks))
    return {}


def test_each_tab_reloads_its_own_game_and_a_new_one_has_both(storage):
    one = Tab(storage, deal="1").play("draw")
    other = Tab(storage, deal="2").play("draw draw")
    assert other.reloaded().game == ("2", 2)
    assert one.reloaded().game == ("1", 1)
    later = Tab(storage)
    assert (later.game, later.set_aside) == (("1", 1), ["#2 (Draw 1), move 2"])
    assert (later.record, len(storage)) == ((0, 0), 1)


def test_a_link_returns_to_a_game_that_is_under_way(storage):
    Tab(storage, deal="1").play("draw")
    Tab(storage, deal="2").play("draw draw")
    assert Tab(storage, deal="1", draw="1").game == ("1", 1)
    assert Tab(storage, deal="1", draw="3").game == ("1", 0)
    tab = Tab(storage, deal="2", draw="1", moves="99", time="60")
    assert (tab.game, tab.record) == (("2", 2), (0, 0))
    assert tab.state["challenge"] == {"moves": 99, "seconds": 60, "aids": []}


def test_a_bad_link_is_refused_and_the_game_stays(storage):
    Tab(storage, deal="1").play("draw")
    tab = Tab(storage, deal="<b>")
    assert tab.game == ("1", 1)
    assert "names no game" in tab.state["notice"]["text"]


def test_a_game_set_aside_outlasts_the_tab(storage):
    Tab(storage, deal="1").play("draw").send("open", deal="2")
    tab = Tab(storage)
    assert (tab.game, tab.set_aside, tab.record) == (("2", 0), ["#1 (Draw 1), move 1"], (0, 1))
    assert tab.send(**tab.state["notice"]["intent"]).game == ("1", 1)
    assert (tab.record, len(storage)) == ((0, 0), 2)  # the games, and the record


def test_storage_does_not_grow_without_end(storage):
    for deal in range(1, 24):
        tab = Tab(storage, deal=str(deal)).play("draw draw")
    assert (len(storage), len(tab.set_aside)) == (1, 20)


def test_a_move_does_not_store_the_record_again(storage):
    tab = Tab(storage).win().send("open", deal="1")
    before = set(storage)
    assert (tab.play("draw").save["record"], tab.reloaded().save["record"]) == (None, None)
    assert (len(before & set(storage)), Tab(storage).record) == (1, (1, 1))


def test_of_two_tabs_on_one_game_the_one_further_on_is_kept(storage):
    ahead = Tab(storage, deal="42").play("draw")
    behind = Tab(storage)
    ahead.play("draw draw")
    behind.send("clock", seconds=9)
    for tab in (Tab(dict(storage)), behind.reloaded()):
        assert (tab.game, tab.set_aside) == (("42", 3), [])


def test_two_tabs_that_part_ways_keep_both_lines(storage):
    one = Tab(storage, deal="42").play("draw")
    other = Tab(storage)
    one.play("AC>F")
    other.play("draw draw")
    tab = Tab(storage).reloaded()
    assert (tab.game, tab.set_aside) == (("42", 3), ["#42 (Draw 1), move 2"])
    tab = tab.send("back", key=tab.state["setAside"][0]["key"]).play("draw draw").reloaded()
    assert (tab.game, tab.set_aside) == (("42", 4), ["#42 (Draw 1), move 3"])


def test_a_link_loses_this_tabs_game_and_not_another_tabs(storage):
    first = Tab(storage).send("paste", text=str(ONE_FROM_WINNING)).play("KS>5")
    assert Tab(storage, deal="2").record == (0, 0)
    assert Tab(dict(storage), own=first.own, deal="2").record == (0, 1)
    first.play("KH>F")
    assert Tab(storage).record == (1, 1)


def test_a_tab_takes_back_the_loss_that_another_gave_its_game(storage):
    first = Tab(storage, deal="1").play("draw")
    other = Tab(storage).send("new")
    first.tell({"otherTab": other.save["record"]})
    other.tell({"otherTab": first.save["record"]})
    assert first.record == other.record == Tab(storage).record == (0, 0)


def test_a_draw_with_no_deal_keeps_only_a_game_with_that_draw(storage):
    Tab(storage, deal="1").play("draw")
    assert Tab(storage, draw="1").game == ("1", 1)
    assert Tab(storage, draw="3").state["rules"]["draw"] == 3


def test_a_line_outlasts_its_tab_when_another_tab_turns_off_it(storage):
    Tab(storage, deal="42").play("draw draw draw")
    Tab(storage).play("draw").send("seek", to=1).play("AC>F draw")
    tab = Tab(storage).reloaded()
    assert (tab.game, len(tab.set_aside)) == (("42", 3), 1)
    assert tab.send("back", key=tab.state["setAside"][0]["key"]).state["lineLength"] == 4


def test_a_line_from_another_tab_outlasts_an_undo_and_a_move_here(storage):
    Tab(storage, deal="42").play("draw draw")
    tab = Tab(storage).send("undo").play("AC>F").reloaded()
    assert (tab.game, tab.set_aside) == (("42", 2), ["#42 (Draw 1), move 2"])


def test_a_reset_is_not_undone_by_an_older_save(storage):
    other = Tab(storage).win().send("open", deal="1").play("draw")
    tab = Tab(storage).send("open", deal="2").send("reset")
    other.tell({"otherTab": tab.save["record"]})
    assert other.record == Tab(storage).record == (0, 0)


def test_wins_in_tabs_that_never_heard_of_each_other_all_count(storage):
    one, other = Tab(storage), Tab(storage)
    one.win()
    other.win()
    assert Tab(storage).record == one.reloaded().record == (2, 2)


def test_an_old_save_does_not_count_its_games_again(storage):
    Tab(storage).win().send("open", deal="1").play("draw")
    stale, tab = dict(storage), Tab(storage, deal="2")
    for _ in range(105):
        tab.win()
    assert Tab(storage | stale).record == (106, 106)


def test_a_tab_takes_anothers_options_but_not_its_help(storage):
    one, other = Tab(storage, deal="1").play("draw"), Tab(storage, deal="2")
    for name in ("left_handed", "show_hidden"):
        other.send("option", name=name, value=True)
    before = dict(storage)
    one.tell({"otherTab": other.save})
    assert storage == before
    for tab in (one, one.reloaded()):
        assert (tab.options["left_handed"], tab.options["show_hidden"]) == (True, False)


def test_the_time_that_a_closing_page_could_not_save_is_kept(storage):
    key = Tab(storage, deal="1").play("draw").state["key"]
    assert Tab(storage, clock={"do": "clock", "game": "other", "seconds": 9}).state["seconds"] == 0
    assert Tab(storage, clock={"do": "clock", "game": key, "seconds": 9}).state["seconds"] == 9


@pytest.mark.parametrize("text", ["Klondike game, format 9\nEnd\n", "\0", "{}"])
def test_a_save_that_cannot_be_read_is_reported_once_and_kept(storage, text):
    tab = Tab(storage, deal="1").play("draw")
    key = f"{max(storage)}x"
    storage[key] = text
    tab.tell({"otherTab": {"key": key, "text": text}})
    tab = Tab(storage)
    assert tab.game == ("1", 1)
    assert "cannot be read" in tab.state["notice"]["text"]
    assert Tab(storage).state["notice"] is None
    assert storage[key] == text


def test_a_damaged_record_is_reported_and_kept_though_moves_were_saved_since(storage):
    Tab(storage).win().send("open", deal="1").play("draw")
    (key,) = (key for key in storage if key.endswith("record"))
    damaged = storage[key] = storage[key].replace("Games: 1", "Games: 2")
    assert Tab(storage).win().reloaded().record == (1, 2)
    assert storage[key] == damaged
    storage = {key: damaged, max(k for k in storage if not k.endswith("record")): str(Game(1))}
    assert Tab(storage).state["notice"]["text"].startswith("The record cannot be read")


def test_a_save_is_a_game_that_python_opens_and_the_other_way_round(storage):
    released = Path(__file__).parents[1] / "released/6ab313a/autosave.klondike"
    storage["1"] = released.read_text(encoding="utf-8")
    game = Game.parse(Tab(storage).own)
    assert game.history == Game.load(released).history != ()


def test_jobs_run_in_slices_until_the_coach_has_a_verdict(storage):
    tab = Tab(storage, deal="42").send("option", name="coach", value=True)
    assert tab.state["coach"] == "thinking"
    while tab.host.work() is not None:
        pass
    assert tab.state["coach"] == "winnable"

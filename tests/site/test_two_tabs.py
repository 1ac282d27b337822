"""Two tabs on one browser's storage, pressed at random. The rules must hold after every press."""

import itertools
import random

import pytest

from klondike_widget import Game
from klondike_widget.hosts import browser
from klondike_widget.session.games import collection
from tests.positions import ONE_FROM_WINNING, laid_out
from tests.session.test_editing import LOCKED
from tests.site.test_saves import Tab

ENDGAME = laid_out("KS", "KH", "KD", "KC", stock="QS QH", up="QC QD JH JS")
LAYOUTS = [*[str(ONE_FROM_WINNING)] * 2, str(ENDGAME), str(LOCKED)]
PRESSES = {
    **{"move": 14, "undo": 4, "redo": 2, "seek": 3, "new": 2, "restart": 1, "paste": 6},
    **{"back": 3, "rules": 1, "demonstrate": 3, "finish": 1, "review": 1, "hint": 1, "edit": 1},
    **{"swap": 3, "play": 1, "cancel": 1, "revisit": 1, "import": 1, "reload": 2, "link": 1},
}


class Browser:
    """Remembers, apart from the sessions, what the player has done and been shown."""

    def __init__(self, seed):
        self.chance, self.storage, self.heard = random.Random(seed), {}, [set(), set()]
        self.tabs = [Tab(self.storage, deal="1"), Tab(self.storage, deal="2")]
        self.results, self.by_hand, self.exports, self.demonstrations = {}, set(), [], 0

    def press(self):
        chance, index = self.chance, self.chance.randrange(2)
        tab = self.tabs[index]
        (task,) = chance.choices(list(PRESSES), PRESSES.values())
        session = tab.host._session
        lines, attempt = lines_in(tab), session.attempt
        if task == "move" and (moves := session.position.legal_moves):
            self.by_hand.add(attempt.name)
            if (
                not (attempt.is_guarded or attempt.draft) and attempt.progress.undone
            ):  # a move after Undo drops the undone
                lines = lines_in(tab, but=attempt)
            upwards = [move for move in moves if move.to == "F"]
            tab.send("move", move=str(chance.choice([*moves, *upwards * 9])))
        elif task in ("reload", "link"):
            link = {"deal": str(chance.randint(1, 3))} if task == "link" else {}
            tab = self.tabs[index] = Tab(self.storage, own=tab.own, **link)
        elif task == "demonstrate":
            self.demonstrate(tab)
        elif task == "import":
            played = session.records.overall.played
            self.exports.append(tab.send("export").state["exported"]["text"])
            tab.send("import", text=chance.choice(self.exports))
            assert session.records.overall.played >= played
        else:
            if task == "finish":
                self.by_hand.add(attempt.name)
            elif task in ("swap", "undo", "redo", "rules", "play") and attempt.draft:
                lines = lines_in(tab, but=attempt)
            tab.send(task, **self.fields(task, tab))
            work(tab, until=lambda state: not state["isFinishing"])
        self.check_nothing_is_lost(lines, tab)
        self.check_the_result(tab)
        if chance.random() < 0.5:
            self.check_that_the_tabs_agree()

    def fields(self, task, tab):
        chance, names = self.chance, list(tab.host._session.records.rows)
        return {
            "seconds": tab.state["seconds"] + 1,
            "to": chance.randint(0, tab.state["lineLength"]),
            "text": chance.choice(LAYOUTS),
            "key": chance.choice(tab.state["setAside"] or [{"key": ""}])["key"],
            "id": chance.choice(names or [""]),
            **{"draw": chance.choice("13"), "card": "KS", "other": chance.choice(["KD", "KH"])},
        }

    def demonstrate(self, tab):
        if tab.state["deal"] or tab.state["editing"]:
            return  # a whole deal takes too long to solve
        tab.send("option", name="coach", value=True)
        work(tab, until=lambda state: state["coach"] != "thinking")
        last = tab.state["moveCount"] + self.chance.randint(0, 3)
        self.demonstrations += tab.send("show").state["isReplaying"]
        work(tab, until=lambda state: not state["isReplaying"] or state["moveCount"] >= last)
        tab.send("option", name="coach", value=False)

    def check_nothing_is_lost(self, before, tab):
        """Each line of an unfinished game is still within one that the player can go back to."""
        session = tab.host._session
        kept = [line_of(each) for each in session.games.attempts]
        for name, cards, moves in before:
            is_kept = any(c == cards and line[: len(moves)] == moves for _, c, line in kept)
            assert is_kept or session.records.win_of(name)

    def check_the_result(self, tab):
        session, result = tab.host._session, tab.state["result"]
        assert result or not tab.state["isWon"]
        for name, row in session.records.rows.items():
            assert name in self.by_hand  # so no machine has played for the player
            assert not {"shown", "edited"} & set(row.aids)
        if row := session.records.win_of(session.attempt.name):
            assert result == {"moves": row.moves, "seconds": row.seconds, "aids": row.aids}
            assert result in self.results.setdefault(row.name, [result, *self.rivals(row.name)])

    def rivals(self, name):
        """Both tabs may win one game before they hear of each other. Then the first win stands."""
        rows = (tab.host._session.records.win_of(name) for tab in self.tabs)
        return [{"moves": r.moves, "seconds": r.seconds, "aids": r.aids} for r in rows if r]

    def check_that_the_tabs_agree(self):
        for _ in range(6):
            for tab, heard in zip(self.tabs, self.heard, strict=True):
                for key in sorted(self.storage.keys() - heard):
                    heard.add(key)
                    if key in self.storage:
                        tab.tell({"otherTab": {"key": key, "text": self.storage[key]}})
        assert all(heard >= self.storage.keys() for heard in self.heard)  # they have fallen silent
        one, other = (tab.host._session for tab in self.tabs)
        assert one.records == other.records
        states = {row.name: row.state for row in one.records.finished}
        assert all(states.get(a.name) != "L" for s in (one, other) for a in s.games.table)
        assert {name for name in states if states[name] == "W"} == self.results.keys()
        record, results = one.records.overall, "".join(states.values())
        assert (record.played, record.won) == (len(results), len(self.results))
        assert record.streak == len(results.rpartition("L")[2])


def line_of(attempt):
    cards = attempt.draft.layout if attempt.draft else attempt.progress.start
    return attempt.name, cards, attempt.progress.end.moves()


def lines_in(tab, but=None):
    attempts = tab.host._session.games.attempts
    return [line_of(each) for each in attempts if each.is_unfinished and each is not but]


def work(tab, until):
    while not until(tab.state):
        assert tab.host.work() is not None or until(tab.state)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_line_is_lost_and_each_game_has_one_result(seed, monkeypatch):
    deals, ticks = random.Random(seed), itertools.count(10**18, 10**9)
    monkeypatch.setattr("klondike_widget.game.random_deal", lambda: deals.randint(4, 10**6))
    monkeypatch.setattr("klondike_widget.session.record.records.time_ns", ticks.__next__)
    monkeypatch.setattr("time.time_ns", ticks.__next__)
    monkeypatch.setattr(browser, "monotonic", itertools.count().__next__)
    monkeypatch.setattr(collection, "UNFINISHED_KEPT", 90)
    player = Browser(seed)
    for _ in range(150):
        player.press()
    player.check_that_the_tabs_agree()
    assert player.results
    assert player.demonstrations
    assert Game.parse(player.tabs[0].own)

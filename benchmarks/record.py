"""A move with its save, and opening, with an empty record and with 10,000 games.

python -m benchmarks.record

Times are CPU time. Twenty unfinished games of 100 moves are set aside, which is
the most that a board keeps.
"""

import json
import random
import statistics
import tempfile
import time
from pathlib import Path

from klondike_widget import Game, Klondike, solve
from klondike_widget.game import progress_of
from klondike_widget.hosts.browser import BrowserHost
from klondike_widget.session.attempt import Options
from klondike_widget.session.record.autosave import write_autosave
from klondike_widget.session.record.records import Records, row_of
from klondike_widget.session.session import Session

GAMES, ROUNDS = 10_000, 3
STORAGE_CHARACTERS = 5 * 2**20  # what Chromium and Firefox let a site keep
WIN = solve(2, max_nodes=100_000).moves


def autosave_with(games):
    chance, won = random.Random(1), Game(2)
    session = Session(Session.fresh(Game(1), Options()))
    for deal in range(1, 22) if games else ():
        session.game.play(["draw"] * 100)
        session.catch_up()
        session.change(lambda deal=deal: session.games.open(Game(deal + 100)))
    won.play(WIN)
    row = row_of(Records().new_attempt(progress_of(won))._replace(seconds=312.5), ["undo"])
    rows = [
        row.but(
            name=f"{chance.getrandbits(40):010x}-{chance.getrandbits(48):012x}",
            time=1_700_000_000_000_000 + number * 10**9,
            state=chance.choice("WL"),
            deal=chance.randrange(10**6, 10**7),
            delay=0,
            standard=500,
            vegas=208,
            line=row.line if number >= games - 100 else None,
        )
        for number in range(games)
    ]
    records = Records({each.name: each for each in rows}, {row.rules: "draw 1"})
    return write_autosave(session.saved._replace(records=records))


def milliseconds(action, clock=time.process_time):
    start = clock()
    action()
    return 1000 * (clock() - start)


class Tab:
    """The site's Python, with a dict for the browser's storage."""

    def __init__(self, storage):
        self.storage, self.posted = storage, []
        saves = [{"key": key, "text": text} for key, text in storage.items()]
        message = json.dumps({"saves": saves, "clock": None, "address": None})
        self.host = BrowserHost(self.posted.append)
        self.opening = milliseconds(lambda: self.host.receive(message))
        self.store()

    def send(self, **intent):
        message = json.dumps({**intent, "view": "v", "serial": 1, "game": self.state["key"]})
        taken = milliseconds(lambda: self.host.receive(message))
        self.store()
        return taken

    def store(self):
        for news in map(json.loads, self.posted):
            self.state = news.get("state") or self.state
            if save := news.get("save"):
                new = {each["key"]: each["text"] for each in (save, save["record"]) if each}
                self.storage.update(new)
                for key in save["replaces"]:
                    self.storage.pop(key, None)
        self.posted.clear()


def on_the_site(text):
    storage = {"1": text}
    for _ in range(ROUNDS):
        Tab(storage)
        tab = Tab(storage)
        tab.send(do="open", deal="3"), tab.send(do="open", deal="2")
        yield tab.opening, [tab.send(do="move", move=str(move)) for move in WIN]
        assert tab.state["isWon"]
    size = sum(map(len, storage.values()))
    print(f"  storage: {size:,} characters, twice that while a game's end is being saved")
    if size > 500_000:
        print(f"  so it has room for about {GAMES * STORAGE_CHARACTERS // (2 * size):,} games")


def in_a_notebook(text):
    with tempfile.TemporaryDirectory() as folder:
        for number in range(ROUNDS):
            (path := Path(folder) / f"{number}.klondike").write_text(text)
            start = time.process_time()
            board = Klondike(autosave=path)
            opening = 1000 * (time.process_time() - start)
            board.deal = 2
            board._autosave.write()

            def move_and_save(move, board=board):
                board.play(move)
                board._autosave.write()

            # This thread's time leaves out the searches that start after a move.
            times = [milliseconds(lambda m=m: move_and_save(m), time.thread_time) for m in WIN]
            board.close()
            yield opening, times


def main():
    for games in (0, GAMES):
        text = autosave_with(games)
        print(f"{games:,} games, in an autosave of {len(text):,} characters")
        for host in (on_the_site, in_a_notebook):
            openings, rounds = zip(*host(text), strict=True)
            moves = [each for times in rounds for each in times[:-1]]
            print(
                f"  {host.__name__.replace('_', ' ')}:"
                f" opening {statistics.median(openings):.0f} ms,"
                f" a move with its save {statistics.median(moves):.1f} ms"
                f" (95th percentile {statistics.quantiles(moves, n=20)[-1]:.1f}),"
                f" the winning move {statistics.median(times[-1] for times in rounds):.1f} ms"
            )


if __name__ == "__main__":
    main()

"""Observers, links and holds, as ipywidgets promises them; also with threads and interrupts."""

import json
import random
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ipywidgets
import pytest
from traitlets import TraitError, dlink, link, observe

from klondike_widget import Game, Klondike, NotationError
from tests.formats.processes import posix_only, run
from tests.positions import ONE_FROM_WINNING
from tests.waiting import wait_until
from tests.widget.conftest import Page


def linked(board, name, kind=dlink):
    field = ipywidgets.IntText()
    kind((board, name), (field, "value"))
    return field


def test_a_slow_observer_holds_up_no_other_board_and_not_its_own(open_board):
    (slow, slow_page), (other, other_page) = open_board(1), open_board(1)
    entered, release = threading.Event(), threading.Event()
    slow.observe(lambda c: c.new == 1 and (entered.set(), release.wait()), "move_count")
    field = linked(slow, "move_count")
    mover = threading.Thread(target=slow.play, args=["draw"])
    mover.start()
    wait_until(entered.is_set)
    other.play("draw")
    slow_page.send("move", move="draw")
    assert (other_page.state["moveCount"], slow_page.state["moveCount"]) == (1, 2)
    release.set()
    mover.join()
    assert field.value == 2


def test_an_observer_that_is_overtaken_ends_on_the_latest_value(open_board):
    board, _ = open_board(1)
    entered, release, heard = threading.Event(), threading.Event(), []

    def slow_at_first(change):
        if change.new == 1:
            entered.set(), release.wait()
        heard.append(change.new)

    board.observe(slow_at_first, "move_count")
    mover = threading.Thread(target=board.play, args=["draw"])
    mover.start()
    wait_until(entered.is_set)
    board.play("draw")
    release.set()
    mover.join()
    assert heard[-1] == 2


def test_an_observer_that_raises_leaves_no_link_or_board_stale(open_board):
    board, _ = open_board(1)
    other, other_page = open_board(board.game)
    board.observe(lambda _: 1 / 0, "move_count")
    board.observe(lambda _: [][0], "position")
    fields = [linked(board, "move_count"), linked(board, "score"), linked(other, "move_count")]
    with pytest.raises(ZeroDivisionError), pytest.warns(UserWarning, match="IndexError"):
        board.play("AS>F")
    assert ([field.value for field in fields], other_page.state["moveCount"]) == ([1, 15, 1], 1)


def test_a_field_linked_to_the_deal_survives_a_puzzle_and_a_zero(open_board):
    board, page = open_board(1)
    board.play("draw")
    deal, moves = linked(board, "deal", link), linked(board, "move_count")
    with pytest.warns(UserWarning, match="IntText linked to deal keeps its old value"):
        board.position = ONE_FROM_WINNING
    assert (board.deal, moves.value) == (None, 0)
    with pytest.raises(NotationError):
        deal.value = 0
    assert page.notice.startswith("A deal number is a whole number from 1")
    deal.value = 9
    assert board.deal == 9


def test_a_linked_field_follows_each_move_without_flooding_the_page(open_board):
    board, _ = open_board(1)
    field = linked(board, "move_count")
    fields_page = Page(field)
    for count in range(1, 3001):
        board.play("draw")
        assert field.value == count
    wait_until(lambda: fields_page.traits["value"] == 3000)
    assert len(fields_page.updates) < 1000


def test_a_subclass_may_observe_with_the_decorator():
    class Counting(Klondike):
        @observe("move_count", "coach")
        def _count(self, change):
            heard.append(change.name)

    heard, board = [], Counting(1)
    board.play("draw")
    board.coach = True
    board.close()
    assert heard == ["move_count", "coach"]


def test_hold_sync_sends_one_update_as_it_ends(open_board):
    board, page = open_board(1)
    field = linked(board, "move_count")
    with board.hold_sync():
        board.play("AS>F")
        board.game.play("AH>F")
        board.four_colour = True
        wait_until(lambda: not board._session.jobs)
        assert (page.updates, field.value) == ([], 2)
    assert (page.state["moveCount"], page.traits["four_colour"], len(page.updates)) == (2, True, 1)


def test_hold_trait_notifications_tells_each_change_once_as_it_ends(open_board):
    board, page = open_board(1)
    heard = []
    board.observe(lambda change: heard.append((change.old, change.new)), "move_count")
    with board.hold_trait_notifications():
        board.play("AS>F")
        board.play("AH>F")
        assert (heard, page.updates, board.move_count) == ([], [], 2)
    assert (heard, page.state["moveCount"]) == ([(0, 2)], 2)


def test_hold_trait_notifications_rolls_options_back_if_one_is_refused(open_board):
    board, _ = open_board(1)
    with pytest.raises(TraitError), board.hold_trait_notifications():  # noqa: PT012
        board.four_colour = True
        board.scoring = "casino"
    assert not board.four_colour


def test_a_trait_set_by_the_page_is_echoed_and_not_sent_again(open_board):
    board, page = open_board(1)
    board.set_state({"four_colour": True})
    assert page.state
    messages = [each for each in map(json.loads, page.updates) if "four_colour" in each["state"]]
    assert [each["method"] for each in messages] == ["echo_update"]


def test_threads_take_turns_so_that_the_page_never_goes_back(open_board, switching_often):
    board, page = open_board(1)

    def work(number):
        for _ in range(150):
            page.send("move", move="draw") if number % 2 else board.play("draw")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert page.state["moveCount"] == 600
    counts = [json.loads(each)["state"]["_board"]["moveCount"] for each in page.updates]
    assert counts == sorted(counts)


def test_threads_take_turns_so_that_no_game_is_lost_from_the_record(open_board, switching_often):
    board, _ = open_board(1)
    games = [Game(deal) for deal in range(2, 82)]
    for game in games:
        game.play("draw")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda game: setattr(board, "game", game), games))
    assert board.record.played == len(games) - 1


def interrupt_thousands_of_times(path):
    board, other = Klondike(1, autosave=path), Klondike(2)
    page, chance = Page(board), random.Random(1)
    heard = {"move_count": 0, "deal": 1}
    board.observe(lambda change: heard.update({change.name: change.new}), list(heard))
    field = linked(board, "move_count")
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    # Python drops an interrupt that lands in a finaliser, so the timer goes on until one counts.
    # It repeats, since on a busy machine the next one can land in this hook, and be dropped too.
    sys.unraisablehook = lambda _: signal.setitimer(signal.ITIMER_REAL, 1e-4, 3)
    for number in range(1, 3001):
        try:
            signal.setitimer(signal.ITIMER_REAL, chance.uniform(1e-5, 1e-3))
            while True:
                board.play("draw")
                board.undo()
                if number % 5 == 0:
                    board.deal = board.deal % 3 + 1
        except KeyboardInterrupt:
            signal.setitimer(signal.ITIMER_REAL, 0)
        board.play("draw")
        truth = {"move_count": board.move_count, "deal": board.deal}
        assert (heard, field.value) == (truth, board.move_count), number
        if number % 150 == 0:
            assert page.state["moveCount"] == board.move_count, number
            assert page.traits["deal"] == str(board.deal), number
            wait_until(lambda: "save" not in board._session.jobs, "the save")
            assert str(Game.load(path)) == str(board.game), number
            with ThreadPoolExecutor(1) as pool:  # no lock is left held
                pool.submit(lambda: (board.undo(), other.play("draw"))).result(60)
    print("agreed")


@pytest.mark.slow
@posix_only
def test_after_any_interrupt_all_agree_again_by_the_next_move(path):
    code = f"""
        sys.path.insert(0, {str(Path(__file__).parents[2])!r})
        from tests.widget.test_observers import interrupt_thousands_of_times
        interrupt_thousands_of_times(path)
    """
    assert run(code, path) == ["agreed"]

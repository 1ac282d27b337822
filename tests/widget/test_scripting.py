"""The board from a cell, with no view on screen."""

import asyncio
import gc
import inspect
import itertools
import threading
import weakref

import ipywidgets
import pandas
import pytest
from IPython.core.oinspect import Inspector
from traitlets import Int, TraitError, link

from klondike_widget import (
    Game,
    IllegalMoveError,
    Klondike,
    Move,
    Position,
    Rules,
    difficulty,
    players,
)
from klondike_widget.game import watchers
from klondike_widget.hosts.jupyter import schedulers
from tests.positions import ONE_FROM_WINNING, laid_out, winning_line
from tests.waiting import wait_until


def test_a_board_opens_a_number_a_position_or_a_game(open_board):
    game = Game(5, Rules(3))
    assert open_board(game)[0].game is game
    assert open_board(deal=5, draw_count=3)[0].position == game.position
    board, page = open_board(game.position)
    assert (board.deal, board.draw_count, page.state["deal"]) == (None, 3, None)
    assert 1 <= open_board()[0].deal < 10**7
    assert open_board(10**20 - 1)[1].traits["deal"] == "9" * 20


def test_a_game_or_a_board_stands_for_its_position(open_board):
    board, _ = open_board(1, 3)
    board.play("AS>F")
    assert Game(board).start == Game(board.game).start == board.position
    assert open_board(board)[0].game.start == board.position
    with pytest.raises(ValueError, match="played under"):
        Game(board, Rules(1))
    for present in (board.position, board.game, board):
        board.position = present
        assert (board.deal, board.move_count) == (1, 1)


def test_the_rules_may_come_second_or_one_by_one(open_board):
    assert open_board(1, Rules(3))[0].position == Game(1, Rules(3)).position
    assert open_board(1, Rules(3), passes=2)[0].rules == Rules(3, passes=2)
    assert open_board(1, 3, take_back=False)[0].rules == Rules(3, take_back=False)
    assert open_board(1, rules=3, build="any suit")[0].rules == Rules(3, build="any suit")
    board, _ = open_board(1, spaces=lambda card: True)
    board.build = "same suit"
    assert (board.spaces, board.rules) == ("any", Rules(build="same suit", spaces="any"))


def test_every_trait_that_can_be_set_is_an_argument(open_board):
    source, _ = open_board(7, Rules(3, passes=2, take_back=False), level="easy", scoring=None)
    traits = Klondike.class_own_traits()
    settable = {name for name, trait in traits.items() if not trait.read_only}
    assert {"deal", "game", "passes", "coach"} < settable
    assert settable < inspect.signature(Klondike).parameters.keys()
    for name in settable:
        value = getattr(source, name)
        assert getattr(open_board(**{name: value})[0], name) == value
    assert open_board(position=source)[0].position == source.position


def test_a_widgets_own_traits_and_a_subclasses_are_arguments_too(open_board):
    class Numbered(Klondike):
        seat = Int()

    _, page = open_board(1, layout={"width": "400px"}, tooltip="Mine")
    assert (page.board.layout.width, page.traits["tooltip"]) == ("400px", "Mine")
    shared = ipywidgets.Layout()
    board = Numbered(1, seat=2, layout=shared)
    board.close()
    assert (board.seat, board.layout) == (2, shared)
    assert shared.comm  # other widgets may be using it


def test_shift_tab_shows_the_arguments():
    shown = Inspector(theme_name="nocolor").info(Klondike, "Klondike")["init_definition"]
    assert all(f"{name}:" in shown for name in ("deal", "draw_count", "autosave", "layout"))


def test_a_rule_that_is_named_must_hold_in_the_game_that_resumes(open_board, path):
    open_board(1, Rules(3, passes=2), autosave=path)[0].close()
    assert open_board(autosave=path, passes=2)[0].position == Position.deal(1, Rules(3, passes=2))
    assert open_board(autosave=path, passes=None)[0].rules == Rules()


def test_two_boards_can_be_linked(open_board):
    (one, _), (other, page) = open_board(1), open_board(1)
    link((one, "deal"), (other, "deal"))
    one.deal = 5
    assert page.state["deal"] == "5"


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        *(({"deal": deal}, ValueError, "deal number") for deal in (0, -1, 1.5, True)),
        ({"draw_count": 25}, ValueError, "1 to 24"),
        ({"draw_count": 3, "rules": Rules(1)}, ValueError, "disagrees"),
        ({"deal": Game(1), "draw_count": 3}, ValueError, "disagrees"),
        ({"deal": Position.deal(1), "rules": Rules(3)}, ValueError, "played under"),
        ({"rules": "three"}, TypeError, "Rules"),
        ({"build": "upwards"}, ValueError, "build must be"),
        ({"rules": Rules(spaces="any"), "spaces": "kings"}, ValueError, "disagrees"),
        ({"deal": players.View(7)}, TypeError, "klondike-widget hint"),
        ({"deal": str(players.View(7))}, ValueError, "klondike-widget hint"),
        ({"draw_cuont": 3}, TypeError, "'draw_cuont': try draw_count"),
        ({"is_won": True}, TypeError, "is_won follows the game"),
        ({"draw_count": Rules(3), "rules": Rules(3)}, TypeError, "twice"),
        ({"rules": Rules(passes=3), "passes": None}, ValueError, "disagrees"),
        ({"deal": Position.deal(1), "passes": 3}, ValueError, "played under"),
        ({"passes": 0}, ValueError, "passes"),
        ({"take_back": 1}, (TypeError, ValueError), "take_back"),
        ({"deal": 1, "game": Game(1)}, TypeError, "only one"),
        ({"game": 1}, TypeError, "must be a Game"),
        ({"position": 1}, TypeError, "must be a Position"),
        ({"layout": "wide"}, TraitError, "layout"),
        ({"scoring": "casino"}, TraitError, "casino"),
        ({"coach": "yes"}, TraitError, "coach"),
        ({"level": "brutal"}, TraitError, "brutal"),
        ({"site": "javascript:alert(1)"}, ValueError, "site"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, error, words):
    with pytest.raises(error, match=words):
        Klondike(**arguments)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("deal", deal) for deal in (0, 1.5, True, None)),
        *(("draw_count", 25), ("draw_count", True), ("passes", 0), ("take_back", 1)),
        *(("rules", "three"), ("position", "x"), ("game", 1), ("is_won", True), ("move_count", 9)),
    ],
)
def test_a_bad_trait_value_changes_nothing(open_board, name, value):
    board, page = open_board(1)
    board.play("AS>F")
    before = page.state
    with pytest.raises((ValueError, TypeError, TraitError), match=name):
        setattr(board, name, value)
    assert {**page.state, "notice": None} == before


def test_observers_see_every_kind_of_move_with_all_traits_in_step(open_board):
    board, page = open_board(1)
    seen = []
    board.observe(lambda change: seen.append((change.new, board.move_count)), names="position")
    board.play("AS>F")
    page.send("move", move="AH>F")
    board.game.undo()
    one = Position.deal(1).after("AS>F")
    assert seen == [(one, 1), (one.after("AH>F"), 2), (one, 1)]
    assert page.state["moveCount"] == page.traits["move_count"] == 1


def test_an_observer_may_move(open_board):
    board, page = open_board(1)
    counts = []
    board.observe(lambda _: board.move_count == 1 and board.play("AH>F"), names="position")
    board.observe(lambda change: counts.append(change.new), names="move_count")
    board.play("AS>F")
    assert (counts[-1], page.state["moveCount"]) == (2, 2)


def test_traits_link_both_ways_without_restarting_the_game(open_board):
    board, page = open_board(1)
    field, draw = ipywidgets.IntText(), ipywidgets.Dropdown(options=[1, 3])
    link((board, "deal"), (field, "value"))
    link((board, "draw_count"), (draw, "value"))
    field.value, draw.value = 42, 3
    assert board.position == Position.deal(42, Rules(3))
    page.send("open", deal="7")
    board.play("draw")
    board.deal, board.draw_count = 7, 3
    assert (field.value, board.move_count) == (7, 1)


def test_traits_can_be_set_together(open_board):
    board, _ = open_board(1)
    with board.hold_trait_notifications():
        board.deal, board.draw_count, board.scoring = 9, 3, "vegas"
    assert (board.position, board.score) == (Position.deal(9, Rules(3)), -52)


def test_two_boards_share_a_game(open_board):
    game = Game(1)
    (_, first), (_, second) = open_board(game), open_board(game)
    first.send("move", move="AS>F")
    assert first.state["piles"] == second.state["piles"]
    assert game.move_count == 1


def test_a_burst_of_moves_ends_on_the_true_board_in_fewer_messages(open_board):
    board, page = open_board(1)
    for _ in range(5000):
        board.play("draw")
    wait_until(lambda: page.traits["_board"]["moveCount"] == 5000)
    assert len(page.updates) < 2500
    assert len(page.updates[-1]) < 1.1 * len(page.updates[0])


def test_a_cell_and_a_hand_move_at_the_same_moment(open_board):
    board, page = open_board(1)
    hand = threading.Thread(target=lambda: [page.send("move", move="draw") for _ in range(300)])
    hand.start()
    for _ in range(300):
        board.play("draw")
        board.game.play("draw")
    hand.join()
    game = Game(1)
    game.play(["draw"] * 900)
    assert (board.position, page.state["moveCount"]) == (game.position, 900)


def test_a_hint_is_returned_and_outlined_until_the_next_move(open_board):
    board, page = open_board(laid_out("<KS> KH", up="KC KD QH QS"))
    assert board.hint() == Move.parse("KH>F")
    assert (page.state["hint"]["card"], page.state["hint"]["to"]) == ("KH", "foundation-H")
    board.play("KH>F")
    assert (page.state["hint"], board.hint(), page.notice) == (None, None, None)


def test_a_hint_may_come_from_any_player(open_board):
    board, page = open_board(1)
    assert board.hint(player=lambda view: "draw").is_draw
    assert page.state["hint"]["to"] == "stock"
    assert board.hint(players.greedy) == board.game.hint() != Move.parse("draw")
    with pytest.raises(IllegalMoveError):
        board.hint(lambda view: "QH>2")


def test_a_new_game_is_at_the_level_that_was_set(open_board, monkeypatch):
    levels = {difficulty(deal).level: deal for deal in (1, 8)}
    assert len(levels) == 2
    deals = itertools.cycle(levels.values())
    monkeypatch.setattr("klondike_widget.session.games.dealing.random_deal", lambda: next(deals))
    board, _ = open_board(99)
    for level, deal in reversed(levels.items()):
        board.level = level
        board.new_game()
        assert (board.deal, board.winnable) == (deal, True)
    board.winnable = False
    assert board.level is None


def test_past_games_are_rows_for_pandas(open_board):
    board, page = open_board(1)
    assert board.past_games == []
    page.send("move", move="AS>F")
    board.deal = 2
    table = pandas.DataFrame(board.past_games)
    assert (list(table["deal"]), list(table["moves"])) == ([1], [1])


def test_a_replay_plays_to_the_end(open_board):
    board, _ = open_board(2)
    board.replay(winning_line(2), pace=0)
    wait_until(lambda: not board.is_replaying)
    assert board.is_won


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda board, page: board.stop_replay(),
        lambda board, page: page.send("stop"),
        lambda board, page: board.game.play("draw"),
        lambda board, page: board.new_game(),
    ],
)
def test_a_replay_stops(open_board, interrupt):
    board, page = open_board(2)
    board.replay(winning_line(2), pace=600)
    assert board.is_replaying
    interrupt(board, page)
    assert not board.is_replaying
    wait_until(lambda: all(t.name != "klondike-replay" for t in threading.enumerate()))
    assert board.move_count <= 1


def test_a_bad_replay_is_refused_before_it_starts(open_board):
    board, _ = open_board(1)
    with pytest.raises(IllegalMoveError, match="move 2"):
        board.replay(["AS>F", "AS>F"])
    with pytest.raises(ValueError, match="pace"):
        board.replay(["AS>F"], pace=-1)
    assert (board.is_replaying, board.move_count) == (False, 0)


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (lambda view: None, "resigned"),
        (lambda view: "QH>2", "Q♥ needs"),
        (lambda view: 1 / 0, "Zero"),
    ],
)
def test_a_watched_player_that_stops_is_reported(open_board, player, words):
    board, page = open_board(1)
    board.replay(player, pace=0)
    assert words in wait_until(lambda: page.notice)


def test_a_player_that_never_answers_holds_up_neither_moves_nor_the_next_replay(open_board):
    board, _ = open_board(1)
    thinking, release = threading.Event(), threading.Event()
    board.replay(lambda view: (thinking.set(), release.wait(), "draw")[-1], pace=0)
    wait_until(thinking.is_set)
    board.play("AS>F")
    board.replay(["AH>F"], pace=0)
    wait_until(lambda: not board.is_replaying)
    release.set()
    wait_until(lambda: all(t.name != "klondike-replay" for t in threading.enumerate()))
    assert " ".join(map(str, board.game.history)) == "AS>F AH>F"


def test_where_there_are_no_threads_the_event_loop_does_the_work(open_board, monkeypatch, tmp_path):
    monkeypatch.setattr(schedulers, "Scheduler", schedulers.EventLoop)

    async def cell():
        board, page = open_board(2, coach=True, autosave=tmp_path / "mine.klondike")
        board.replay(winning_line(2)[:5], pace=0)
        while board.is_replaying:  # a cell that never lets the loop run
            pass
        while board._session.jobs:
            await asyncio.sleep(0.01)
        return page.traits["_board"]

    threads = set(threading.enumerate())
    state = asyncio.run(cell())
    assert (state["moveCount"], state["coach"]) == (5, "winnable")
    assert Game.load(tmp_path / "mine.klondike").move_count == 5
    assert {t.name for t in set(threading.enumerate()) - threads} <= {"klondike-compiler"}


def test_a_player_can_be_watched(open_board):
    board, _ = open_board(ONE_FROM_WINNING)
    board.replay(players.greedy, pace=0)
    assert wait_until(lambda: board.is_won)


def test_the_output_falls_back_to_a_picture_and_text(open_board):
    board, _ = open_board(1)
    bundle, _ = board._repr_mimebundle_()
    assert Position.parse(bundle["text/plain"]) == board.position
    assert bundle["image/svg+xml"] == board.position._repr_svg_()
    assert "application/vnd.jupyter.widget-view+json" in bundle


@pytest.mark.slow
def test_closing_leaves_no_thread_listener_or_board_behind(tmp_path):
    game, leavings, earlier = Game(1), [], set(threading.enumerate())
    for number in range(200):
        board = Klondike(game, coach=True, autosave=tmp_path / f"{number}.klondike")
        board.replay(["draw"], pace=600)
        board.close()
        leavings += [weakref.ref(board), weakref.ref(board.layout)]
    del board
    wait_until(
        lambda: not any(t.name.startswith("klondike-") for t in {*threading.enumerate()} - earlier)
    )
    gc.collect()
    assert watchers(game) == []
    assert not any(each() for each in leavings)

"""Hints, the coach and reviews, with their jobs stepped by hand."""

import subprocess
import sys

import pytest

from klondike_widget import Game, Move, Position, Rules, Verdict, players, solve
from klondike_widget.review.review import Review
from klondike_widget.session.advice import advice, coach
from klondike_widget.solver import Solution
from klondike_widget.solver.solving import solve_in_slices
from tests.positions import ONE_FROM_WINNING, hopeless_deal, laid_out, slip, winning_line

STUCK = laid_out("<AS> 2H", "2D", "4H", "4D", "6H", "6D", stock="8H")


def hinted(state):
    card, to = state["hint"]["card"], state["hint"]["to"]
    return f"{card}>{'F' if to.startswith('foundation') else to}" if card else "draw"


def test_a_session_needs_no_widget_and_starts_no_thread():
    code = """if True:
        import sys, threading
        from klondike_widget import Game
        from klondike_widget.session import attempt, jobs, session
        from klondike_widget.session.protocol.intents import Page
        game = Game(2)
        table = session.Session(session.Session.fresh(game, attempt.Options(coach=True)), game)
        while jobs.take_turn(table.jobs, table.deliver, now := len(sys.argv)) is not None:
            sys.argv.append("a second passes")
        assert Page(table, reads_address=False).state()["coach"] == "winnable"
        assert not {"ipywidgets", "traitlets", "loky", "tqdm"} & set(sys.modules)
        assert threading.active_count() == 1"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_coach_is_off_until_asked(seat):
    player = seat(2)
    assert (player.settle()["coach"], player.state["aids"]) == (None, [])
    player.send("option", name="coach", value=True)
    assert (player.state["coach"], player.state["aids"]) == ("thinking", ["coach"])
    assert player.settle()["coach"] == "winnable"


@pytest.mark.slow
def test_following_the_coachs_hints_wins(seat):
    player = seat(slip()[0], Rules(3), coach=True)
    for _ in range(400):
        if not player.game.is_won:
            player.send("hint")
            player.play(hinted(player.settle()))
            assert player.state["coach"] == "winnable"  # on the kept line, with no new search
    assert player.game.is_won


def test_the_coach_goes_back_to_the_losing_move(seat):
    deal, sound, blunder = slip()
    player = seat(deal, Rules(3), coach=True)
    player.play([*sound, blunder, "draw", "draw"])
    assert (player.settle()["coach"], player.state["canRewind"]) == ("lost", True)
    player.send("rewind")
    assert (player.game.history, player.state["blunder"]["card"]) == (sound, str(blunder.card))
    assert player.settle()["coach"] == "winnable"


def test_a_hopeless_deal_is_not_the_players_fault(seat):
    player = seat(hopeless_deal(), Rules(3), coach=True)
    player.play("draw")
    assert (player.settle()["coach"], player.state["canRewind"]) == ("never", False)


def test_a_search_that_runs_out_says_unknown(seat, monkeypatch):
    monkeypatch.setattr(coach, "solve_in_slices", lambda p, **_: solve_in_slices(p, max_nodes=2))
    assert seat(2, coach=True).settle()["coach"] == "unknown"


def test_an_unknown_verdict_is_not_kept(seat, monkeypatch):
    with monkeypatch.context() as slow:
        slow.setattr(coach, "solve_in_slices", lambda p, **_: solve_in_slices(p, max_nodes=2))
        player = seat(2, coach=True)
        player.play("draw")
        assert player.settle()["coach"] == "unknown"
    player.send("undo"), player.send("redo")
    assert player.settle()["coach"] == "winnable"


def test_the_coach_tries_again_if_time_ran_out_while_the_solver_was_compiled(seat, monkeypatch):
    def slow_at_first(position, **limits):
        solution = yield from solve_in_slices(position, **limits)
        return next(timeouts, solution)

    timeouts = iter([Solution(Verdict.UNKNOWN, limit="seconds", compiling=True)] * 2)
    monkeypatch.setattr(coach, "solve_in_slices", slow_at_first)
    assert seat(2, coach=True).settle()["coach"] == "winnable"


def test_a_dropped_job_leaves_the_coachs_line_alone(seat):
    player = seat(3, coach=True)
    dropped = player.session.jobs["coach"]
    player.open(Game(2))
    player.settle()
    while not dropped.is_done:
        dropped.step(0)
    assert player.session.advice.coach.knows_a_win(player.game.position)


def test_a_result_that_comes_after_a_move_is_dropped(seat):
    player = seat(hopeless_deal(), Rules(3), coach=True)
    job = player.session.jobs["coach"]
    while not (result := job.step(0)):
        pass
    player.open(Game(2))
    player.session.deliver("coach", job, result)
    assert player.state["coach"] == "thinking"
    assert player.settle()["coach"] == "winnable"


def test_a_replay_keeps_its_pace(seat):
    player = seat(1)
    player.session.change(lambda: player.session.start_replay("AS>F AH>F", pace=10))
    while player.game.move_count < 2:
        player.step()
    assert (round(player.now), player.settle()["isReplaying"]) == (20, False)


def test_a_hint_says_why_holds_up_no_move_and_is_what_a_tap_plays(seat):
    player = seat(12)
    player.send("hint")
    assert (player.state["isHinting"], player.state["hint"]) == (True, None)
    player.play("draw")
    assert (player.settle()["isHinting"], player.state["hint"]) == (False, None)

    player = seat(laid_out("<2C> 7H", "8S", "8C"))
    player.send("hint")
    assert "column 1" in player.settle()["hint"]["why"]
    player.session.advice.hint = player.session.advice.hint._replace(move=Move.parse("7H>3"))
    assert player.state["destinations"]["7H"] == ["3", "2"]
    player.send("tap", card="7H")
    assert str(player.game.history[-1]) == "7H>3"


def test_a_win_has_a_par_which_is_called_the_shortest_only_if_proved(seat):
    player, (*most, last) = seat(2), winning_line(2)
    player.play(most)
    assert player.settle()["par"] is None
    player.play([last])
    best = solve(Position.deal(2), max_nodes=advice._PAR_NODES, shortest=True)
    assert player.settle()["par"] == {"moves": len(best.moves), "isShortest": False}
    player.open(Game(ONE_FROM_WINNING))
    player.play("KS>5 KH>F")
    assert player.settle()["par"] == {"moves": 1, "isShortest": True}


def test_a_hint_to_draw_says_how_and_for_which_card(seat):
    player = seat(laid_out("<2C> 5H", "7D", "2H", "2D", "4H", "4D", waste="6S 9C", stock=""))
    player.send("hint")
    hint = player.settle()["hint"]
    assert (hint["label"], hint["why"]) == ("Turn the waste over", "6♠ comes up in 2 draws")
    player.play("draw")
    player.send("hint")
    assert player.settle()["hint"]["label"] == "Draw"


@pytest.mark.parametrize("rules", [Rules(3), Rules(spaces="any")], ids=repr)
def test_the_hint_is_that_of_players_best_unless_it_says_that_it_is_the_coachs(seat, rules):
    player = seat(26, rules)
    player.send("hint")
    shown, hint = player.settle()["hint"], players.hint(players.View(player.game))
    assert (shown["label"], shown["why"], shown["isCoachs"]) == (hint.action, hint.reason, False)
    player = seat(2, coach=True)
    player.send("hint")
    assert player.settle()["hint"]["isCoachs"]


def test_the_newest_request_wins(seat):
    player = seat(2, coach=True)
    player.play("draw")
    for waits in (player.settle, player.step):
        player.send("hint"), waits()
        player.send("review")
        assert (player.settle()["hint"], player.state["review"]["isThinking"]) == (None, False)
    player.send("dismiss")
    assert player.state["review"] is None


def test_a_tap_plays_the_better_move_that_a_review_shows(seat):
    player = seat(laid_out("<2C> 7H", "8S", "8C"))
    moves = Move.parse("7H>2"), Move.parse("7H>3")
    player.session.advice.pointed_out = Review(Verdict.UNWINNABLE, Verdict.WINNABLE, 0, *moves)
    assert player.state["destinations"]["7H"] == ["3", "2"]
    player.send("tap", card="7H")
    assert player.game.history == moves[1:]


def test_the_board_says_unasked_when_no_useful_move_is_left(seat):
    assert not seat(1).settle()["isStuck"]
    player = seat(STUCK)
    assert (player.settle()["isStuck"], player.state["aids"]) == (True, [])
    player.play("draw")
    assert player.state["isStuck"]
    player.send("new")
    assert not player.state["isStuck"]


def test_the_timeline_steps_through_a_won_game_without_spoiling_it(seat):
    player, line = seat(2), winning_line(2)
    player.play(line, seconds=50)
    player.send("seek", to=7, seconds=99)
    assert (player.game.history, player.state["lineLength"]) == (line[:7], len(line))
    player.send("review")
    assert player.settle()["review"]["text"] == "This game is won."
    player.send("seek", to=10**9)
    assert (player.game.is_won, player.state["aids"], player.state["seconds"]) == (True, [], 50)
    assert player.counts == (1, 1, 1)


def test_a_review_marks_the_losing_move_and_shows_one_that_keeps_the_win(seat):
    deal, sound, blunder = slip()
    player = seat(deal, Rules(3))
    player.play([*sound, blunder, "draw"])
    player.send("review")
    assert player.state["review"]["isThinking"]
    assert player.settle()["review"]["lostAt"] == len(sound)
    player.send("rewind")
    state = player.state
    assert (state["review"]["lostAt"], state["aids"]) == (len(sound), ["coach", "undo"])
    player.play(hinted({"hint": state["better"]}))
    assert (solve(player.game).verdict, player.state["review"]) == (Verdict.WINNABLE, None)


def test_show_me_plays_out_the_win(seat):
    player = seat(ONE_FROM_WINNING, coach=True)
    player.settle()
    player.send("show")
    assert player.settle()["isWon"]

import _thread
import math
import pickle
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from klondike_widget import Game, Position, Rules
from klondike_widget.slices import finish
from klondike_widget.solver import Solution, Verdict, budget, solve
from klondike_widget.solver.solving import solve_in_slices

pytestmark = pytest.mark.usefixtures("compiled")

EASY = Position.deal(3)
HARD = Position.deal(5290, Rules(draw_count=3))  # takes millions of nodes


class Watcher(threading.Event):
    """Does something when the search looks at it for the fifth time."""

    def __init__(self, action):
        super().__init__()
        self.action, self.looks = action, 0

    def is_set(self):
        self.looks += 1
        if self.looks == 5:
            self.action(self)
        return super().is_set()


def test_a_game_takes_the_line():
    game = Game(EASY)
    game.play(solve(EASY).moves)
    assert game.is_won
    assert solve(game.position) == Solution(Verdict.WINNABLE)


@pytest.mark.parametrize("max_nodes", [0, 1, 2, 100, 2999, 3000, 3001, 12_345])
def test_max_nodes_is_never_passed(max_nodes):
    result = solve(HARD, max_nodes=max_nodes)
    assert (result.verdict, result.limit, result.moves) == (Verdict.UNKNOWN, "max_nodes", ())
    assert max_nodes - 52 <= result.nodes <= max_nodes


@pytest.mark.parametrize("start", [EASY, Position.deal(321), Position.deal(14, Rules(3))])
def test_the_nodes_reported_are_just_enough(start):
    result = solve(start, max_nodes=10**6)
    assert solve(start, max_nodes=result.nodes) == result
    assert solve(start, max_nodes=result.nodes - 1).verdict is Verdict.UNKNOWN


def test_the_clock_ends_a_search_unless_only_max_nodes_is_given(monkeypatch):
    monkeypatch.setattr(budget, "monotonic", count().__next__)  # a second passes at each look
    assert solve(HARD, seconds=3).nodes < solve(HARD).nodes
    assert solve(HARD).limit == solve(HARD, seconds=3, max_nodes=10**9).limit == "seconds"
    assert solve(HARD, max_nodes=100_000).limit == "max_nodes"


def test_stop_ends_the_search_at_the_next_look():
    stop = Watcher(threading.Event.set)
    result = solve(HARD, seconds=math.inf, stop=stop)
    assert (result.verdict, result.limit) == (Verdict.UNKNOWN, "stop")
    assert 0 < result.nodes < 20_000


def test_an_interrupt_gets_through_and_harms_nothing():
    before = solve(EASY)
    with pytest.raises(KeyboardInterrupt):
        solve(HARD, seconds=math.inf, stop=Watcher(lambda _: _thread.interrupt_main()))
    assert solve(EASY) == before


def test_memory_stays_under_its_cap():
    tracemalloc.start()
    result = solve(HARD, seconds=math.inf, max_memory=8_000_000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (result.verdict, result.limit) == (Verdict.UNKNOWN, "max_memory")
    assert 3_000_000 < peak <= 8_000_000


def test_threads_do_not_disturb_each_other():
    def solved(deal):
        return solve(Position.deal(deal, Rules(3)), max_nodes=50_000)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solved, range(1, 25))) == list(map(solved, range(1, 25)))


@pytest.mark.parametrize("name", ["seconds", "max_nodes", "max_memory"])
@pytest.mark.parametrize("value", [-1, "5", True, math.nan])
def test_a_bad_limit_is_named(name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        solve(EASY, **{name: value})


def test_other_bad_arguments_are_named():
    with pytest.raises(TypeError, match=r"needs a Position, .*, not 4.2"):
        solve(4.2)
    with pytest.raises(TypeError, match=r"stop must be a threading\.Event"):
        solve(EASY, stop=True)


def test_a_solution_is_a_value_but_not_a_truth_value():
    result = solve(EASY)
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(result)


def test_a_solution_as_text_and_in_a_notebook():
    result = solve(EASY)
    headline, *line = str(result).splitlines()
    assert headline.startswith(f"Winnable in {len(result.moves)} moves. The solver saw the face-")
    assert " ".join(line).split() == list(map(str, result.moves))
    assert "face-down cards" in result._repr_html_()
    assert str(result.moves[0]).replace(">", "&gt;") in result._repr_html_()
    unknown = solve(HARD, max_nodes=1)
    assert str(unknown).startswith("Unknown. The search reached max_nodes.")
    assert repr(unknown) == "<Solution: unknown, 1 node>"


def test_a_verdict_equals_its_name():
    assert solve(EASY).verdict == "winnable"
    assert solve(EASY).verdict != "unwinnable"
    assert {"unknown": 1}[Verdict.UNKNOWN] == 1
    assert f"{Verdict.WINNABLE} {Verdict.WINNABLE!r}" == "winnable Verdict.WINNABLE"


def test_a_deal_number_is_solved_under_the_rules_given():
    assert solve(3) == solve(EASY)
    assert solve(7, Rules(3)) == solve(Position.deal(7, Rules(3))) != solve(7)
    with pytest.raises(ValueError, match="is played under"):
        solve(EASY, Rules(3))


def test_a_game_is_solved_from_where_it_stands():
    game = Game(EASY)
    game.play(solve(game).moves[:20])
    assert solve(game) == solve(game.position) != solve(EASY)


def test_slices_give_the_same_answer_and_the_pauses_cost_no_time(monkeypatch):
    start, clock = Position.deal(14, Rules(3)), [0]
    monkeypatch.setattr(budget, "monotonic", lambda: clock[0])

    def work():
        results.append((yield from solve_in_slices(start, seconds=1)))

    results = []
    for _ in work():
        clock[0] += 100
    assert clock[0] > 100
    assert results == [solve(start)]


def test_the_shortest_win_is_sought_only_on_request():
    game = Game(EASY)
    game.play(solve(EASY).moves[:-12])
    usual, best = solve(game), solve(game, shortest=True, max_nodes=10**6)
    assert (usual.lower_bound, usual.is_shortest) == (0, False)
    assert best.is_shortest
    assert 0 < best.lower_bound == len(best.moves) <= len(usual.moves)
    assert "No win is shorter." in str(best)
    assert finish(solve_in_slices(game.position, shortest=True, max_nodes=10**6)) == best
    assert not solve(Position.deal(68), shortest=True).is_shortest
    with pytest.raises(TypeError, match="shortest must be True or False"):
        solve(EASY, shortest="yes")

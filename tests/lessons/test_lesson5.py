"""The checks of lessons 5 and 6 tell right from wrong, and their chart draws what it is given."""

from math import log, log2, sqrt
from xml.etree import ElementTree

import pytest

from klondike_widget import course


def look_ahead(best=max, mean=sum, step=1, lost=0, ends_first=True, moves=lambda v: v.legal_moves):
    """The exercise's own words, unless an argument makes a mistake."""

    def value(view, depth, estimate):
        if depth <= 0 and not ends_first:
            return estimate(view)
        if view.is_won:
            return 1
        if not view.legal_moves:
            return lost
        if depth <= 0:
            return estimate(view)
        return best(
            mean(p * value(after, depth - step, estimate) for after, p in view.outcomes(move))
            for move in moves(view)
        )

    return value


def next_to_try(factor=2, logarithm=log, untried_first=True, mean=lambda won, tried: won / tried):
    def choose(wins, tries):
        if 0 in tries and untried_first:
            return tries.index(0)
        bonus = factor * logarithm(sum(tries) or 1)
        return max(
            range(len(tries)),
            key=lambda i: tries[i] and mean(wins[i], tries[i]) + sqrt(bonus / tries[i]),
        )

    return choose


def td_targets(chances, won, blend, ahead=1):
    targets = [won] * len(chances)
    for n in reversed(range(len(chances) - 1)):
        targets[n] = blend * targets[n + 1] + (1 - blend) * chances[n + ahead]
    return targets


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [("expectimax", look_ahead()), ("ucb", next_to_try()), ("td", td_targets)],
)
def test_an_exercise_followed_literally_passes(exercise, answer):
    assert course.check(exercise, answer).message == "Correct!"


@pytest.mark.parametrize(
    ("exercise", "answer", "reason"),
    [
        ("expectimax", lambda view, depth, estimate: None, "you said None"),
        ("expectimax", lambda view, depth, estimate: estimate(view), "needs no estimate"),
        ("expectimax", look_ahead(ends_first=False), "needs no estimate"),
        ("expectimax", look_ahead(lost=1), "is worth 0,"),
        ("expectimax", look_ahead(best=min), "the best legal move"),
        ("expectimax", look_ahead(mean=max), "the average"),
        ("expectimax", look_ahead(step=2), "at depth 2"),
        ("expectimax", look_ahead(moves=lambda view: view.legal_moves[:1]), "the best legal move"),
        ("ucb", lambda wins, tries: 0.5, "return the index"),
        ("ucb", lambda wins, tries: -1, "return the index"),
        ("ucb", lambda wins, tries: tries.index(min(tries)), "highest bound"),
        ("ucb", next_to_try(factor=0), "highest bound"),
        ("ucb", next_to_try(factor=1), "highest bound"),
        ("ucb", next_to_try(factor=4), "highest bound"),
        ("ucb", next_to_try(logarithm=log2), "highest bound"),
        ("ucb", next_to_try(mean=lambda won, tried: won), "highest bound"),
        ("ucb", next_to_try(untried_first=False), "never been tried"),
        ("td", lambda chances, won, blend: won, "return a list"),
        ("td", lambda chances, won, blend: chances[1:], "return a list"),
        ("td", lambda chances, won, blend: [won] * len(chances), "index 1 is 0.75"),
        ("td", lambda chances, won, blend: td_targets(chances, won, 1 - blend), "index 1 is 1,"),
        ("td", lambda chances, won, blend: td_targets(chances, won, blend, 0), "you said 0.25"),
        ("td", lambda chances, won, blend: td_targets(chances, True, blend), "False"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, reason):
    feedback = course.check(exercise, answer)
    assert not feedback
    assert reason in feedback.message


def test_a_chart_draws_each_line_in_order_and_keeps_names_as_text():
    chart = course.chance_chart("Won", "games", {"<b>": {10: 1, 0: 0}, "not begun": {}})
    root = ElementTree.fromstring(chart)
    assert {"Won", "games", "<b>", "not begun", "10", "100%"} <= set(root.itertext())
    assert "M56.0 248.0L546.0 48.0h0" in [element.get("d") for element in root]
    with pytest.raises(ValueError, match="'percent' must map counts"):
        course.chance_chart("Won", "games", {"percent": {1: 40}})

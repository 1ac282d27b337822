import numpy as np
import pytest

from klondike_widget import Position, Rules
from klondike_widget.players import View, best, greedy
from klondike_widget.players.judge import player
from klondike_widget.players.judge.chance import read
from klondike_widget.players.judge.features import describe, fact_number
from klondike_widget.players.judge.network import Network
from klondike_widget.runtime.compiler import has_numba
from tests.players.layouts import follow, forget_decisions, scattered

pytestmark = [
    pytest.mark.very_slow,
    pytest.mark.skipif(not has_numba(), reason="it trains with Numba"),
]


def test_a_run_that_is_stopped_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    from training import __main__ as trainer

    def stop(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "_ROUND", 10)
    whole = trainer.train(3, 30, 1, tmp_path / "whole.npz")
    with monkeypatch.context() as patch:
        patch.setattr(trainer, "print", stop, raising=False)  # which follows each checkpoint
        with pytest.raises(KeyboardInterrupt):
            trainer.train(3, 30, 1, tmp_path / "stopped.npz")
    resumed = trainer.train(3, 30, 1, tmp_path / "stopped.npz")
    assert np.array_equal(resumed.weights, whole.weights)
    assert not np.array_equal(trainer.train(3, 30, 2, tmp_path / "2.npz").weights, whole.weights)


def test_it_learns_and_the_package_reads_what_it_learned(tmp_path):
    from numba import njit

    from training.__main__ import train
    from training.games import Lesson, play
    from training.model import export, forward, new_model

    model = train(3, 4000, 1, tmp_path / "run.npz")
    assert play(model, Lesson(3), 500, 0) > play(new_model(1), Lesson(3), 500, 0) + 15

    export(model, tmp_path / "weights", most_facts=20_000)
    compiled_forward = njit(forward)
    network = Network((tmp_path / "weights").read_bytes())
    for position in follow(greedy, Position.deal(1, Rules(3)))[0]:
        facts = []
        describe(facts, *read(View(position)))
        exact = compiled_forward(model, np.array([len(facts), *map(fact_number, facts)], np.int32))
        assert network.chance(facts) == pytest.approx(exact, abs=0.03)


@pytest.mark.parametrize("rules", [Rules(1), Rules(3)], ids=str)
def test_the_benchmarks_machine_code_agrees_with_plain_python_to_the_last_bit(rules, monkeypatch):
    from benchmarks import compiled_hint

    def games():
        forget_decisions()
        starts = Position.deal(3, rules), *(scattered(seed, rules) for seed in range(10))
        return [follow(best, start)[1] for start in starts], dict(player._chances_ahead)

    plain = games()
    monkeypatch.setattr(player, "plans_from", compiled_hint.plans_from)
    monkeypatch.setattr(player, "chance_ahead", compiled_hint.chance_ahead)
    assert games() == plain
    assert len(set(plain[1].values())) > 20

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env

from klondike_widget import Move, Position, Rules, search
from klondike_widget.players import View
from tests.players.layouts import written
from tests.positions import winning_line

RING = Rules(2, 2, build=lambda card, under: (under.rank - card.rank) % 13 == 1, spaces="any")


def make(**arguments):
    return gymnasium.make("klondike_widget:Klondike-v0", **arguments)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [None, RING])
@pytest.mark.slow
def test_it_passes_gymnasiums_own_check(rules):
    check_env(make(rules=rules).unwrapped)


@pytest.mark.parametrize(
    "imports",
    ["import gymnasium", "import klondike_widget\nassert 'gymnasium' not in sys.modules"],
)
@pytest.mark.slow
def test_it_is_found_whichever_is_imported_first(imports):
    code = f"import sys\n{imports}\nimport gymnasium\ngymnasium.make('klondike_widget:Klondike-v0')"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("rules", [Rules(3, 2, False, "same suit", "any"), RING])
def test_a_spec_is_rebuilt_from_its_json(rules):
    spec = EnvSpec.from_json(make(rules=rules).spec.to_json())
    assert gymnasium.make(spec).unwrapped.rules == rules


def test_rules_may_be_text():
    assert make(rules="Draw 3, 2 passes").unwrapped.rules == Rules(3, passes=2)
    with pytest.raises(ValueError, match="'wrap around' is unknown"):
        make(rules="draw 3, wrap around")


def test_an_observation_shows_only_what_a_player_sees():
    seen, _ = make(rules=Rules(passes=1)).reset(options={"deal": 7})
    assert seen["columns"][:3, :4].tolist() == [[17, 0, 0, 0], [53, 43, 0, 0], [53, 53, 46, 0]]
    assert (set(seen["stock"]), set(seen["waste"])) == ({53}, {0})
    seen, _ = make().reset(options={"deal": 7})
    assert seen["stock"][:2].tolist() == [41, 2]  # J♣, A♦


def test_a_win_earns_52_and_ends_the_episode():
    env = make()
    env.reset(options={"deal": 2})
    steps = [env.step(env.unwrapped.actions[move]) for move in winning_line(2)]
    _, rewards, ends, _, infos = zip(*steps, strict=True)
    assert (sum(rewards), sum(ends), ends[-1], infos[-1]["is_success"]) == (52, 1, True, True)


@pytest.mark.parametrize("rules", [Rules(3, 1), RING])
def test_the_mask_marks_exactly_the_legal_moves(rules):
    env = make(rules=rules)
    env.action_space.seed(1)
    seen, info = env.reset(seed=1)
    position = Position.deal(env.unwrapped.deal, rules)
    for _ in range(100):
        assert seen in env.observation_space
        marked = {env.unwrapped.moves[action] for action in np.flatnonzero(info["action_mask"])}
        assert marked == set(position.legal_moves)
        action = env.action_space.sample(info["action_mask"])
        seen, _, is_over, _, info = env.step(action)
        position = position.after(env.unwrapped.moves[action])
        assert is_over == (not position.legal_moves)
        if is_over:
            break


def test_the_action_index_is_fixed():
    moves = make().unwrapped.moves
    assert len(set(moves)) == 417
    assert [str(moves[n]) for n in (0, 1, 2, 9, 416)] == ["draw", "AC>F", "AC>1", "AD>F", "KS>7"]


def test_a_seed_gives_the_same_deals():
    def deals(seed):
        env = make()
        return [(env.reset(seed=each), env.unwrapped.deal)[1] for each in (seed, None)]

    assert deals(1) == deals(1)
    assert len({*deals(1), *deals(2)}) == 4


def test_an_illegal_action_changes_nothing_and_a_bad_one_is_refused():
    env = make(max_episode_steps=1)
    env.reset(options={"deal": 7})
    _, reward, is_over, is_cut_off, info = env.step(env.unwrapped.actions[Move.parse("AH>F")])
    assert (reward, is_over, is_cut_off) == (0, False, True)
    assert info["refusal"] == "A♥ is still face down"
    assert env.unwrapped.view == View(Position.deal(7))
    for action in (-1, 417, "draw", 1.0):
        with pytest.raises(ValueError, match="from 0 to 416"):
            env.step(action)
    with pytest.raises(ValueError, match="not 'game'"):
        env.reset(options={"game": 7})


@pytest.mark.slow
def test_frames_show_the_game_and_are_all_one_size():
    env = make(render_mode="rgb_array")
    env.reset(options={"deal": 7})
    first = env.render()
    env.step(env.unwrapped.actions[Move.parse("QD>7")])
    second = env.render()
    assert first.shape == second.shape == (560, 640, 3)
    assert (first != second).any()


def test_a_puzzle_is_played_to_its_end_with_its_cards_hidden():
    puzzle, env = search.puzzle(7), make()
    seen, _ = env.reset(options={"deal": puzzle})
    assert seen in env.observation_space
    assert (seen["columns"] == 53).sum() == 2
    steps = [env.step(env.unwrapped.actions[move]) for move in search.a_star(puzzle).moves]
    _, rewards, ends, _, _ = zip(*steps, strict=True)
    assert (sum(rewards), sum(ends), ends[-1]) == (12, 1, True)


@pytest.mark.filterwarnings("error")
def test_it_picks_among_its_deals_which_bring_their_rules_and_survive_json():
    deals = [search.puzzle(1, rules=Rules(3)), search.puzzle(2, rules=Rules(3)), 7]
    env = gymnasium.make(EnvSpec.from_json(make(deals=deals).spec.to_json()))
    check_env(env.unwrapped)
    assert env.unwrapped.rules == Rules(3)
    assert {(env.reset(seed=seed), env.unwrapped.deal)[1] for seed in range(20)} == set(deals)
    env = make(deals=range(5, 10**15))
    env.reset(seed=1)
    assert env.unwrapped.deal in range(5, 10**15)


def test_deals_that_it_cannot_play_are_refused():
    deal = Position.deal(1)
    with pytest.raises(ValueError, match=r"played under Rules\(draw_count=1"):
        make(rules="draw 3", deals=[deal])
    with pytest.raises(ValueError, match="deals is empty"):
        make(deals=[])
    with pytest.raises(TypeError, match="a list of deal numbers or positions"):
        make(deals=deal)
    stock = " ".join(map(str, [*deal.stock, deal.columns[0][0]]))
    with pytest.raises(ValueError, match="room for 24 cards of stock and waste, not 25"):
        make().reset(options={"deal": written(f"Stock: {stock}\n1: ... {deal.columns[1][-1]}")})

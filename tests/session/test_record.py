"""The record tells the truth."""

import dataclasses
import pickle
import random

import pytest

from klondike_widget import Game, Record, Rules
from klondike_widget.game import progress_of
from klondike_widget.session.attempt import Attempt
from klondike_widget.session.record.records import Records
from tests.positions import ONE_FROM_WINNING, winning_line


def played(deal, *moves):
    game = Game(deal)
    game.play(*moves)
    return game


WON, LEFT = progress_of(played(ONE_FROM_WINNING, "KH>F")), progress_of(played(1, "AS>F"))


def with_games(records, games):
    for name, progress in games.items():
        records = records.with_game(Attempt(progress, str(name)), ())
    return records


def counts(record):
    return record.played, record.won, record.streak, record.best_streak


def bests(record):
    scores = record.best_standard_score, record.best_vegas_score
    return record.best_seconds, record.fewest_moves, *scores


def test_an_empty_record():
    assert (counts(Record()), bests(Record())) == ((0, 0, 0, 0), (None,) * 4)
    assert repr(Record()) == "<Record: won 0 of 0>"


def test_a_whole_deal_won_by_hand_sets_the_bests(seat):
    player, line = seat(2), winning_line(2)
    player.play(line, seconds=75.4)
    record, score = player.record, player.game.score()
    assert repr(record) == (
        f"<Record: won 1 of 1, streak 1, best streak 1, best time 1:15, fewest moves {len(line)}, "
        f"best score {score} (Vegas 208)>"
    )
    assert {record} == {pickle.loads(pickle.dumps(record))}
    with pytest.raises(dataclasses.FrozenInstanceError):
        record.won = 9
    player.send("restart")
    player.play(["draw"] * 25, seconds=1)  # once round the stock
    player.play(line, seconds=60)
    assert bests(player.record) == (60, len(line), score, 208)


def test_a_lost_game_sets_best_scores_and_a_win_off_the_clock_no_time(seat):
    player = seat(1)
    player.play("AS>F AH>F")
    player.open(Game(2))
    assert bests(player.record) == (None, None, 30, -42)
    player.play(winning_line(2))
    assert player.record.best_seconds is None


def test_a_puzzle_and_a_script_win_but_set_no_best(seat):
    player = seat(ONE_FROM_WINNING)
    player.play("KH>F", seconds=2)
    player.open(Game(2))
    player.game.play(winning_line(2)[0])
    player.play(winning_line(2)[1:], seconds=30)
    assert (player.counts, bests(player.record)) == ((2, 2, 2), (None,) * 4)


def test_show_me_wins_on_a_copy_which_never_counts_whoever_finishes_it(seat):
    player = seat(3, coach=True)
    own = player.game
    player.settle()
    player.send("show", seconds=6)
    result = player.settle()["result"]
    assert (result["aids"], result["seconds"]) == (["coach", "shown"], None)
    last = player.game.history[-1]
    player.send("undo"), player.play([last])
    assert (player.state["isWon"], player.counts, own.move_count) == (True, (0, 0, 0), 0)
    player.send("back", key=player.state["copy"]["key"])
    assert (player.game, player.state["aids"]) == (own, ["coach"])


def test_a_result_is_fixed_at_the_winning_move(seat):
    player, line = seat(2), winning_line(2)
    player.play(line, seconds=49)
    result = {"moves": len(line), "seconds": 49, "aids": []}
    for task in ("clock", "undo", "hint", "review", "redo", "undo"):
        player.send(task, seconds=58)
        assert (player.state["result"], player.state["aids"]) == (result, [])
    player.send("seek", to=0), player.play(["draw"] * 25), player.play(line, seconds=70)
    player = player.reloaded()
    player.send("statistics")
    (listed,) = player.state["statistics"]["games"]
    assert player.state["result"] == {name: listed[name] for name in result} == result
    player.send("restart"), player.play(line, seconds=30)
    assert (player.state["result"], player.counts) == ({**result, "seconds": 30}, (2, 2, 2))


@pytest.mark.parametrize("moves", ["", "draw"])
def test_undo_takes_back_new_with_its_loss_and_restores_the_streak(seat, moves):
    player = seat(ONE_FROM_WINNING)
    player.play("KH>F")
    player.open(Game(1))
    player.play("AS>F")
    player.send("new")
    assert player.counts == (2, 1, 0)
    for move in moves.split():
        player.play(move), player.send("undo")
    assert player.state["notice"]["button"] == "Back to Game #1 (Draw 1), move 1"
    player.send("undo")
    assert (player.game.deal, player.game.move_count) == (1, 1)
    assert player.counts == player.reloaded().counts == (1, 1, 1)


@pytest.mark.parametrize("cutter", ["hand", "replay"])
def test_a_line_that_a_button_went_back_along_is_set_aside_by_the_next_move(seat, cutter):
    player = seat(1)
    player.play(["draw"] * 5)
    player.send("seek", to=1)
    player = player.reloaded()
    if cutter == "hand":
        player.play("AS>F")
        assert player.notice == "The moves that came next are kept."
    else:
        player.session.change(lambda: player.session.start_replay("AS>F AH>F", 0))
        player.settle()
    assert (player.set_aside, player.counts) == (["Game #1 (Draw 1), move 5"], (0, 0, 0))
    player.send("back", key=player.state["setAside"][0]["key"])
    player.send("undo"), player.play("AS>F")  # one's own Undo is no accident
    player.send("new")
    assert (len(player.set_aside), player.counts) == (2, (1, 0, 0))


def test_a_game_counts_once_however_often_it_is_won(seat):
    player = seat(ONE_FROM_WINNING)
    player.play("KH>F")
    for _ in range(3):
        player.send("undo"), player.send("redo")
    player.send("undo")
    player.send("new")
    player.send("new")  # an untouched deal is not a loss
    assert player.counts == (1, 1, 1)


def test_a_won_game_that_is_put_back_and_left_stays_one_win_with_its_time(seat):
    player = seat(ONE_FROM_WINNING)
    player.play("KH>F", seconds=40)
    won = player.game
    player.open(Game(1))
    player.open(won)
    assert player.state["seconds"] == 40
    player.open(Game(1))
    assert player.counts == (1, 1, 1)


@pytest.mark.parametrize("comes_back", [lambda game: game, lambda game: Game.parse(str(game))])
def test_a_game_set_aside_four_times_is_one_loss_until_it_is_won(seat, comes_back):
    player = seat(2)
    player.play(winning_line(2)[:3])
    game = player.game
    for _ in range(4):
        player.open(Game(1))
        player.open(comes_back(game))
    assert player.counts == (0, 0, 0)
    player.open(Game(1))
    assert player.counts == (1, 0, 0)
    player.open(comes_back(game))
    player.play(winning_line(2)[3:])
    assert player.counts == (1, 1, 1)


def test_a_won_file_loaded_three_times_wins_once(seat):
    player, text = seat(1), str(played(2, winning_line(2)))
    player.open(Game.parse(text))
    player.open(Game(1))
    assert player.counts == (0, 0, 0)  # it was only looked at
    for _ in range(3):
        player.open(Game.parse(text))
        player.send("undo"), player.play(winning_line(2)[-1:])
    assert (player.counts, bests(player.record)) == ((1, 1, 1), (None,) * 4)


def test_a_restart_is_the_same_by_hand_and_on_the_game(seat):
    by_hand, on_the_game = seat(1), seat(1)
    by_hand.play("AS>F"), on_the_game.play("AS>F")
    by_hand.send("restart"), on_the_game.game.restart()
    for player in (by_hand, on_the_game):
        assert player.counts == (1, 0, 0)
        player.press_notice()
        assert player.game.move_count == 1


def test_each_set_of_rules_has_a_record_of_its_own(seat):
    player = seat(2)
    player.play(winning_line(2), seconds=90)
    player.send("rules", draw="3")
    assert player.state["record"]["played"] == 0
    player.play("draw")
    player.send("new")
    shown = player.state["record"]
    assert (shown["played"], shown["won"], shown["bestSeconds"]) == (1, 0, None)
    player.send("rules", draw="1")
    shown = player.state["record"]
    assert (shown["played"], shown["streak"], shown["bestSeconds"]) == (1, 1, 90)
    assert player.counts == (2, 1, 0)


def test_help_stays_with_the_cards_and_time_with_the_game(seat):
    player = seat(1)
    player.play("draw", seconds=9)
    player.send("hint"), player.settle(), player.send("undo")
    assert (player.state["aids"], player.state["seconds"]) == (["hints", "undo"], 9)
    player.send("restart")
    assert (player.state["aids"], player.state["seconds"]) == (["hints", "undo"], 0)
    player.press_notice()
    assert player.state["seconds"] == 9
    player.send("open", deal="2")
    player.send("option", name="show_hidden", value=True)
    player.send("option", name="show_hidden", value=False)
    assert player.state["aids"] == ["peeking"]
    later = player.reloaded()
    later.open(Game(1, Rules(3)))
    assert later.state["aids"] == ["hints", "undo"]


def test_a_move_by_hand_on_a_shared_game_is_no_script_on_the_other_board(seat):
    first = seat(1)
    second = seat(first.game)
    first.play("AS>F")
    assert (second.state["moveCount"], second.state["aids"]) == (1, [])
    first.game.play("AH>F")
    assert first.state["aids"] == second.state["aids"] == ["script"]


def test_coming_back_to_win_joins_the_streaks_on_both_sides():
    records = with_games(Records(), {"first": WON, "hard": LEFT, **dict.fromkeys(range(20), WON)})
    assert counts(records.overall) == (22, 21, 20, 20)
    assert counts(records.without_loss("hard").overall) == (21, 21, 21, 21)
    assert counts(with_games(records, {"hard": WON}).overall) == (22, 22, 22, 22)


def test_a_tab_that_is_far_behind_adds_its_new_game_to_the_record():
    base = with_games(Records(), {"old": LEFT})
    theirs, ours = with_games(base, dict.fromkeys(range(150), WON)), with_games(base, {"ours": WON})
    merged = theirs.with_tab(ours)
    assert counts(merged.overall) == counts(merged.under(Rules())) == (152, 151, 151, 151)
    assert merged.with_tab(ours) == merged.with_tab(base) == ours.with_tab(theirs) == merged


def test_a_long_history_matches_a_full_list_and_keeps_the_moves_of_the_latest_games():
    chance, records, results = random.Random(1), Records(), []
    for step in range(400):
        if step == 0 or chance.random() < 0.7:
            results.append("L")
            index = len(results) - 1
        else:
            index = chance.randrange(len(results))
        is_won = chance.random() < 0.8
        records = with_games(records, {index: WON if is_won else LEFT})
        results[index] = "W" if is_won else results[index]
        streaks = list(map(len, "".join(results).split("L")))
        assert counts(records.overall) == (len(results), sum(streaks), streaks[-1], max(streaks))
    with_moves = [name for name, row in records.rows.items() if row.line]
    assert (len(with_moves), with_moves[-1]) == (100, str(len(results) - 1))

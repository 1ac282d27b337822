"""The record tells the truth."""

import dataclasses
import pickle
import random

import pytest

from klondike_widget import Game, Rules
from klondike_widget.game import progress_of
from klondike_widget.session.autosave import read_autosave, write_autosave
from klondike_widget.session.history import Records
from klondike_widget.session.record import Record
from klondike_widget.session.session import Session
from tests.positions import ONE_FROM_WINNING, winning_line


def played(deal, *moves):
    game = Game(deal)
    game.play(*moves)
    return game


WON, LEFT = progress_of(played(ONE_FROM_WINNING, "KH>F")), progress_of(played(1, "AS>F"))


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


def test_a_puzzle_a_script_and_show_me_win_but_set_no_best(seat):
    player = seat(ONE_FROM_WINNING)
    player.play("KH>F", seconds=2)
    player.open(Game(2))
    player.game.play(winning_line(2)[0])
    player.play(winning_line(2)[1:], seconds=30)
    player.open(Game(3))
    player.send("option", name="coach", value=True)
    player.settle()
    player.send("show", seconds=6)
    assert player.settle()["aids"] == ["coach", "shown"]
    assert (player.counts, bests(player.record)) == ((3, 3, 3), (None,) * 4)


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
    assert player.counts == (1, 0, 0)
    player.play(winning_line(2)[3:])
    assert player.counts == (1, 1, 1)


def test_a_won_file_loaded_three_times_wins_once(seat):
    player, text = seat(1), str(played(2, winning_line(2)))
    player.open(Game.parse(text))
    player.open(Game(1))
    assert player.counts == (0, 0, 0)  # it was only looked at
    for _ in range(3):
        player.open(Game.parse(text))
        player.send("undo"), player.send("redo")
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
    later = seat(saved=read_autosave(write_autosave(player.session.saved)))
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
    records = Records().with_game("first", WON, 0).with_game("hard", LEFT, 0)
    for number in range(20):
        records = records.with_game(str(number), WON, 0)
    assert counts(records.overall) == (22, 21, 20, 20)
    assert counts(records.with_game("hard", WON, 0).overall) == (22, 22, 22, 22)


def test_a_tab_that_is_far_behind_adds_its_new_game_to_the_record():
    base = Records().with_game("old", LEFT, 0)
    theirs = base
    for number in range(150):
        theirs = theirs.with_game(str(number), WON, 0)
    ours = base.with_game("ours", WON, 0)
    merged = theirs.with_tab(ours)
    assert counts(merged.overall) == counts(merged.under(Rules())) == (152, 151, 151, 151)
    assert merged.with_tab(ours) == merged.with_tab(base) == ours.with_tab(theirs) == merged


def test_a_long_history_matches_a_full_list_and_stays_small(seat):
    chance, records, results, sizes = random.Random(1), Records(), [], []
    given_up = progress_of(played(ONE_FROM_WINNING, "KS>5"))  # as long to write as the win
    for step in range(1, 1201):
        if step == 1 or chance.random() < 0.7:
            results.append("L")
            index = len(results) - 1
        else:
            index = chance.randrange(max(0, len(results) - 21), len(results))
        is_won = chance.random() < 0.8
        records = records.with_game(f"{index:04}", WON if is_won else given_up, 0)
        results[index] = "W" if is_won else results[index]
        streaks = list(map(len, "".join(results).split("L")))
        assert counts(records.overall) == (len(results), sum(streaks), streaks[-1], max(streaks))
        if step % 400 == 0:
            options = seat(1).session.options
            sizes.append(len(write_autosave(Session.fresh(Game(1), options, records))))
    assert max(sizes) - min(sizes) < 80

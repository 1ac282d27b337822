"""Links, pasted text and copied text."""

import json
from urllib.parse import parse_qsl

import pytest

from klondike_widget import Game, Position, Rules, formats, players
from tests.positions import winning_line

STRICT = Rules(1, passes=1, take_back=False)


@pytest.mark.parametrize(
    "rules", [Rules(3), Rules(2, 3, False, "same suit", "none"), Rules(spaces=lambda c: c.is_red)]
)
def test_a_link_gives_a_friend_the_same_game_whatever_their_rules(seat, rules):
    friend = seat(1, STRICT)
    friend.send("address", fields=dict(parse_qsl(seat(42, rules).state["query"])))
    assert friend.game.start == Position.deal(42, rules)


def test_a_bare_deal_keeps_the_boards_rules(seat):
    friend = seat(1, STRICT)
    friend.send("address", fields={"deal": "42"})
    assert friend.game.start == Position.deal(42, STRICT)


def test_a_link_works_at_each_visit_but_a_reload_changes_nothing(seat):
    player, link = seat(1), {"deal": "5"}
    player.send("address", fields=link, visit="first")
    player.send("open", deal="6")
    player.send("address", fields=link, visit="first")
    player.send("address", fields=link, visit="second", isReload=True)
    assert player.game.deal == 6
    player.send("address", fields=link, visit="third")
    assert player.game.deal == 5


def test_a_link_brings_the_senders_result_for_that_game_alone(seat):
    player = seat(1)
    player.play("draw")
    player.send("address", fields={"deal": "5", "moves": "120", "time": "95"})
    assert player.state["challenge"] is None
    player.press_notice()
    player.play("draw")
    player.send("restart")
    assert player.state["challenge"] == {"moves": 120, "seconds": 95, "aids": []}
    player.send("new")
    assert player.state["challenge"] is None


def test_a_result_that_cannot_be_read_is_not_dropped_in_silence(seat):
    player = seat(1)
    player.send("address", fields={"deal": "5", "moves": "<b>", "time": "95"})
    assert (player.game.deal, player.state["challenge"]) == (5, None)
    assert "cannot be read" in player.notice


@pytest.mark.parametrize("what", ["position", "game"])
def test_what_one_board_copies_another_opens(seat, what):
    sender, friend = seat(7, Rules(3)), seat(1)
    sender.play("draw")
    sender.send("copy", what=what)
    friend.send("paste", text=sender.state["copied"]["text"])
    assert (friend.game.position, friend.game.move_count) == (sender.game.position, what == "game")


def test_another_programs_deal_opens_under_the_boards_rules_and_nonsense_is_refused(seat):
    player = seat(1, Rules(3))
    player.send("paste", text=formats.write(Game(7).start, "digits"))
    player.send("paste", text="my shopping list")
    assert player.game.start == Position.deal(7, Rules(3))
    assert player.state["notice"]["isRefusal"]


def test_a_preview_says_what_was_understood_and_opens_nothing(seat):
    player, text = seat(5), "My 3 best moves\nGame #1 Draw 3\nAS>F AH>F"
    player.send("preview", text=text)
    assert player.state["preview"] == {
        "problem": None,
        "game": "Game #1",
        "rulesName": "Draw 3",
        "moves": 2,
        "challenge": None,
        "skipped": ["My 3 best moves"],
    }
    assert player.game.deal == 5
    player.send("paste", text=text)
    assert (player.game.deal, player.game.move_count, player.notice) == (1, 2, None)
    player.send("preview", text="Game #1\nKS>F")
    assert "line 2" in player.state["preview"]["problem"].lower()


def test_a_line_that_is_skipped_with_no_preview_is_named(seat):
    player = seat(5)
    player.send("open", deal="My 3 best moves\nGame #1\nAS>F")
    assert "My 3 best moves" in player.notice


@pytest.mark.parametrize(
    ("more", "seconds", "aids"),
    [
        ("&time=95", 95, []),
        ("&help=pasted", None, ["pasted"]),
        ("&time=null&help=coach.shown", None, ["coach", "shown"]),
    ],
)
def test_a_link_keeps_its_result_whether_pasted_typed_or_followed(seat, more, seconds, aids):
    query, pasted, typed, followed = f"deal=5&draw=3&moves=120{more}", seat(1), seat(1), seat(1)
    pasted.send("paste", text=f"https://example.org/?{query}")
    typed.send("open", deal=f"https://example.org/?{query}")
    followed.send("address", fields=dict(parse_qsl(query)))
    for player in (pasted, typed, followed):
        state = player.reloaded().state
        assert state["challenge"] == {"moves": 120, "seconds": seconds, "aids": aids}
        assert (state["query"], state["earlierWin"]) == ("deal=5&draw=3", None)


def test_a_result_is_never_shown_without_help_that_this_release_does_not_know(seat):
    player = seat(1)
    player.send("address", fields={"deal": "5", "moves": "99", "help": "undo.oracle"})
    assert (player.state["challenge"], "cannot be read" in player.notice) == (None, True)


def test_a_link_to_a_deal_that_i_have_won_shows_my_result_too(seat):
    player = seat(2)
    player.play(winning_line(2), seconds=80)
    player.send("new")
    player.send("address", fields={"deal": "2", "moves": "99"})
    assert player.state["earlierWin"] == {"moves": len(winning_line(2)), "seconds": 80, "aids": []}


def test_the_game_field_reads_what_the_menu_does_and_restarts_nothing(seat):
    player = seat(1)
    player.send("open", deal="Game #12 Draw 3")
    player.play("draw")
    player.send("open", deal="12")
    assert player.game.position == Position.deal(12, Rules(3)).after("draw")


def test_a_title_that_names_a_rule_lets_the_player_choose(seat):
    player, text = seat(1), f"Draw 3 please\n{formats.write(Game(7).start, 'digits')}"
    player.send("preview", text=text)
    asked = player.state["preview"]
    assert (asked["problem"], asked["choices"][0]["label"]) == (
        "Which rules does 'Draw 3 please' mean?",
        "Draw 3",
    )
    player.send("paste", text=text)
    assert (player.game.deal, player.state["notice"]["isRefusal"]) == (1, True)
    player.send("paste", text=text, rules=asked["choices"][0]["rules"])
    assert player.game.start == Position.deal(7, Rules(3))


def test_a_game_with_unknown_cards_is_told_where_to_go(seat):
    player = seat(1)
    player.send("preview", text=str(players.View(7)))
    assert "klondike-widget hint" in player.state["preview"]["problem"]


def test_a_refused_text_is_not_sent_back(seat):
    player = seat(1)
    for task in ("preview", "paste", "import"):
        player.send(task, text="my thesis " * 100_000)
        assert len(json.dumps(player.state)) < 5000


def test_pasted_moves_count_as_help_and_carry_no_time(seat):
    player, (*most, last) = seat(1), winning_line(2)
    player.send("paste", text=f"Game #2\n{' '.join(map(str, most))}")
    player.play([last], seconds=3)
    state = player.state
    assert (state["isWon"], state["aids"]) == (True, ["pasted"])
    assert (state["isTimed"], state["seconds"], player.record.fewest_moves) == (False, 0, None)


def test_undo_brings_back_the_games_that_new_game_replaced(seat):
    player = seat(1)
    assert not player.state["canUndo"]
    player.play("draw", seconds=8)
    player.send("new")
    second = player.game
    player.send("new")
    player.send("undo")
    assert (player.game, player.state["canUndo"]) == (second, True)
    player.send("undo")
    assert (player.game.deal, player.game.move_count, player.state["seconds"]) == (1, 1, 8)
    player.send("undo"), player.send("undo")
    assert (player.game.deal, player.game.move_count, player.state["canUndo"]) == (1, 0, False)


def test_two_goes_at_one_deal_can_be_told_apart(seat):
    player = seat(1)
    for move in ("draw", "AS>F"):
        player.play(move)
        player.send("restart")
    assert [row["label"] for row in player.state["setAside"]] == [
        "Back to Game #1 (Draw 1), move 1 (go 2 of 2)",
        "Back to Game #1 (Draw 1), move 1 (go 1 of 2)",
    ]


def test_a_rule_of_ones_own_can_be_chosen_again(seat):
    own = Rules(spaces=lambda card: card.is_red)
    player = seat(1, own)
    player.send("rules", spaces="any")
    assert player.state["ownRules"] == {"build": False, "spaces": True}
    player.send("rules", spaces="own")
    assert player.game.rules == own

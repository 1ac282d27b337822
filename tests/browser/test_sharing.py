"""The win panel, links between friends, and text copied and pasted."""

import re

from playwright.sync_api import expect

from klondike_widget import Game, Position, Rules
from tests.positions import ONE_FROM_WINNING, winning_line

SITE = "https://cards.example/klondike/"


def copied(board, what):
    expect(board.toast).to_contain_text(f"The {what} is copied")
    return board.page.evaluate("navigator.clipboard.readText()")


def test_with_no_site_a_result_holds_python_that_runs_and_no_token(lab, server):
    board = lab.show("Klondike(rules=Rules(3, passes=50))")
    lab.page.evaluate("token => history.replaceState(null, '', `?token=${token}`)", server.token)
    moves, score = lab.run(
        "board.deal = 2; board.hint(); board.play(solve(board.position).moves)",
        "[board.move_count, board.score]",
    )
    figures = f"Moves {moves}.*Score {score}"
    expect(board.win).to_contain_text(
        re.compile(
            f"Game #2 · Draw 3.*{figures}Par .*With hints · moves played by PythonWon 1 of 1"
        )
    )
    board.press("Copy result")
    expect(board.button("Copied")).to_be_visible()
    *result, link, python = copied(board, "result").splitlines()
    par = re.search(r"Par (\d+)", board.win.inner_text())[1]
    assert result[1] == f"Won in {moves} moves, standard score {score}, par {par}"
    query = rf"\?deal=2&draw=3&passes=50&moves={moves}&help=hints.script"
    assert re.fullmatch(rf"On this computer: {server.origin}/lab/tree/[\w.-]+{query}", link)
    imports, opening = python.split("; ")
    names = {}
    exec(imports, names)
    friends = eval(opening, names)
    friends.close()
    assert friends.position == Position.deal(2, Rules(3, passes=50))
    lab.page.evaluate("history.replaceState(null, '', location.pathname)")
    board.press("Deal another")
    expect(board.win).to_be_hidden()


def test_a_friend_follows_the_link_and_sees_both_results(kernel):
    line = winning_line(2)
    board = kernel.show(f"Klondike(2, site={SITE!r}); board.play({line!r})")
    board.press("Copy result")
    link = copied(board, "result").splitlines()[-1]
    assert link == f"{SITE}?deal=2&draw=1&moves={len(line)}&help=script"

    query = link.removeprefix(SITE) + "&time=75"
    kernel.page.evaluate("query => history.replaceState(null, '', query)", query)
    board = kernel.show("Klondike(rules=Rules(3, passes=1))", setup="board.close()")
    board.expect(Position.deal(2), 0)
    kernel.page.evaluate("history.replaceState(null, '', location.pathname)")
    result = f"{len(line)} moves and 1:15 (moves played by Python)"
    expect(board.toast).to_have_text(f"Your friend won this deal in {result}.")
    kernel.run(f"board.play(['draw'] * 25, {line!r})")  # once round the stock first
    rows = board.win.get_by_role("row")
    expect(rows).to_have_text(["YouFriend", f"Moves{len(line) + 25}{len(line)}", "Time–1:15"])
    expect(board.win.locator("[data-best]")).to_have_text([str(len(line))])
    expect(board.win).to_contain_text("Friend: No undo, hints or coach · moves played by Python")
    board.press("Restart deal")
    expect(board.toast).to_contain_text(f"You won it in {len(line) + 25} moves (moves played by")


def test_the_result_can_be_copied_after_the_panel_is_closed(kernel, either_hand):
    board = kernel.show(f"Klondike({ONE_FROM_WINNING!r})")
    board.tap("KH")
    board.press("Close", within=board.win)
    board.press("Copy result", within=board.toast)
    assert "Won in 1 move" in copied(board, "result")
    board.press("Undo")
    expect(board.button("Copy result")).to_be_hidden()


def test_the_panel_has_the_level_and_the_record_of_these_rules(kernel):
    *line, last = winning_line(2, 3)
    board = kernel.show(
        f"Klondike(2); board.play({winning_line(2)!r}); board.draw_count = 3; board.play({line!r})"
    )
    board.play(last)
    expect(board.win).to_contain_text("Won 1 of 1 in Draw 3")
    assert kernel.value("board.record.won") == 2
    expect(board.win).to_contain_text(f"rated {kernel.value('difficulty(board.game.start).level')}")


def test_the_menu_copies_the_position_or_the_game_and_opens_either(kernel, either_hand):
    board, game = kernel.show("Klondike(1, 3); board.play('AS>F', 'draw')"), Game(1, Rules(3))
    game.play("AS>F", "draw")
    texts = {}
    for what in ("position", "game"):
        board.press("Options")
        board.press(f"Copy the {what}")
        texts[what] = copied(board, what)
    assert texts == {"position": str(game.position), "game": str(game)}

    panel = board.root.get_by_role("dialog", name="Open pasted text")
    kernel.run("board.deal = 5")
    board.press("Options")
    board.press("Open pasted text…")
    kernel.page.keyboard.press("Control+v")
    board.press("Open", within=panel)
    expect(panel).to_be_hidden()
    board.expect(game.position, 2)


def test_pasted_text_that_is_refused_stays_to_be_mended(kernel):
    board = kernel.show("Klondike(1)")
    panel = board.panel("Open pasted text")
    good = str(Position.deal(7))
    board.press("Options")
    board.press("Open pasted text…")
    panel.get_by_role("textbox").fill(good.replace("KS", "1S"))
    expect(panel.locator("[data-refusal]")).to_contain_text("1S")
    expect(board.button("Open")).to_be_disabled()
    expect(panel.get_by_role("textbox")).to_have_value(good.replace("KS", "1S"))
    panel.get_by_role("textbox").fill(good)
    board.press("Open", within=panel)
    board.expect(Position.deal(7), 0)


def test_the_menu_shows_what_it_understood_before_it_opens_text(kernel):
    board = kernel.show("Klondike(1)")
    board.press("Options")
    board.press("Open pasted text…")
    kernel.page.keyboard.type("<b>My 3 best games\nGame #12 Draw 3\ndraw draw")
    expect(board.panel("Open pasted text").get_by_role("definition")).to_have_text(
        ["Game #12", "Draw 3", "2", re.compile("<b>My 3 best games")]
    )
    assert kernel.value("board.deal") == 1
    board.press("Open")
    board.expect(Position.deal(12, Rules(3)).after("draw").after("draw"), 2)


def test_the_menu_lets_the_player_choose_the_rule_that_a_title_names(kernel):
    board = kernel.show("Klondike(1)")
    panel = board.panel("Open pasted text")
    board.press("Options")
    board.press("Open pasted text…")
    panel.get_by_role("textbox").fill("Draw 3 please\nGame #12")
    expect(board.button("Open")).to_be_disabled()
    board.press("Draw 3", within=panel)
    board.press("Open")
    board.expect(Position.deal(12, Rules(3)), 0)


def test_help_links_to_the_manual_where_the_site_is_known(kernel):
    board = kernel.show(f"Klondike(1, site={SITE!r})")
    board.press("Help")
    link = board.root.get_by_role("link", name="The manual")
    expect(link).to_have_attribute("href", f"{SITE}manual/index.html")


def test_a_copied_result_is_read_back_whole(kernel):
    line = winning_line(2)
    board = kernel.show(f"Klondike(2); board.play({line!r})")
    expect(board.win).to_contain_text("Par")
    board.press("Copy result")
    copied(board, "result")
    kernel.run("board.deal = 5")
    board.press("Options")
    board.press("Open pasted text…")
    kernel.page.keyboard.press("Control+v")
    expect(board.panel("Open pasted text").get_by_role("definition")).to_have_text(
        ["Game #2", "Draw 1", "None played", f"{len(line)} moves (moves played by Python)"]
    )


def test_pasted_moves_count_as_help_and_carry_no_time(kernel):
    *line, last = winning_line(2)
    game = Game(2)
    game.play(line)
    board = kernel.show(f"Klondike(1, site={SITE!r})")
    board.paste(str(game))
    board.expect(game.position, len(line))
    board.play(last)
    board.press("Copy result")
    _, won, aids, link = copied(board, "result").splitlines()
    assert won.startswith(f"Won in {len(line) + 1} moves, ")
    query = f"?deal=2&draw=1&moves={len(line) + 1}&help=pasted"
    assert (aids, link) == ("With pasted moves", SITE + query)
    expect(board.win.locator("[data-figure=time]")).to_be_hidden()

"""The day's deal, its calendar and the statistics."""

import datetime

from playwright.sync_api import expect

from klondike_widget import Game, Position, Rules, daily_deal
from tests.positions import winning_line

WIN = "board.play(solve(board, max_nodes=100_000).moves)"


def two_games(kernel):
    """A board that has won Game #2 in Draw 1 and left Game #7 in Draw 3, and has a new deal."""
    won, left = f"board.play({winning_line(2)!r})", "board.deal = 7; board.draw_count = 3"
    return kernel.show(f"Klondike(2); {won}; {left}; board.play('draw'); board.deal = 1")


def test_the_days_deal_is_one_tap_away_and_the_calendar_keeps_the_streak(kernel):
    board = kernel.show("Klondike(1, 3)")
    board.press("Daily deal")
    expect(board.root.locator(".kw-deal")).to_have_text("Today’s deal")
    board.press("Daily deal")
    calendar = board.panel("Deal of the day")
    shown = calendar.locator("[aria-current]").get_attribute("data-day")
    today = datetime.date.fromisoformat(shown)
    assert abs(today - datetime.date.today()).days <= 1  # midnight may pass
    expect(board.deal).to_have_value(str(daily_deal(today, Rules(3))))
    expect(calendar.locator("[data-day]:enabled")).to_have_count(today.day)
    expect(calendar.locator("[data-figure] b")).to_have_text(["0", "0", "0"])

    kernel.run(WIN)
    expect(board.win).to_contain_text(f"deal of the day, {today.day} {today:%B %Y}")
    expect(board.button("Daily deal")).to_have_attribute("data-won", "")
    board.press("Calendar")
    expect(calendar.locator("[data-won]")).to_have_attribute("data-day", shown)

    yesterday = today - datetime.timedelta(1)
    if today.day == 1:
        board.press("Previous month")
    calendar.locator(f'[data-day="{yesterday}"]').click()
    expect(board.deal).to_have_value(str(daily_deal(yesterday, Rules(3))))
    expect(board.root.locator(".kw-deal")).to_contain_text(f"Deal of {yesterday.day} ")
    kernel.run(WIN)
    board.press("Calendar")
    expect(calendar.locator("[data-figure] b")).to_have_text(["2", "2", "2"])


def test_statistics_list_the_games_to_play_or_review_again(kernel):
    board = two_games(kernel)
    assert board.record() == {"played": "2", "won": "50%", "streak": "0", "longest": "1"}
    board.press("Stats")
    panel = board.panel("Statistics")
    expect(panel.get_by_role("img")).to_have_accessible_name("From 100% to 50%")
    expect(panel.get_by_role("row", name="Draw 1")).to_contain_text("1 of 1")
    expect(panel.get_by_role("row", name="Draw 3")).to_contain_text("0 of 1")
    games = panel.get_by_role("listitem")
    expect(games).to_contain_text(["Game #7 Not won", "Game #2 Won"])
    expect(games.last).to_contain_text("moves played by Python")

    board.press("Review Game #7")
    game = Game(7, Rules(3))
    game.play("draw")
    board.expect(game.position, 1)
    expect(board.toast.get_by_role("button", name="Why?")).to_be_visible()
    board.press("Stats")
    board.press("Play Game #2")
    expect(board.deal).to_have_value("2")
    board.expect(Position.deal(2), 0)
    assert board.record()["played"] == "2"


def test_the_record_is_exported_reset_after_a_question_and_imported_once(kernel, tmp_path):
    board = two_games(kernel)
    board.press("Stats")
    panel = board.panel("Statistics")
    played = panel.locator("[data-figure=played] b")
    with kernel.page.expect_download() as download:
        board.press("Export")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    for answer, left in ("Keep it", "2"), ("Erase the record", "0"):
        board.press("Reset…")
        expect(board.button("Keep it")).to_be_focused()
        board.press(answer)
        board.settle()
        expect(played).to_have_text(left)

    def choose(path):
        with kernel.page.expect_file_chooser() as chooser:
            board.press("Import…")
        chooser.value.set_files(path)

    choose(file)
    expect(panel.locator(".kw-toast")).to_contain_text("2 games")
    for lines, reason in (1, "Nothing was imported"), (10**6, "too large"):
        (wrong := tmp_path / "list.txt").write_text("eggs, flour\n" * lines)
        choose(wrong)
        expect(panel.locator("[data-tone=refusal]")).to_contain_text(reason)
    choose(file)
    expect(panel.locator("[data-tone=refusal]")).to_be_hidden()
    expect(played).to_have_text("2")

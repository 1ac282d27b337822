"""The games that a page has saved in its browser's storage."""

from klondike_widget.session.record.autosave import read_autosave
from tests.waiting import wait_until


def saved_games(page):
    """The position and the move count in each save."""
    entries = page.evaluate("({ ...localStorage })")
    texts = [text for key, text in entries.items() if key.startswith("klondike-save")]
    steps = [read_autosave(text).attempt.progress.now for text in texts]
    return [(step.position, step.count) for step in steps]


def wait_for_save(page, position, moves):
    """A move is shown first and saved next, so a test that reloads must wait for the save."""
    wait_until(lambda: (position, moves) in saved_games(page), "the save")

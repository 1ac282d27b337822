"""Whatever the page sends, it is answered, and the session can still be shown and saved."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from klondike_widget import Game
from klondike_widget.session.attempt import Options
from klondike_widget.session.record.autosave import read_autosave, write_autosave
from klondike_widget.session.session import Session
from tests.session.conftest import Seat

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("deal"), inner),
    max_leaves=3,
)
TASKS = "move tap undo redo hint restart new open rules back address rewind show stop clock"
TASKS += " seek finish review paste copy option dismiss edit swap place turn play cancel"
TASKS += " preview calendar statistics export import reset again revisit daily why try retry"
FIELDS = "move card deal draw passes take_back key fields seconds to text what name value build"
FIELDS += " other pile today day id number rules"
VALUES = JSON | st.sampled_from(["draw", "AS>F", "1", "3", "KS", "game", "coach", "2027-01-05"])
MESSAGES = st.dictionaries(st.sampled_from(FIELDS.split()), VALUES)
ANY_TASK = st.sampled_from(TASKS.split()) | JSON


@pytest.mark.slow
@given(st.data())
def test_any_message_is_answered_and_breaks_nothing(data):
    player = Seat(Session(Session.fresh(Game(1), Options())))
    for serial in range(5):
        message, task = data.draw(MESSAGES), data.draw(ANY_TASK)
        message |= {"do": task, "view": "v", "serial": serial, "game": player.state["key"]}
        player.page.receive(message)
        assert task == "clock" or player.state["answered"] == {"v": serial}
        player.page.receive(data.draw(JSON))
        assert player.state["notice"]["isRefusal"]
        assert 0 <= player.state["seconds"] < 10**8
    assert read_autosave(write_autosave(player.session.saved))[1:] == player.session.saved[1:]

"""The bot as it ships: the other tests switch off its deferring and its pacing of requests."""

import pytest

from tests.positions import player, position
from tests.simulated import press


@pytest.fixture
def unhurried(monkeypatch):
    """Only so that a stall of the machine costs no game time."""
    monkeypatch.setattr("bot.runtime.stopwatch.ASLEEP_AFTER", 3600)


async def test_a_live_private_window_passes_after_a_minute_with_closed_dms(room):
    room.close_dms()
    start = position(player("Medic"), player("Scientist", hand=["Airlift"]), open_hands=False)
    await room.begin_at(start, pace="live")
    ana = room.people[0]
    await room.slash(ana, "move", city="santiago")
    await press(ana, room.table_message(), "End turn")
    assert "press **My hand**" in room.public()[-1].content

    await room.env.advance_time(58)
    assert (await room.table()).turn == 1
    await room.env.advance_time(4)
    assert "your turn as the **Scientist**.\n-# Turn 2 ·" in room.table_message().content

"""A review or a replay that has to wait for the worker."""

import asyncio
from unittest.mock import patch

import pytest

from bot.host.options import DAY, HOUR
from bot.runtime.worker import Worker
from tests.bot.discord.places import Place, lost
from tests.positions import position
from tests.simulated import last, press, words

pytestmark = pytest.mark.usefixtures("short_games")


@pytest.fixture
def stalled():
    """The worker has no spare moment until this is stopped."""

    async def never(self, thought):
        await asyncio.sleep(DAY)

    patcher = patch.object(Worker, "run_when_idle", never)
    patcher.start()
    yield patcher
    patch.stopall()


async def test_a_replay_that_waits_for_the_worker_holds_back_no_other_games_reminder(room):
    ana, ben = room.people[:2]
    ending, run = Place(room, room.guild.create_text_channel("ending")), Worker.run

    async def busy(self, *job):
        await asyncio.sleep(DAY)
        return await run(self, *job)

    await room.begin_at(position())
    await room.slash(ana, "pandemic configure", reminder="1h")
    latest = room.public()[-1]
    with patch.object(Worker, "run", busy):
        assert (await ending.win(ana, ben)).status == "finished"
        await room.env.advance_time(HOUR + 60)
    assert room.pings_after(latest) == [[0]]


async def test_a_review_shows_that_it_is_working_is_made_after_a_restart_and_is_then_kept(room, stalled):
    ana, table = room.people[0], await lost(room)
    working = last(await room.slash(ana, "pandemic review"))
    assert "Reviewing the game's 3 turns" in words(working)
    assert "Results" in await room.say(ana, "pandemic stats")
    stalled.stop()
    await room.restart()
    assert await room.service.reviews.kept(table.id)
    stalled.start()
    await press(ana, working, "Check again")
    assert "the play cost" in words(working)

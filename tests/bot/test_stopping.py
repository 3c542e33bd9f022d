"""The gateway goes on reporting while the bot stops, and none of that may reach the closed database."""

import asyncio
from types import SimpleNamespace

import pytest

from benchmarks.loopback.model import PATIENCE
from bot.runtime.servers import Servers
from tests.simulated import simulated

NEWS = {
    "on_ready": (),
    "on_shard_ready": (0,),
    "on_guild_remove": (SimpleNamespace(id=1),),
    "on_guild_join": (SimpleNamespace(id=1),),
    "on_guild_channel_delete": (SimpleNamespace(id=2),),
    "on_raw_thread_delete": (SimpleNamespace(thread_id=3),),
}
WORK = ("reconcile", "left", "joined", "channel_deleted")


@pytest.mark.parametrize("event", NEWS)
async def test_news_is_cut_short_by_a_stop_and_ignored_after_it(tmp_path, monkeypatch, event):
    begun = []

    async def slowly(*_):
        begun.append(event)
        await asyncio.Event().wait()

    async with simulated(tmp_path) as room, asyncio.timeout(PATIENCE):
        bot = room.env.bot
        for name in WORK:
            monkeypatch.setattr(Servers, name, slowly)
        under_way = asyncio.create_task(getattr(bot, event)(*NEWS[event]))
        await asyncio.sleep(0)
        await bot.close()
        assert under_way.cancelled()
        await getattr(bot, event)(*NEWS[event])
        assert begun == [event]

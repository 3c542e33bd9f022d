"""People go before scheduled work, and nobody's typing holds up another's game."""

from benchmarks import fill_database
from benchmarks.loopback.server import until
from bot.discord.inbound import admission
from bot.discord.outbound.server_queues import MOST_AT_ONCE_IN_A_SERVER
from bot.host import choices
from tests.loopback.running_bot import hosted, is_refused, opening, reply


async def test_a_crowd_of_reminders_makes_nobody_wait_and_still_goes_out(tmp_path):
    async with hosted(tmp_path) as host:
        game, model = await host.game(), await host.game(reminder=3600)
        channels = [host.world.add_channel(model.guild) for _ in range(admission.MOST_LANES_AT_WORK + 10)]
        await host.bot.kill()
        fill_database.fall_due(host.bot.database, await model.stored(), [channel.id for channel in channels])
        slow = host.faults.hold(f"POST /channels/({'|'.join(str(channel.id) for channel in channels)})/")
        await host.bot.start()
        await until(lambda: len(host.sql("SELECT DISTINCT game FROM outbox")) == len(channels))
        await until(lambda: slow.struck == MOST_AT_ONCE_IN_A_SERVER)

        reminded = await host.game(reminder=1)
        await reminded.until(lambda table: table.waits[0].reminders and table.waits[0].told)

        assert not await is_refused(game.slash(0, "treat"))
        await game.end_turn()
        await game.delivered()
        model.channel = channels[-1]  # Its reminder is far back in the queue.
        await reply(model.slash(0, "treat"))
        await until(lambda: slow.struck > MOST_AT_ONCE_IN_A_SERVER)

        slow.end()
        await until(lambda: not host.sql("SELECT 1 FROM outbox"))
        assert all(sum(bool(m.pinged) for m in channel.messages) == 1 for channel in channels[:-1])


async def test_autocomplete_counts_toward_a_persons_limit(room, monkeypatch):
    await room.begin_at(opening())
    await room.env.advance_time(60)
    monkeypatch.setattr(admission, "REQUESTS_PER_MINUTE", 2)
    ana, ben, *_ = room.people
    assert [bool(await room.complete(ana, "move", "city")) for _ in range(3)] == [True, True, False]
    assert "over the limit" in await room.say(ana, "treat")
    assert await room.complete(ben, "rules", "topic")


async def test_autocomplete_reads_only_the_start_of_a_text_and_searches_once_for_a_position(
    room, monkeypatch
):
    await room.begin_at(opening(["Paris", "Sydney"], []))
    ana, searched = room.people[0], choices._reachable
    searched.cache_clear()
    for text in ("s", "sy", "syd" + " " * 100 + "x" * 5897):
        assert any("Sydney" in name for name in await room.complete(ana, "move", "city", text))
    assert searched.cache_info().misses == 1
    await room.slash(ana, "move", city="Miami")
    assert "Bogotá · 1 action" in (await room.complete(ana, "move", "city", "bog"))[0]

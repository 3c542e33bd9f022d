"""The real bot starts on a database of the first format, with that release's messages still in Discord."""

import shutil

from benchmarks.loopback.model import MEMBER, Channel, Guild, Message, User, Version
from benchmarks.loopback.process import BotProcess
from benchmarks.loopback.server import Loopback, until
from benchmarks.players.read_messages import control, decision
from tests.bot.host.table_driver import STRANGER, A, B, C, D
from tests.bot.store.old_databases import FIXTURE, SEEN
from tests.bot.store.service_driver import GUILD, sql
from tests.loopback.running_bot import PATIENCE, is_refused


def restore(world):
    guild = world.guilds[GUILD] = Guild(GUILD)
    for number in (A, B, C, D, STRANGER):
        user = world.users[number] = User(number, "player", guilds={guild: MEMBER})
        user.dm = world.channels[number + 100] = Channel(number + 100, recipient=user)
    for seen in SEEN["messages"]:
        if seen["table"] not in world.channels:
            guild.channels.append(world.channels.setdefault(seen["table"], Channel(seen["table"], guild)))
        channel, version = (
            world.channels[seen["channel"]],
            Version(0, seen["content"], (), seen["components"]),
        )
        channel.messages.append(Message(seen["message"], channel, [version], frozenset()))
        world.messages[seen["message"]] = channel.messages[-1]


async def test_leftover_prompts_go_their_people_are_called_and_old_buttons_work(tmp_path, monkeypatch):
    monkeypatch.setattr("benchmarks.loopback.interactions.ACK_SECONDS", PATIENCE)
    path = shutil.copy(FIXTURE, tmp_path / "games.db")
    # The games were played apart. By the latest one's clock, the others would be shelved.
    sql(path, "UPDATE games SET snapshot = json_set(snapshot, '$.touched', (SELECT reading FROM clock))")
    async with Loopback() as discord:
        discord.rates.buckets.clear()
        restore(world := discord.world)
        async with BotProcess(discord, path, launcher="tests.loopback.patient_bot") as bot:
            untold = (
                "SELECT 1 FROM games, json_each(snapshot, '$.waits') WHERE status = 'playing' "
                "AND NOT json_extract(snapshot, '$.paused') AND json_extract(value, '$.told') IS NULL"
            )
            await until(lambda: not sql(path, f"SELECT 1 FROM outbox UNION {untold}"))
            prompts = [seen for seen in SEEN["messages"] if seen["slot"] == "prompt"]
            assert {bool(seen["to"]) for seen in prompts} == {True, False}
            assert all(world.messages[seen["message"]].deleted for seen in prompts)

            sample = next(each for each in SEEN["controls"] if ":answer:" in each["id"])
            channel = world.channels[sample["channel"]]
            (table,) = [message for message in channel.history() if decision(message.now)]
            assert table.pinged
            old = next(m for m in channel.messages if control(m.versions[0], "answer"))
            no, user = control(old.versions[0], "answer", 0), world.users[min(table.pinged)]
            assert not await is_refused(discord.people.click(user, table, no, seen=old.versions[0]))
            await until(lambda: not any(control(message.now, "answer") for message in channel.history()))
            assert " ERROR " not in bot.log.read_text("utf-8")

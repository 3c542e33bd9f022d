"""Learn to play in the whole bot: where the game goes, and what it leaves alone."""

from unittest.mock import AsyncMock

import pytest

from bot.host.options import Options
from bot.runtime.worker import Worker
from engine.record import replay
from tests.simulated import choose, controls, id_of, last, press, words


async def from_help(room, person):
    return await press(person, last(await room.slash(person, "pandemic help")), "Learn to play")


async def test_a_lobby_of_one_becomes_the_lesson_which_survives_restarts_and_counts_for_nothing(
    room, monkeypatch
):
    ana, thinking = room.people[0], AsyncMock()
    monkeypatch.setattr(Worker, "run", thinking)
    await room.slash(ana, "pandemic start", difficulty="heroic", pace="live")
    before = await room.say(ana, "pandemic stats")
    await press(ana, room.table_message(), "Learn to play")
    assert "You are the Scientist" in words(room.table_message())
    assert not room.channel.threads and not any("is forming" in each.content for each in room.public())

    await choose(ana, room.table_message(), "Go to", "Miami")
    await press(ana, room.table_message(), "Treat")
    colored = [each["label"] for each in controls(room.table_message()) if each.get("style", 2) != 2]
    assert colored == ["Fly or go far…"]
    where = last(await press(ana, room.table_message(), "Fly or go far"))
    assert "Open **🔳 black cities…** and choose" in words(where)
    ways = last(await choose(ana, where, "🔳", "Algiers"))
    assert "Press **1. Direct flight" in words(ways)
    private = last(await press(ana, ways, "1."))
    assert private.ephemeral and "choose **🔳 Cairo**" in words(private)

    await room.restart()
    assert "2 of 8" in words(last(await room.slash(ana, "board")))
    await choose(ana, room.table_message(), "Go to", "Cairo")
    await press(ana, room.table_message(), "End turn")
    assert "An outbreak!" in words(room.table_message())
    await press(ana, room.table_message(), "Build")
    await choose(ana, room.table_message(), "Go to", "Khartoum")
    await room.slash(ana, "share")
    await press(ana, room.table_message(), "Treat")
    await press(ana, room.table_message(), "End turn")

    await room.restart()
    assert "An Epidemic!" in words(room.table_message())
    await press(ana, room.table_message(), "Play One Quiet Night")
    await choose(ana, room.table_message(), "Go to", "Cairo")
    await press(ana, room.table_message(), "Cure")
    assert "You know the game now" in words(room.public()[-1])
    record = replay(room.file_of(last(await room.slash(ana, "pandemic export"))))
    assert (record.refusal, record.final.ending) == (None, "won")
    assert await room.say(ana, "pandemic stats") == before
    thinking.assert_not_called()  # So no change to the trained player can change the lesson.

    await press(ana, room.table_message(), "Play a full game")
    table = await room.table()
    assert (table.status, table.guided, table.options) == ("lobby", False, Options())
    assert [(player.user, player.computer) for player in table.players] == [(ana.id, False), (None, True)]


async def test_help_begins_it_in_a_free_channel_and_only_once(room):
    ana = room.people[0]
    await from_help(room, ana)
    table = await room.table()
    assert (table.guided, table.status, len(room.public())) == (True, "playing", 1)
    assert "You are the Scientist" in words(room.table_message())
    assert f"going on in <#{room.channel.id}>" in await room.refused(from_help(room, ana))
    assert not room.channel.threads


@pytest.mark.parametrize("taken_by", ["a teammate", "a guest", "a stranger", "a game"])
async def test_a_table_that_others_would_miss_stays_and_the_lesson_gets_a_thread(room, taken_by):
    ana, ben = room.people[:2]
    await room.slash(ben if taken_by == "a stranger" else ana, "pandemic start")
    button = id_of(room.table_message(), "Learn to play")
    if taken_by == "a guest":
        await room.slash(ana, "pandemic invite", player=ben)
    elif taken_by != "a stranger":
        await press(ben, room.table_message(), "Join")
    if taken_by == "a game":
        await press(ben, room.table_message(), "Begin")
    before = await room.table()
    answer = last(await room.send_control(ana, button))
    (thread,) = room.channel.threads
    assert (await room.table(), f"<#{thread.id}>" in answer.content) == (before, True)
    room.channel = thread
    (message,) = room.public()
    assert ("You are the Scientist" in words(message), room.pinged(message)) == (True, [0])
    assert (await room.table()).people == [ana.id]


async def test_without_a_thread_it_says_why_and_changes_nothing(room):
    await room.begin()
    room.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    assert "would not make a thread" in await room.refused(from_help(room, room.people[2]))

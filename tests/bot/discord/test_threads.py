"""Games in threads of one channel, their cards, and the list of a server's tables."""

import asyncio

import discord

from bot.features.threads.placement import PATIENCE
from bot.host.options import DAY, MINUTE, Options
from engine.pieces import CARD_NAMES, Role
from tests.bot.discord.places import cards, said_in, set_lock, table_in
from tests.positions import player, position
from tests.simulated import answers, dealing, id_of, labels, last, press, words


async def in_a_thread(room, opener, **options):
    await room.slash(opener, "pandemic start", thread=True, **options)
    return max(room.channel.threads, key=lambda thread: thread.id)


async def test_one_card_follows_a_game_from_its_lobby_to_its_result_and_spoils_nothing(room):
    ana, ben, cleo = room.people[:3]
    answer = last(await room.slash(ana, "pandemic start", thread=True))
    (thread,), (card,) = room.channel.threads, cards(room)
    assert (answer.ephemeral, f"<#{thread.id}>" in answer.content) == (True, True)
    assert [room.pinged(message) for message in (*said_in(room, thread), card)] == [[0], []]
    assert ("3 free seats" in card.content, labels(card)) == (True, ["Join", "Open the table"])
    assert "already have a seat" in last(await press(ana, card, "Join")).content

    seated, join = last(await press(ben, card, "Join")), id_of(card, "Join")
    assert (seated.ephemeral, f"<#{thread.id}>" in seated.content) == (True, True)
    assert f"<@{ana.id}> · <@{ben.id}>" in card.content
    assert f"<@{ben.id}>" in said_in(room, thread)[-1].content

    await room.restart()
    blue = ["Atlanta", "Paris", "London", "Essen"]
    with dealing(position(player("Scientist", hand=blue), player("Medic"), cured=["yellow", "black", "red"])):
        await ana.slash(thread, "pandemic begin")
    assert ("**Turn 1**" in card.content, labels(card)) == (True, ["Open the table"])
    assert "no free seat" in last(await room.send_control(cleo, join)).content
    outside = words(card) + await room.say(cleo, "pandemic tables")
    await ana.slash(thread, "cure")
    assert "**Won in turn 1**" in card.content
    assert [message.id for message in room.public()[1:]] == [card.id]  # After Discord's own notice.
    assert not [name for name in (*Role, *CARD_NAMES) if name in outside + words(card)]
    assert not card.attachments


async def test_a_taken_channel_offers_a_thread_with_the_same_settings_once(room):
    ana, ben = room.people[:2]
    await room.slash(ana, "pandemic start")
    refusal = last(await room.slash(ben, "pandemic start", difficulty="heroic", pace="live", quick=True))
    assert (refusal.ephemeral, room.channel.threads) == (True, [])
    again = id_of(refusal, "Start in a thread")
    await press(ben, refusal, "Start in a thread")
    assert "just opened a lobby" in last(await room.send_control(ben, again)).content
    (thread,) = room.channel.threads
    table = await table_in(room, thread)
    assert table.people == [ben.id]
    assert table.options == Options(
        difficulty="heroic", pace="live", hands="open", prompts="when-it-matters", consent="standing"
    )
    assert (await room.table()).people == [ana.id]


async def test_a_moderator_makes_threads_a_channels_default(room, moderator):
    ana, ben, cleo = room.people[:3]
    assert "Only a moderator" in await room.say(ana, "pandemic threads", default=True)
    assert "get a thread each" in await room.say(moderator, "pandemic threads", default=True)
    await room.restart()
    await room.slash(ana, "pandemic start")
    assert (len(room.channel.threads), await room.service.games.in_channel(room.channel.id)) == (1, None)
    assert "is forming" in await room.say(ben, "pandemic start", thread=False)
    await room.slash(moderator, "pandemic threads", default=False)
    assert "already has a game" in await room.say(cleo, "pandemic start")


async def test_where_no_thread_can_be_made_the_game_is_played_in_place(room, moderator):
    ana, ben = room.people[:2]
    denied = {room.env.bot.user: discord.PermissionOverwrite(create_public_threads=False)}
    channel = room.guild.create_text_channel("plain", overwrites=denied)
    lobby, note = answers(await ana.slash(channel, "pandemic start", thread=True))
    assert ("is forming" in lobby.content, lobby.ephemeral, note.ephemeral) == (True, False, True)
    assert "I need **Create Public Threads**" in note.content
    refusal = last(await ben.slash(channel, "pandemic start"))
    assert ("**Create Public Threads**" in refusal.content, labels(refusal)) == (True, ["Find a seat"])
    refusal = last(await moderator.slash(channel, "pandemic threads", default=True))
    assert "**Create Public Threads**" in refusal.content

    room.env.inject_error("POST", f"/channels/{room.channel.id}/threads", status=400, code=160006)
    lobby, note = answers(await room.slash(ben, "pandemic start", thread=True))
    assert ("is forming" in lobby.content, "would not make a thread" in note.content) == (True, True)


async def test_one_person_cannot_fill_a_channel_with_threads(room):
    for _ in range(3):
        thread = await in_a_thread(room, room.people[0])
    assert "Begin or leave one" in await room.say(room.people[0], "pandemic start", thread=True)
    assert len(room.channel.threads) == 3
    await room.people[0].slash(thread, "pandemic leave")
    assert "Closed before it began" in cards(room)[-1].content
    assert (await in_a_thread(room, room.people[0])).id != thread.id


async def test_a_deleted_card_loses_nothing_and_comes_back(room):
    ana, ben = room.people[:2]
    await in_a_thread(room, ana)
    (card,) = cards(room)
    join = id_of(card, "Join")
    room.env.backend.delete_message(room.channel.id, card.id)
    assert "You have a seat" in last(await room.send_control(ben, join)).content
    (card,) = cards(room)
    assert "2 free seats" in card.content


async def test_a_card_offers_a_vacant_seat_and_drops_whoever_is_forgotten(room):
    ana, ben, cleo = room.people[:3]
    thread = await in_a_thread(room, ana)
    (card,) = cards(room)
    await press(ben, card, "Join")
    with dealing(position(player("Scientist"), player("Medic"))):
        await ana.slash(thread, "pandemic begin")
    await press(ben, last(await room.slash(ben, "pandemic forget-me")), "Forget me")
    assert ("1 vacant seat" in card.content, str(ben.id) in card.content) == (True, False)
    await ana.slash(thread, "move", city="miami")
    await press(cleo, card, "Join")
    assert (await table_in(room, thread)).people == [ana.id, cleo.id]

    await room.env.advance_time(30 * DAY + MINUTE)
    assert "Shelved" in cards(room)[0].content
    await ana.slash(room.guild.create_text_channel("elsewhere"), "pandemic resume")
    assert cards(room) == []


async def test_the_list_has_only_tables_in_sight_and_those_with_room_first(room):
    ana, ben, cleo, dev, eve = room.people
    await room.begin()
    thread = await in_a_thread(room, cleo)
    hidden = {room.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden |= {each: discord.PermissionOverwrite(view_channel=True) for each in (dev, room.env.bot.user)}
    staff = room.guild.create_text_channel("staff", overwrites=hidden)
    await dev.slash(staff, "pandemic start")
    private = room.env.backend.create_thread(room.channel.id, "private", ben.id, type=12)
    await ben.slash(next(t for t in room.channel.threads if t.id == private.id), "pandemic start")

    listed = last(await room.slash(eve, "pandemic tables"))
    assert listed.ephemeral
    assert [line.split(" · ")[0] for line in listed.content.splitlines()[1:]] == [
        f"1. <#{thread.id}> **lobby, 3 free seats**",
        f"2. <#{room.channel.id}> **turn 1**",
    ]
    assert labels(listed) == ["Join 1"]
    assert f"<#{private.id}>" in await room.say(ben, "pandemic tables")
    devs = last(await room.slash(dev, "pandemic tables"))
    assert f"1. <#{staff.id}>" in devs.content
    assert "cannot see" in last(await room.send_control(eve, id_of(devs, "Join 1"))).content
    far = room.env.create_guild()
    abroad = far.add_member(room.env.create_user("abroad")), id_of(listed, "Join 1")
    assert (
        "cannot see" in last(await room.send_control(*abroad, channel=far.create_text_channel("x"))).content
    )

    offer = last(await ana.slash(room.guild.create_text_channel("chat"), "pandemic join"))
    assert (f"<#{thread.id}>" in offer.content, f"<#{room.channel.id}>" in offer.content) == (True, False)
    await press(ana, offer, "Join 1")
    assert (await table_in(room, thread)).people == [cleo.id, ana.id]


async def test_a_thread_that_discord_delays_comes_once_and_with_its_table(room, monkeypatch):
    ana, create = room.people[0], discord.TextChannel.create_thread

    async def slowly(channel, **how):
        await asyncio.sleep(30 * PATIENCE)
        return await create(channel, **how)

    monkeypatch.setattr(discord.TextChannel, "create_thread", slowly)
    monkeypatch.setattr("bot.features.threads.placement.PATIENCE", 0)
    answer = last(await room.slash(ana, "pandemic start", thread=True))
    assert "Discord is slow" in answer.content
    assert "just asked for a thread" in await room.say(ana, "pandemic start", thread=True)
    await room.env.advance_time(31 * PATIENCE)
    (thread,), (card,) = room.channel.threads, cards(room)
    assert [room.pinged(message) for message in said_in(room, thread)] == [[0]]
    assert all(f"<#{thread.id}>" in message.content for message in (answer, card))
    assert await room.service.games.in_channel(room.channel.id) is None


async def test_a_lock_stops_the_clocks_though_the_bot_can_post_and_unlocking_starts_them(room):
    ana, ben = room.people[:2]
    thread = await in_a_thread(room, ana)
    await ben.slash(thread, "pandemic join")
    await ana.slash(thread, "pandemic begin")
    await set_lock(room, thread, True)
    await room.restart()
    assert (await table_in(room, thread)).frozen_at is not None
    assert all("is locked" in message.content for message in (*cards(room), said_in(room, thread)[-1]))
    await set_lock(room, thread, False)
    assert (await table_in(room, thread)).frozen_at is None
    assert not any("is locked" in message.content for message in (*cards(room), said_in(room, thread)[-1]))
    assert "no shelved game" in await room.say(ana, "pandemic resume")

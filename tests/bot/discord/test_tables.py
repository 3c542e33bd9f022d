"""A table in its channel: permissions, the live message, errors and limits."""

import discord

from bot.host.options import DAY, MINUTE
from tests.positions import position
from tests.simulated import answers, choose, labels, last, press


async def test_a_lobby_is_edited_in_place_and_gives_way_to_the_welcome_and_the_first_turn(room):
    ana, ben = room.people[:2]
    lobby = last(await room.slash(ana, "pandemic start"))
    assert not lobby.ephemeral
    await press(ben, lobby, "Join")
    await choose(ana, lobby, "Change a setting", "Chosen roles")
    await choose(ben, lobby, "Choose your role", "Medic")
    await press(ben, lobby, "Begin")
    state, (welcome, first_turn) = await room.state(), room.public()[-2:]
    assert [field.name for field in welcome.embeds[0].fields] == list(state.roles)
    assert (room.pinged(welcome), room.pinged(first_turn)) == ([], [0] * (state.active == 0))
    assert not room.stands(lobby)


async def test_missing_permissions_are_named(room):
    denied = discord.PermissionOverwrite(attach_files=False, embed_links=False)
    channel = room.guild.create_text_channel("plain", overwrites={room.guild.default_role: denied})
    answer = last(await room.people[0].slash(channel, "pandemic start"))
    assert answer.ephemeral
    assert "I need **Embed Links** and **Attach Files**" in answer.content
    assert await room.service.games.in_channel(channel.id) is None


async def test_a_thread_holds_a_game_of_its_own_and_needs_its_own_permission(room):
    ana = room.people[0]
    await room.slash(ana, "pandemic start")
    for denied, answer in [
        ("send_messages", "is forming"),
        ("send_messages_in_threads", "Messages in Threads"),
    ]:
        overwrites = {room.env.bot.user: discord.PermissionOverwrite(**{denied: False})}
        parent = room.guild.create_text_channel("parent", overwrites=overwrites)
        room.env.backend.create_thread(parent.id, "thread", ana.id)
        assert answer in last(await ana.slash(parent.threads[0], "pandemic start")).content


async def test_without_a_game_every_command_says_so(room):
    ana = room.people[0]
    needs_none = {"rules", "games", "preferences", "pandemic help", "pandemic stats", "pandemic forget-me"}
    needs_none |= {"pandemic threads", "pandemic challenge", "pandemic standings", "pandemic history"}
    needs_none |= {"pandemic start", "pandemic cardboard"}
    required = {"move": {"city": "paris"}, "discard": {"card": "paris"}, "plan": {"steps": "treat"}}
    required |= {f"pandemic {name}": {"player": room.people[1]} for name in ("invite", "drop")}
    for name in sorted({*ana.available_commands(room.channel)} - needs_none):
        (answer,) = answers(await room.slash(ana, name, **required.get(name, {})))
        assert answer.ephemeral
        assert "no game" in answer.content.lower(), name
    assert "server's channel" in last(await ana.user.slash("pandemic start")).content


async def test_actions_edit_the_table_and_each_turn_posts_a_new_one(room):
    await room.begin_at(position())
    ana, first = room.people[0], room.table_message()
    picture, count = room.file_of(first), len(room.public())
    await choose(ana, first, "Go to", "Chicago")
    assert len(room.public()) == count
    assert "3 actions left" in first.attachments[0].description
    assert room.file_of(first) != picture
    assert "Chicago" in first.attachments[0].description

    line = last(await room.slash(ana, "move", city="montreal"))
    assert (room.public()[-1].id, room.table_message().id) == (line.id, first.id)

    await room.env.advance_time(11 * MINUTE)
    await room.slash(ana, "move", city="new york")
    second = room.table_message()
    assert (room.public()[-1].id, room.stands(first)) == (second.id, False)

    third = last(await room.slash(room.people[4], "board"))
    assert (room.table_message().id, room.stands(second), room.pings_after(first)) == (third.id, False, [])

    await press(ana, third, "To 🔵 London")
    await press(ana, third, "End turn")
    assert (labels(third), room.pings_after(first)) == ([], [[1]])
    assert "London" in room.story()


async def test_configure_changes_times_but_not_the_deal(room):
    await room.begin_at(position())
    ana, called = room.people[0], room.table_message()
    assert "passes after 12 hours" in await room.say(ana, "pandemic configure")
    assert "such as `90s`" in await room.refused(room.slash(ana, "pandemic configure", window="soon"))
    assert "cannot change" in await room.refused(room.slash(ana, "pandemic configure", hands="private"))
    assert "no seat" in await room.refused(room.slash(room.people[4], "pandemic configure", pace="live"))
    said = await room.say(
        ana, "pandemic configure", window="off", reminder="1h 30m", prompts="when-it-matters"
    )
    assert "never expire. A reminder comes after 90 minutes" in said
    await room.env.advance_time(91 * MINUTE)
    assert room.pings_after(called) == [[0]]


async def test_a_pause_stops_play_and_reminders(room):
    await room.begin_at(position())
    ana, ben = room.people[:2]
    assert "not paused" in await room.refused(room.slash(ana, "pandemic resume"))
    await room.slash(ben, "pandemic pause")
    paused = room.table_message()
    assert "paused" in await room.refused(room.slash(ana, "move", city="miami"))
    await room.env.advance_time(5 * DAY)
    assert room.pings_after(paused) == []
    assert "paused" in await room.say(ana, "pandemic status")
    await press(ben, paused, "Resume")
    assert room.pings_after(paused) == [[0]]
    assert "three days" in await room.refused(room.slash(ben, "pandemic replace", seat="scientist"))


async def test_an_unexpected_error_is_logged_and_answered_and_the_game_stays(room, errors, monkeypatch):
    await room.begin_at(position())
    ana = room.people[0]
    with monkeypatch.context() as patch:
        patch.setattr("bot.service.decide", lambda *_: 1 / 0)
        assert "The game is as it was" in await room.refused(room.slash(ana, "move", city="miami"))
        assert "The game is as it was" in await room.refused(
            choose(ana, room.table_message(), "Go to", "Miami")
        )
    assert [record.exc_info[0] for record in errors] == [ZeroDivisionError] * 2
    assert str((await room.table()).id) in errors[0].getMessage()
    errors.clear()
    assert "drove to Miami" in await room.say(ana, "move", city="miami")


async def test_one_person_cannot_flood_the_bot(room, monkeypatch):
    await room.begin_at(position())
    await room.env.advance_time(MINUTE)
    monkeypatch.setattr("bot.discord.inbound.admission.REQUESTS_PER_MINUTE", 2)
    ana, ben = room.people[:2]
    await room.slash(ana, "piles")
    await room.slash(ana, "piles")
    assert "limit of 2 requests a minute" in await room.refused(room.slash(ana, "move", city="miami"))
    assert "Player deck" in await room.say(ben, "piles")
    await room.env.advance_time(MINUTE)
    assert "drove to Miami" in await room.say(ana, "move", city="miami")

"""Lobbies, seats, and the table message."""

import discord

from bot.host.options import DAY, HOUR, MINUTE
from tests.positions import player, position
from tests.simulated import answers, choose, dealing, id_of, labels, last, options, press, words


def moderator(room):
    role = room.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))
    return room.guild.add_member(room.env.create_user("moderator"), roles=[role])


async def test_a_lobby_is_set_up_by_tapping(room):
    ana, ben, cleo, *_, onlooker = room.people
    lobby = last(await room.slash(ana, "pandemic start"))
    assert not lobby.ephemeral
    assert "Introductory · Open hands · Dealt roles · By post" in words(lobby)
    assert "already has a game" in await room.refused(room.slash(ben, "pandemic start"))
    assert "needs two seats" in await room.refused(press(ana, lobby, "Begin"))
    assert "already have a seat" in await room.refused(press(ana, lobby, "Join"))
    assert "no seat" in await room.refused(choose(onlooker, lobby, "Change a setting", "Heroic"))
    assert "has not begun" in await room.refused(room.slash(ana, "treat"))
    for person, label in [
        (ben, "Join"),
        (cleo, "Join"),
        (cleo, "Leave"),
        (ana, "Add computer"),
        (ben, "Extra seat"),
    ]:
        await press(person, lobby, label)
    assert "four seats are taken" in await room.refused(press(cleo, lobby, "Join"))
    await press(ana, lobby, "Remove computer")
    await choose(ana, lobby, "Change a setting", "Chosen roles")
    await choose(ben, lobby, "Choose your role", "Medic")
    assert "Medic" not in options(lobby, "Choose your role")
    await press(ben, lobby, "Begin")

    table = await room.table()
    assert ([seat.user for seat in table.players], table.state.roles[1]) == (
        [ana.id, ben.id, ben.id],
        "Medic",
    )
    welcome, first_turn = room.public()[-2:]
    assert [field.name for field in welcome.embeds[0].fields] == list(table.state.roles)
    assert (room.pinged(welcome), room.pinged(first_turn)) == ([], [0] * (table.state.active == 0))
    assert not room.stands(lobby)


async def test_a_lobby_control_that_races_begin_changes_nothing(room):
    ana, ben, cleo = room.people[:3]
    lobby = last(await room.slash(ana, "pandemic start"))
    await press(ben, lobby, "Join")
    leave, join, setting = (id_of(lobby, label) for label in ("Leave", "Join", "Change a setting"))
    await press(ana, lobby, "Begin")
    assert "moved on" in await room.refused(room.send_control(ben, leave))
    assert "moved on" in await room.refused(room.send_control(ben, setting, ["8"]))
    assert "no seat is free" in await room.refused(room.send_control(cleo, join))


async def test_a_lobby_that_nobody_begins_frees_its_channel(room):
    await room.slash(room.people[0], "pandemic start")
    await room.env.advance_time(3 * DAY + MINUTE)
    assert "lobby has closed" in room.public()[-1].content
    assert "is forming" in await room.say(room.people[1], "pandemic start")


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
    assert "3 actions left" in first.content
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

    await choose(ana, third, "Go to", "London")
    await press(ana, third, "End turn")
    assert (labels(third), room.pings_after(first)) == ([], [[1]])
    assert "London" in words(room.table_message())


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


async def test_silent_games_are_shelved_and_go_on_in_any_free_channel(room):
    ana, first = room.people[0], room.channel
    await room.begin_at(position(), pace="live")
    room.channel = room.guild.create_text_channel("second")
    await room.begin_at(position(), pace="live")
    await room.env.advance_time(30 * DAY + HOUR)
    assert "shelved" in await room.refused(room.slash(ana, "move", city="miami"))
    assert (await room.say(ana, "games")).count("shelved") == 2

    room.channel = room.guild.create_text_channel("third")
    question = last(await room.slash(ana, "pandemic resume"))
    await press(ana, question, "Resume 2")
    assert "drove to Miami" in await room.say(ana, "move", city="miami")
    assert "Miami" in words(room.table_message())
    room.channel = room.guild.create_text_channel("fourth")
    await room.slash(ana, "pandemic resume")
    assert (await room.table()).status == "playing"
    assert "is forming" in last(await ana.slash(first, "pandemic start")).content


async def test_abandoning_takes_most_of_the_table_or_a_moderator(room):
    ana, ben, *_, onlooker = room.people
    await room.begin(3)
    assert "no seat" in await room.refused(room.slash(onlooker, "pandemic abandon"))
    assert "1 of the 2 needed" in await room.say(ana, "pandemic abandon")
    await room.slash(ben, "pandemic abandon")
    assert "was abandoned" in room.table_message().content
    assert "No game has been finished" in await room.say(ana, "pandemic stats")
    await press(ana, room.table_message(), "Rematch, same roles")
    await room.slash(ben, "pandemic join")
    await room.slash(ana, "pandemic begin")
    question = last(await room.slash(mod := moderator(room), "pandemic abandon"))
    assert (labels(question), (await room.table()).status) == (["Abandon the game"], "playing")
    assert "closed the table" in words(last(await press(mod, question, "Abandon the game")))


async def test_a_seat_is_left_taken_handed_on_and_lent(room):
    await room.begin_at(position())
    ana, ben, cleo, dev, _ = room.people
    await room.slash(ana, "pandemic leave")
    assert "seat is vacant" in room.table_message().content
    await press(cleo, room.table_message(), "Join")
    robot = room.guild.add_member(room.env.create_user("robot", bot=True))
    assert "A bot cannot" in await room.refused(room.slash(cleo, "pandemic leave", to=robot))
    assert "not both" in await room.refused(room.slash(cleo, "pandemic leave", to=dev, computer=True))
    await room.slash(cleo, "pandemic leave", to=dev)
    await room.slash(dev, "pandemic leave", to=ben, until_back=True)
    assert f"(played by {ben.mention})" in await room.say(ben, "move", city="miami")
    assert "plays the Scientist again" in await room.say(dev, "pandemic join")
    assert "Scientist's turn" in await room.refused(room.slash(ben, "move", city="atlanta"))


async def test_the_seat_of_somebody_who_left_the_server_goes_to_the_computer_and_back(room):
    await room.begin_at(position(player("Medic"), player("Scientist")))
    ana, ben, cleo = room.people[:3]
    assert "Say which seat" in await room.refused(room.slash(ana, "pandemic replace"))
    assert await room.complete(ana, "pandemic replace", "seat", "sci") == ["Scientist · in Atlanta"]
    assert "three days" in await room.refused(room.slash(ana, "pandemic replace", seat="sci", computer=True))
    room.guild.remove_member(ben)
    assert "no seat" in await room.refused(room.slash(cleo, "pandemic replace", seat="sci"))
    assert "computer now plays" in await room.say(ana, "pandemic replace", seat="sci", computer=True)
    await room.slash(room.guild.add_member(ben.user), "pandemic join")
    assert (await room.table()).players[1].acting == ben.id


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


async def test_a_bare_replace_takes_both_seats_of_the_one_who_is_overdue(room):
    ana, ben = room.people[:2]
    await room.slash(ana, "pandemic start")
    await press(ana, room.table_message(), "Extra seat")
    await press(ben, room.table_message(), "Join")
    assert "has not begun" in await room.refused(room.slash(ben, "pandemic replace"))
    with dealing(position(player("Medic"), player("Scientist"), player("Researcher"))):
        await press(ben, room.table_message(), "Begin")
    await room.env.advance_time(3 * DAY + MINUTE)
    said = await room.say(ben, "pandemic replace")
    assert said == f"{ben.mention} now plays the Medic and the Scientist."

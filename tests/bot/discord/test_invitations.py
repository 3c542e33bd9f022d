"""Whom a lobby pings, and when."""

import discord
import pytest

from bot.host.options import DAY, HOUR, MINUTE
from tests.positions import player, position
from tests.simulated import labels, last, press


def invite(room, sender, guest):
    return room.slash(sender, "pandemic invite", player=guest)


async def test_an_invitation_pings_once_and_only_a_yes_seats(room):
    ana, ben, cleo, dev, eve = room.people
    lobby = last(await room.slash(ana, "pandemic start"))
    assert "no seat" in await room.refused(invite(room, eve, ben))
    assert "That is you" in await room.refused(invite(room, ana, ana))
    for guest in (ben, cleo):
        await invite(room, ana, guest)
    assert "already been asked" in await room.refused(invite(room, ana, ben))
    await room.restart()
    await room.env.advance_time(HOUR)
    assert [room.pinged(m) for m in room.public() if room.pinged(m)] == [[2]]
    assert [ids for m, ids in room.notified.items() if m > lobby.id and ids] == [[ben.id], [cleo.id]]
    assert (await room.table()).people == [ana.id]
    assert "you are invited" in await room.say(ben, "games")

    assert "No seat is on offer" in await room.refused(press(dev, room.table_message(), "No, thanks"))
    await press(ben, room.table_message(), "Join")
    await press(cleo, room.table_message(), "No, thanks")
    assert (await room.table()).known == [ana.id, ben.id]
    assert "invited" not in room.table_message().content
    assert "No, thanks" not in labels(room.table_message())
    assert "already have a seat" in await room.refused(invite(room, ana, ben))
    assert "less than a day ago" in await room.refused(invite(room, ben, cleo))
    await room.env.advance_time(DAY)
    await invite(room, ben, cleo)
    await press(ana, room.table_message(), "Begin")
    assert (await room.table()).known == [ana.id, ben.id]
    assert "in no game" in await room.say(cleo, "games")


async def test_an_invitation_waits_for_the_end_of_quiet_hours(room):
    ana, ben = room.people[:2]
    hour = discord.utils.utcnow().hour
    await room.slash(ben, "preferences", time_zone="UTC", quiet_hours=f"{hour:02}:00-{(hour + 3) % 24:02}:00")
    lobby = last(await room.slash(ana, "pandemic start"))
    await invite(room, ana, ben)
    assert (room.pings_after(lobby), "you are invited" in room.table_message().content) == ([], True)
    await room.env.advance_time(3 * HOUR + MINUTE)
    assert room.pings_after(lobby) == [[1]]


async def test_nobody_is_invited_who_could_not_come(room):
    ana, ben = room.people[:2]
    room.channel = room.guild.create_text_channel(
        "closed", overwrites={ben: discord.PermissionOverwrite(view_channel=False)}
    )
    await room.slash(ana, "pandemic start")
    assert "cannot see this channel" in await room.refused(invite(room, ana, ben))
    assert "not in this server" in await room.refused(invite(room, ana, room.env.create_user("stranger")))
    await invite(room, ana, room.people[2])
    for _ in range(3):
        await press(ana, room.table_message(), "Add computer")
    assert (await room.table()).invited == []
    assert "Every seat is taken" in await room.refused(invite(room, ana, room.people[3]))


async def test_an_invitation_to_a_running_game_offers_its_vacant_seat(room):
    ana, ben, cleo, dev, _ = room.people
    await room.begin_at(position(player("Scientist"), player("Medic")))
    assert "No seat is vacant" in await room.refused(invite(room, ana, cleo))
    await room.slash(ben, "pandemic leave")
    await invite(room, ana, cleo)
    assert (room.pinged(room.table_message()), (await room.table()).people) == ([2], [ana.id])
    assert "already on offer" in await room.refused(invite(room, ana, dev))
    await press(cleo, room.table_message(), "No, thanks")
    assert "less than a day ago" in await room.refused(invite(room, ana, cleo))
    await invite(room, ana, dev)
    await press(dev, room.table_message(), "Take the seat")
    assert (await room.table()).people == [ana.id, dev.id]


@pytest.mark.parametrize(
    ("pace", "silence", "left"), [("by-post", 2 * DAY, DAY), ("live", 45 * MINUTE, 15 * MINUTE)]
)
async def test_a_lobby_calls_its_people_before_it_closes(room, pace, silence, left):
    ana, ben, onlooker = room.people[:3]
    lobby = last(await room.slash(ana, "pandemic start", pace=pace))
    await press(ben, lobby, "Join")
    await room.env.advance_time(silence - MINUTE)
    assert room.pings_after(lobby) == []
    await room.env.advance_time(2 * MINUTE)
    call = room.table_message()
    assert (room.pings_after(lobby), "This lobby closes" in call.content) == ([[0, 1]], True)
    assert "no seat" in await room.refused(press(onlooker, call, "Keep it open"))
    await press(ben, call, "Keep it open")
    assert "Keep it open" not in labels(call)
    await room.env.advance_time(silence + left - MINUTE)
    assert ((await room.table()).status, room.pings_after(call)) == ("lobby", [[0, 1]])
    await room.env.advance_time(2 * MINUTE)
    assert "lobby has closed" in room.public()[-1].content


async def test_dropping_a_guest_takes_the_invitation_back(room):
    ana, ben = room.people[:2]
    await room.slash(ana, "pandemic start")
    await invite(room, ana, ben)
    assert f"dropped {ben.mention}" in await room.say(ana, "pandemic drop", player=ben)
    assert (await room.table()).known == [ana.id]

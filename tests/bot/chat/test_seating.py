"""People coming and going, as they type and tap it."""

import asyncio

import pytest

from bot.features.seats import leaving
from bot.host.options import DAY, HOUR, MINUTE
from engine.refusal import Refusal
from tests.bot.chat.direct import USERS, direct
from tests.bot.chat.test_tables import moderator
from tests.positions import player, position
from tests.simulated import labels, last, press, words

THREE = (player("Scientist", "Atlanta", ["Paris"]), player("Researcher"), player("Medic"))


async def acting(room):
    return [seat.acting for seat in (await room.table()).players]


async def test_of_two_replaces_at_once_the_second_is_refused(tmp_path):
    ana, ben, cleo, _ = USERS
    async with direct(tmp_path / "games.db") as game:
        await game.begin(position(*THREE))
        calls = [game.context(user) for user in (ana, ben)]
        wishes = await asyncio.gather(*(leaving.replace_player(ctx, 2, None, False) for ctx in calls))
        for ctx in calls:
            ctx.in_server[cleo] = False
        await calls[0].submit(wishes[0])
        with pytest.raises(Refusal, match="just changed hands"):
            await calls[1].submit(wishes[1])
        assert [seat.acting for seat in (await game.table()).players] == [ana, ben, ana]


async def test_a_newcomer_is_asked_and_sees_no_card_before_their_first_move(room):
    await room.begin_at(position(*THREE, open_hands=False))
    ana, dev = room.people[0], room.people[3]
    await room.slash(ana, "pandemic leave", to=dev)
    offer = room.table_message()
    assert (room.pinged(offer), "will you play the Scientist?" in offer.content) == ([3], True)
    assert "you are offered a seat" in await room.say(dev, "games")
    for name, given in [
        ("hand", {}),
        ("move", {"city": "kolkata"}),
        ("plan", {"steps": "treat"}),
        ("end", {}),
    ]:
        assert "stay private" in await room.refused(room.slash(dev, name, **given))
    assert not any("card" in choice for choice in await room.complete(dev, "move", "city", "paris"))
    assert (room.dms(dev), labels(last(await room.slash(dev, "hand")))) == (
        [],
        ["Take the seat", "No, thanks"],
    )

    assert "drove to Miami" in await room.say(dev, "move", city="miami")
    assert "Paris" in words(room.dms(dev)[0])
    assert "no longer have a seat" in room.dms(ana)[0].content
    assert "Take the seat" not in labels(room.table_message())


async def test_an_offer_is_taken_back_declined_and_accepted_by_tapping(room):
    await room.begin_at(position())
    ana, ben, cleo, dev, _ = room.people
    for person, label in [(ana, "Take the offer back"), (cleo, "No, thanks")]:
        await room.slash(ana, "pandemic leave", to=cleo)
        assert "No seat is on offer to you" in await room.refused(
            press(dev, room.table_message(), "Take the seat")
        )
        await press(person, room.table_message(), label)
        assert "will you play" not in room.table_message().content
    await room.slash(ana, "pandemic pause")
    await room.slash(ana, "pandemic leave", to=cleo)
    await press(cleo, room.table_message(), "Take the seat")
    assert await acting(room) == [cleo.id, ben.id]


async def test_a_bare_replace_finds_who_left_the_server_and_their_one_seat_can_be_given_back(room):
    await room.begin_at(position(*THREE))
    ana, ben, cleo = room.people[:3]
    room.guild.remove_member(ben)
    await room.slash(ana, "pandemic replace")
    ben = room.guild.add_member(ben.user)
    await room.slash(ana, "pandemic leave", to=ben, seat="researcher")
    await room.slash(ben, "pandemic join")
    assert await acting(room) == [ana.id, ben.id, cleo.id]


async def test_a_reminder_finds_out_that_its_person_has_left_the_server(room):
    await room.begin_at(position())
    room.guild.remove_member(room.people[0])
    await room.env.advance_time(DAY + MINUTE)
    assert f"{room.people[0].mention} has left the server" in room.table_message().content
    assert 1 in room.pinged(room.table_message())


async def test_whoever_left_their_seat_to_the_computer_is_told_the_way_back(room):
    await room.begin_at(position())
    ana, ben = room.people[:2]
    await room.slash(ben, "pandemic leave", computer=True)
    for command in ("pandemic join", "pandemic replace"):
        assert "A player can offer you the computer's" in await room.refused(room.slash(ben, command))
    await room.slash(ana, "pandemic replace", by=ben)
    await room.slash(ben, "pandemic join")
    assert await acting(room) == [ana.id, ben.id]


async def test_people_who_are_away_are_told_of_a_vote_and_decide_it(room):
    await room.begin_at(position(*THREE))
    ana, ben, cleo = room.people[:3]
    for person in (ana, ben):
        await room.slash(person, "pandemic leave", to=cleo, until_back=True)
    assert "1 of the 2 needed" in await room.say(cleo, "pandemic abandon")
    assert (room.pinged(room.table_message()), "have a say" in room.table_message().content) == ([0, 1], True)
    assert "closed the table" in await room.say(ben, "pandemic abandon")


@pytest.mark.parametrize(("command", "label"), [("leave", "Leave and end"), ("abandon", "Abandon the game")])
async def test_the_last_person_is_asked_before_the_game_ends(room, command, label):
    await room.begin_at(position())
    ana, ben = room.people[:2]
    await room.slash(ben, "pandemic leave")
    assert "cannot be undone" in await room.refused(room.slash(ana, f"pandemic {command}"))
    await press(ana, last(await room.slash(ana, f"pandemic {command}")), label)
    assert "was abandoned" in room.table_message().content


async def test_a_moderator_who_plays_may_only_vote(room):
    room.people[0] = mod = moderator(room)
    await room.begin_at(position())
    await press(mod, last(await room.slash(mod, "pandemic abandon")), "Only vote")
    assert "1 vote to abandon" in room.table_message().content


@pytest.mark.parametrize("command", ["pandemic replace", "pandemic begin"])
async def test_a_lobby_drops_somebody_who_left_the_server(room, command):
    ana, ben, cleo = room.people[:3]
    lobby = last(await room.slash(ana, "pandemic start"))
    for person in (ben, cleo):
        await press(person, lobby, "Join")
    assert "drops only people who have left" in await room.refused(room.slash(ben, "pandemic replace"))
    room.guild.remove_member(ana)
    assert f"dropped {ana.mention}" in await room.say(ben, command)
    assert ana.mention not in lobby.content
    await press(ben, lobby, "Begin")
    assert ((await room.table()).status, await acting(room)) == ("playing", [ben.id, cleo.id])


async def test_somebody_who_left_the_server_holds_neither_a_full_lobby_nor_its_channel(room):
    ana, ben, cleo = room.people[:3]
    lobby = last(await room.slash(ana, "pandemic start"))
    for _ in range(3):
        await press(ana, lobby, "Extra seat")
    room.guild.remove_member(ana)
    await press(ben, room.table_message(), "Join")
    assert await acting(room) == [ben.id]
    room.guild.remove_member(ben)
    await room.slash(cleo, "pandemic start")
    assert await acting(room) == [cleo.id]


async def test_a_rematch_is_of_the_last_real_game_without_those_who_left_the_server(room):
    await room.begin_at(position(*THREE))
    ana, ben, cleo = room.people[:3]
    room.guild.remove_member(cleo)
    for command in ("abandon", "leave"):
        for person in (ana, ben):
            await room.slash(person, f"pandemic {command}")
        await room.env.advance_time(MINUTE)
        await room.slash(ana, "pandemic rematch")
        assert (await acting(room), (await room.table()).invited) == ([ana.id], [ben.id])
        await room.slash(ben, "pandemic join")


async def test_a_shelved_game_is_left_and_abandoned_from_its_own_channel_or_another(room):
    await room.begin_at(position(*THREE), pace="live")
    (ana, ben, cleo), game = room.people[:3], (await room.table()).id
    await room.env.advance_time(30 * DAY + HOUR)
    assert "seat is vacant" in await room.say(ana, "pandemic leave")
    await room.slash(ben, "pandemic abandon")
    assert ("1 vote to abandon" in room.table_message().content, 2 in room.pinged(room.table_message())) == (
        True,
        True,
    )
    room.channel = room.guild.create_text_channel("elsewhere")
    assert labels(last(await room.slash(cleo, "pandemic leave"))) == ["Leave 1"]
    await press(cleo, last(await room.slash(cleo, "pandemic abandon")), "Abandon 1")
    assert (await room.service.load(game)).status == "abandoned"


async def test_with_open_hands_a_newcomer_may_go_through_menus_to_their_first_move(room):
    await room.begin_at(position(player("Scientist"), player("Medic", "Atlanta", ["Government Grant"])))
    ana, ben, cleo = room.people[:3]
    await press(ana, last(await press(ana, room.table_message(), "End turn")), "End turn anyway")
    await room.slash(ben, "pandemic leave", to=cleo)
    question = last(await press(cleo, room.table_message(), "Play Government Grant"))
    assert labels(question)
    assert await acting(room) == [ana.id, ben.id]
    await press(cleo, room.table_message(), "Pass")
    assert await acting(room) == [ana.id, cleo.id]

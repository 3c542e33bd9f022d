"""Filling a lobby and setting it up."""

from bot.features.lobby.inviting import invite_person
from bot.features.turn.actions import treat
from bot.host.options import DAY, HOUR, MINUTE
from bot.host.requests import Drop
from tests.bot.features.table import ANA, BEN, CLEO, DAN, ONLOOKER, Person, id_of, options, words
from tests.bot.features.teams import MODERATOR, acting, lobby, start, table_text


def invite(game, sender, guest):
    return game.run(sender, invite_person, Person(guest))


async def test_a_lobby_is_set_up_by_tapping(game):
    page = await lobby(game, ANA)
    assert "Introductory · Open hands · Dealt roles · By post" in words(page)
    assert "already has a game" in await game.refused(start(game, BEN))
    assert "needs two seats" in await game.refused(game.tap(ANA, "Begin"))
    assert "already have a seat" in await game.refused(game.tap(ANA, "Join"))
    assert "no seat" in await game.refused(game.choose(ONLOOKER, page, "Change a setting", "Heroic"))
    assert "has not begun" in await game.refused(game.run(ANA, treat))
    taps = [(BEN, "Join"), (CLEO, "Join"), (CLEO, "Leave"), (ANA, "Add computer"), (BEN, "Extra seat")]
    for user, label in taps:
        await game.tap(user, label)
    assert "four seats are taken" in await game.refused(game.tap(CLEO, "Join"))
    await game.tap(ANA, "Remove computer")
    await game.choose(ANA, await game.table_page(), "Change a setting", "Chosen roles")
    await game.choose(BEN, await game.table_page(), "Choose your role", "Medic")
    assert "Medic" not in options(await game.table_page(), "Choose your role")
    await game.tap(BEN, "Begin")
    table = await game.table()
    assert ([seat.user for seat in table.players], table.state.roles[1]) == ([ANA, BEN, BEN], "Medic")


async def test_a_lobby_control_that_races_begin_changes_nothing(game):
    page = await lobby(game, ANA, BEN)
    await game.press(ANA, page, "Begin")
    assert "moved on" in await game.refused(game.press(BEN, page, "Leave"))
    assert "moved on" in await game.refused(game.send(BEN, id_of(page, "Change a setting"), ["8"], page))
    assert "no seat is free" in await game.refused(game.press(CLEO, page, "Join"))


async def test_a_lobby_that_nobody_begins_frees_its_channel(game):
    await start(game, ANA)
    await game.wait(3 * DAY + MINUTE)
    assert "lobby has closed" in await table_text(game)
    assert "is forming" in (await lobby(game, BEN)).text


async def test_somebody_who_left_the_server_holds_neither_a_full_lobby_nor_its_channel(game):
    await start(game, ANA)
    for _ in range(3):
        await game.tap(ANA, "Extra seat")
    game.server.departed.add(ANA)
    await game.tap(BEN, "Join")
    assert await acting(game) == [BEN]
    game.server.departed.add(BEN)
    await start(game, CLEO)
    assert await acting(game) == [CLEO]


async def test_invitations_are_limited_for_the_sender_the_guest_and_the_table(game):
    guests = range(101, 108)
    await start(game, ANA)
    for guest in guests[:6]:
        await invite(game, ANA, guest)
    assert "6 invitations are open" in await game.refused(invite(game, ANA, guests[6]))

    async def elsewhere(sender, *asked):
        await start(there := game.elsewhere(), sender)
        return [(await invite(there, sender, each)).text for each in asked]

    assert ["the limit" in text for text in await elsewhere(ANA, *guests[:5])] == [False] * 4 + [True]
    assert "invited" in (await elsewhere(BEN, guests[0]))[0]
    assert "enough invitations" in (await elsewhere(BEN, guests[0]))[0]
    await game.wait(HOUR + MINUTE)
    assert "invited" in (await elsewhere(ANA, guests[0]))[0]


async def test_the_opener_or_a_moderator_drops_somebody_from_a_lobby(game):
    await lobby(game, ANA, BEN, CLEO)
    await game.tap(CLEO, "Extra seat")
    assert "Only whoever opened" in await game.refused(game.run(BEN, Drop(CLEO)))
    assert "Press **Leave**" in await game.refused(game.run(ANA, Drop(ANA)))
    assert "neither seated nor invited" in await game.refused(game.run(ANA, Drop(ONLOOKER)))
    assert "dropped" in await game.say(ANA, Drop(CLEO))
    assert [seat.user for seat in (await game.table()).players] == [ANA, BEN]
    await invite(game, ANA, DAN)
    game.server.moderators.add(MODERATOR)
    await game.run(MODERATOR, Drop(ANA))
    await game.run(BEN, Drop(DAN))
    assert (await game.table()).known == [BEN]
    await game.tap(CLEO, "Join")
    await game.tap(BEN, "Begin")
    assert "has begun" in await game.refused(game.run(BEN, Drop(CLEO)))

"""Play from here."""

from bot.features.positions import second_try
from bot.host.options import DAY
from bot.ui.control_ids import ControlId
from engine.record import replay
from tests.bot.chat.test_deals import Place, short_games  # noqa: F401
from tests.simulated import choose, labels, last, press, words


async def play_from(room, person, table, turn, **how):
    verb = second_try.play_from.press(table.id, turn, **how)
    return last(await room.send_control(person, ControlId(0, 0, verb).write(0)))


async def lost(room, **given):
    ana, ben = room.people[:2]
    place = Place(room, room.channel)
    await place.begin(ana, ben, **given)
    await place.end_turns(ana, ben, ana)
    return await room.table()


async def test_the_same_people_are_seated_by_their_own_yes_in_their_old_roles(room):
    ana, ben = room.people[:2]
    old = await lost(room)
    await press(ana, await play_from(room, ana, old, 2), "With the same people")
    lobby = room.table_message()
    assert "From turn 2" in words(lobby)
    assert ((await room.table()).people, room.pinged(lobby)) == ([ana.id], [1])
    assert "is for 2 seats" in await room.refused(press(ana, lobby, "Begin"))
    await press(ben, lobby, "Join")
    await press(ana, room.table_message(), "Begin")
    table = await room.table()
    assert (table.people, table.state.active, table.view().deck_size) == ([ana.id, ben.id], 1, 2)
    assert "Turn 1 · Medic" in words(room.table_message())
    await Place(room, room.channel).end_turns(ben, ana)
    assert "counts in no statistics" in words(room.table_message())
    assert not {"Retry this deal", "Standings"} & set(labels(room.table_message()))
    assert replay(room.file_of(last(await room.slash(ana, "pandemic export")))).final.ending == "cards"
    assert "0 of 1 won" in await room.say(ana, "pandemic stats")
    await room.slash(ana, "pandemic rematch")
    assert (await room.table()).options == old.options


async def test_a_guest_who_is_forgotten_leaves_no_trace_in_the_lobby(room):
    ana, ben = room.people[:2]
    await play_from(room, ana, await lost(room), 2, together=True)
    await room.service.forget(ben.id)
    assert str(ben.id) not in repr(await room.table())


async def test_alone_a_person_has_the_role_that_is_up_unless_they_choose_another(room):
    ana, old = room.people[0], await lost(room)
    await press(ana, await play_from(room, ana, old, 2), "Alone")
    assert [(each.user, each.role) for each in (await room.table()).players] == [(ana.id, None), (None, None)]
    assert "**Add computer**" not in words(room.table_message())
    await choose(ana, room.table_message(), "Choose your role", "Medic")
    await press(ana, room.table_message(), "Begin")
    assert [each.computer for each in (await room.table()).players] == [True, False]


async def test_a_taken_channel_offers_a_thread(room):
    cy, old = room.people[2], await lost(room)
    await room.slash(room.people[0], "pandemic start")
    await press(cy, page := await play_from(room, cy, old, 3), "Show it anyway")
    await press(cy, page, "Start in a thread")
    (game,) = await room.service.games.of_user(cy.id)
    table = await room.service.load(game)
    assert (table.parent, table.scenario.from_turn) == (room.channel.id, 3)


async def test_a_running_game_and_a_missing_turn_are_refused(room):
    ana, ben = room.people[:2]
    old = await lost(room)
    assert "no turn 4" in words(await play_from(room, ana, old, 4))
    await Place(room, room.channel).begin(ana, ben, deal=old.deal.code)
    assert "no such finished game" in words(await play_from(room, ana, await room.table(), 1))
    assert "still playing this deal" in words(await play_from(room, ana, old, 1))


async def test_an_open_deal_is_only_for_those_who_have_finished_it(room):
    ana, ben, cy = room.people[:3]
    old = await lost(room, deal="daily")
    assert "would spoil" in words(await play_from(room, cy, old, 2))
    await play_from(room, ana, old, 3, together=True)
    (thread,), card = room.channel.threads, room.public()[-1]
    assert "would spoil" in await room.refused(press(cy, card, "Join"))
    await press(ben, card, "Join")
    await ana.slash(thread, "pandemic begin")
    await ana.slash(thread, "cure")
    second = await Place(room, thread).table()
    assert second.private
    assert "would spoil" in words(
        last(await choose(cy, last(await room.slash(cy, "pandemic history")), "Export", "1."))
    )
    assert "would spoil" in words(await play_from(room, cy, second, 1))
    await room.env.advance_time(DAY)
    await play_from(room, cy, second, 1)
    assert (await room.table()).people == [cy.id]

"""A position as an attachment or in a form, and the pings and threads of a second try."""

import pytest

from bot.discord.messages import to_send
from bot.features.positions import second_try
from bot.features.positions.cardboard import EXAMPLE, cardboard
from bot.host.options import DAY
from bot.ui.control_ids import ControlId
from bot.ui.page import Button, Embed, Menu, Option, Page, Section
from engine.record import SIZE_LIMIT, replay
from tests.bot.discord.places import Place, lost
from tests.bot.short_games import RECORD, WON
from tests.positions import c
from tests.simulated import choose, labels, last, press, words

pytestmark = pytest.mark.usefixtures("short_games")


def start_from(room, data, person=None, **given):
    return room.slash(person or room.people[0], "pandemic start", **{"from": ("game.json", data)}, **given)


async def begin_alone(room):
    ana = room.people[0]
    while "Extra seat" in labels(room.table_message()):
        await press(ana, room.table_message(), "Extra seat")
    await press(ana, room.table_message(), "Begin")


async def enter(room, page, label, text):
    """Gives what the form held, and the answer to this text."""
    form = await press(room.people[0], page, label)
    held = form.modal["components"][0]["component"]["value"]
    return held, last(await room.people[0].submit_modal(form, {"position": text}))


async def play_from(room, person, table, turn, **how):
    verb = second_try.play_from.press(table.id, turn, **how)
    return last(await room.send_control(person, ControlId(0, 0, verb).write(0)))


async def test_a_wrong_file_is_refused_with_the_line_and_the_cause(room):
    for data, given, message in [
        (RECORD.replace(b'"to": "Bogot', b'"to": "<@1> `x'), {}, "line 5: `move 2.to: unknown city"),
        (RECORD.replace(b'"to": "Miami"', b'"to": "Tokyo"'), {}, "move 1 of that record, in line 4. "),
        (RECORD.replace(b'"outbreaks": 0', b'"outbreaks": 9'), {}, "line 2: `start.outbreaks: needs 0 to 7"),
        (RECORD.replace(b'"active": 1', b'\n"active": "1"'), {}, "line 3: `Expected 'int'"),
        (b"```\n" + RECORD[:-9], {}, "line 6 column"),
        (b" " * (SIZE_LIMIT + 1), {}, "1,000,001 bytes"),
        (b"\x89PNG\r\n\x81", {}, "not text"),
        (b"", {}, "empty"),
        (b"Dear diary", {}, "neither a game record"),
        (WON, {}, "That game is over: it was won with move"),
        (WON, {"turn": 59}, "no turn 59"),
        (RECORD, {"difficulty": "heroic"}, "position decides the difficulty"),
        (RECORD, {"deal": "daily"}, "not both"),
    ]:
        answer = last(await start_from(room, data, **given))
        assert (message in words(answer), answer.ephemeral) == (True, True), words(answer)
    assert room.public() == []


async def test_a_cardboard_game_is_checked_corrected_and_played(room):
    ana, wrong = room.people[0], EXAMPLE.replace("Lagos 3", "Lagos 4 @everyone")
    page = last(await room.slash(ana, "pandemic cardboard"))
    _, page = await enter(room, page, "Enter", wrong)
    assert ("Line 4: " in words(page), labels(page), page.ephemeral) == (True, ["Correct it"], True)
    await room.restart()
    held, page = await enter(room, page, "Correct it", EXAMPLE)
    assert held == wrong
    assert ("The Scientist is up" in words(page), room.file_of(page)[:4]) == (True, b"\x89PNG")
    assert ("odd number" in words(page), room.public()) == (False, [])
    await press(ana, page, "Open a lobby")
    await begin_alone(room)
    table = await room.table()
    assert (table.options.difficulty, table.state.count(c("Lagos"), 1)) == ("standard", 3)
    assert "your turn as the **Scientist**" in words(room.table_message())


async def test_the_text_outlives_a_taken_channel(room):
    ana = room.people[0]
    await room.slash(room.people[1], "pandemic start")
    assert "`thread: True`" in words(last(await start_from(room, RECORD)))
    page = last(await start_from(room, EXAMPLE.encode(), pace="live"))
    page = last(await press(ana, page, "Open a lobby"))
    assert EXAMPLE in words(page)
    await press(ana, page, "Start in a thread")
    table = await room.service.load((await room.service.games.of_user(ana.id))[0])
    assert (table.parent, table.scenario.kind, table.options.pace) == (room.channel.id, "cardboard", "live")


@pytest.mark.parametrize(
    ("field", "cause"), [(b'"pawn": ', "There is no seat 999"), (b'"active": ', "there is no seat 999")]
)
async def test_an_endless_number_in_a_record_is_refused(room, field, cause):
    said = words(last(await start_from(room, RECORD.replace(field, field + b"9" * 3000))))
    assert (cause in said, len(said) < 800) == (True, True)


async def test_no_text_of_a_page_can_be_too_long_for_discord():
    long, verb = "so long " * 1000, cardboard.press("form")
    rows = [Menu("Pick", [Option(long, verb, long)]), [Button(long, verb)]]
    card = Embed(long, long, [Section("One", long), Section("Two", long)])
    sent = await to_send(Page(long, rows, embed=card))
    (menu,), (button,) = (row["components"] for row in sent["view"].to_components())
    texts = sent["content"], sent["embed"].title, sent["embed"].description, button["label"]
    option = menu["options"][0]
    texts += option["label"], option["description"], sent["embed"].fields[0].value, sent["embed"]
    for text, limit in zip(texts, (2000, 256, 4096, 80, 100, 100, 1024, 6000), strict=True):
        assert limit - len(" long") < len(text) <= limit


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
    assert "your turn as the **Medic**" in words(room.table_message())
    await Place(room, room.channel).end_turns(ben, ana)
    assert "counts in no statistics" in words(room.table_message())
    assert not {"Retry this deal", "Standings"} & set(labels(room.table_message()))
    assert replay(room.file_of(last(await room.slash(ana, "pandemic export")))).final.ending == "cards"
    assert "0 of 1 won" in await room.say(ana, "pandemic stats")
    await room.slash(ana, "pandemic rematch")
    assert (await room.table()).options == old.options


async def test_a_taken_channel_offers_a_thread(room):
    cy, old = room.people[2], await lost(room)
    await room.slash(room.people[0], "pandemic start")
    await press(cy, page := await play_from(room, cy, old, 3), "Show it anyway")
    await press(cy, page, "Start in a thread")
    (game,) = await room.service.games.of_user(cy.id)
    table = await room.service.load(game)
    assert (table.parent, table.scenario.from_turn) == (room.channel.id, 3)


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

"""Bringing a record or a cardboard game."""

import json
from pathlib import Path

import pytest

from bot.discord.messages import to_send
from bot.features.positions.cardboard import EXAMPLE, cardboard
from bot.ui.page import Button, Embed, Menu, Option, Page, Section
from engine import moves
from engine.parsing.cardboard import TEXT_LIMIT
from engine.record import SIZE_LIMIT, replay, write_position, write_record
from tests.bot.chat.test_deals import Place, short_games  # noqa: F401
from tests.positions import c, player, position
from tests.simulated import labels, last, press, words

WON = (Path(__file__).parents[2] / "games/recorded/three-players-win.json").read_bytes()
START = position(player("Medic", hand=["Lima"]), player("Scientist"), deck_size=3)
RECORD = write_record(START, [moves.Drive(0, c("Miami")), moves.Drive(0, c("Bogota"))])


def start_from(room, data, person=None, **given):
    return room.slash(person or room.people[0], "pandemic start", **{"from": ("game.json", data)}, **given)


async def begin_alone(room):
    ana = room.people[0]
    while "Extra seat" in labels(room.table_message()):
        await press(ana, room.table_message(), "Extra seat")
    await press(ana, room.table_message(), "Begin")


@pytest.mark.parametrize(
    "data", [RECORD, b"My game:\r\n```json\r\n" + RECORD + b"```\r\n", RECORD.decode().encode("utf-16")]
)
async def test_a_record_goes_on_from_its_end_and_is_exported_whole(room, data):
    ana = room.people[0]
    await start_from(room, data)
    await begin_alone(room)
    assert "2 actions left, in ⭐ Bogotá" in words(room.table_message())
    await Place(room, room.channel).end_turns(ana, ana)
    exported = room.file_of(last(await room.slash(ana, "pandemic export")))
    assert json.loads(exported)["moves"][:2] == json.loads(RECORD)["moves"]
    assert write_position(replay(exported).final) == write_position(await room.state())
    assert "No game has been finished" in await room.say(ana, "pandemic stats")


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


async def test_a_finished_record_is_played_again_from_a_turn(room):
    await start_from(room, WON, turn=5, hands="private")
    await begin_alone(room)
    table, game = await room.table(), replay(WON)
    assert (len(table.state.player_deck), table.state.open_hands) == (len(game.start.player_deck) - 8, False)
    assert table.state.player_deck != game.start.player_deck[8:]


async def test_an_export_opens_no_table_on_a_deal_that_somebody_has_yet_to_finish(room):
    ana, ben, cy, dee = room.people[:4]
    await Place(room, room.channel).win(ana, ben, deal="daily")
    exported = room.file_of(last(await room.slash(ana, "pandemic export")))
    cut = write_record(replay(exported).start, [])
    assert "would spoil" in words(last(await start_from(room, cut, cy)))
    await Place(room, room.guild.create_text_channel("other")).begin(cy, dee, deal="daily")
    assert "still playing" in words(last(await start_from(room, exported, cy, turn=1)))
    await start_from(room, cut, ana, thread=False)
    assert "still playing" in await room.refused(press(cy, room.table_message(), "Join"))


async def test_a_made_up_infection_deck_that_runs_out_closes_the_table(room):
    await start_from(room, write_record(position(infection_deck=["Lima"]), [moves.Draw()]))
    await begin_alone(room)
    assert "Infection deck of this position has run out" in words(room.table_message())


async def enter(room, page, label, text):
    """Gives what the form held, and the answer to this text."""
    form = await press(room.people[0], page, label)
    held = form.modal["components"][0]["component"]["value"]
    return held, last(await room.people[0].submit_modal(form, {"position": text}))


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
    assert "Turn 1 · Scientist" in words(room.table_message())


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


async def test_the_form_takes_a_record_in_a_code_fence(room):
    page = last(await room.slash(room.people[0], "pandemic cardboard"))
    _, page = await enter(room, page, "Enter", f"```json\n{RECORD.decode()}```")
    assert "**Medic**, in Bogotá" in words(page)
    await press(room.people[0], page, "Open a lobby")
    await begin_alone(room)
    assert (await room.state()).actions_left == 2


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
    assert (len(sent["embed"].fields[0].value), len(sent["embed"])) == (1024, 6000)
    menu, button = sent["view"].children
    texts = sent["content"], sent["embed"].title, sent["embed"].description, button.label
    assert [len(text) for text in texts] == [2000, 256, 4096, 80]
    assert (len(menu.options[0].label), len(menu.options[0].description)) == (100, 100)


async def test_the_check_page_lists_all_that_was_read(room):
    text = f"{EXAMPLE}\nOn top: Essen, Tokyo\nRemoved: Lima, One Quiet Night\n".ljust(TEXT_LIMIT, ".")
    page = last(await start_from(room, text.encode()))
    assert {field.name: field.value for field in page.embeds[0].fields} == {
        "Blue cubes": "None",
        "Yellow cubes": "Lagos 3",
        "Black cubes": "Milan 1, Delhi 2",
        "Red cubes": "None",
        "Research stations": "Atlanta, Paris",
        "Player discards": "Paris, Miami, Forecast",
        "Infection discards": "Lagos, Delhi",
        "On top of the Infection deck": "Essen, Tokyo",
        "Out of the game": "Lima, One Quiet Night",
    }

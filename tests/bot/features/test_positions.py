"""Bringing a record or a cardboard game, and playing on from a turn."""

import json

import pytest

from bot.features.history.export import export_latest
from bot.features.history.stats import show_stats
from bot.features.positions.cardboard import EXAMPLE, invitation_page
from bot.features.positions.second_try import play_from
from engine import moves
from engine.parsing.cardboard import TEXT_LIMIT
from engine.record import replay, write_position, write_record
from tests.bot.features.table import ANA, BEN, CLEO, DAN, labels, words
from tests.bot.features.teams import begin, end_turns, lose, send, start_from, win
from tests.bot.short_games import RECORD, WON
from tests.positions import position

pytestmark = pytest.mark.usefixtures("short_games")


async def begin_alone(game):
    while "Extra seat" in labels(await game.table_page()):
        await game.tap(ANA, "Extra seat")
    await game.tap(ANA, "Begin")


@pytest.mark.parametrize(
    "data", [RECORD, b"My game:\r\n```json\r\n" + RECORD + b"```\r\n", RECORD.decode().encode("utf-16")]
)
async def test_a_record_goes_on_from_its_end_and_is_exported_whole(game, data):
    await start_from(game, data)
    await begin_alone(game)
    assert "2 actions left, in ⭐ Bogotá" in words(await game.tap(ANA, "My hand"))
    await end_turns(game, ANA, ANA)
    exported = await (await game.run(ANA, export_latest)).file.make()
    assert json.loads(exported)["moves"][:2] == json.loads(RECORD)["moves"]
    assert write_position(replay(exported).final) == write_position(await game.state())
    assert "No game has been finished" in await game.say(ANA, show_stats)


async def test_a_finished_record_is_played_again_from_a_turn(game):
    await start_from(game, WON, turn=5, hands="private")
    await begin_alone(game)
    state, deck = await game.state(), replay(WON).start.player_deck
    assert (len(state.player_deck), state.open_hands) == (len(deck) - 8, False)
    assert state.player_deck != deck[8:]


async def test_an_export_opens_no_table_on_a_deal_that_somebody_has_yet_to_finish(game):
    await win(game, deal="daily")
    exported = await (await game.run(ANA, export_latest)).file.make()
    cut = write_record(replay(exported).start, [])
    assert "would spoil" in words(await start_from(game, cut, CLEO))
    await begin(game.elsewhere(), CLEO, DAN, deal="daily")
    assert "still playing" in words(await start_from(game, exported, CLEO, turn=1))
    await start_from(game, cut)
    assert "still playing" in await game.refused(game.tap(CLEO, "Join"))


async def test_a_made_up_infection_deck_that_runs_out_closes_the_table(game):
    await start_from(game, write_record(position(infection_deck=["Lima"]), [moves.Draw()]))
    await begin_alone(game)
    assert "Infection deck of this position has run out" in words(await game.table_page())


async def test_the_form_takes_a_record_in_a_code_fence(game):
    form = await game.press(ANA, await game.run(ANA, invitation_page()), "Enter")
    page = await game.fill(ANA, form, f"```json\n{RECORD.decode()}```")
    assert "**Medic**, in Bogotá" in words(page)
    await game.press(ANA, page, "Open a lobby")
    await begin_alone(game)
    assert (await game.state()).actions_left == 2


async def test_the_check_page_lists_all_that_was_read(game):
    text = f"{EXAMPLE}\nOn top: Essen, Tokyo\nRemoved: Lima, One Quiet Night\n".ljust(TEXT_LIMIT, ".")
    page = await start_from(game, text.encode())
    assert {section.heading: section.text for section in page.embed.sections} == {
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


async def test_a_guest_who_is_forgotten_leaves_no_trace_in_the_lobby(game):
    await send(game, ANA, play_from.press((await lose(game)).id, 2, together=True))
    assert (await game.table()).invited == [BEN]
    await game.service.forget(BEN)
    assert str(BEN) not in repr(await game.table())


async def test_alone_a_person_has_the_role_that_is_up_unless_they_choose_another(game):
    await game.press(ANA, await send(game, ANA, play_from.press((await lose(game)).id, 2)), "Alone")
    assert [(each.user, each.role) for each in (await game.table()).players] == [(ANA, None), (None, None)]
    assert "**Add computer**" not in words(await game.table_page())
    await game.choose(ANA, await game.table_page(), "Choose your role", "Medic")
    await game.tap(ANA, "Begin")
    assert [each.computer for each in (await game.table()).players] == [True, False]


async def test_a_running_game_and_a_missing_turn_are_refused(game):
    old = await lose(game)
    assert "no turn 4" in words(await send(game, ANA, play_from.press(old.id, 4)))
    await begin(game, ANA, BEN, deal=old.deal.code)
    assert "no such finished game" in words(
        await send(game, ANA, play_from.press((await game.table()).id, 1))
    )
    assert "still playing this deal" in words(await send(game, ANA, play_from.press(old.id, 1)))

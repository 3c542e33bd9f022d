"""What the computer would do in a person's place."""

from unittest.mock import AsyncMock, patch

import pytest

from bot.features.events.playing import play_forecast
from bot.features.hints.hints import give_hint
from bot.features.lobby.lobby import start_lobby
from bot.features.lobby.settings import change_settings
from bot.features.turn.sharing import share_or_offer
from engine.world import BLUE
from tests.bot.features.table import ANA, BEN, dealing, labels
from tests.engine.advisor.near_a_cure import a_card_from_the_cure
from tests.positions import player, position


async def test_a_person_alone_gets_hints_and_a_computer_teammate(game):
    await game.run(ANA, start_lobby, {"prompts": "when-it-matters"})
    await game.tap(ANA, "Add computer")
    await game.tap(ANA, "Begin")
    while (table := (await game.table())).turn < 3:
        hints = await game.run(ANA, give_hint)
        assert not hints.public
        if table.consent:
            assert "The computer would say" in hints.text
            await game.tap(ANA, "Yes")
            continue
        assert 1 <= len(hints.rows) <= 3 and len(set(labels(hints))) == len(labels(hints))
        answer = await game.press(ANA, hints, labels(hints)[0])
        if "End turn anyway" in labels(answer):
            await game.press(ANA, answer, "End turn anyway")
        assert await game.table() != table
    entries = await game.service.games.log(table)
    assert any(entry.note and entry.note.remark == "why" for entry in entries)
    assert "🤖 computer" in (await game.table_page()).text


async def test_a_table_of_several_opts_in_to_hints_for_windows_and_requests_too(game):
    await game.begin_at(position(player("Medic", hand=["Atlanta"]), player("Scientist", hand=["Forecast"])))
    assert "Hints are off" in await game.refused(game.run(ANA, give_hint))
    await game.run(BEN, change_settings, {"hints": True})
    assert "not waiting for you" in await game.refused(game.run(BEN, give_hint))
    await game.run(ANA, share_or_offer, None, None)
    assert "The computer would say" in await game.say(BEN, give_hint)
    await game.end_turn(ANA)
    assert labels(await game.run(BEN, give_hint))
    await game.run(BEN, play_forecast)
    hints = await game.run(BEN, give_hint)
    await game.press(BEN, hints, "Play hint 1")
    assert (await game.state()).forecaster is None


async def hints_at(game, state):
    await game.begin_at(state)
    await game.run(BEN, change_settings, {"hints": True})
    return await game.run(ANA, give_hint)


def reasons(page):
    return page.embed.text.splitlines()[1::2]


async def test_a_hint_that_takes_an_eighth_card_plays_the_whole_turn(game):
    hints = await hints_at(game, a_card_from_the_cure(deck_size=12))
    assert "discard" in hints.embed.text.splitlines()[0]
    await game.press(ANA, hints, "Play hint 1")
    await game.tap(BEN, "Yes")
    assert (await game.state()).is_cured(BLUE)


@pytest.mark.parametrize(
    "cubes", [{}, {"Miami": 3}, {"Miami": 3, "Chicago": 1, "Bogotá": 1, "Washington": 1}]
)
async def test_each_hint_for_a_turn_says_what_sets_it_apart(game, cubes):
    hints = await hints_at(game, position(player("Medic", hand=["Paris"]), player("Scientist"), cubes=cubes))
    assert len(hints.embed.text.splitlines()) == 2 * len(set(reasons(hints))) == 6
    assert len(set(labels(hints))) == len(labels(hints))


@pytest.mark.parametrize("last", ["Milan", "Forecast"])
async def test_so_does_each_discard_and_each_order_of_a_forecast(game, last):
    hand = ["Paris", "Essen", "London", "Madrid", "Chicago", last]
    await hints_at(
        game, position(player("Medic", hand=hand), player("Scientist"), draws=["Washington", "New York"])
    )
    await (game.end_turn(ANA) if last == "Milan" else game.run(ANA, play_forecast))
    hints = await game.run(ANA, give_hint)
    assert len(hints.embed.text.splitlines()) == 2 * len(set(reasons(hints))) == 6


async def test_whoever_waits_for_the_computer_to_be_compiled_is_told_why(game):
    await game.run(ANA, start_lobby, {"prompts": "when-it-matters"})
    await game.tap(ANA, "Add computer")
    shown, think = [], game.worker.run

    async def after_a_look(thought, guild=0):
        if (await game.table()).position.active == 1:
            shown.append((await game.table_page()).text)
        return await think(thought)

    with dealing(position(player("Medic"), player("Scientist"))):
        await game.tap(ANA, "Begin")
    with patch.multiple(game.worker, is_compiling=AsyncMock(return_value=True), run=after_a_look):
        waiting = await game.run(ANA, give_hint)
        assert "getting ready" in waiting.text and not (await game.table()).had_hint
        await game.end_turn(ANA)
    assert "getting ready" in shown[0]
    assert "getting ready" not in (await game.table_page()).text

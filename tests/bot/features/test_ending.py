"""The closing message, and the rematch."""

import pytest

from bot.features.directory.tables import join_or_list
from bot.features.ending.closing import rematch
from bot.features.seats.leaving import quit_game
from bot.features.seats.stopping import abandon
from bot.features.turn.actions import cure
from bot.host.options import MINUTE
from bot.host.requests import Begin
from engine.record import replay
from tests.bot.features.table import ANA, BEN, CLEO, ONLOOKER, labels, words
from tests.bot.features.teams import acting, end_turns, win
from tests.bot.short_games import PRIVATE
from tests.positions import player, position

pytestmark = pytest.mark.usefixtures("short_games")


async def test_the_closing_message_shows_private_hands_and_leads_to_the_record_and_the_results(game):
    await game.begin_at(PRIVATE)
    await end_turns(game, ANA, BEN, ANA)
    closing = await game.table_page()
    assert "**Scientist:** 🔵 Atlanta, Chicago ♦️ Beijing, Osaka, Seoul, Tokyo" in words(closing)
    assert labels(closing)[:3] == ["Review", "Export", "Stats"]
    record = await game.press(ONLOOKER, await game.tap(ONLOOKER, "Export"), "Show it anyway")
    assert replay(await record.file.make()).final.ending == "cards"
    stats = await game.tap(ONLOOKER, "Stats")
    assert (stats.public, "0 of 1 won" in words(stats)) == (False, True)


@pytest.mark.parametrize("roles", ["dealt", "chosen"])
async def test_keeping_the_roles_once_does_not_change_the_tables_setting(game, roles):
    await win(game, roles=roles)
    await game.tap(ANA, "Rematch, same roles")
    for user, command in ((BEN, join_or_list), (ANA, Begin()), (ANA, cure)):
        await game.run(user, command)
    await game.tap(ANA, "Rematch")
    assert (await game.table()).options.roles == roles


async def test_a_rematch_is_of_the_last_real_game_without_those_who_left_the_server(game):
    await game.begin_at(position(*map(player, ("Scientist", "Researcher", "Medic"))))
    game.server.departed.add(CLEO)
    for command in (abandon, quit_game):
        for user in (ANA, BEN):
            await game.run(user, command)
        await game.wait(MINUTE)
        await game.run(ANA, rematch)
        assert (await acting(game), (await game.table()).invited) == ([ANA], [BEN])
        await game.run(BEN, join_or_list)

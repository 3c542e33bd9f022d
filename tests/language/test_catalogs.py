"""The languages that the bot ships."""

import discord
import pytest

from benchmarks.loopback.sizes import check_commands
from bot.discord.commands import COMMANDS
from bot.discord.commands.translating import CatalogTranslator
from bot.features.looks.board import show_odds
from bot.ui.questions import by_color
from engine.language import LANGUAGES, calendar_day, labeled, speaking
from engine.names import CITY
from tests.language.test_pseudo_language import too_long
from tests.language.tour import guided, sights_of
from tools.catalogs.check import problems
from tools.catalogs.extract import everything

every_catalog = pytest.mark.parametrize("language", LANGUAGES[1:])


@pytest.fixture(scope="module")
def found():
    return list(everything())


@every_catalog
def test_a_catalog_is_complete_and_fits_discord_and_the_board(language, found):
    assert problems(language, found) == []


@every_catalog
async def test_the_guided_game_is_played_to_its_end(language, tmp_path):
    with speaking(language):
        sights = await sights_of(guided, tmp_path)
    assert [text for _, page in sights for text in too_long(page)] == []


def test_days_and_colons_follow_the_language():
    with speaking("fr"):
        day = calendar_day("2030-06-30")
        assert (day, f"{day:long}") == ("2030-06-30", "30 juin 2030")
        assert labeled("Route", "2 actions") == "Route\xa0: 2 actions"


def test_a_menu_of_cities_is_in_the_order_of_the_readers_names():
    cities = [CITY.find(name) for name in ("Beijing", "Osaka", "Seoul")]
    with speaking("de"):
        [menu] = by_color("", None, cities, lambda city: show_odds.press(), lambda city: "").rows
    assert [each.label.split()[-1] for each in menu.options] == ["Osaka", "Peking", "Seoul"]


def parts_of(command):
    yield command
    for part in (*command.get("options", ()), *command.get("choices", ())):
        yield from parts_of(part)


async def test_discord_gets_descriptions_and_choices_in_every_language_and_names_in_english():
    tree = discord.app_commands.CommandTree(discord.Client(intents=discord.Intents.none()))
    commands = [await each.get_translated_payload(tree, CatalogTranslator()) for each in COMMANDS]
    check_commands(commands)
    for part in (part for command in commands for part in parts_of(command)):
        translated = part.get("name_localizations" if "value" in part else "description_localizations")
        assert translated.keys() >= {"de", "fr", "es-ES", "es-419", "pt-BR"}
        assert all(0 < len(text) <= 100 for text in translated.values())
        assert "value" in part or not part.get("name_localizations")

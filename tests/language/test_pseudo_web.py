"""The web table has no English left either."""

import html
import re

from bot.host import requests
from bot.host.preferences import Preferences
from tests.bot.features.table import ANA, ONLOOKER
from tests.language.pseudo import english_in
from tests.positions import player, position
from tests.web.kit import served

NAMES = {"Pandemic", "Ana", "Ben", "Olga", "Game", "Night", "games"}
"""Of the game, and of the people, the server and the channel in the tests."""


def read_out(page):
    page = re.sub(r"(?s)<(script|style|code|time)\b.*?</\1>", "", page)
    labels = re.findall(r'\b(?:aria-label|title|alt|placeholder)="([^"]*)"', page)
    return html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *labels]))


async def test_no_english_is_left(pseudo, tmp_path, errors):
    async with served(tmp_path / "games.db") as web:
        hands = player("Medic", "Paris", ["Lima", "Airlift"]), player("Scientist", "Cairo", ["Delhi"])
        await web.game.begin_at(position(*hands, cubes={"Paris": 2, "Milan": 3}))
        for request in (requests.Repost(), requests.EndTurn(confirmed=True)):
            await web.game.submit(ANA, request)
            for user in (ANA, ONLOOKER):
                await web.service.people.set_preferences(user, Preferences(language=pseudo))
                browser = await web.sign_in(user)
                for path in ("/", await web.path(), "/g/1"):
                    text = read_out(await (await browser.get(path)).text())
                    assert len(text) > 50 and set(english_in(text)) <= NAMES, path

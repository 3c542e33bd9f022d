import os
from unittest.mock import patch

import pytest

from tests.bot.short_games import NEARLY_WON
from tests.bot.store.service_driver import opened
from tests.simulated import dealing


@pytest.fixture
async def shop(tmp_path):
    async with opened(tmp_path / "pandemic.db") as shop:
        yield shop


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory, and none of the bot's settings in the environment."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper().startswith(("PANDEMIC_", "DISCORD_")):
            monkeypatch.delenv(name)
    return tmp_path


@pytest.fixture
def short_games():
    with dealing(NEARLY_WON), patch("bot.host.deals.deal", return_value=NEARLY_WON):
        yield

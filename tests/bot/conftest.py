import os

import pytest

from tests.bot.store.service_driver import opened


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

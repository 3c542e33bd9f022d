import pytest

from tests.bot.features.table import opened


@pytest.fixture
async def game(tmp_path, errors):
    async with opened(tmp_path / "games.db") as game:
        yield game

import pytest

from tests.web.kit import served


@pytest.fixture
async def web(tmp_path, errors):
    async with served(tmp_path / "games.db") as web:
        yield web

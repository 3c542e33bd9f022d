"""The list of a server's tables."""

from bot.features.directory.tables import list_tables
from tests.bot.features.table import ANA, BEN, CLEO, DAN, labels
from tests.bot.features.teams import lobby


async def test_a_long_list_pages(game):
    channels = [game.elsewhere() for _ in range(12)]
    for channel in channels:
        await lobby(channel, BEN, CLEO, DAN)
    first = await game.run(ANA, list_tables)
    assert (labels(first)[-2:], "Page 1 of 2" in first.text) == (["Join 10", "Next"], True)
    second = await game.press(ANA, first, "Next")
    assert labels(second) == ["Join 11", "Join 12", "Previous"]
    await game.press(ANA, second, "Join 12")
    assert ANA in (await channels[0].table()).people

"""After a restore, Discord shows games as they no longer are."""

import logging
from contextlib import suppress
from pathlib import Path

from bot.host.requests import Asker, Restored
from bot.service import Service
from bot.store.restore import marker_of, prepare_catching_up
from engine.refusal import Refusal

log = logging.getLogger(__name__)


async def catch_up(service: Service, database: Path) -> None:
    """Before anyone can tap. If a crash cuts it short, it is done again."""
    if marker_of(database).exists():
        games = prepare_catching_up(database)
        for game in games:
            with suppress(Refusal):
                await service.submit(game, Asker(), Restored())
        marker_of(database).unlink()
        log.info("The database was restored, so %s games are posted anew", len(games))

"""After a restore, Discord shows games as they no longer are."""

import logging
from pathlib import Path

from bot.host.requests import Restored
from bot.service import Service
from bot.store.restore import marker_of, prepare_catching_up

log = logging.getLogger(__name__)


async def catch_up(service: Service, database: Path) -> None:
    """Before anyone can tap. If a crash cuts it short, it is done again."""
    if marker_of(database).exists():
        games = prepare_catching_up(database)
        await service.tell(games, Restored())
        marker_of(database).unlink()
        log.info("The database was restored, so %s games are posted anew", len(games))

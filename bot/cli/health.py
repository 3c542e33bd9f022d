"""The running bot touches a file while all is well. The health check looks at that file's age."""

import time
from pathlib import Path

BEAT_SECONDS = 15
STALE_SECONDS = 60


def pulse_file(database: Path) -> Path:
    return database.with_name(database.name + ".alive")


def problem(database: Path) -> str | None:
    try:
        age = time.time() - pulse_file(database).stat().st_mtime
    except OSError:
        return "The bot is not running, or has not reached Discord yet."
    if age > STALE_SECONDS:
        return (
            f"No sign of life for {age:.0f} seconds: the gateway, the scheduler, the outbox or the worker "
            "is stuck, or the bot died. See its log."
        )
    return None

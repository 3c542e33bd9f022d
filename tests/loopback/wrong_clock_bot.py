"""The patient bot, in a process whose system clock is off by the seconds in the file `clock-error`."""

import time
from datetime import UTC, datetime
from pathlib import Path

import discord

from benchmarks.loopback.launch import main
from tests.loopback.patient_bot import adjust

if __name__ == "__main__":
    true_time, error = time.time, Path("clock-error")
    time.time = lambda: true_time() + float((error.exists() and error.read_text()) or 0)
    discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)
    adjust()
    main()

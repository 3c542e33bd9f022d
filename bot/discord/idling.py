"""simcord takes a plain sleep for unfinished work, and sits it out in real time after each tap."""

from contextlib import suppress

import discord


async def idle(client: discord.Client, seconds: float) -> None:
    """Sleep, by waiting for an event that never comes."""
    client.dispatch("idle")  # Only this makes discord.py forget the listeners of earlier calls.
    with suppress(TimeoutError):
        await client.wait_for("idle", check=lambda: False, timeout=seconds)

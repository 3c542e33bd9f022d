"""What it means when a call to Discord fails."""

import aiohttp
import discord

BROKEN = (aiohttp.ClientError, OSError)
"""The connection failed, and the request may or may not have taken effect."""
UNDELIVERED = (discord.DiscordException, *BROKEN)
"""What a call to Discord may raise."""

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ALREADY_ANSWERED = 10003, 10008, 40060
TOO_MANY_EDITS, UPLOADS_RESTRICTED = 30046, 400001
THREAD_ARCHIVED, THREAD_LOCKED = 50083, 160005
NOT_EDITABLE = (UNKNOWN_MESSAGE, TOO_MANY_EDITS, THREAD_ARCHIVED)
"""Deleted, edited too often for its age, or in an archived thread. A new message works in each case."""
DMS_TOO_FAST = 40003
_NO_ENTRY = (UNKNOWN_CHANNEL, 10004, 10013, 50007, 50033, THREAD_ARCHIVED, 50278, THREAD_LOCKED)


def will_pass(error: Exception) -> bool:
    """The same request is worth making again later."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status in (401, 408, 429) or error.code == DMS_TOO_FAST
    return isinstance(error, UNDELIVERED)


def is_shut_out(error: discord.HTTPException) -> bool:
    """The destination refuses the bot, as opposed to one message being wrong."""
    forbidden = error.status == 403 and error.code != UPLOADS_RESTRICTED
    return not will_pass(error) and (forbidden or error.code in _NO_ENTRY)


def cause(error: Exception) -> str:
    """For the log. An error's own text could quote a request."""
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}"
    return type(error).__name__

"""From an interaction to its admission, and from typed options to the game's own things."""

import asyncio
import re
from contextlib import suppress
from typing import TypeVar

import discord

from bot.discord.failures import UNDELIVERED
from bot.ui.context import Context
from bot.ui.front_end import Upload
from engine.language import _, listed, role_name
from engine.names import Names, fold
from engine.pieces import Seat
from engine.refusal import Refusal

T = TypeVar("T")
COST_MARK = " · "
DOWNLOAD_PATIENCE = 20


def bare(text: str) -> str:
    """A client sends an autocomplete choice's whole label when the option was edited afterward."""
    return text.split(COST_MARK)[0]


def named(names: Names[T], text: str | None) -> T | None:
    return None if text is None else names.find(bare(text))


async def seat_named(ctx: Context, text: str | None) -> Seat | None:
    """By role, by mention, or "me"."""
    if text is None:
        return None
    table = await ctx.table()
    roles, mention = table.position.roles, re.fullmatch(r"<@!?([0-9]{1,20})>", text.strip())
    if mention or fold(text) == "me":
        seats = table.seats_of(int(mention[1]) if mention else ctx.user)
        if len(seats) == 1:
            return seats[0]
    else:
        with suppress(Refusal):
            return Names("role", {role.value: seat for seat, role in enumerate(roles)}).find(bare(text))
    raise Refusal(_("Name a player by their role: {roles}.", roles=listed(map(role_name, roles), "or")))


def as_upload(file: discord.Attachment) -> Upload:
    async def read() -> bytes:
        try:
            async with asyncio.timeout(DOWNLOAD_PATIENCE):
                return await file.read()
        except UNDELIVERED:
            raise Refusal(_("Discord would not hand over that file just now. Please try again.")) from None

    return Upload(file.size, read)

"""Where a server restricts uploads, a page goes without its file, and the board is told in words."""

from collections.abc import Awaitable, Callable
from copy import deepcopy
from dataclasses import replace
from typing import TypeVar

import discord

from bot.chat.failures import UPLOADS_RESTRICTED
from bot.chat.page import EMBED_LIMIT, Page, embed

T = TypeVar("T")
NOTE = "This server restricts uploads"


def in_words(page: Page) -> Page:
    if page.file is None:
        return page
    # Embed.copy() would share its list of fields.
    card = discord.Embed.from_dict(deepcopy(page.embed.to_dict())) if page.embed else embed()
    if page.file.name.endswith(".png"):
        name, words = f"{NOTE}. `/board text: True` has the whole position", page.file.description or "…"
    else:
        name, words = NOTE, f"`{page.file.name}` cannot be sent until Discord lifts that."
    if (room := EMBED_LIMIT - len(card) - len(name)) > 0:
        card.add_field(name=name, value=words[:room], inline=False)
    return replace(page, embed=card, file=None)


async def or_in_words(write: Callable[[Page], Awaitable[T]], page: Page) -> T:
    try:
        return await write(page)
    except discord.HTTPException as error:
        if error.code != UPLOADS_RESTRICTED:
            raise
    return await write(in_words(page))

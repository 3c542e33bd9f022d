"""Where a server restricts uploads, a page goes without its file, and the board is told in words."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.discord.failures import UPLOADS_RESTRICTED
from bot.ui.page import Embed, Page, Section

T = TypeVar("T")
NOTE = "This server restricts uploads"


def in_words(page: Page) -> Page:
    if page.file is None:
        return page
    if page.file.name.endswith(".png"):
        name, words = f"{NOTE}. `/board text: True` has the whole position", page.file.description or "…"
    else:
        name, words = NOTE, f"`{page.file.name}` cannot be sent until Discord lifts that."
    box = page.embed or Embed()
    return replace(page, embed=replace(box, sections=[*box.sections, Section(name, words)]), file=None)


async def or_in_words(write: Callable[[Page], Awaitable[T]], page: Page) -> T:
    try:
        return await write(page)
    except discord.HTTPException as error:
        if error.code != UPLOADS_RESTRICTED:
            raise
    return await write(in_words(page))

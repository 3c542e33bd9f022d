"""Where a server restricts uploads, a page goes without its file, and the board is told in words."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.discord.failures import UPLOADS_RESTRICTED
from bot.ui.page import Embed, Page, Section
from engine.language import _

T = TypeVar("T")


def in_words(page: Page) -> Page:
    if page.file is None:
        return page
    if page.file.name.endswith(".png"):
        name = _("This server restricts uploads. `/board text: True` has the whole position")
        words = page.file.description or "…"
    else:
        name = _("This server restricts uploads")
        words = _("`{file}` cannot be sent until Discord lifts that.", file=page.file.name)
    box = page.embed or Embed()
    return replace(page, embed=replace(box, sections=[*box.sections, Section(name, words)]), file=None)


async def or_in_words(write: Callable[[Page], Awaitable[T]], page: Page) -> T:
    try:
        return await write(page)
    except discord.HTTPException as error:
        if error.code != UPLOADS_RESTRICTED:
            raise
    return await write(in_words(page))

"""Looking up the rules."""

from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import Page, in_rows
from bot.chat.pages.help import GUIDES, topic_page
from render import rulebook


async def card(ctx: Context, guide: bool) -> Outcome:
    return topic_page(rulebook.GUIDE if guide else rulebook.REFERENCE)


async def look_up(ctx: Context, words: str | None) -> Outcome:
    found = rulebook.search(words) if words else [rulebook.REFERENCE]
    if not found:
        return Page("No topic matches that. `/rules` lists topics as you type.", in_rows(GUIDES))
    return topic_page(found[0], found[1:6])

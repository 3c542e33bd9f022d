"""What a destination's live message says now. It depends on the table alone, not on how it got there."""

from bot.features.guide.pages import with_guide
from bot.features.prompts.questions import dm_prompt
from bot.features.seats.replacing import warning
from bot.features.table.message import table_page
from bot.host.announce import asked_by_dm
from bot.host.notices import CARD, CHANNEL
from bot.host.pings import place
from bot.host.player import User
from bot.ui.page import Page
from bot.ui.scene import Scene
from engine.language import lazy

REMINDER = lazy("⏰ The game is still waiting.")


def live_page(scene: Scene, to: User) -> Page | None:
    """The table for the channel, or a person's prompt; None if they are asked nothing by DM."""
    table = scene.table
    if to == CHANNEL:
        page, waits = (
            with_guide(scene, table_page(scene)),
            [w for w in table.open_waits if not table.is_secret(w)],
        )
        inside = (wait for wait in waits if place(table, wait) != CARD)
        page.ping = tuple(dict.fromkeys(filter(None, map(table.person, inside))))
    elif asked_by_dm(table, to):
        page, waits = dm_prompt(scene, to), table.waits_on(to)
    else:
        return None
    if any(wait.reminders for wait in waits):
        page.text = "\n".join([f"{REMINDER} {page.text}", *warning(scene, waits)])
    return page

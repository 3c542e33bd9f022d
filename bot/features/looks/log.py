"""The log, a turn at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated

from bot.features.deals.spoilers import revisited, show_cards
from bot.host.log import Entry
from bot.host.table import Table
from bot.ui.arguments import Large, Number, Small
from bot.ui.context import Context, Outcome
from bot.ui.control_ids import Press
from bot.ui.controls import control
from bot.ui.log import lines
from bot.ui.page import Button, Page, in_rows
from bot.ui.shortening import shortened
from engine.language import _
from engine.view import View


@control("log")
async def read_log(
    ctx: Context, turn: Annotated[int | None, Number(range(64))] = None, part: Small = 0
) -> Outcome:
    table, seen = await ctx.table(), await ctx.view()
    turn = None if turn is None else max(min(turn, table.turn), 1)
    await show_cards(ctx, table, read_log.press(turn, part))
    if turn is not None:
        return log_page(table, await ctx.service.games.log(table, turn), seen, turn, part)
    entries = await ctx.service.games.log(table, table.turn - 1)
    return log_page(table, entries, seen, entries[-1].turn if entries else 1, part)


PART_LIMIT = 1900


def _parts(told: Sequence[str]) -> list[str]:
    parts = [""]
    for line in told:
        line = shortened(line, PART_LIMIT - 1)
        if len(parts[-1]) + len(line) >= PART_LIMIT:
            parts.append("")
        parts[-1] += line + "\n"
    return parts


def log_page(
    table: Table,
    entries: Sequence[Entry],
    seen: View,
    turn: int,
    part: int,
    at: Callable[[int, int], Press] = read_log.press,
) -> Page:
    """One turn. A turn too long for one message has parts."""
    parts = _parts(lines((entry for entry in entries if entry.turn == turn), seen))
    part = min(part, len(parts) - 1)
    buttons = [
        Button(label, at(to, 0))
        for label, to in (
            (_("⏮ First"), 1),
            (_("◀ Earlier"), turn - 1),
            (_("Later ▶"), turn + 1),
            (_("Now ⏭"), table.turn),
        )
        if 1 <= to <= table.turn and to != turn
    ]
    if len(parts) > 1:
        buttons.append(Button(_("More of this turn"), at(turn, (part + 1) % min(len(parts), 60))))
    heading = _("Turn {number} of {total}", number=turn, total=table.turn)
    text = parts[part] or _("Nothing has happened yet.")
    return Page(f"__{heading}__\n{text}", in_rows(buttons), table)


@control("pastlog")
async def past_log(ctx: Context, game: Large, turn: Small = 1, part: Small = 0) -> Outcome:
    """From anywhere in the server. The table's own controls answer to an onlooker only in its channel."""
    table = await revisited(ctx, game, past_log.press(game, turn, part))
    turn = max(min(turn, table.turn), 1)
    entries = await ctx.service.games.log(table, turn)
    return log_page(table, entries, table.view_for(ctx.user), turn, part, partial(past_log.press, game))

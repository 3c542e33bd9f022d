"""Stepping back through the turns of a game. A finished one has its review for that."""

from bot.features.review.review import past_turn
from bot.features.tabletop.looking import looked_at
from bot.host.history import turn_begins
from bot.ui import log
from bot.ui.arguments import Small
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import Embed, OnAMap, Option, Page, Slider
from bot.ui.pictures import board_file
from engine.language import _, role_name
from engine.view import visible


@control("lookback")
async def look_back(ctx: Context, turn: Small) -> Outcome:
    table = await looked_at(ctx)
    if table.status == "finished":
        return await past_turn(ctx, table.id, turn)
    roles, first = table.position.roles, table.opening.active
    stops = [
        Option(
            _("Turn {turn} · {role}", turn=done + 1, role=role_name(roles[(first + done) % len(roles)])),
            look_back.press(done + 1),
        )
        for done in range(table.turn)
    ]
    turn, entries = min(max(turn, 1), table.turn), await ctx.service.games.log(table)
    seen = turn_begins(table, entries, turn, ctx.user)
    before = (
        fact for entry in entries if entry.turn == turn - 1 and not entry.undone for fact in entry.facts
    )
    told = log.lines((entry for entry in entries if entry.turn == turn), table.view_for(ctx.user))
    return Page(
        f"**{stops[turn - 1].label}**\n-# " + _("Board and hands are as the turn began."),
        table=table,
        embed=Embed("\n".join(told)) if told else None,
        file=board_file(seen, visible(before, seen)),
        on_a_map=OnAMap(slider=Slider(stops, turn - 1)),
    )

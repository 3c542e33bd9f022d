"""Trying a typed turn in private."""

import re

from bot.features.drafts.preview import board, exposure, listing, sending
from bot.features.drafts.suggestions import suggesting
from bot.features.prepared.preparing import keeping
from bot.host.choices import coming_choices
from bot.host.player import User
from bot.host.table import Table
from bot.ui.context import Context, Outcome
from bot.ui.page import Embed, Page, in_rows
from bot.ui.scene import Scene
from engine.advisor.plan import Preview, coming_turn, preview
from engine.language import _, listed, role_name
from engine.refusal import Refusal
from engine.view import View


async def try_plan(ctx: Context, text: str, turn: str | None = None) -> Outcome:
    table = await ctx.playing()
    text = re.sub(r"<@!?(\d+)>", lambda mention: _role_of(table, int(mention[1])), text)
    seats, position = table.seats_of(ctx.user), table.position
    under_way = position.phase == "actions" and not table.this_turn.ended
    now = table.view_for(ctx.user, position.active if position.active in seats else None)
    later = min(seats, key=lambda seat: (seat - position.active - 1) % len(position.roles))
    views = {"this": now, "mine": coming_turn(table.view_for(ctx.user, later))}
    if turn is None and position.active in seats and under_way:
        turn = "this"
    elif turn is None and (
        not under_way or (position.active in table.computers and not table.this_window.plan)
    ):
        turn = "mine"
    # Left open, the plan is read as the turn for which it goes further.
    previews = {name: preview(seen, text) for name, seen in views.items() if turn in (None, name)}
    chosen = max(previews, key=lambda name: len(previews[name].steps))
    return _plan_page(await ctx.scene(), ctx.user, views[chosen], previews[chosen], chosen == "this")


def _role_of(table: Table, user: User) -> str:
    roles = [table.position.roles[seat] for seat in table.seats_of(user)]
    if len(roles) != 1:
        choices = listed(map(role_name, table.position.roles), "or")
        raise Refusal(_("That person does not play exactly one role. Name it: {roles}.", roles=choices))
    return f" {roles[0]} "


def _plan_page(scene: Scene, user: User, seen: View, result: Preview, now: bool) -> Page:
    role, buttons = role_name(seen.roles[seen.active]), []
    text = (
        _("A plan for {role:the}'s turn.", role=role)
        if now
        else _("A plan for your coming turn as {role:the}, on today's board.", role=role)
    )
    if now and not result.failure and seen.active in scene.table.seats_of(user):
        buttons = sending(_("Commit this plan"), result.moves)
    elif now and not result.failure:
        buttons = suggesting(scene, result.moves, result.spared)
        text += " " + _("For your own next turn, add `turn: mine`.")
    text += exposure(scene.table, user, result.moves) if buttons else ""
    if not now and not result.failure:
        terms, buttons = keeping(coming_choices(scene.table, user, seen.active, result.moves), user)
        text += terms
    return Page(text, in_rows(buttons), scene.table, Embed("\n".join(listing(seen, result))), board(result))

"""Trying a turn in private, and suggesting or adopting it."""

from functools import partial
from itertools import islice

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import PRIMARY, SUCCESS, Button, File, Page, do, embed, in_rows
from bot.host.table import Table
from engine.advisor.plan import Preview, coming_turn, preview
from engine.view import View
from render.board import draw_board
from render.position import alt_text
from render.steps import steps
from render.words import capital, counted


async def plan(ctx: Context, text: str, turn: str | None = None) -> Outcome:
    table = await ctx.playing()
    seats, position = table.seats_of(ctx.user), table.position
    under_way = position.phase == "actions" and not table.this_turn.ended
    now = table.view_for(ctx.user, position.active if position.active in seats else None)
    later = min(seats, key=lambda seat: (seat - position.active - 1) % len(position.roles))
    views = {"this": now, "mine": coming_turn(table.view_for(ctx.user, later))}
    if turn is None and position.active in seats and under_way:
        turn = "this"
    elif turn is None and (not under_way or table.players[position.active].computer):
        turn = "mine"
    # Left open, the plan is read as the turn for which it goes further.
    previews = {name: preview(seen, text) for name, seen in views.items() if turn in (None, name)}
    chosen = max(previews, key=lambda name: len(previews[name].steps))
    return _plan_page(table, views[chosen], previews[chosen], chosen == "this", position.active in seats)


def _plan_page(table: Table, seen: View, result: Preview, now: bool, own: bool) -> Page:
    clauses = iter(steps(seen, result.moves, name_cures=not any(step.if_held for step in result.steps)))
    lines = []
    for number, step in enumerate(result.steps, 1):
        line = f"{number}. {capital(', '.join(islice(clauses, len(step.moves))))}"
        lines.append(f"{line} (if held)" if step.if_held else line)
    role, buttons = seen.roles[seen.active], []
    text = (
        f"A plan for the {role}'s turn."
        if now
        else f"A plan for your coming turn as the {role}, on today's board."
    )
    if result.failure:
        lines.append(f"❌ {result.failure}")
    else:
        lines.append(f"That leaves {counted(result.after.actions_left, 'action')}.")
        if now and own:
            buttons.append(do("Commit this plan", *result.moves, style=SUCCESS))
        elif now:
            buttons.append(Button("Suggest this plan", verbs.Suggest(result.moves), PRIMARY))
            text += " For your own next turn, add `turn: mine`."
    facts = [fact for step in result.steps for fact in step.facts]
    board = File("plan.png", partial(draw_board, result.after, facts), alt_text(result.after))
    return Page(text, in_rows(buttons), table, embed("\n".join(lines)), board)

"""Plans, hints, goals and suggestions."""

from functools import partial

import discord

from bot.chat.call import Call, Outcome
from bot.chat.control_id import Argument, ControlId, pack, unpack
from bot.chat.page import PRIMARY, SUCCESS, Button, File, Page, do, embed, in_rows
from bot.host import requests
from bot.host.play import check_turn
from bot.host.table import Table
from bot.host.talk import GOAL_LIMIT
from engine.advisor.plan import Preview, coming_turn, preview
from engine.advisor.player import advise, agrees
from engine.refusal import Refusal
from engine.view import View
from render.board import draw_board
from render.position import alt_text
from render.reasons import why
from render.steps import steps
from render.words import capital, counted

HINTS = 3


async def plan(call: Call, text: str, turn: str | None = None) -> Outcome:
    table = await call.playing()
    seats, state = table.seats_of(call.user), table.state
    under_way = state.phase == "actions" and not table.turn_ended
    now = table.view_for(call.user, state.active if state.active in seats else None)
    later = min(seats, key=lambda seat: (seat - state.active - 1) % len(state.roles))
    views = {"this": now, "mine": coming_turn(table.view_for(call.user, later))}
    if turn is None and state.active in seats and under_way:
        turn = "this"
    elif turn is None and (not under_way or table.players[state.active].computer):
        turn = "mine"
    # Left open, the plan is read as the turn for which it goes further.
    previews = {name: preview(seen, text) for name, seen in views.items() if turn in (None, name)}
    chosen = max(previews, key=lambda name: len(previews[name].steps))
    return _plan_page(table, views[chosen], previews[chosen], chosen == "this", state.active in seats)


def _plan_page(table: Table, seen: View, result: Preview, now: bool, own: bool) -> Page:
    clauses = iter(steps(seen, result.moves, name_cures=not any(step.if_held for step in result.steps)))
    lines = [
        f"{number}. {capital(', '.join(next(clauses) for _ in step.moves))}{' (if held)' * step.if_held}"
        for number, step in enumerate(result.steps, 1)
    ]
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
            buttons.append(Button("Suggest this plan", "suggest", pack(result.moves), PRIMARY))
            text += " For your own next turn, add `turn: mine`."
    facts = [fact for step in result.steps for fact in step.facts]
    board = File("plan.png", partial(draw_board, result.after, facts), alt_text(result.after))
    return Page(text, in_rows(buttons), table, embed("\n".join(lines)), board)


async def suggest(call: Call, *packed: Argument) -> Outcome:
    return requests.Suggest(unpack(packed))


async def adopt(call: Call) -> Outcome:
    return requests.Adopt(call.number)


async def hint(call: Call) -> Outcome:
    table = await call.playing()
    if not table.hints_allowed:
        raise Refusal("Hints are off at this table. `/pandemic configure hints: True` turns them on.")
    waits = sorted(table.waits_on(call.user), key=lambda wait: wait.duty != "consent")
    if not waits:
        raise Refusal("The game is not waiting for you, so there is nothing to hint at.")
    seen, duty = table.view_for(call.user, waits[0].seat), waits[0].duty
    if table.consent and duty == "consent":
        yes = await call.worker.run(partial(agrees, seen, table.consent.moves))
        return Page(
            "The computer would say yes." if yes else "The computer would say no: it breaks up a cure."
        )
    lines, buttons = [], []
    advice = await call.worker.run(partial(advise, seen, HINTS, frozenset(table.refused)))
    for number, each in enumerate(advice, 1):
        nothing = Button("Pass", "pass", (0,)) if duty == "window" else Button("End turn", "end")
        words = capital(", ".join(steps(seen, each.moves))) or nothing.label
        lines.append(f"{number}. {words}" + (f"\n*{capital(reason)}.*" if (reason := why(each)) else ""))
        buttons.append(do(f"Play hint {number}", *each.moves) if each.moves else nothing)
    return Page(
        "What the computer would do in your place, best first:",
        in_rows(buttons),
        table,
        embed("\n".join(lines)),
    )


async def goal(call: Call) -> Outcome:
    """Opens the form, and takes what was written in it."""
    table = await call.playing()
    if call.interaction.type is discord.InteractionType.modal_submit:
        return requests.StateGoal(_written(call.interaction.data))
    check_turn(table, table.seats_of(call.user))
    name = ControlId(table.id, table.decision, "goal").write(0)
    form = discord.ui.Modal(title="Your goal this turn", custom_id=name)
    box = discord.ui.TextInput[discord.ui.Modal](custom_id="goal", max_length=GOAL_LIMIT)
    form.add_item(discord.ui.Label(text="What are you trying to do?", component=box))
    form.stop()  # Like a control, it is answered from its id.
    return form


def _written(part: object) -> str:
    """The text in a submitted form, however its components are nested."""
    if isinstance(part, list):
        return "".join(map(_written, part))
    if isinstance(part, dict):
        return str(part.get("value") or _written(part.get("components") or part.get("component")))
    return ""

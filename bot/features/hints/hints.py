"""What the computer would do in a player's place."""

from functools import partial

from bot.features.drafts.preview import sending
from bot.features.events.passing import pass_
from bot.features.turn.ending import end
from bot.host.computer_talk import heard
from bot.host.hints import hinted_wait
from bot.host.requests import TakeHint
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import Button, Embed, OnAMap, Page, Plan, in_rows
from engine.advisor.player import advise, objection
from engine.advisor.talk import Talk
from render.reasons import OBJECTIONS, in_full
from render.steps import steps
from render.words import capital

HINTS = 3


@control("hint")
async def give_hint(ctx: Context) -> Outcome:
    table = await ctx.playing()
    wait = hinted_wait(table, ctx.user)
    seen, duty = table.view_for(ctx.user, wait.seat), wait.duty
    await ctx.front_end.expect_a_wait()
    if not table.had_hint:
        await ctx.service.submit(table.id, ctx.asker, TakeHint())
    if table.consent and duty == "consent":
        against = await ctx.worker.run(
            partial(objection, seen, table.consent.moves, talk=heard(table)), table.guild
        )
        answer = f"no: {OBJECTIONS[against]}" if against else "yes: it breaks up no cure"
        return Page(f"The computer would say {answer}.")
    lines, rows = [], []
    refused, talk = frozenset(table.this_turn.refused), Talk(tuple(table.claims))
    advice = await ctx.worker.run(partial(advise, seen, HINTS, refused, talk=talk), table.guild)
    for number, each in enumerate(advice, 1):
        nothing = (
            Button("Pass", pass_.press("window")) if duty == "window" else Button("End turn", end.press())
        )
        words = capital(", ".join(steps(seen, each.moves))) or nothing.label
        lines.append(f"{number}. {words}\n*{capital(in_full(seen, each))}.*")
        buttons = sending(f"Play hint {number}", each.moves) if each.moves else [nothing]
        rows += in_rows(buttons if duty == "turn" else buttons[:1])
    page = Page("What the computer would do in your place, best first:", rows, table, Embed("\n".join(lines)))
    page.on_a_map = OnAMap(plans=[Plan(seen, each.moves, str(n)) for n, each in enumerate(advice, 1)])
    return page

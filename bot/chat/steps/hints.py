"""What the computer would do in a player's place."""

from functools import partial

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import Button, Page, embed, in_rows
from bot.chat.pages.preview import sending
from bot.host.computer_talk import heard
from bot.host.requests import TakeHint
from engine.advisor.player import advise, objection
from engine.advisor.talk import Talk
from engine.refusal import Refusal
from render.reasons import OBJECTIONS, in_full
from render.steps import steps
from render.words import capital

HINTS = 3


async def hint(ctx: Context) -> Outcome:
    table = await ctx.playing()
    if not table.hints_allowed:
        raise Refusal("Hints are off at this table. `/pandemic configure hints: True` turns them on.")
    waits = sorted(table.waits_on(ctx.user), key=lambda wait: wait.duty != "consent")
    if not waits:
        raise Refusal("The game is not waiting for you, so there is nothing to hint at.")
    if waits[0].duty == "go-ahead":
        raise Refusal("The plan on the table is what the computer would do.")
    seen, duty = table.view_for(ctx.user, waits[0].seat), waits[0].duty
    await ctx.expect_a_wait()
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
            Button("Pass", verbs.Pass("window")) if duty == "window" else Button("End turn", verbs.End())
        )
        words = capital(", ".join(steps(seen, each.moves))) or nothing.label
        lines.append(f"{number}. {words}\n*{capital(in_full(seen, each))}.*")
        buttons = sending(f"Play hint {number}", each.moves) if each.moves else [nothing]
        rows += in_rows(buttons if duty == "turn" else buttons[:1])
    return Page("What the computer would do in your place, best first:", rows, table, embed("\n".join(lines)))

"""What the computer would do in a player's place."""

from collections.abc import Sequence
from functools import partial

from bot.features.drafts.preview import send
from bot.features.events.passing import pass_
from bot.features.turn.ending import end
from bot.host.computer_talk import heard
from bot.host.hints import hinted_wait
from bot.host.requests import TakeHint
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import PRIMARY, SUCCESS, Button, Embed, OnAMap, Page, Plan, in_rows
from bot.ui.words import COMPILING
from engine.advisor.differences import differences
from engine.advisor.plan import rehearse
from engine.advisor.player import Advice, advise, objection
from engine.advisor.talk import Talk
from engine.advisor.why import Why
from engine.language import _, capital, pgettext
from engine.view import View
from render.reasons import explained, set_apart
from render.recap import folded
from render.steps import steps

HINTS = 3
_SAID_OF_THE_BEST = ("shed", "stay")


@control("hint")
async def give_hint(ctx: Context) -> Outcome:
    table = await ctx.playing()
    wait = hinted_wait(table, ctx.user)
    seen, duty = table.view_for(ctx.user, wait.seat), wait.duty
    await ctx.front_end.expect_a_wait()
    if await ctx.worker.is_compiling():
        return Page(COMPILING(), [[Button(_("Try again"), give_hint.press())]])
    if not table.had_hint:
        await ctx.service.submit(table.id, ctx.asker, TakeHint())
    if table.consent and duty == "consent":
        against = await ctx.worker.run(
            partial(objection, seen, table.consent.moves, talk=heard(table)), table.guild
        )
        if against:
            return Page(_("The computer would say no: {reason}.", reason=explained(seen, Why(no=against))))
        return Page(_("The computer would say yes: it breaks up no cure."))
    lines, rows = [], []
    refused, talk = frozenset(table.this_turn.refused), Talk(tuple(table.claims))
    thought = partial(advise, seen, HINTS, refused, talk=talk, whole_turns=True)
    advice = await ctx.worker.run(thought, table.guild)
    for number, each in enumerate(advice, 1):
        if each.moves:
            buttons = [
                Button(_("Play hint {number}", number=number), send.press(None, False, each.moves), PRIMARY)
            ]
        elif duty == "window":
            buttons = [Button(pgettext("button: let the moment go by", "Pass"), pass_.press("window"))]
        else:
            buttons = [Button(_("End turn"), end.press())]
        if each.moves and duty == "turn" and _may_end_after(seen, each):
            label = _("Play {number} and end my turn", number=number)
            buttons.append(Button(label, send.press("window", False, each.moves), SUCCESS))
        words = capital(", ".join(folded(steps(seen, each.moves)))) or buttons[0].label
        lines.append(f"{number}. {words}" + (f"\n*{why}*" if (why := _why(seen, advice, number - 1)) else ""))
        rows += in_rows(buttons)
    text = _("What the computer would do in your place, best first:")
    page = Page(text, rows, table, Embed("\n".join(lines)))
    page.on_a_map = OnAMap(plans=[Plan(seen, each.moves, str(n)) for n, each in enumerate(advice, 1)])
    return page


def _may_end_after(seen: View, advice: Advice) -> bool:
    """Not if the game is won by then, or if the turn was cut short at a discard or a Forecast."""
    after = rehearse(seen, advice.moves).after
    return not after.ending and not (after.phase != "actions" and after.actions_left)


def _why(seen: View, advice: Sequence[Advice], place: int) -> str:
    """Its reasons, unless they have been given. Where a rival has them too, what sets it apart."""
    own = advice[place]
    reasons = tuple(each for each in own.reasons if not place or each.aim not in _SAID_OF_THE_BEST)
    rivals = [each.moves for each in advice if each is not own and set(reasons) <= set(each.reasons)]
    sentences = [set_apart(seen, trait) for trait in differences(seen, own.moves, rivals)]
    alike = [n for n, each in enumerate(advice[:place], 1) if set(reasons) == set(each.reasons)]
    if alike and not own.against:
        sentences.insert(0, _("Same aim as hint {number}.", number=alike[0]))
    elif reasons or own.against:
        sentences.insert(0, f"{capital(explained(seen, own.why))}.")
    return " ".join(sentences)

"""Tapping out a whole turn in private. The draft lives in its controls' ids, and nowhere else."""

from bot.features.drafts import preview
from bot.features.drafts.stepping import AnyPawn, Stepping, Subject, WhichPage
from bot.features.drafts.suggestions import suggesting
from bot.features.turn.ending import would_be_asked
from bot.host.choices import choices
from bot.host.drafts import check_same_draft, returned
from bot.ui.arguments import Steps
from bot.ui.context import Context
from bot.ui.controls import control
from bot.ui.page import MOST_ROWS, Button, Embed, OnAMap, Page, in_rows, my_hand
from engine import moves
from engine.advisor.plan import rehearse
from engine.language import _, role_name
from engine.moves import Move
from engine.refusal import Refusal


async def if_it_needs_a_yes(ctx: Context, sequence: tuple[Move, ...]) -> Page | None:
    """A tap that needs a teammate's yes opens a draft, so that one request can cover the whole turn."""
    await ctx.playing()
    if ctx.spends_anyway or not any(isinstance(move, moves.Action) for move in sequence):
        return None
    can = await ctx.acting()
    if rehearse(can.seen, sequence).failure or not preview.whom_to_ask(await ctx.scene(), ctx.user, sequence):
        return None
    pawn = getattr(sequence[-1], "pawn", None) if can.pawns[1:] else None
    return await draft(ctx, "steps", pawn, None, sequence)


@control("draft")
async def draft(
    ctx: Context,
    page: WhichPage = "steps",
    pawn: AnyPawn = None,
    subject: Subject = None,
    sequence: Steps = (),
) -> Page:
    """The moves so far, and the page on which the next is chosen.

    It is for the active player, or for a teammate who wants to suggest something. A new one begins with the
    steps that came back from a request, if any did.
    """
    table, scene = await ctx.playing(), await ctx.scene()
    check_same_draft(table, ctx.asker, sequence)
    position = table.position
    if position.step != "actions" or table.this_turn.ended:
        raise Refusal(_("This turn's actions are over. `/plan` can try your own coming turn."))
    if position.phase != "actions":
        again = Button(_("Try again"), draft.press(page, pawn, subject, sequence), number=ctx.asker.decision)
        if position.phase == "arrange":
            return Page(_("📝 Your draft is kept. A Forecast comes first."), [[again]], table)
        return Page(_("📝 Your draft is kept. A discard comes first."), [[again]], table)
    if pawn is None and not sequence:
        sequence = returned(table, ctx.user)
    can = choices(table, ctx.user, sequence)
    stepping = Stepping(can, pawn, draft.press, page)
    if way := stepping.only_way(subject):
        return await draft(ctx, "steps", stepping.pawn, None, (*sequence, *way))
    if question := stepping.question(subject):
        return question
    asked = preview.whom_to_ask(scene, ctx.user, sequence) if can.on_turn else ""
    role = role_name(position.roles[position.active])
    text = _("📝 A draft of {role:the}'s turn. Nothing is played until you send it.", role=role)
    text += preview.exposure(table, ctx.user, sequence)
    buttons = []
    if sequence:
        label = _("Send the request") if asked else _("Commit this plan")
        buttons = preview.sending(label, sequence) if can.on_turn else suggesting(scene, sequence)
        if can.on_turn and would_be_asked(scene, can):
            passing = preview.send.press("matters", False, sequence)
            buttons.append(Button(_("…end it, and pass until it matters"), passing))
        buttons += stepping.step_back()
    lines = [
        *preview.listing(can.start, can.draft),
        *[_("One request goes to {roles:the}.", roles=asked)] * bool(asked),
    ]
    rows = [*stepping.rows(MOST_ROWS - 1), *in_rows(buttons or [my_hand()])]
    listed = Embed("\n".join(lines)) if lines else None
    return Page(text, rows, table, listed, preview.board(can.draft), on_a_map=OnAMap(stepping.aims))

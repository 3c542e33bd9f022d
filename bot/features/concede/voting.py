"""Saying that no win is left, and the vote to concede."""

from bot.features.concede.words import too_few
from bot.host import requests
from bot.host.change import Change
from bot.host.concede import DecidingVote, hopeless
from bot.host.status import votes_needed
from bot.host.table import Table
from bot.ui.arguments import Flag
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import DANGER, Button, Page, in_rows, my_hand
from bot.ui.receipts import Receipt, receipt, refusal_page
from bot.ui.words import asker_of
from engine.language import _, ngettext


@control("concede")
async def concede(ctx: Context, confirmed: Flag = False) -> Outcome:
    await ctx.look_up_others()
    return requests.Concede(confirmed)


def concede_buttons(table: Table) -> list[Button]:
    return [Button(_("Concede"), concede.press(), DANGER)] if hopeless(table) else []


def hopeless_lines(table: Table) -> list[str]:
    if not (shortage := hopeless(table)):
        return []
    line = _("🏳️ No win is left: {shortage}.", shortage=too_few(shortage))
    if votes := len(table.concede_votes):
        line += " " + ngettext(
            "{n} vote to **Concede**: agree, or play on.",
            "{n} votes to **Concede**: agree, or play on.",
            votes,
        )
    return [line]


@refusal_page.register
def _deciding(question: DecidingVote, _request: object, _ctx: Context) -> Page:
    buttons = [Button(_("Concede"), concede.press(confirmed=True), DANGER), my_hand()]
    return Page(str(question), in_rows(buttons))


@receipt.register
def _voted(_request: requests.Concede, change: Change) -> Receipt:
    table, votes = change.table, change.table.concede_votes
    if table.conceded:
        return Receipt(_("The team has conceded."))
    needed = votes_needed(table, votes, change.now)
    return Receipt(
        _(
            "{player} voted to concede ({votes} of the {needed} needed).",
            player=asker_of(change),
            votes=len(votes),
            needed=needed,
        )
    )

"""Inviting a person to a table."""

from bot.host import requests
from bot.host.change import Change
from bot.host.decide import check_live
from bot.ui.context import Context, Outcome
from bot.ui.front_end import Person
from bot.ui.receipts import Receipt, receipt
from bot.ui.words import asker_of, mention
from engine.language import _
from engine.refusal import Refusal


async def invite_person(ctx: Context, person: Person) -> Outcome:
    table = await ctx.table()
    check_live(table)
    if person.bot:
        raise Refusal(
            _("A bot cannot take a seat. **Add computer** or `/pandemic replace` seats the computer.")
        )
    ctx.front_end.check_can_invite(person, table)
    await ctx.look_up_others(person.id)
    return requests.Invite(person.id)


@receipt.register
def _invited(request: requests.Invite, change: Change) -> Receipt:
    return Receipt(_("{player} invited {guest}.", player=asker_of(change), guest=mention(request.user)))


@receipt.register
def _dropped(request: requests.Drop, change: Change) -> Receipt:
    return Receipt(
        _("{player} dropped {other} from the lobby.", player=asker_of(change), other=mention(request.user))
    )

"""A draft that got a no, lapsed or was withdrawn."""

from bot.features.drafts.drafting import draft
from bot.host import requests
from bot.host.change import Change
from bot.host.drafts import returned
from bot.host.player import User
from bot.host.table import Table
from bot.ui.page import PRIMARY, Button, Page, in_rows
from bot.ui.receipts import Receipt, receipt
from engine.language import _


def returned_button(table: Table, user: User) -> list[Button]:
    steps = returned(table, user)
    return [Button(_("Change my draft"), draft.press(sequence=steps), PRIMARY)] if steps else []


@receipt.register
def _withdrawn(_request: requests.Withdraw, change: Change) -> Receipt:
    buttons = returned_button(change.table, change.asker.user or 0)
    return Receipt(onward=Page(_("Your draft is kept."), in_rows(buttons), change.table) if buttons else None)

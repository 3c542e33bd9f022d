"""The one DM that holds a person's private cards."""

from bot.host.player import User
from bot.host.table import Table
from bot.ui.page import MY_HAND, Embed, Link, Page, Section, in_rows
from bot.ui.words import link_to
from render import cards


def hand_message(table: Table, user: User) -> Page:
    """The one DM that is kept up to date."""
    seats = table.seats_of(user)
    if not seats:
        return Page(f"You no longer have a seat in <#{table.channel}>.")
    card = Embed()
    for seat in seats:
        card.sections.append(
            Section(table.position.roles[seat], "\n".join(cards.hand(table.view(seat), seat)), inline=True)
        )
    rows = in_rows([MY_HAND, Link("Open the table", link_to(table))])
    return Page(f"Your cards in <#{table.channel}>. This message keeps itself up to date.", rows, table, card)

"""The one DM that holds a person's private cards."""

from bot.host.player import User
from bot.host.table import Table
from bot.ui.page import Embed, Link, Page, Section, in_rows, my_hand
from bot.ui.words import link_to
from engine.language import _, role_name
from render import cards


def hand_message(table: Table, user: User) -> Page:
    """The one DM that is kept up to date."""
    seats, channel = table.seats_of(user), f"<#{table.channel}>"
    if not seats:
        return Page(_("You no longer have a seat in {channel}.", channel=channel))
    card = Embed()
    for seat in seats:
        card.sections.append(
            Section(
                role_name(table.position.roles[seat]),
                "\n".join(cards.hand(table.view(seat), seat)),
                inline=True,
            )
        )
    rows = in_rows([my_hand(), Link(_("Open the table"), link_to(table))])
    return Page(
        _("Your cards in {channel}. This message keeps itself up to date.", channel=channel),
        rows,
        table,
        card,
    )

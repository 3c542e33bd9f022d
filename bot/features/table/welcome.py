"""The message with which a game begins."""

from bot.features.consent.standing import QUICK_TERMS, opt_out_button
from bot.features.deals.lines import deal_lines
from bot.features.help.help import guides
from bot.features.talk.claims import TABLE_TALK
from bot.host.table import Table
from bot.ui.page import Embed, Page, Section, in_rows
from bot.ui.words import roster
from engine.language import _, role_name
from render import status
from render.rulebook import power_of


def welcome_page(table: Table) -> Page:
    start = table.opening
    card = Embed(title=_("Your roles"))
    for role in start.roles:
        card.sections.append(Section(role_name(role), power_of(role)))
    opening = _("**The game begins.** Cure all four diseases together to win.")
    lines = [opening, *roster(table)]
    if not table.scenario:
        lines.append(status.first_player(start))
    if not start.open_hands:
        private = (
            _("Hands are private.")
            if table.scenario
            else _("Hands are private, except for the card that decided who starts.")
        )
        lines.append(private + " " + _("Yours comes by DM; if it does not, press **My hand**."))
    if table.computers:
        lines.append(
            _("Computers plan with what you tell them under **More…**, **{label}**.", label=TABLE_TALK())
        )
    standing = table.options.consent == "standing"
    return Page(
        "\n".join(lines + [QUICK_TERMS()] * standing + deal_lines(table)),
        in_rows(guides() + [opt_out_button()] * standing),
        table,
        card,
    )

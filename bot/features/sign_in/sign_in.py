"""Open the table, whose link holds no secret, and Sign in, whose private answer does."""

from dataclasses import replace

from bot.features.table.controls import more
from bot.service import Service
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import MOST_IN_A_ROW, MOST_ROWS, Button, Link, Menu, Option, Page, Row
from engine.language import _
from engine.refusal import Refusal


@control("signin")
async def sign_in(ctx: Context) -> Outcome:
    if ctx.service.web_url is None:
        raise Refusal(_("The web table is turned off."))
    if not ctx.on_live_message:  # Or a sign-in could prolong itself on the web.
        raise Refusal(_("Sign in on the game's message in Discord."))
    table = await ctx.table()
    token = await ctx.service.sign_ins.issue(ctx.user, "link")
    link = Link(_("Open the table"), f"{ctx.service.web_url}/sign-in?to=/g/{table.id}#{token}")
    return Page(
        _("This link signs one device in as you. It works for ten minutes. Do not share it."), [[link]]
    )


async def with_the_web(service: Service, page: Page) -> Page:
    """A game's message with its ways to the web. Once its people are signed in, Sign in is only in More…."""
    if not (service.web_url and page.table and page.rows):
        return page
    link = Link(_("Open the table"), f"{service.web_url}/g/{page.table.id}")
    button, rows = Button(_("Sign in"), sign_in.press()), list(page.rows)
    menu = next((row for row in rows if isinstance(row, Menu) and row.options[0].press.tag == more.tag), None)
    if menu:
        option = Option(button.label, more.press(button.press), _("For the table in your browser"))
        rows[rows.index(menu)] = menu._replace(options=[*menu.options, option])
    text = (
        page.text if _fit(rows, link, anywhere=not menu) else f"{page.text}\n-# [{link.label}](<{link.url}>)"
    )
    if not (menu and await service.sign_ins.all_signed_in(page.table.people)):
        _fit(rows, button, anywhere=not menu)
    return replace(page, text=text, rows=rows)


def _fit(rows: list[Row], button: Button | Link, *, anywhere: bool) -> bool:
    """After the other buttons. Among those of a turn, it would cost a phone one more line."""
    lines = {n: row for n, row in enumerate(rows) if not isinstance(row, Menu)}
    last, roomy = max(lines, default=-1), [n for n, row in lines.items() if len(row) < MOST_IN_A_ROW]
    if last not in roomy and len(rows) < MOST_ROWS:
        rows.insert(last + 1, [button])
    elif last in roomy or (roomy and anywhere):
        rows[roomy[-1]] = [*lines[roomy[-1]], button]
    else:
        return False
    return True

"""Puts a screen together: the game as it stands, or a page that somebody has opened beside it."""

import asyncio
from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from bot.features.dispatch import Reply
from bot.features.looks.board import heat_of
from bot.features.table.seat import has_a_seat_page
from bot.features.tabletop.looking import back
from bot.features.tabletop.page import Tabletop, tabletop
from bot.features.tabletop.past import look_back
from bot.host.player import User
from bot.host.table import Table
from bot.ui.context import Context
from bot.ui.control_ids import spell
from bot.ui.page import HAND, Button, Form, Menu, OnAMap, Page, Row, id_on
from bot.ui.pictures import Board, File
from bot.ui.receipts import refusal_page
from bot.web.names import Names
from bot.web.table import map as chart
from bot.web.table import panels
from bot.web.table.markdown import MENTION, as_html, label
from engine.advisor.odds import odds
from engine.language import city_name, role_name
from engine.refusal import Refusal
from engine.world import COLOR_OF
from render.board import palette
from render.board.panels import doing
from render.board.pieces import HIGH_CHANCE
from render.board.sprites import initials

FILTERS = {"label": label, "rgb": lambda color: f"#{bytes(color).hex()}"}
GLOBALS = {
    **{each.__name__: each for each in (id_on, spell, city_name, role_name, doing, initials, panels.tracks)},
    **{name: getattr(palette, name) for name in ("DISEASE", "INK", "ROLE", "SAFE")},
    **{
        "COLOR_OF": COLOR_OF,
        "HIGH_CHANCE": HIGH_CHANCE,
        "ROUTES": chart.ROUTES,
        "SIGNPOSTS": chart.SIGNPOSTS,
    },
}
"""For the templates."""


class Attached(NamedTuple):
    address: str
    is_picture: bool


class Screen:
    """What the templates are given."""

    way_back = back.press()

    def __init__(self, table: Table, user: User, now: Tabletop, aside: Page | Form | None, note: str) -> None:
        self.table, self.user, self.aside, self.note = table, user, aside, note
        self.home, self.seats = replace(now.page, table=table), table.seats_of(user)
        self.look_back = look_back.press(table.turn)
        self.news, self.at_hand = ((), ()) if aside else (now.news, now.at_hand)
        self.page = aside if isinstance(aside, Page) else Page() if aside else self.home
        self.rows = self._rows()
        self.unfolded = bool(aside) and sum(isinstance(row, Menu) for row in self.rows) == len(self.rows) == 1
        self.names: Mapping[User, str] = {}
        self.file: Attached | None = None
        self.odds = False
        own = self.page.file.board if aside and self.page.file else None
        if own and now.board and own.seen == table.view():  # Their own View knows all of it, and more.
            own = now.board._replace(heat=own.heat)
        self.board: Board | None = own or now.board
        self._aims = self.page.on_a_map.aims() if aside else {}
        self.aiming = bool(self._aims) and not own
        self.pinned = bool(own or self._aims or (aside and self.page.on_a_map != OnAMap()))
        """An update of the game must leave the map as it is."""
        self._browsing = not (own or self._aims or self.page.on_a_map.drafting)
        self.mapped = self.home if self._browsing else self.page
        """Whose controls the cities are."""

    @property
    def asked(self) -> str:
        """What may change for this person while the decision stays."""
        table = self.table
        duties = (wait.duty for wait in table.waits if table.person(wait) == self.user)
        return " ".join([table.status, *["paused"] * bool(table.paused), *duties])

    def _rows(self) -> list[Row]:
        """The page has its own way back, and a slider does a menu's job."""
        rows = self.page.rows
        rows = [row for row in rows if not (isinstance(row, Menu) and self.page.on_a_map.slider)]
        kept = (row if isinstance(row, Menu) else [b for b in row if not self._leads_back(b)] for row in rows)
        return [row for row in kept if row]

    def _leads_back(self, button: object) -> bool:
        return isinstance(button, Button) and button.press == HAND

    @cached_property
    def map(self) -> chart.Map | None:
        aims = self.home.on_a_map.aims() if self._browsing else self._aims
        return self.board and chart.lay_out(self.board, self.page.on_a_map, aims, browsing=self._browsing)

    @property
    def hands(self) -> list[panels.Hand]:
        return panels.hands(self.table, self.board.seen, self.user, self.names) if self.board else []

    @property
    def text(self) -> Callable[[str], str]:
        return partial(as_html, names=self.names, guild=self.table.guild)


def beside_the_game(reply: Reply, table: Table, user: User) -> tuple[Page | Form | None, str]:
    """The page that a reply opens, or else its note. After a move, a player is back at the game."""
    page = reply.page
    if not isinstance(page, Page):
        return page, ""
    if page.seat_of:
        return None, page.note
    is_a_note = not page.rows and (reply.change or reply.kind == "refusal")
    return (None, page.text) if is_a_note or (reply.change and has_a_seat_page(table, user)) else (page, "")


async def _attached(file: File) -> Attached:
    is_picture = file.name.endswith(".png")
    kind = "image/png" if is_picture else "application/octet-stream"
    return Attached(f"data:{kind};base64,{b64encode(await file.make()).decode()}", is_picture)


async def screen(
    ctx: Context, names: Names, *, with_odds: bool, aside: Page | Form | None = None, note: str = ""
) -> Screen:
    table = await ctx.table()
    try:
        now = await tabletop(ctx)
    except Refusal as refusal:
        now = Tabletop(refusal_page(refusal, None, ctx))
    made = Screen(table, ctx.user, now, aside, note)
    page, made.odds = made.page, with_odds
    if with_odds and made.board and not made.board.seen.ending and made.board.heat is None:
        made.board = made.board._replace(heat=heat_of(await asyncio.to_thread(odds, made.board.seen)))
    if page.file and not page.file.board:
        made.file = await _attached(page.file)
    mentioned = map(int, MENTION.findall(f"{note} {page.text} {page.embed} {made.news}"))
    made.names = await names.of(table.guild, [*table.people, *mentioned])
    return made

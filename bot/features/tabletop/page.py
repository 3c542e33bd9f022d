"""The game as it stands, for one person. Unlike a message, it has the map and the hands beside it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.features.concede.voting import concede_buttons
from bot.features.directory.tables import join_here
from bot.features.guide.pages import with_guide
from bot.features.prepared.summary import prepared_lines
from bot.features.prompts.questions import own_prompt
from bot.features.prompts.waiting import besides_play, waiting_for
from bot.features.seats.leaving import offer_buttons
from bot.features.seats.replacing import replace_button
from bot.features.table.controls import hint_button, table_rows, with_more
from bot.features.table.message import table_page
from bot.features.table.seat import has_a_seat_page, is_up, seat_rows, situation, talk_lines
from bot.features.tabletop.controls import for_a_turn, parted
from bot.features.tabletop.looking import looked_at
from bot.features.tabletop.plans import shown_plans
from bot.features.tabletop.taps import own_city, reach
from bot.features.turn.ending import undo_button
from bot.features.turn.travel import travel_aims
from bot.host.choices import Choices, choices
from bot.host.player import User
from bot.ui import log
from bot.ui.context import Context
from bot.ui.page import PRIMARY, Aim, Button, OnAMap, Page, Row
from bot.ui.pictures import Board
from bot.ui.questions import make
from bot.ui.scene import Scene
from engine.language import pgettext
from engine.world import City

_NEWS_LINES = 30
_FAR = 3
"""In actions. From here on, a tap asks if a card would be quicker."""


class Tabletop(NamedTuple):
    page: Page
    board: Board | None = None
    at_hand: Sequence[Row] = ()
    """The controls that keep their place on the screen."""
    news: Sequence[str] = ()


async def tabletop(ctx: Context) -> Tabletop:
    await looked_at(ctx)
    scene, user = await ctx.scene(), ctx.user
    table = scene.table
    if not table.begun:
        return Tabletop(table_page(scene))
    if table.status in ("finished", "abandoned"):
        seen = table.final_view() if table.status == "finished" else table.view_for(user)
        return Tabletop(with_guide(scene, table_page(scene)), Board(seen, scene.news()))
    can = choices(table, user)
    if table.paused or table.status == "shelved":
        page = Page("\n".join(waiting_for(scene, roll_call=False)), table_rows(scene, can), table)
    else:
        page = _page(scene, can, user)
    page = with_guide(scene, page)
    page.rows, at_hand = parted(table, user, page.rows)
    news = log.catch_up(table, scene.recent, user if can.own else None, can.seen)
    return Tabletop(page, Board(can.seen, scene.news()), at_hand, news[-_NEWS_LINES:])


def _page(scene: Scene, can: Choices, user: User) -> Page:
    table, prompt = scene.table, own_prompt(scene, user)
    acting = is_up(table, user) and not prompt
    aiming = acting and bool(can.seen.actions_left) and not can.goal_first
    plain = aiming and not table.guided  # The guide names the controls that a map makes needless.
    if prompt or acting:
        lines = [*([prompt.text] if prompt else situation(can, user)), *besides_play(scene)]
    else:
        lines = waiting_for(scene, roll_call=False)
    if has_a_seat_page(table, user):
        rows = seat_rows(scene, can, user, prompt, on_a_map=plain)
        rows = for_a_turn(can, rows) if plain else rows
        others = [*concede_buttons(table), *replace_button(table), *undo_button(can)]
        others += hint_button(table) if table.waits_on(user) else []
    else:
        join = Button(pgettext("button", "Join"), join_here.press(), PRIMARY)
        rows, others = with_more(table, [], [], []), [join] * bool(table.vacant_seats)
    on_a_map = OnAMap(plans=shown_plans(table, user), ordering=prompt.on_a_map.ordering if prompt else None)
    if aiming:
        on_a_map.aims = partial(_aims, can)
    text = "\n".join([*lines, *talk_lines(table), *prepared_lines(table, user)])
    return Page(text, [*rows, [*others, *offer_buttons(table)]], table, on_a_map=on_a_map)


def _aims(can: Choices) -> dict[City, Aim]:
    aims = travel_aims(can, can.seen.active, make.press, reach.press)
    far = (city for city, aim in aims.items() if aim.route and len(aim.route.moves) >= _FAR)
    return aims | {city: aims[city]._replace(press=reach.press(city)) for city in far} | own_city(can)

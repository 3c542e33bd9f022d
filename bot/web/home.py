"""The list of a person's games."""

import asyncio
from typing import NamedTuple

from aiohttp import web
from markupsafe import Markup

from bot.features.directory.my_games import state_of, tasks_of, team_of
from bot.host.player import User
from bot.web.access import VISITOR
from bot.web.problems import Unchecked
from bot.web.site import SITE, Site, render
from bot.web.table.markdown import as_html
from engine.language import capital
from engine.refusal import Refusal

routes = web.RouteTableDef()
MOST_RUNNING, MOST_FINISHED = 50, 3
"""The latest. Discord is asked about each."""


class Listed(NamedTuple):
    game: int
    place: str
    waits_for_them: bool
    text: Markup


async def _listed(site: Site, user: User, game: int) -> Listed | Refusal:
    try:
        table = await site.access.load(user, game)
    except Refusal as refusal:
        return refusal
    channel, server = map(site.names.of_place, (table.channel, table.guild))
    place = " · ".join(filter(None, [channel and f"#{channel}", server])) or "Pandemic"
    text = f"{capital(state_of(table, user))}\n-# {team_of(table, user)}"
    names = await site.names.of(table.guild, table.known)
    return Listed(game, place, bool(tasks_of(table, user)), as_html(text, names, table.guild))


@routes.get("/")
async def home(request: web.Request) -> web.Response:
    site, user = request.app[SITE], request[VISITOR]
    running = await site.service.games.of_user(user, "lobby", "playing", "shelved")
    finished = await site.service.games.of_user(user, "finished")
    wanted = [*running[:MOST_RUNNING], *finished[:MOST_FINISHED]]
    found = await asyncio.gather(*(_listed(site, user, game) for game in wanted))
    games = sorted(
        (each for each in found if isinstance(each, Listed)), key=lambda each: not each.waits_for_them
    )
    partial = len(running) > MOST_RUNNING or any(isinstance(each, Unchecked) for each in found)
    return render(request, "home.html", games=games, partial=partial)

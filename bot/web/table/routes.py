"""A game's page, its stream of updates, and its taps."""

import secrets

from aiohttp import web

from bot.features.dispatch import Kind, Reply, pressing, respond
from bot.host.change import Change
from bot.host.lobby import NewLobby
from bot.host.requests import Request
from bot.host.table import Table
from bot.store.games import ChannelTaken
from bot.ui.context import Context, Step, made_at
from bot.ui.page import Form, Page
from bot.web.access import VISITOR
from bot.web.site import SITE, compressed, draw, render
from bot.web.table.screen import Screen, beside_the_game, screen

routes = web.RouteTableDef()


async def _context(request: web.Request, table: Table) -> Context:
    """They are at the table's channel, and nobody is a moderator here."""
    site, front_end = request.app[SITE], await request.app[SITE].front_end(request, table)
    press = int((site.service.clock.unix_time() - made_at(0)) * 1000) << 22 | secrets.randbits(22)
    where = request[VISITOR], table.guild, table.channel
    return Context(site.service, site.worker, site.reviewer, front_end, press, *where, within=table.within)


async def _screen(
    request: web.Request, table: Table, aside: Page | Form | None = None, note: str = ""
) -> Screen:
    ctx = await _context(request, table)
    ctx.loaded = table
    return await screen(
        ctx, request.app[SITE].names, with_odds="odds" in request.query, aside=aside, note=note
    )


@routes.get("/g/{game}")
async def table_page(request: web.Request) -> web.Response:
    site = request.app[SITE]
    shown = await _screen(request, await site.access.table(request))
    return render(request, "table.html", s=shown, now=site.service.clock.unix_time())


@routes.get("/g/{game}/live")
async def live(request: web.Request) -> web.StreamResponse:
    """A screen is sent only if it differs, so an update tells nothing that the screen does not."""
    site = request.app[SITE]
    table, shown = await site.access.table(request), None
    async with site.pages.open(request, table) as page:
        while True:
            parts = draw(request, "parts.html", s=await _screen(request, table))
            if shown != (shown := hash(parts)):
                await page.send("screen", parts)
            del table, parts  # A page may wait for days.
            table = await page.changed()
    return page.response


@routes.post("/g/{game}/tap")
async def tap(request: web.Request) -> web.Response:
    """A control names its decision, so the host refuses a tap that comes twice or late."""
    site, form = request.app[SITE], await request.post()
    table = await site.access.table(request)
    ctx = await _context(request, table)
    ctx.written = str(form["written"]) if "written" in form else None
    step = pressing(str(form.get("control")), map(str, form.getall("value", [])))
    try:
        reply = await _respond(request, ctx, step)
    except _Forming as lobby:
        return _leading_to(lobby.args[0])
    if reply.change and reply.change.table.id != table.id:
        return _leading_to(reply.change.table.id)
    return await _answer(request, reply)


class _Forming(Exception):
    """The id of a lobby that stands where a new one was asked for, as after a teammate's Rematch."""


def _leading_to(game: int) -> web.Response:
    return web.Response(status=201, headers={"Location": f"/g/{game}"})


async def _respond(request: web.Request, ctx: Context, step: Step) -> Reply:
    calls = request.app[SITE].calls

    async def commit(asked: Request | NewLobby, kind: Kind) -> Change:
        if kind == "answer":
            ctx.held.enter_context(calls.folding((await ctx.table()).id))
        try:
            return await ctx.submit(asked)
        except ChannelTaken:
            if kind == "table" and (lobby := await ctx.service.games.in_channel(ctx.place()[1], "lobby")):
                raise _Forming(lobby) from None
            raise

    async with ctx.held:
        reply = await respond(ctx, step, commit)
        if reply.change and reply.kind == "answer" and request.transport:  # Or the answer reaches nobody.
            calls.answered(reply.change, ctx.user, asked=True)  # The page always shows what is asked.
    return reply


async def _answer(request: web.Request, reply: Reply) -> web.Response:
    """If work is under way, and its page offers to ask again, the browser shows that, asks and waits."""
    successor, again = (reply.page.successor, reply.page.rows) if isinstance(reply.page, Page) else (None, [])
    if successor and (not again or "waits" in await request.post()):
        reply, successor = reply._replace(page=await successor() or reply.page), None
    table = await request.app[SITE].access.table(request)
    aside, note = beside_the_game(reply, table, request[VISITOR])
    response = compressed(request, draw(request, "parts.html", s=await _screen(request, table, aside, note)))
    if reply.kind == "refusal" and not aside:
        response.headers["Refused"] = "1"
    if successor:
        response.headers["Working"] = "1"
    return response

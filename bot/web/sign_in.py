"""Signing in and out. A link's token stands in its fragment, which only the page's script sends on."""

import re

from aiohttp import web

from bot.store.sign_ins import LASTS
from bot.web.access import COOKIE, VISITOR
from bot.web.guard import cookie_name, public
from bot.web.problems import LinkUsed, NotFound
from bot.web.site import SITE, render

routes = web.RouteTableDef()


@routes.get("/sign-in")
@public
async def sign_in_page(request: web.Request) -> web.Response:
    """Previewers fetch links, so this uses nothing up."""
    return render(request, "sign_in.html", to=request.query.get("to", ""))


@routes.post("/sign-in")
@public
async def sign_in(request: web.Request) -> web.Response:
    form = await request.post()
    if cookie := await request.app[SITE].service.sign_ins.redeem(str(form.get("token"))):
        return await _go_on(request, cookie)
    if VISITOR not in request:
        raise LinkUsed
    return await _go_on(request, None)


@routes.post("/sign-out")
async def sign_out(request: web.Request) -> web.Response:
    site = request.app[SITE]
    if "everywhere" in await request.post():
        await site.service.sign_ins.end_all(request[VISITOR])
    return await _go_on(request, "")


@routes.get("/demo")
@public
async def enter_the_demo(request: web.Request) -> web.Response:
    site = request.app[SITE]
    if not site.demo_players:
        raise NotFound
    return await _go_on(request, await site.service.sign_ins.issue(next(iter(site.demo_players)), "cookie"))


@routes.post("/switch")
@public
async def switch_player(request: web.Request) -> web.Response:
    site, chosen = request.app[SITE], (await request.post()).get("player")
    for player in site.demo_players:
        if chosen == str(player):
            return await _go_on(request, await site.service.sign_ins.issue(player, "cookie"))
    raise NotFound


async def _go_on(request: web.Request, cookie: str | None) -> web.Response:
    """To the game that is named, or to the list. A cookie, even an empty one, replaces the browser's."""
    site, to = request.app[SITE], str((await request.post() or request.query).get("to"))
    response = web.Response(status=303, headers={"Location": to if re.fullmatch("/g/[0-9]+", to) else "/"})
    if cookie is not None:
        await site.service.sign_ins.end(request.get(COOKIE, ""))
        seconds, secure = int(LASTS["cookie"]) if cookie else 0, site.url.startswith("https:")
        response.set_cookie(
            cookie_name(site), cookie, max_age=seconds, secure=secure, httponly=True, samesite="Lax"
        )
    return response

"""The list of a person's games."""

from aiohttp import web

from bot.web.site import render

routes = web.RouteTableDef()


@routes.get("/")
async def home(request: web.Request) -> web.Response:
    return render(request, "home.html")

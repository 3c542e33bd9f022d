"""The addresses under /g/{game}."""

from aiohttp import web

from bot.web.site import SITE, render

routes = web.RouteTableDef()


@routes.get("/g/{game}")
async def table_page(request: web.Request) -> web.Response:
    return render(request, "table.html", table=await request.app[SITE].access.table(request))


@routes.get("/g/{game}/live")
async def live(request: web.Request) -> web.StreamResponse:
    site = request.app[SITE]
    table, shown = await site.access.table(request), None
    async with site.pages.open(request, table) as page:
        while True:
            if table.decision != shown:
                await page.send("table", f"Turn {table.turn}", shown := table.decision)
            table = await page.changed()
    return page.response

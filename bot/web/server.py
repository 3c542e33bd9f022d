"""The HTTP server, on the bot's event loop."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from aiohttp import web

from bot.web import home, sign_in
from bot.web.guard import add_headers, guard, public
from bot.web.limits import MOST_BODY_BYTES, MOST_CONNECTIONS
from bot.web.site import SITE, Site
from bot.web.table import routes as table

log = logging.getLogger(__name__)
OTHER_FILES = 400
"""What the web must leave to the database and to Discord, of the files that a process may have open."""
_unheard = logging.Logger("aiohttp", logging.CRITICAL)
"""aiohttp would log each malformed request, and quote it. Errors of ours are logged by the guard."""


@public
async def _static(request: web.Request) -> web.Response:
    return request.app[SITE].static.response(request, request.match_info["name"])


def application(site: Site) -> web.Application:
    app = web.Application(middlewares=[guard], client_max_size=MOST_BODY_BYTES)
    app[SITE] = site
    app.on_response_prepare.append(add_headers)
    app.add_routes([web.get("/static/{name:.+}", _static), *home.routes, *sign_in.routes, *table.routes])
    return app


def room_for_connections() -> int:
    """It raises the limit on open files, which is often 1,024, as far as that is needed and allowed."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + OTHER_FILES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    now, most = (wanted if limit == resource.RLIM_INFINITY else min(limit, wanted) for limit in limits)
    if now < most:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, limits[1]))
    return max(most - OTHER_FILES, most // 4)


class _TurnAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


@asynccontextmanager
async def serving(site: Site, host: str, port: int) -> AsyncIterator[None]:
    """Raises OSError if it cannot listen there. At the end, requests under way get a second to finish."""
    runner = web.AppRunner(
        application(site),
        access_log=None,
        logger=_unheard,
        auto_decompress=False,
        keepalive_timeout=150,  # Longer than Caddy keeps a connection for reuse.
        shutdown_timeout=1,
    )
    await runner.setup()
    server, room = runner.server, room_for_connections()
    assert server

    def connection() -> asyncio.BaseProtocol:
        return server() if len(server.connections) < room else _TurnAway()

    try:
        with closing(await asyncio.get_running_loop().create_server(connection, host, port)):
            log.info("The web table is at %s, and listens on %s, port %s", site.url, host, port)
            yield
    finally:
        site.pages.end_all()
        await runner.cleanup()

"""Who is asking, and which games they may see: those whose channel Discord shows them."""

from functools import partial

from aiohttp import web

from bot.host.announce import let_in
from bot.host.options import MINUTE
from bot.host.player import User
from bot.host.table import Table
from bot.runtime.answers import RETRY_AFTER, Answers
from bot.service import Service
from bot.ui.front_end import FrontEnd
from bot.web.lookups import Lookups
from bot.web.problems import NotFound, Unchecked

VISITOR = web.RequestKey("visitor", User)
"""Who is signed in. A handler runs only if somebody is, unless it is `public`."""
COOKIE = web.RequestKey("cookie", str)
"""The token that signs them in."""
CHECK_EVERY = 9 * MINUTE
"""Discord does not say who leaves a server, or loses a role. An open page notices within ten."""
MOST_REMEMBERED = 5000


class Access:
    def __init__(self, service: Service, lookups: Lookups) -> None:
        self._service, self._lookups = service, lookups
        self._visits = Answers[FrontEnd | None](
            service.clock.unix_time, MOST_REMEMBERED, lambda visit: CHECK_EVERY if visit else RETRY_AFTER
        )
        service.sign_ins.listeners.append(self._visits.forget)

    async def table(self, request: web.Request) -> Table:
        """The game in the path's `{game}`. Raises a Problem unless the visitor may see it."""
        game = request.match_info["game"]
        if not (game.isascii() and game.isdigit() and len(game) < 20 and int(game) < 2**63):
            raise NotFound
        return await self.load(request[VISITOR], int(game))

    async def load(self, user: User, game: int) -> Table:
        if (table := await self._service.games.load(game)) is None:
            raise NotFound
        await self.front_end(user, table)
        return table

    async def front_end(self, user: User, table: Table) -> FrontEnd:
        """Discord's, for this person in this table's channel. Raises a Problem unless they can see it."""
        key = table.id, table.channel, user in let_in(table)  # A seat may be what lets them into a thread.
        try:
            visit = await self._visits.get(user, key, partial(self._lookups.visit, user, table))
        except TimeoutError:
            raise Unchecked from None
        if visit is None:
            raise NotFound
        return visit

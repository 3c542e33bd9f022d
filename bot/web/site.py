"""What every handler has at hand, and the drawing of templates."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Protocol

from aiohttp import web
from isal import igzip
from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.host.change import Change
from bot.host.player import User
from bot.host.table import Table
from bot.runtime.reviewer import Reviewer
from bot.runtime.worker import Worker
from bot.service import Service
from bot.ui.front_end import FrontEnd
from bot.web.access import VISITOR, Access
from bot.web.limits import Limits
from bot.web.lookups import Lookups
from bot.web.names import Names
from bot.web.pages import Pages
from bot.web.static_files import StaticFiles, takes_gzip
from bot.web.table import screen
from engine.language import _, ngettext, pgettext, spoken


class Calls(Protocol):
    """Of whatever calls people to the table."""

    def folding(self, game: int) -> AbstractContextManager[None]: ...

    def answered(self, change: Change, user: User, *, asked: bool) -> None: ...


@dataclass
class Site:
    url: str
    """The public origin, with no path."""
    service: Service
    worker: Worker
    reviewer: Reviewer
    lookups: Lookups
    calls: Calls
    demo_players: dict[User, str] = field(default_factory=dict, init=False)
    """Whom anybody may become. Only the demo puts somebody here."""

    def __post_init__(self) -> None:
        self.names, self.access = Names(self.service, self.lookups), Access(self.service, self.lookups)
        self.limits = Limits(self.service.clock.unix_time)
        self.pages = Pages(self.service, self.access, self.limits)
        self.static = StaticFiles()
        self.templates = Environment(
            loader=PackageLoader("bot.web"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.templates.globals |= {"static": self.static.url, "demo_players": self.demo_players}
        self.templates.globals |= {"_": _, "ngettext": ngettext, "pgettext": pgettext, "spoken": spoken}
        self.templates.globals |= screen.GLOBALS
        self.templates.filters |= screen.FILTERS

    async def front_end(self, request: web.Request, table: Table) -> FrontEnd:
        """For a Context: Discord's, as if the visitor were in this table's channel."""
        return await self.access.front_end(request[VISITOR], table)


SITE = web.AppKey("site", Site)


def draw(request: web.Request, template: str, /, **values: object) -> str:
    """Every template also gets `visitor`, who may be None, and the request's `path`."""
    found = request.app[SITE].templates.get_template(template)
    return found.render(visitor=request.get(VISITOR), path=request.path, **values)


def compressed(request: web.Request, text: str, content_type: str = "text/html") -> web.Response:
    if not takes_gzip(request):
        return web.Response(text=text, content_type=content_type)
    body, headers = igzip.compress(text.encode(), mtime=0), {"Content-Encoding": "gzip"}
    return web.Response(body=body, headers=headers, content_type=content_type, charset="utf-8")


def render(request: web.Request, template: str, /, **values: object) -> web.Response:
    return compressed(request, draw(request, template, **values))

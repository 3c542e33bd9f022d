"""The way of every request: who asks, from where and how often. All errors end here."""

import asyncio
import logging
import re
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.web import problems
from bot.web.access import COOKIE, VISITOR
from bot.web.limits import SLOWEST_ANSWER, SLOWEST_BODY
from bot.web.site import SITE, Site, render
from engine.language import ENGLISH, closest, speaking
from engine.refusal import Refusal

log = logging.getLogger(__name__)
H = TypeVar("H", bound=Handler)
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # With none at all, a browser would not tell a form's origin.
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}
_PUBLIC: set[Handler] = set()


def public(handler: H) -> H:
    """It also serves those who are signed out."""
    _PUBLIC.add(handler)
    return handler


def cookie_name(site: Site) -> str:
    """With this prefix, a browser lets no other host of the domain set it."""
    return "__Host-pandemic" if site.url.startswith("https:") else "pandemic"


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.popall("Server", None)
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    first = re.split("[,;]", request.headers.get("Accept-Language", ""))[0].strip()
    language, site = closest(first) if first else None, request.app[SITE]
    try:
        cookie = request.cookies.get(cookie_name(site), "")
        if cookie and (user := await site.service.sign_ins.user_of(cookie)):
            request[VISITOR], request[COOKIE] = user, cookie
            language = await site.service.people.language(user, language)
        with speaking(language or ENGLISH):
            response = await _admit(request, handler)
    except web.HTTPException:
        raise
    except Exception as error:
        with speaking(language or ENGLISH):
            response = _problem_page(request, error)
    await _send(request, response)
    return response


def _problem_page(request: web.Request, error: Exception) -> web.Response:
    if not isinstance(error, Refusal):
        log.exception("game %r: a request on the web failed", request.match_info.get("game"))
        error = problems.Failed()
    if request.writer.output_size and request.transport:
        request.transport.close()  # A stream has begun, and no page can follow it.
    response = render(request, "problem.html", problem=str(error))
    response.set_status(error.status if isinstance(error, problems.Problem) else 409)
    return response


async def _send(request: web.Request, response: web.StreamResponse) -> None:
    """aiohttp would keep it in memory for as long as its reader likes."""
    try:
        async with asyncio.timeout(SLOWEST_ANSWER):
            await response.prepare(request)
            await response.write_eof()
    except (TimeoutError, ConnectionError):
        if request.transport:
            request.transport.abort()


async def _admit(request: web.Request, handler: Handler) -> web.StreamResponse:
    site, user = request.app[SITE], request.get(VISITOR)
    site.limits.count(user)
    if request.match_info.http_exception:
        raise problems.NotFound
    if request.method not in ("GET", "HEAD"):
        if request.headers.get("Origin") != site.url:
            raise problems.OtherOrigin(site.url)
        await _read_form(request)
    if request.match_info.handler in _PUBLIC:
        return await handler(request)
    if user is None:
        raise problems.SignedOut
    with site.limits.working_on(request, user):
        return await handler(request)


async def _read_form(request: web.Request) -> None:
    """Handlers then find it read, with nothing but text in it."""
    if request.content_type.startswith("multipart/"):
        raise problems.Unreadable
    try:
        async with asyncio.timeout(SLOWEST_BODY):
            await request.read()
        await request.post()
    except (TimeoutError, ConnectionError, web.HTTPRequestEntityTooLarge):
        raise problems.TooLarge from None
    except (ValueError, LookupError, web.RequestPayloadError):
        raise problems.Unreadable from None

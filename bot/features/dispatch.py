"""The one way in, for every front end: run a handler, commit what it asks for, and put the reply together."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages
from typing import Literal, NamedTuple, TypeAlias

from bot import features
from bot.features.answers import answer_to, refused, with_a_way_back
from bot.features.directory.cards import seated_page
from bot.features.drafts.drafting import if_it_needs_a_yes
from bot.features.drafts.preview import send
from bot.features.guide.pages import pointed
from bot.host import requests
from bot.host.change import Change
from bot.host.lobby import NewLobby
from bot.host.requests import Request
from bot.host.seat_offers import as_if_seated, check_may_see_first
from bot.host.table import NoSeat
from bot.ui.context import Context, Outcome, Step
from bot.ui.control_ids import ControlId
from bot.ui.controls import run_press
from bot.ui.page import Form, Page
from engine.refusal import Refusal

for _module in walk_packages(features.__path__, "bot.features."):
    import_module(_module.name)  # Each declares its controls and receipts.

Kind: TypeAlias = Literal["page", "refusal", "link", "table", "answer"]
"""A `link` leads to a seat in another channel. For `table`, the table message itself is the reply."""
Commit: TypeAlias = Callable[[Request | NewLobby, Kind], Awaitable[Change]]


class Reply(NamedTuple):
    kind: Kind
    page: Page | Form | None
    change: Change | None = None
    announcement: Page | None = None
    """For the channel. It goes before the page."""
    asked: bool = False
    """The page holds the game's next question for them."""


def pressing(name: str, values: Iterable[str] = ()) -> Step:
    """The step for any button, menu or form, by its id."""

    async def step(ctx: Context) -> Outcome:
        ctx.control = ControlId.read(name, values)
        outcome = await run_press(ctx, ctx.control.press)
        if isinstance(outcome, requests.Play) and ctx.control.press.tag != send.tag:
            return await if_it_needs_a_yes(ctx, outcome.moves) or outcome
        return await pointed(ctx, outcome)

    return step


async def respond(ctx: Context, step: Step, commit: Commit) -> Reply:
    """`commit` calls `ctx.submit`, with whatever the front end must do around that.

    The front end is `speaking` this person's language, which `People.language` gives.
    """
    outcome = None
    try:
        outcome = await _without_the_departed(ctx, await _run(ctx, step))
        await _note_their_language(ctx, outcome)
        if isinstance(outcome, Page | Form):
            await _note_the_visit(ctx)
            return Reply("page", with_a_way_back(ctx, outcome) if isinstance(outcome, Page) else outcome)
        change = await commit(outcome, kind := await _kind(ctx, outcome))
    except Refusal as refusal:
        return Reply("refusal", await refused(ctx, outcome, refusal))
    if kind == "link":
        return Reply(kind, seated_page(change.table), change)
    if isinstance(outcome, NewLobby):
        return Reply(kind, Page(outcome.note) if outcome.note else None, change)
    if kind == "table":
        return Reply(kind, None, change)
    page, announcement, asked = await answer_to(ctx, outcome, change)
    return Reply(kind, page, change, announcement, asked)


async def _kind(ctx: Context, request: Request | NewLobby) -> Kind:
    match request:
        case NewLobby():
            return "link" if request.thread else "table"
        case requests.Resume() if request.parent:
            return "link"
        case requests.Join() if (await ctx.table()).channel != ctx.channel:
            return "link"
    return "table" if isinstance(request, requests.Repost) else "answer"


async def _note_their_language(ctx: Context, outcome: Outcome) -> None:
    """Nothing is stored of somebody who only looks."""
    plays = not isinstance(outcome, Page | Form) or (ctx.loaded and ctx.loaded.seats_of(ctx.user))
    if plays and ctx.app_language:
        with suppress(Refusal):
            await ctx.service.people.note_app_language(ctx.user, ctx.app_language)


async def _note_the_visit(ctx: Context) -> None:
    if (table := ctx.loaded) and any(table.players[seat].missed_window for seat in table.seats_of(ctx.user)):
        with suppress(Refusal):
            await ctx.service.submit(table.id, ctx.asker, requests.Appear())


async def _run(ctx: Context, step: Step) -> Outcome:
    try:
        return await step(ctx)
    except NoSeat:
        if not (table := await ctx.table()).offered_to(ctx.user):
            raise
    ctx.loaded = as_if_seated(table, ctx.user)
    try:
        outcome = await step(ctx)
    except Refusal:
        check_may_see_first(table)
        raise
    finally:
        ctx.loaded = table
    if not isinstance(outcome, Request):
        check_may_see_first(table)
    return outcome


async def _without_the_departed(ctx: Context, outcome: Outcome) -> Outcome:
    """Discord does not say who leaves a server, so the requests that depend on that bring word of it."""
    match outcome:
        case NewLobby():
            return await _new_lobby(ctx, outcome)
        case requests.Leave(to) | requests.Replace(_, to):
            await ctx.look_up_others(to)
        case requests.Abandon() | requests.Resume():
            await ctx.look_up_others()
        case requests.Join() | requests.AddSeat() if (
            len((table := await ctx.table()).players) == table.most_seats
        ):
            await ctx.look_up_others()
        case requests.Begin() if (await ctx.table()).status == "lobby":
            await ctx.look_up_others()
            if not all(ctx.in_server.values()):
                return requests.Departures()  # The others may not want to begin without them.
    return outcome


async def _new_lobby(ctx: Context, lobby: NewLobby) -> NewLobby:
    service, look_up = ctx.service, ctx.front_end.look_up
    if in_the_way := await service.games.in_channel(lobby.thread or ctx.place()[1], "lobby"):
        with suppress(Refusal):
            table = await service.load(in_the_way)
            await service.report_departures(table, await look_up(table.known))
    found = await look_up(lobby.invited)
    return lobby._replace(
        invited={user: seats for user, seats in lobby.invited.items() if found.get(user, True)}
    )

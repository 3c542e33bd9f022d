"""Telling the table what one is after, by tapping. The choices come from an onlooker's View."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, assert_never, get_args

from bot.host import requests
from bot.host.table import Table
from bot.ui.arguments import SEAT, AnySeat, Number, OneOf
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import Button, Menu, Option, Page, Row, in_rows
from bot.ui.questions import by_color, pawn_button
from bot.ui.words import sights
from engine.advisor.claims import lapsed
from engine.advisor.talk import Claim, ClaimKind
from engine.language import Lazy, _, lazy, role_name
from engine.pieces import EPIDEMIC, Seat
from engine.view import View
from engine.world import CITIES, COLORS, members
from render.talk import claimed
from render.words import disease, in_order, marked

_CLAIM_KIND = OneOf.in_order(*get_args(ClaimKind))


_OPENERS: dict[ClaimKind, Lazy] = {
    "collect": lazy("I am collecting…"),
    "meet": lazy("Meet me in…"),
    "keep": lazy("Keep that card…"),
    "leave": lazy("Leave a city to me…"),
}


@control("talk")
async def talk(
    ctx: Context,
    seat: AnySeat = None,
    kind: Annotated[ClaimKind | None, _CLAIM_KIND] = None,
    subject: Annotated[int | None, Number(range(EPIDEMIC))] = None,
    other: AnySeat = None,
) -> Outcome:
    table = await ctx.playing()
    seen, own = table.view(), table.played_by(ctx.user) or table.seats_of(ctx.user)
    if seat is None and len(own) > 1:
        return Page(
            _("Who is speaking?"), in_rows(pawn_button(seen, seat, talk.press(seat)) for seat in own), table
        )
    seat = own[0] if seat is None else seat
    if kind is None:
        return _opening(table, seat)
    if subject is None:
        return _question(table, seat, kind)
    others = [each for each in seen.seats if each != seat]
    if kind == "meet" and other is None and len(others) > 1:
        buttons = (pawn_button(seen, each, talk.press(seat, "meet", subject, each)) for each in others)
        return Page(_("Who is to meet you in {city}?", city=marked(subject)), in_rows(buttons), table)
    other = others[0] if kind == "meet" and other is None else other
    return requests.MakeClaim(Claim(kind, seat, subject, other))


@control("untalk")
async def drop_claim(
    _ctx: Context, seat: Annotated[Seat, SEAT], kind: Annotated[ClaimKind, _CLAIM_KIND]
) -> Outcome:
    return requests.DropClaim(seat, kind)


def _possible(seen: View, seat: Seat, kind: ClaimKind) -> Iterator[Claim]:
    """A meeting is left open as to whom."""
    if kind == "keep":
        others = (other for other in seen.seats if other != seat)
        claims = [
            Claim(kind, seat, card, other)
            for other in others
            for card in in_order(members(seen.hands[other]))
        ]
    else:
        claims = [Claim(kind, seat, subject) for subject in (COLORS if kind == "collect" else CITIES)]
    return (claim for claim in claims if kind == "meet" or not lapsed(claim, seen))


def _opening(table: Table, seat: Seat) -> Page:
    seen = table.view()
    buttons = [
        Button(label(), talk.press(seat, kind))
        for kind, label in _OPENERS.items()
        if any(_possible(seen, seat, kind))
    ]
    said = [
        Option(claimed(seen, claim), drop_claim.press(seat, claim.kind))
        for claim in table.players[seat].claims
    ]
    rows: list[Row] = [Menu(_("Take back…"), said)] if said else []
    if table.computers:
        text = _(
            "Tell the table what you are after. It stands there until it is met, and computers plan with it."
        )
    else:
        text = _("Tell the table what you are after. It stands there until it is met.")
    return Page(text, [*rows, *in_rows(buttons[:2]), *in_rows(buttons[2:])], table)


def _question(table: Table, seat: Seat, kind: ClaimKind) -> Page:
    seen, say = table.view(), partial(talk.press, seat, kind)
    claims = list(_possible(seen, seat, kind))
    if not claims:
        return _opening(table, seat)
    subjects = [claim.subject for claim in claims]
    match kind:
        case "collect":
            return Page(
                _("Which color?"), in_rows(Button(disease(each), say(each)) for each in subjects), table
            )
        case "meet":
            return by_color(_("Where is the meeting?"), table, subjects, say, partial(sights, seen))
        case "leave":
            return by_color(_("Which city will you treat?"), table, subjects, say, partial(sights, seen))
        case "keep":
            held = {
                role: [Option(marked(c.subject), say(c.subject, other)) for c in claims if c.other == other]
                for other, role in enumerate(seen.roles)
            }
            menus: list[Row] = [
                Menu(_("The {role}'s cards…", role=role_name(role)), cards)
                for role, cards in held.items()
                if cards
            ]
            return Page(_("Which card should be kept for you?"), menus, table)
        case _:
            assert_never(kind)


TABLE_TALK = lazy("Table talk")


def claim_lines(table: Table) -> list[str]:
    seen = table.view()
    return [
        _(
            "📣 **{role}:** {claims}.",
            role=role_name(role),
            claims=". ".join(claimed(seen, claim) for claim in player.claims),
        )
        for role, player in zip(seen.roles, table.players, strict=True)
        if player.claims
    ]

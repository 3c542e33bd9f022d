"""Telling the table what one is after, by tapping. The choices come from an onlooker's View."""

from collections.abc import Iterator
from functools import partial
from typing import assert_never

from bot.chat.controls import verbs
from bot.chat.controls.verbs import Talk
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import Button, Menu, Option, Page, Row, in_rows
from bot.chat.pages.turn import sights
from bot.chat.steps.asking import by_color, pawn_button
from bot.host import requests
from bot.host.table import Table
from engine.advisor.claims import lapsed
from engine.advisor.talk import Claim, ClaimKind
from engine.pieces import Seat
from engine.view import View
from engine.world import CITIES, COLORS, members
from render.talk import claimed
from render.words import disease, marked

_OPENERS: dict[ClaimKind, str] = {
    "collect": "I am collecting…",
    "meet": "Meet me in…",
    "keep": "Keep that card…",
    "leave": "Leave a city to me…",
}


async def talk(ctx: Context, verb: Talk) -> Outcome:
    table = await ctx.playing()
    seen, own = table.view(), table.played_by(ctx.user) or table.seats_of(ctx.user)
    if verb.seat is None and len(own) > 1:
        return Page("Who is speaking?", in_rows(pawn_button(seen, seat, Talk(seat)) for seat in own), table)
    seat = own[0] if verb.seat is None else verb.seat
    if verb.kind is None:
        return _opening(table, seat)
    if verb.subject is None:
        return _question(table, seat, verb.kind)
    others = [each for each in seen.seats if each != seat]
    if verb.kind == "meet" and verb.other is None and len(others) > 1:
        buttons = (pawn_button(seen, each, Talk(seat, "meet", verb.subject, each)) for each in others)
        return Page(f"Who is to meet you in {marked(verb.subject)}?", in_rows(buttons), table)
    other = others[0] if verb.kind == "meet" and verb.other is None else verb.other
    return requests.MakeClaim(Claim(verb.kind, seat, verb.subject, other))


def _possible(seen: View, seat: Seat, kind: ClaimKind) -> Iterator[Claim]:
    """A meeting is left open as to whom."""
    if kind == "keep":
        others = (other for other in seen.seats if other != seat)
        claims = [Claim(kind, seat, card, other) for other in others for card in members(seen.hands[other])]
    else:
        claims = [Claim(kind, seat, subject) for subject in (COLORS if kind == "collect" else CITIES)]
    return (claim for claim in claims if kind == "meet" or not lapsed(claim, seen))


def _opening(table: Table, seat: Seat) -> Page:
    seen = table.view()
    buttons = [
        Button(label, Talk(seat, kind))
        for kind, label in _OPENERS.items()
        if any(_possible(seen, seat, kind))
    ]
    said = [
        Option(claimed(seen, claim), verbs.DropClaim(seat, claim.kind))
        for claim in table.players[seat].claims
    ]
    rows: list[Row] = [Menu("Take back…", said)] if said else []
    planning = ", and computers plan with it" if table.computers else ""
    text = f"Tell the table what you are after. It stands there until it is met{planning}."
    return Page(text, [*rows, *in_rows(buttons[:2]), *in_rows(buttons[2:])], table)


def _question(table: Table, seat: Seat, kind: ClaimKind) -> Page:
    seen, say = table.view(), partial(Talk, seat, kind)
    claims = list(_possible(seen, seat, kind))
    if not claims:
        return _opening(table, seat)
    subjects = [claim.subject for claim in claims]
    match kind:
        case "collect":
            return Page("Which color?", in_rows(Button(disease(each), say(each)) for each in subjects), table)
        case "meet":
            return by_color("Where is the meeting?", table, subjects, say, partial(sights, seen))
        case "leave":
            return by_color("Which city will you treat?", table, subjects, say, partial(sights, seen))
        case "keep":
            held = {
                role: [Option(marked(c.subject), say(c.subject, other)) for c in claims if c.other == other]
                for other, role in enumerate(seen.roles)
            }
            menus: list[Row] = [Menu(f"The {role}'s cards…", cards) for role, cards in held.items() if cards]
            return Page("Which card should be kept for you?", menus, table)
        case _:
            assert_never(kind)

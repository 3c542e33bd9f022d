"""Phrases that several features share: people, deals, scenarios, deadlines and cities."""

import re

from bot.host.change import Change
from bot.host.deals import Deal
from bot.host.player import User
from bot.host.scenario import ScenarioKind
from bot.host.table import Table
from engine.advisor.deeds import Deed
from engine.advisor.routes import Route
from engine.language import (
    Lazy,
    Phrase,
    _,
    calendar_day,
    card_name,
    city_name,
    lazy,
    listed,
    ngettext,
    pgettext,
    role_name,
)
from engine.pieces import Seat
from engine.view import View
from engine.world import City
from render import cards
from render.words import cubes_in, quoted

COMPILING = lazy(
    "⏳ The computer is getting ready. That happens once after an update, and takes about a minute."
)


def mention(user: User) -> str:
    return f"<@{user}>"


def player_of(table: Table, seat: Seat) -> str:
    player = table.players[seat]
    if player.computer:
        return _("🤖 computer for {player}", player=mention(player.user)) if player.user else _("🤖 computer")
    if player.user is None:
        return pgettext("a seat", "vacant")
    if player.deputy:
        return _("{deputy} for {player}", deputy=mention(player.deputy), player=mention(player.user))
    return mention(player.user)


def roster(table: Table) -> list[str]:
    """For a message's own text. Inside an embed, a mention can show as a bare number."""
    roles = table.position.roles if table.begun else [player.role for player in table.players]
    return [
        _("{role}: {player}", role=role_name(role), player=player_of(table, seat))
        if role
        else _("Seat {number}: {player}", number=seat + 1, player=player_of(table, seat))
        for seat, role in enumerate(roles)
    ]


def who(table: Table, seat: Seat) -> str:
    """Such as "the Medic (@ana)". It has the forms of the role."""
    role, player = role_name(table.position.roles[seat]), player_of(table, seat)
    return Phrase(lambda form: f"{role:{'the' if form in ('', 'plain') else form}} ({player})")


def addressed(table: Table, seat: Seat) -> str:
    """For a sentence that speaks to this seat's player."""
    role = role_name(table.position.roles[seat])
    return f"{player_of(table, seat)} ({role})" if table.players[seat].acting else who(table, seat)


def link_to(table: Table) -> str:
    return f"https://discord.com/channels/{table.guild}/{table.channel}"


def name_of(deal: Deal) -> str:
    if deal.kind == "challenge":
        return _("the challenge {name}", name=quoted(deal.name))
    if deal.kind == "daily":
        # Translators: {date} is 2030-06-30, and {date:long} spells it out.
        return _("the daily deal of {date}", date=calendar_day(deal.name))
    return _("deal `{code}`", code=deal.code)


DIFFICULTY_NAMES: dict[str, Lazy] = {
    "introductory": lazy("Introductory"),
    "standard": lazy("Standard"),
    "heroic": lazy("Heroic"),
}


def shape_of(deal: Deal) -> str:
    difficulty = DIFFICULTY_NAMES[deal.difficulty]
    return ngettext("{difficulty}, {n} seat", "{difficulty}, {n} seats", deal.seats, difficulty=difficulty)


_NAMES: dict[ScenarioKind, Lazy] = {
    "lesson": lazy("a lesson"),
    "second-try": lazy("a second try"),
    "record": lazy("a game from a record"),
    "cardboard": lazy("a cardboard game"),
}


def scenario_name(table: Table) -> str | None:
    return _NAMES[table.scenario.kind]() if table.scenario else None


def cost(route: Route | Deed) -> str:
    actions = len(route.moves)
    if not route.cards:
        return ngettext("{n} action, no card", "{n} actions, no card", actions)
    cards = listed(map(card_name, route.cards))
    return ngettext("{n} action, spends {cards}", "{n} actions, spends {cards}", actions, cards=cards)


def sights(seen: View, city: City) -> str:
    """What a traveler finds in a city."""
    pawns = [role_name(role) for role, pawn in zip(seen.roles, seen.pawns, strict=True) if pawn == city]
    station = pgettext("what a city has", "station") if seen.has_station(city) else ""
    return " · ".join(filter(None, [cubes_in(seen, city), station, *pawns]))


def asker_of(change: Change) -> str:
    return mention(change.asker.user or 0)


def hand_line(seen: View, seat: Seat, *, with_city: bool = True) -> str:
    colors = (line.replace(" `", "\N{NO-BREAK SPACE}`") for line in cards.hand(seen, seat))
    role, held = role_name(seen.roles[seat]), " · ".join(colors)
    if with_city:
        return _("**{role}**, in {city}: {cards}", role=role, city=city_name(seen.pawns[seat]), cards=held)
    return _("**{role}**: {cards}", role=role, cards=held)


def count_words(*texts: str) -> int:
    """A mention or a timestamp is one word. An emoji or a separator is none."""
    return len(re.findall(r"\w\S*", " ".join(texts)))

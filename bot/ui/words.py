"""Phrases that several features share: people, deals, scenarios, deadlines and cities."""

import re

from bot.host.change import Change
from bot.host.deals import Deal
from bot.host.player import User
from bot.host.scenario import ScenarioKind
from bot.host.table import Table
from engine.advisor.routes import Route
from engine.pieces import CARD_NAMES, Seat
from engine.view import View
from engine.world import CITY_NAMES, City
from render import cards
from render.words import counted, cubes_in, listed, quoted


def mention(user: User) -> str:
    return f"<@{user}>"


def player_of(table: Table, seat: Seat) -> str:
    player = table.players[seat]
    if player.computer:
        return f"🤖 computer for {mention(player.user)}" if player.user else "🤖 computer"
    if player.user is None:
        return "vacant"
    return f"{mention(player.deputy)} for {mention(player.user)}" if player.deputy else mention(player.user)


def roster(table: Table) -> list[str]:
    """For a message's own text. Inside an embed, a mention can show as a bare number."""
    roles = table.position.roles if table.begun else [player.role for player in table.players]
    return [f"{role or f'Seat {seat + 1}'}: {player_of(table, seat)}" for seat, role in enumerate(roles)]


def who(table: Table, seat: Seat) -> str:
    return f"the {table.position.roles[seat]} ({player_of(table, seat)})"


def addressed(table: Table, seat: Seat) -> str:
    """For a sentence that speaks to this seat's player."""
    role = table.position.roles[seat]
    return f"{player_of(table, seat)} ({role})" if table.players[seat].acting else who(table, seat)


def link_to(table: Table) -> str:
    return f"https://discord.com/channels/{table.guild}/{table.channel}"


def name_of(deal: Deal) -> str:
    if deal.kind == "challenge":
        return f"the challenge {quoted(deal.name)}"
    return f"the daily deal of {deal.name}" if deal.kind == "daily" else f"deal `{deal.code}`"


def shape_of(deal: Deal) -> str:
    return f"{deal.difficulty.title()}, {deal.seats} seats"


_NAMES: dict[ScenarioKind, str] = {
    "lesson": "a lesson",
    "second-try": "a second try",
    "record": "a game from a record",
    "cardboard": "a cardboard game",
}


def scenario_name(table: Table) -> str | None:
    return _NAMES[table.scenario.kind] if table.scenario else None


def cost(route: Route) -> str:
    cards = f"spends {listed(CARD_NAMES[card] for card in route.cards)}" if route.cards else "no card"
    return f"{counted(len(route.moves), 'action')}, {cards}"


def sights(seen: View, city: City) -> str:
    """What a traveler finds in a city."""
    pawns = [str(role) for role, pawn in zip(seen.roles, seen.pawns, strict=True) if pawn == city]
    station = "station" if seen.has_station(city) else ""
    return " · ".join(filter(None, [cubes_in(seen, city), station, *pawns]))[:60]


def asker_of(change: Change) -> str:
    return mention(change.asker.user or 0)


def hand_line(seen: View, seat: Seat, *, with_city: bool = True) -> str:
    colors = (line.replace(" `", "\N{NO-BREAK SPACE}`") for line in cards.hand(seen, seat))
    city = f", in {CITY_NAMES[seen.pawns[seat]]}" * with_city
    return f"**{seen.roles[seat]}**{city}: {' · '.join(colors)}"


def count_words(*texts: str) -> int:
    """A mention or a timestamp is one word. An emoji or a separator is none."""
    return sum(bool(re.search(r"\w", word)) for text in texts for word in text.split())
